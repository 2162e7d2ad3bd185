"""The probability of improvement: the chance that a run of one method beats a run of another."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints
from imbstats.stats.arrays import as_pairs, batches, check_share
from imbstats.stats.benchmarking.intervals import (
    Freedom,
    Intervals,
    binomial_limits,
    from_draws,
    unseen_share,
)
from imbstats.stats.benchmarking.resampling import (
    FEWEST_DEGREES,
    Bootstrap,
    Sample,
    as_runs,
)
from imbstats.stats.choices import RESAMPLES, ResampleName
from imbstats.stats.ties import slack_of


def improvement_pairs(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    resample: ResampleName = "datasets",
    draws: int = RESAMPLES,
    seed: int = 0,
    alpha: float = 0.05,
) -> Intervals:
    """The mean over data sets of A12, the share of pairs of runs that the first method wins.

    A tie counts half. With one score per data set, this is the first method's win rate.

    Parameters
    ----------
    scores, resample, draws, seed, alpha
        As in `aggregate`. Each pair uses the data sets that it shares.
    first, second : array_like of int
        The columns of each pair.

    Examples
    --------
    >>> runs = [[[3, 4, 5], [1, 2, 3]], [[1, 2, 3], [1, 2, 3]]]
    >>> improvement_pairs(runs, [0], [1]).estimate.round(3)
    array([0.722])
    """
    check_share("--alpha", alpha)
    bootstrap = Bootstrap(as_runs(scores), resample, draws, seed)
    n, k, r = bootstrap.runs.shape
    left, right = as_pairs(first, second, k)
    parts = [
        _improvements(bootstrap, left[batch], right[batch], alpha)
        for batch in batches(len(left), max(draws, n * r * r), 2**22)
    ]
    return Intervals(*np.hstack([[part.estimate, part.low, part.high] for part in parts]))


def _improvements(bootstrap: Bootstrap, first: Ints, second: Ints, alpha: float) -> Intervals:
    duels = _duels(bootstrap, first, second)
    cells = duels.sum(axis=(2, 3)).T
    sizes = np.minimum(bootstrap.sizes[:, first], bootstrap.sizes[:, second])
    cells[sizes == 0] = np.nan
    estimate = bootstrap.observed.average(cells[None])[0]
    shared = (sizes > 0).sum(axis=0).astype(np.float64)
    if bootstrap.sizes.max() == 1:
        return _of_wins(estimate, shared, alpha)
    if bootstrap.over == "datasets":
        tries = shared
        freedom = Freedom(tries, tries - 1)
        (draws,) = bootstrap.distributions([lambda sample: sample.average(cells[None])])
    else:
        tries = sizes.sum(axis=0).astype(np.float64)
        count = np.where(sizes > 1, sizes, sizes.max()).min(axis=0).astype(np.float64)
        freedom = Freedom(count, (sizes - 1.0).clip(0).sum(axis=0))
        (totals,) = bootstrap.distributions([partial(_resampled_totals, duels, first, second)])
        draws = totals / shared.clip(1)[:, None]
    found = from_draws(estimate, draws, freedom, alpha)
    # Where every duel went the same way, some of the next may still go the other.
    share = unseen_share(tries, alpha) * (found.low == found.high)
    return found.holding(estimate * (1 - share), estimate + (1 - estimate) * share).clipped(0, 1)


def _of_wins(share: Floats, count: Floats, alpha: float) -> Intervals:
    """One score per data set is a count of wins, whose interval needs no resamples."""
    limits = np.where(count > FEWEST_DEGREES, binomial_limits(share, count, alpha), np.nan)
    return Intervals(share, *limits).clipped(0, 1)


def _duels(bootstrap: Bootstrap, first: Ints, second: Ints) -> Floats:
    """Pairs x N x R x R: what each duel of two runs adds to its data set's A12."""
    runs, sizes = bootstrap.runs.transpose(1, 0, 2), bootstrap.sizes.T
    ours, theirs = runs[first][..., None], runs[second][..., None, :]
    slack = np.maximum(slack_of(ours), slack_of(theirs))
    points = 0.5 * (ours - slack > theirs) + 0.5 * (ours + slack >= theirs)
    return np.asarray(points / (sizes[first] * sizes[second]).clip(1)[..., None, None])


def _resampled_totals(duels: Floats, first: Ints, second: Ints, sample: Sample) -> Floats:
    counts = sample.run_counts or []
    return np.column_stack(
        [
            np.einsum("nrb,nrb->b", counts[a], points @ counts[b])
            for points, a, b in zip(duels, first.tolist(), second.tolist(), strict=True)
        ]
    )
