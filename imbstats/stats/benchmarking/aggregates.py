"""A leaderboard's aggregates over data sets, each with its interval."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats
from imbstats.errors import InputError, check_choice
from imbstats.stats.arrays import check_share
from imbstats.stats.benchmarking import formulas
from imbstats.stats.benchmarking.elo import Elo
from imbstats.stats.benchmarking.intervals import (
    Freedom,
    Intervals,
    binomial_limits,
    from_draws,
    mirrored,
    stretched,
    unseen_share,
)
from imbstats.stats.benchmarking.resampling import Bootstrap, Sample, Statistic, as_runs
from imbstats.stats.choices import AGGREGATES, RESAMPLES, ResampleName

OF_SIZES = ("mean", "median", "iqm", "optimality-gap", "solved")
"""Made from a method's own scores, so that they compare only over the same data sets."""
OF_ERRORS = ("skill", "improvability")
# These weights come from benchmarks/interval_coverage.py.
SKEW = {
    "datasets": {"mean": 1.75, "median": 0.0, "elo": 0.0},
    "runs": {"mean": 1.75, "optimality-gap": 1.75, "elo": 0.0},
}
"""How much of the resamples' skewness counts, where that is not just all of it."""
MIRROR = {
    "datasets": {"elo": 0.2},
    "runs": {"median": 1.0, "rank": 0.5, "win-rate": 0.5, "elo": 1.0, "improvability": 1.0},
}
"""How far the intervals of the aggregates that noise biases move towards their mirror image."""


@dataclass(frozen=True)
class _Average:
    """The mean over data sets of a value per cell, which lies between two bounds."""

    cells: Callable[[Sample], Floats]
    least: float = -np.inf
    most: float = np.inf

    def __call__(self, sample: Sample) -> Floats:
        return sample.average(self.cells(sample))


def aggregate(
    scores: ArrayLike,
    names: Sequence[str],
    *,
    resample: ResampleName = "datasets",
    draws: int = RESAMPLES,
    seed: int = 0,
    alpha: float = 0.05,
    control: int | None = None,
    target: float | None = None,
) -> dict[str, Intervals]:
    """Aggregate each method's scores, with bootstrap intervals.

    Parameters
    ----------
    scores : array_like, N x k or N x k x R
        Higher is better, so errors take a minus sign. NaN is a missing score or run, and -inf a
        failed run. What needs a score that a method lacks is NaN for that method.
    names : sequence of str
        Any of `AGGREGATES`.
    resample : {"datasets", "runs"}
        Intervals speak of new data sets like these, or of new runs on these very data sets.
        Their limits are NaN with fewer than 4 degrees of freedom, such as on 4 data sets.
    draws, seed : int
        Of the resamples.
    alpha : float
        Each interval covers with a probability of 1 - alpha.
    control : int
        The column that skill is measured against.
    target : float
        The score that closes the optimality gap (1 by default), or that counts as solved (any
        but a failure by default).

    Examples
    --------
    >>> table = [[0.9, 0.8], [0.7, 0.6], [0.4, 0.5], [0.8, 0.6], [0.7, 0.7]]
    >>> found = aggregate(table, ["median", "win-rate"])
    >>> found["median"].estimate, found["win-rate"].estimate.round(2)
    (array([0.7, 0.6]), array([0.7, 0.3]))
    """
    check_share("--alpha", alpha)
    bootstrap = Bootstrap(as_runs(scores), resample, draws, seed)
    statistics = {name: _statistic(name, bootstrap, control, target) for name in names}
    drawn = bootstrap.distributions(list(statistics.values()))
    return {
        name: _reported(name, _intervals(name, statistic, values, bootstrap, alpha), bootstrap)
        for (name, statistic), values in zip(statistics.items(), drawn, strict=True)
    }


