"""Whole distributions and trade-offs: performance profiles, score profiles, Pareto fronts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError
from imbstats.stats.arrays import as_numbers
from imbstats.stats.benchmarking.resampling import as_runs
from imbstats.stats.ties import TOLERANCE, slack_of


@dataclass(frozen=True, eq=False)
class StepCurves:
    """One step function per method. A share holds from its threshold up to the next."""

    thresholds: Floats
    shares: Floats
    """Thresholds x methods."""


def performance_profile(costs: ArrayLike) -> StepCurves:
    """Dolan and Moré's profile: the share of problems solved within a factor of the best cost.

    Parameters
    ----------
    costs : array_like, N x k
        Zero or more; lower is better. NaN or inf is a failure, which never counts, though its
        problem does. Beside a cost of zero, no other is within any factor.

    Examples
    --------
    >>> profile = performance_profile([[1, 2], [4, 1], [3, np.nan], [np.nan, np.nan]])
    >>> profile.thresholds.tolist(), profile.shares.T.tolist()
    ([1.0, 2.0, 4.0], [[0.5, 0.5, 0.75], [0.25, 0.5, 0.5]])
    """
    table = as_numbers(costs, "costs")
    if table.ndim != 2 or not table.size or (table < 0).any():
        raise InputError(
            "A performance profile needs costs of zero or more, such as times or errors, for "
            "each data set and method. A score profile takes any scores."
        )
    best = np.fmin.reduce(table, axis=1, keepdims=True)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        ratios = np.where(np.isfinite(table), np.where(table == best, 1.0, table / best), np.inf)
    thresholds = _distinct(np.append(ratios, 1.0))
    reach = thresholds * (1 + 4 * TOLERANCE)
    within = [np.searchsorted(np.sort(column), reach, side="right") for column in ratios.T]
    return StepCurves(thresholds, np.column_stack(within) / len(table))


def score_profile(scores: ArrayLike, thresholds: ArrayLike | None = None) -> StepCurves:
    """The share of runs above each threshold, every data set weighing the same.

    Parameters
    ----------
    scores : array_like, N x k or N x k x R
        As in `aggregate`. A failed run is above nothing.
    thresholds : array_like, optional
        Every distinct score by default.

    Examples
    --------
    >>> score_profile([[0.2, 0.9], [0.6, 0.7]], [0.5, 0.8]).shares.T.tolist()
    [[0.5, 0.0], [1.0, 0.5]]
    """
    runs = as_runs(scores)
    steps = _distinct(runs) if thresholds is None else as_numbers(thresholds, "thresholds")
    present = ~np.isnan(runs)
    weights = present / present.sum(axis=2, keepdims=True).clip(1)
    shares = []
    for j in range(runs.shape[1]):
        order = np.argsort(runs[:, j], axis=None)
        above = np.append(np.cumsum(weights[:, j].take(order)[::-1])[::-1], 0.0)
        places = np.searchsorted(runs[:, j].take(order), steps + slack_of(steps), "right")
        shares.append(above[places] / (above[0] or np.nan))
    return StepCurves(steps, np.column_stack(shares))


def pareto_front(points: ArrayLike) -> Mask:
    """The methods that no other matches on every metric and beats on one.

    Parameters
    ----------
    points : array_like, methods x metrics
        Higher is better. A method with a NaN is not on the front.

    Examples
    --------
    >>> pareto_front([[0.9, -10], [0.8, -1], [0.7, -5]]).tolist()
    [True, True, False]
    """
    values = as_numbers(points, "points")
    if values.ndim != 2:
        raise InputError("points must have a row for each method and a column for each metric.")
    slack = slack_of(values)
    matched = (values[:, None] >= values - slack).all(axis=2)
    beaten = (values[:, None] > values + slack).any(axis=2)
    return np.asarray(~(matched & beaten).any(axis=0) & ~np.isnan(values).any(axis=1))


def _distinct(values: Floats) -> Floats:
    """The finite values in order, with one for all that tie on paper."""
    ordered = np.unique(values[np.isfinite(values)])
    return ordered[np.diff(ordered, prepend=-np.inf) > slack_of(ordered)]
