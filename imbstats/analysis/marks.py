"""The marks in a results table: each method against a control, on each data set's folds."""

from dataclasses import dataclass

import numpy as np

from imbstats import stats
from imbstats.analysis.oriented import oriented_folds, require_magnitudes, share_tested
from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, listed
from imbstats.keywords import took_effect
from imbstats.selection.pairs import choose_methods
from imbstats.selection.panel import Panel

SYMBOLS = {1: "◦", 0: "", -1: "•"}


@dataclass(frozen=True)
class Marks:
    """The decisions, data sets by methods: 1 better than the control, -1 worse, else 0."""

    control: int
    verdicts: Ints
    p_values: Floats
    note: str

    def symbols(self, dataset: int) -> list[str]:
        return [SYMBOLS[verdict] for verdict in self.verdicts[dataset]]

    def tallies(self) -> list[str]:
        """Each method's wins/ties/losses."""
        counts = np.column_stack([(self.verdicts == verdict).sum(axis=0) for verdict in (1, 0, -1)])
        return ["" if j == self.control else "/".join(map(str, c)) for j, c in enumerate(counts)]


def marks_against(
    panel: Panel, name: str, alpha: float, folds: int | None, test_fraction: float | None
) -> Marks:
    took_effect("alpha")
    control = _control_column(panel, name)
    require_magnitudes(panel, "The corrected t test")
    others = np.delete(np.arange(len(panel.methods)), control)
    verdicts = np.zeros(panel.values.shape, dtype=np.int64)
    p_values = np.full(panel.values.shape, np.nan)
    fractions = set()
    for i, dataset in enumerate(panel.datasets):
        fold_scores = oriented_folds(panel, i)
        fraction = share_tested(panel, i, folds, test_fraction)
        fractions.add(f"{fraction:.3g}")
        try:
            result = stats.corrected_t_pairs(
                fold_scores, others, np.full_like(others, control), test_fraction=fraction
            )
        except InputError as error:
            raise InputError(f"On {dataset}: {error}") from error
        p_values[i, others] = result.pvalue
        verdicts[i, others] = np.where(result.pvalue <= alpha, np.sign(result.mean_difference), 0)
    note = (
        f"{SYMBOLS[1]} better and {SYMBOLS[-1]} worse than {panel.methods[control]} by the "
        "corrected resampled t test on that data set's folds, two-sided, "
        f"ρ = {listed(sorted(fractions))}, α = {alpha:g} per cell, not adjusted."
    )
    return Marks(control, verdicts, p_values, note)


def _control_column(panel: Panel, control: str) -> int:
    matches = choose_methods(panel, control, fewest=1).methods
    if len(matches) > 1:
        raise InputError(f"--control '{control}' matches {listed(matches)}. Name one of them.")
    return panel.methods.index(matches[0])
