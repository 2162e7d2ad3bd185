"""How many data sets would show a difference of a given size? A simulation of Wilcoxon's test."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints, Singles
from imbstats.errors import InputError
from imbstats.stats.arrays import PairError, check_draws, check_share
from imbstats.stats.benchmarking.resampling import draw_counts
from imbstats.stats.benchmarking.trends import gains_of, has_size
from imbstats.stats.choices import STUDIES
from imbstats.stats.differences import PairedScores
from imbstats.stats.paired.effects import critical_rank_sum

FEWEST_DATASETS = 5
"""Fewer differences say too little about their spread."""
MOST_DATASETS = 10_000
GLANCE = 250
"""The studies that are looked at first."""
QUANTILES = 64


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

    Simulated studies draw from the observed differences, centred on their median, mirrored,
    smoothed and shifted by the effect. Past 100, the numbers of data sets tried rise by 2%.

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
    >>> power_pairs(table, [0], [1], effect=5).datasets_needed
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
        losses, needed = _losses(_deviations(gains, rows, relative), effect), found.datasets_needed
        for size, studies in _growing_studies(losses.shape[1], n, draws, seed):
            chances = partial(_significant, critical=critical_rank_sum(size, alpha))
            if size == n:
                found.power[rows] = chances(studies, losses)
            # A glance at a few studies tells which pairs are still far from the power wanted.
            near = np.flatnonzero(np.isnan(needed[rows]))
            near = near[chances(studies[:GLANCE], losses[near]) >= power - 0.15]
            if len(near):
                needed[rows[near[chances(studies, losses[near]) >= power]]] = size
            if size >= n and not np.isnan(needed[rows]).any():
                break
    return found


def _deviations(gains: Floats, rows: Ints, relative: bool) -> Floats:
    """The distances of these pairs' gains from their median."""
    known = gains[rows][~np.isnan(gains[rows])].reshape(len(rows), -1)
    unsized = 2 * has_size(known, relative).sum(axis=1) <= known.shape[1]
    if known.shape[1] < FEWEST_DATASETS or unsized.any():
        raise PairError(
            f"The spread of the differences takes at least {FEWEST_DATASETS} data sets, most of "
            "them with a score for both methods. Run a few more first.",
            int(rows[unsized.argmax()]),
        )
    distances = np.abs(known - np.median(known, axis=1, keepdims=True))
    return np.array([_smoothed(row) for row in distances])


def _smoothed(distances: Floats) -> Floats:
    """Quantiles of the distances, each of which is spread halfway to its neighbours.

    Among a few fixed values, the least shift would put every win just above its mirrored loss,
    and the test would find that with ease.
    """
    largest = distances[np.isfinite(distances)].max()
    finite = np.minimum(distances, 3 * largest or 1e30)
    values, counts = np.unique(np.round(finite / (largest or 1), 9), return_counts=True)
    edges = (np.append(0, values[:-1]) + values) / 2
    edges = np.concatenate([[0], edges[1:], [2 * values[-1] - edges[-1]]])
    shares = np.append(0, np.cumsum(counts)) / len(distances)
    quantiles = np.interp((np.arange(QUANTILES) + 0.5) / QUANTILES, shares, edges)
    return np.asarray(quantiles * (largest or 1))


def _losses(deviations: Floats, effect: float) -> Singles:
    """Pairs x possible differences in the order of their sizes: 1 for those that are losses."""
    values = np.hstack([effect - deviations, effect + deviations])
    ordered = np.take_along_axis(values, np.argsort(np.abs(values), axis=1), axis=1)
    return (ordered < 0).astype(np.float32)


def _growing_studies(kinds: int, now: int, draws: int, seed: int) -> Iterator[tuple[int, Singles]]:
    """Each study's count of each difference. The same studies grow, so their power rises evenly."""
    rng = np.random.default_rng(seed)
    sizes = np.union1d(np.arange(1, 100), np.geomspace(100, MOST_DATASETS, 234).round())
    counts, before = np.zeros((draws, kinds), dtype=np.float32), 0
    for size in np.union1d(sizes, [now]).astype(np.int64).tolist():
        np.add(counts, draw_counts(rng, draws, size - before, kinds), out=counts, casting="unsafe")
        yield size, counts
        before = size


def _significant(studies: Singles, losses: Singles, critical: int) -> Floats:
    """For each pair, the share of studies whose losses have a small enough rank sum."""
    rank_sums = studies * (np.cumsum(studies, axis=1) - (studies - 1) / 2)
    return np.asarray((rank_sums @ losses.T <= critical).mean(axis=0))
