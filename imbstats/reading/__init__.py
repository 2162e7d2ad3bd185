"""Files and frames in, validated scores out.

`formats` makes grids of cells, and `records` cuts them below their headers. Each score then has a
level on several `axes`. `guess` gives these roles in a `Reading`, or asks; `apply` follows it.
"""

from imbstats.reading.apply import scored_fields
from imbstats.reading.conditions import (
    Conditions,
    find_name,
    is_blank,
    numbers_of,
    parse_conditions,
)
from imbstats.reading.formats.cells import printed_decimals
from imbstats.reading.found import methods_of
from imbstats.reading.guess import Guess, checks, metrics, words
from imbstats.reading.guess.metrics import is_proportion
from imbstats.reading.labels import (
    Labels,
    count_of,
    first_rows,
    is_constant_within,
    occurrences,
)
from imbstats.reading.limits import check_limit
from imbstats.reading.options import RESAMPLES, ReadOptions
from imbstats.reading.plan import Reading
from imbstats.reading.reader import Attempt, read_results
from imbstats.reading.scores import MEASURE, Hint, Scores

__all__ = [
    "MEASURE",
    "RESAMPLES",
    "Attempt",
    "Conditions",
    "Guess",
    "Hint",
    "Labels",
    "ReadOptions",
    "Reading",
    "Scores",
    "check_limit",
    "checks",
    "count_of",
    "find_name",
    "first_rows",
    "is_blank",
    "is_constant_within",
    "is_proportion",
    "methods_of",
    "metrics",
    "numbers_of",
    "occurrences",
    "parse_conditions",
    "printed_decimals",
    "read_results",
    "scored_fields",
    "words",
]
