"""Files and frames in, validated scores out.

The steps: `sources` makes a grid of cells, `header` finds the table in it, `rows` keeps those
with results, `roles` decides what each column is, `tidy` lists the scores one to a row, and
`combine` joins files and sheets.
"""

from imbstats.reading.options import ReadOptions
from imbstats.reading.reader import Source, read_results
from imbstats.reading.scores import Scores

__all__ = ["ReadOptions", "Scores", "Source", "read_results"]
