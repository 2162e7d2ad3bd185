"""The forest plot: the size of each difference, with its interval."""

import numpy as np

from imbstats.analysis import Comparison, estimate_effects
from imbstats.array_types import Ints
from imbstats.errors import InputError
from imbstats.layout import numbers
from imbstats.plots.chart import note_of, pair_names
from imbstats.plots.intervals import IntervalPanel, IntervalRows
from imbstats.prose import wording


class Forest(IntervalRows):
    """The effects of some rows of the family, as a report's table has them; smallest first."""

    symbols = ("A filled point is a significant difference.",)

    def __init__(self, comparison: Comparison, rows: Ints, highlight: frozenset[str]) -> None:
        panel, effects = comparison.panel, estimate_effects(comparison, rows)
        if np.isnan(effects.estimate).all():
            raise InputError(f"There is nothing to draw. {wording.no_size(panel)}")
        order = np.argsort(effects.estimate, kind="stable")
        pairs = comparison.pairs.take(rows[order])
        # The axis names a first method that all rows share.
        has_one_first = len(set(pairs.first)) == 1
        subject = panel.methods[pairs.first[0]] if has_one_first else "the first"
        size = "Ratio of" if panel.relative else "Difference in"
        intervals = IntervalPanel(
            label=f"{size} {wording.metric_name(panel)}, in favour of {subject}",
            estimate=effects.estimate[order],
            low=effects.ci_low[order],
            high=effects.ci_high[order],
            reference=1 if panel.relative else 0,
            logarithmic=panel.relative,
            significant=comparison.verdict[rows[order]] != 0,
        )
        super().__init__(*pair_names(panel, pairs, highlight, has_one_first), [intervals])
        level = numbers.confidence(comparison.procedure.alpha)
        self.caveat = f"Hodges-Lehmann estimates with {level} intervals, which are not adjusted."
        self.note = note_of([panel], wording.figure_note(comparison))
