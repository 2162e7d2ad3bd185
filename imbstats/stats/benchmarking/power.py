"""How many data sets would show a difference of a given size? A simulation of Wilcoxon's test."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError
from imbstats.stats.arrays import PairError, check_share
from imbstats.stats.benchmarking.resampling import check_draws, draw_counts
from imbstats.stats.benchmarking.trends import gains_of, has_size
from imbstats.stats.differences import PairedScores
from imbstats.stats.paired import critical_rank_sum

STUDIES = 4_000
FEWEST_DATASETS = 5
"""Fewer differences say too little about their spread."""
MOST_DATASETS = 10_000
MOST_DEVIATIONS = 128
"""More deviations than these are represented by their quantiles."""


@dataclass(frozen=True, eq=False)
class PowerPairs:
    """What it takes to show a difference, with one entry per pair."""

    n: Ints
    """The data sets that the pair has now."""
    power: Floats
    """On that many data sets."""
    datasets_needed: Floats
    """NaN where `MOST_DATASETS` are too few."""


def power_pairs(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    effect: float,
    alpha: float = 0.05,
    power: float = 0.8,
    relative: bool = False,
    draws: int = STUDIES,
    seed: int = 0,
) -> PowerPairs:
    """The fewest data sets on which the two-sided signed-rank test finds an effect.

    Simulated studies draw from the observed differences, centred on their median, mirrored, and
    shifted by the effect. Past 100, the numbers of data sets that are tried rise by 2%.

    Parameters
    ----------
    scores, first, second, relative
        As in `hodges_lehmann_pairs`.
    effect : float
        The true difference or, if relative, the logarithm of the true ratio.
    alpha : float
        The level of one test: the family's level divided by its size.
    power : float
        The chance of a significant result that is wanted.
    draws, seed : int
        Of the simulated studies.

    Examples
    --------
    >>> table = [[d, 0] for d in (-2, -1, 0, 1, 2)]
    >>> power_pairs(table, [0], [1], effect=3).datasets_needed
    array([6.])
    """
    check_share("--alpha", alpha)
    check_share("--power", power)
    check_draws(draws, seed)
    if not 0 < effect < np.inf:
        raise InputError(f"--effect is the size of a difference, above 0, not {effect}.")
    gains, _ = gains_of(PairedScores(scores, first, second, relative))
    counts = (~np.isnan(gains)).sum(axis=1)
    found = PowerPairs(counts, np.zeros(len(gains)), np.full(len(gains), np.nan))
    for n in np.unique(counts).tolist():
        rows = np.flatnonzero(counts == n)
        signs = _signs(_deviations(gains, rows, relative), effect)
        for size, chances in _power_curve(signs, n, alpha, draws, seed):
            if size == n:
                found.power[rows] = chances
            reached = (chances >= power) & np.isnan(found.datasets_needed[rows])
            found.datasets_needed[rows[reached]] = size
            if size >= n and not np.isnan(found.datasets_needed[rows]).any():
                break
    return found


def _deviations(gains: Floats, rows: Ints, relative: bool) -> Floats:
    """The distances of these pairs' gains from their median."""
    own = gains[rows][~np.isnan(gains[rows])].reshape(len(rows), -1)
    unsized = 2 * has_size(own, relative).sum(axis=1) <= own.shape[1]
    if own.shape[1] < FEWEST_DATASETS or unsized.any():
        raise PairError(
            f"The spread of the differences takes at least {FEWEST_DATASETS} data sets, most of "
            "them with a score for both methods. Run a few more first.",
            int(rows[unsized.argmax()]),
        )
    deviations = np.sort(np.abs(own - np.median(own, axis=1, keepdims=True)), axis=1)
    kept = min(own.shape[1], MOST_DEVIATIONS)
    return deviations[:, ((np.arange(kept) + 0.5) * own.shape[1] / kept).astype(np.int64)]


def _signs(deviations: Floats, effect: float) -> Floats:
    """The share of a loss that each possible difference is, in the order of their sizes.

    New data sets would not tie, so differences of one size share their wins and losses.
    """
    values = np.round(np.hstack([1 - deviations / effect, 1 + deviations / effect]), 9)
    losses = np.empty(values.shape)
    for row, own in enumerate(values):
        _, size_of, counts = np.unique(np.abs(own), return_inverse=True, return_counts=True)
        losses[row] = np.repeat(np.bincount(size_of, (1 - np.sign(own)) / 2) / counts, counts)
    return losses


def _power_curve(
    losses: Floats, now: int, alpha: float, draws: int, seed: int
) -> Iterator[tuple[int, Floats]]:
    """Each pair's power as the same studies grow, which keeps the curve smooth."""
    rng, kinds = np.random.default_rng(seed), losses.shape[1]
    sizes = np.union1d(np.arange(1, 100), np.geomspace(100, MOST_DATASETS, 234).round())
    counts, before = np.zeros((draws, kinds)), 0
    for size in np.union1d(sizes, [now]).astype(np.int64).tolist():
        counts += draw_counts(rng, draws, size - before, kinds)
        rank_sums = counts * (np.cumsum(counts, axis=1) - (counts - 1) / 2)
        yield size, (rank_sums @ losses.T <= critical_rank_sum(size, alpha)).mean(axis=0)
        before = size
