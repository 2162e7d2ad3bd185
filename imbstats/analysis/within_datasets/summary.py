"""What a results table shows of each cell's folds or runs, and of each method."""

from dataclasses import dataclass, replace

import numpy as np

from imbstats import stats
from imbstats.analysis.ranks.ranking import mean_scores
from imbstats.analysis.within_datasets.marks import Marks
from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection import MEANS, Panel

_FAR = np.finfo(float).max / 4
"""Beyond any score, yet finite: interpolating beside an infinity gives NaN."""


@dataclass(frozen=True, eq=False)
class Summary:
    """The numbers of a results table. Matrices are data sets by methods."""

    panel: Panel
    ranking: stats.Ranking | None
    marks: Marks | None
    is_median: bool
    """Whether the panel holds medians and interquartile ranges, not means and deviations."""
    extremes: tuple[Floats, Floats] | None
    """The best and the worst fold or run."""
    means: Floats | None


def summarise(
    panel: Panel,
    ranking: stats.Ranking | None,
    marks: Marks | None = None,
    *,
    is_median: bool = False,
    extremes: bool = False,
) -> Summary:
    took_effect("no_spread")
    ends = None
    if extremes:
        lowest, highest = _quantiles(panel, 0, 1)
        higher = panel.higher_is_better[:, np.newaxis]
        ends = np.where(higher, highest, lowest), np.where(higher, lowest, highest)
    means = mean_scores(panel) if len(panel.datasets) > 1 and not is_median else None
    return Summary(panel, ranking, marks, is_median, ends, means)


def with_medians(panel: Panel) -> Panel:
    """The panel with medians for its means, and interquartile ranges for its deviations."""
    lower, middle, upper = _quantiles(panel, 0.25, 0.5, 0.75)
    notes = tuple(note.replace(MEANS, MEANS.replace("mean", "median")) for note in panel.notes)
    return replace(panel, values=middle, spread=upper - lower, train=None, notes=notes)


def _quantiles(panel: Panel, *shares: float) -> Floats:
    if panel.folds is None:
        raise InputError(
            "--median and --extremes describe each cell's folds or runs, and this table has one "
            "score per cell. Leave them out."
        )
    runs = panel.folds
    if panel.missing == "worst" and panel.lost is not None:
        # A failed run ranks last. Only a quantile that reaches it lacks a value.
        last = np.where(panel.higher_is_better, -_FAR, _FAR)[:, np.newaxis, np.newaxis]
        runs = np.where(panel.lost, last, runs)
    made = ~np.isnan(runs).all(axis=2)
    quantiles = np.full((len(shares), *made.shape), np.nan)
    quantiles[:, made] = np.nanquantile(runs[made], shares, axis=1)
    is_real = np.abs(quantiles) <= np.fmax.reduce(np.abs(panel.folds), axis=2)
    return np.where(is_real, quantiles, np.nan)
