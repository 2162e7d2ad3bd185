"""The Bayesian hierarchical test: what the folds of many data sets say about the next one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError
from imbstats.progress import tracked
from imbstats.stats.arrays import PairError, as_numbers, as_pairs, check_draws
from imbstats.stats.bayesian.posteriors import BayesPairs, scaled_rope
from imbstats.stats.benchmarking.gibbs import CONVERGED, FoldDifferences, sample_regions
from imbstats.stats.differences import PairedScores
from imbstats.stats.paired.t_tests import mean_differences

POSTERIOR_DRAWS = 20_000


@dataclass(frozen=True, eq=False)
class HierarchicalPairs(BayesPairs):
    """How often each region is the likeliest for a next data set; one entry per pair."""

    n: Ints
    """The data sets on which both methods have two or more folds."""
    r_hat: Floats

    @property
    def converged(self) -> Mask:
        return self.r_hat <= CONVERGED


def hierarchical_pairs(
    folds: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    rope: float,
    test_fraction: ArrayLike,
    seeds: Sequence[ArrayLike | None] | None = None,
    relative: bool = False,
    draws: int = POSTERIOR_DRAWS,
    seed: int = 0,
) -> HierarchicalPairs:
    """Corani, Benavoli, Demšar, Mangili and Zaffalon's test, with baycomp's priors.

    Parameters
    ----------
    folds : array_like, N x k x R
        Higher is better, and NaN leaves a fold out of a pair. No run may have failed.
    first, second : array_like of int
        The columns of each pair.
    rope : float
        The largest difference that does not matter.
    test_fraction : float or array_like, N
        The correlation between a data set's folds; 0 for independent runs.
    seeds : sequence, optional
        For each data set, the `seeds` of `corrected_t_pairs`.
    relative : bool
        Model (a - b) / (|a| + |b|) instead of a - b. The rope is then a share, as in `bayes_pairs`.
    draws, seed : int
        Of the posterior sample. A pair's result does not depend on the other pairs.

    Examples
    --------
    >>> folds = np.random.default_rng(0).normal([[0.85], [0.8]], 0.01, (12, 2, 5))
    >>> hierarchical_pairs(folds, [0], [1], rope=0.01, test_fraction=0.2).p_better.round(2)
    array([1.])
    """
    check_draws(draws, seed)
    rope = scaled_rope(rope, relative)
    table = as_numbers(folds, "folds")
    if table.ndim != 3:
        raise InputError(f"folds must be data sets by methods by folds, not {table.shape}.")
    left, right = as_pairs(first, second, table.shape[1])
    rho = np.broadcast_to(as_numbers(test_fraction, "test_fraction"), len(table))
    if not ((rho >= 0) & (rho < 1)).all():
        raise InputError("test_fraction must be at least 0 and below 1.")
    seeds = [None] * len(table) if seeds is None else seeds
    summaries = np.array(
        [_summary(one.T, left, right, relative, s) for one, s in zip(table, seeds, strict=True)]
    )
    counts = (summaries[:, 2] >= 2).sum(axis=0)
    if (counts < 2).any():
        raise PairError(
            "The hierarchical test needs two or more data sets on which both methods have two or "
            "more folds. Use --kind signed-rank.",
            int(np.argmax(counts < 2)),
        )
    rows = [
        _probabilities(summaries[:, :, pair], rho, rope, draws, seed)
        for pair in tracked(range(len(left)), "Sampling posteriors")
    ]
    better, equivalent, worse, r_hat = np.array(rows).T
    return HierarchicalPairs(better, equivalent, worse, counts, r_hat)


def _summary(
    folds: Floats, first: Ints, second: Ints, relative: bool, seeds: ArrayLike | None
) -> Floats:
    """4 x pairs: the mean, variance, count and largest size of one data set's differences."""
    summary, present = np.zeros((4, len(first))), ~np.isnan(folds)
    usable = (present[:, first] & present[:, second]).sum(axis=0) >= 2
    if usable.any():
        paired = PairedScores(folds, first[usable], second[usable], relative)
        means = mean_differences(paired, seeds=seeds)
        largest = np.concatenate([np.abs(b.values).max(axis=1) for b in paired.differences()])
        counts = means.df + 1
        summary[:, usable] = means.mean_difference, means.scale**2 * counts, counts, largest
    return summary


def _probabilities(summary: Floats, rho: Floats, rope: float, draws: int, seed: int) -> list[float]:
    """Better, equivalent, worse and R-hat, from one pair's N x 4 summaries."""
    rows = np.column_stack([summary, rho])[summary[:, 2] >= 2]
    if not rows[:, 3].any():
        return [0.0, 1.0, 0.0, 1.0] if rope else [0.5, 0.0, 0.5, 1.0]
    # One sign and one order, so that swapping the methods or the data sets changes no digit.
    swapped = rows[:, 0].sum() < 0
    rows[:, 0] *= -1 if swapped else 1
    means, variances, counts, largest, rho = rows[np.lexsort(rows.T.round(12))].T
    # Folds that all agree would pin a data set's difference down exactly. They get the noise of
    # differences spread over the rope, as in the paper, but never more than the other data sets.
    varied = variances[variances > 0]
    usual = np.median(varied) if len(varied) else (largest.max() / 100) ** 2
    floor = min(rope**2 / 3, usual) if rope else varied.min(initial=usual)
    folds = FoldDifferences(
        means, np.where(variances > 0, variances, floor), counts, rho, float(largest.max())
    )
    regions, r_hat = sample_regions(folds, rope, draws, seed)
    shares = np.bincount(regions.argmax(axis=1), minlength=3) / len(regions)
    return [*(shares[::-1] if swapped else shares), r_hat]