def _statistic(
    name: str, bootstrap: Bootstrap, control: int | None, target: float | None
) -> Statistic:
    check_choice("--aggregate", name, AGGREGATES)
    k = bootstrap.runs.shape[1]
    if name in OF_ERRORS and (bootstrap.runs > 0).any():
        raise InputError(f"{name} needs errors of zero or more, given with a minus sign.")
    if name == "skill":
        if control is None or not 0 <= control < k:
            raise InputError("skill is measured against one method: name it with --control.")
        most = np.log(formulas.MOST_RATIO)
        return _Average(partial(formulas.log_ratios, control=control), -most, most)
    if name == "elo":
        return Elo(bootstrap.observed.means[0])
    gap = partial(formulas.shortfalls, target=1.0 if target is None else target)
    plain: dict[str, Statistic] = {
        "mean": formulas.mean,
        "median": formulas.median,
        "iqm": formulas.iqm,
        "optimality-gap": _Average(gap, 0),
        "rank": _Average(formulas.ranks, 1, k),
        "win-rate": _Average(formulas.ranks, 1, k),
        "improvability": _Average(formulas.improvabilities, 0, 1),
        "solved": _Average(partial(formulas.successes, target=target), 0, 1),
    }
    return plain[name]


def _intervals(
    name: str, statistic: Statistic, draws: Floats, bootstrap: Bootstrap, alpha: float
) -> Intervals:
    observed, freedom = bootstrap.observed, Freedom.of(bootstrap)
    over_runs = bootstrap.over == "runs"
    estimate = statistic.estimate if isinstance(statistic, Elo) else statistic(observed)[0]
    if name in OF_SIZES:
        usable = (bootstrap.sizes > 0).all(axis=0) & np.isfinite(estimate)
        estimate = np.where(usable, estimate, np.nan)
    found = from_draws(estimate, draws, freedom, alpha, skew=SKEW[bootstrap.over].get(name, 1.0))
    if name == "optimality-gap" and len(bootstrap.runs) == 1:
        # A few runs of one data set often miss its rare shortfalls: these covered only 90 to 93%.
        return Intervals(estimate, *np.full((2, len(estimate)), np.nan))
    if name in ("mean", "optimality-gap"):
        scores = bootstrap.runs
        mixed = (scores > 0).any(axis=(0, 2)) & (scores < 0).any(axis=(0, 2))
        found = stretched(found, np.asarray(~mixed | (name != "mean")))
    if mirror := MIRROR[bootstrap.over].get(name):
        found = mirrored(found, mirror)
    if not isinstance(statistic, _Average):
        return found
    tries = bootstrap.sizes.sum(axis=0).astype(np.float64) if over_runs else freedom.count
    if name == "solved":
        low, high = binomial_limits(estimate, tries, alpha)
        kept = (found.low < found.high) & over_runs | np.isnan(found.low)
        found = Intervals(estimate, *np.where(kept, (found.low, found.high), (low, high)))
    elif name != "skill":
        found = _opened(found, statistic.cells(observed)[0], unseen_share(tries, alpha))
    return found.clipped(statistic.least, statistic.most)


def _opened(found: Intervals, cells: Floats, share: Floats) -> Intervals:
    """Give width to the interval of a method that came first, or last, in every resample.

    On a share of new data sets it may trade places with the next method.
    """
    low, high = found.low.copy(), found.high.copy()
    for j in np.flatnonzero(low == high):
        for limits, sign in ((high, 1), (low, -1)):
            gaps = sign * (cells - cells[:, [j]])
            nearest = np.where(gaps > 0, gaps, np.inf).min(axis=1)
            if np.isfinite(nearest).any():
                limits[j] += sign * share[j] * nearest[np.isfinite(nearest)].mean()
    return Intervals(found.estimate, low, high)


def _reported(name: str, found: Intervals, bootstrap: Bootstrap) -> Intervals:
    """Two aggregates are falling functions of what was resampled."""
    k = bootstrap.runs.shape[1]
    turned = np.array([found.estimate, found.high, found.low])
    if name == "win-rate":
        return Intervals(*(k - turned) / (k - 1))
    return Intervals(*1 - np.exp(turned)) if name == "skill" else found
