"""Sequential minimal optimisation with second-order selection (Fan, Chen and Lin, 2005).

The unknowns are the signed coefficients, each between a lower and an upper bound, with a sum of
zero. A row's residual is its target of ±1 minus its weighted kernel sum. The solution is reached
when no row whose coefficient can rise has a larger residual than one whose coefficient can fall.

SMO runs on a working set whose kernel matrix fits the processor's cache. All other residuals are
then brought up to date in one sweep, which costs less than looking kernel rows up in a large
cache would. Memory is therefore linear in the rows.
"""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from imblearn_core.arrays import Bools, Floats, Ints, compiled, helper
from imblearn_core.classifiers.svm.kernel import kernel_matrix, to_tiles, weighted_sums

_WORKING_SET = 512
_NEW = 128
_INNER = 0.1
_SHRINK = 0.5
_SUB = 0.1
_STEPS_PER_ROW = 100
_MAX_SWEEPS = 10_000
_LEAST_CURVATURE = 1e-12
STATS = [0, 0, 0]


@dataclass
class _Problem:
    points: Floats
    lower: Floats
    upper: Floats
    coefficients: Floats
    residuals: Floats

    def part(self, rows: Ints) -> "_Problem":
        return _Problem(*(array.take(rows, axis=0) for array in vars(self).values()))

    def violations(self) -> tuple[Floats, Floats]:
        """Give the residuals of rows that can rise, and the negated ones of rows that can fall."""
        rising = np.where(self.coefficients < self.upper, self.residuals, -np.inf)
        falling = np.where(self.coefficients > self.lower, -self.residuals, -np.inf)
        return rising, falling


def solve(points: Floats, positive: Bools, costs: Floats, tolerance: float) -> tuple[Floats, float]:
    """Train a machine on rows of both classes; give its coefficients and intercept."""
    lower, upper = np.where(positive, 0, -costs), np.where(positive, costs, 0)
    problem = _Problem(points, lower, upper, np.zeros(len(costs)), np.where(positive, 1.0, -1.0))
    if _optimise(problem, tolerance, _MAX_SWEEPS) < 0:
        message = "The SVM stopped short of its tolerance. Lower C or raise tol."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    free = (lower < problem.coefficients) & (problem.coefficients < upper)
    if free.any():
        return problem.coefficients, float(problem.residuals[free].mean())
    rising, falling = problem.violations()
    return problem.coefficients, float(rising.max() - falling.max()) / 2


def _optimise(problem: _Problem, tolerance: float, sweeps: int) -> int:
    """Improve a problem in place, and return how many sweeps are left; -1 if they ran out."""
    tiles = to_tiles(problem.points)
    rows = np.arange(0)
    while sweeps >= 0:
        rising, falling = problem.violations()
        top, bottom = rising.max(), falling.max()
        gap = top + bottom
        if gap < tolerance:
            break
        candidates = np.flatnonzero((rising >= -bottom) | (falling >= -top))
        if _WORKING_SET < len(candidates) < _SHRINK * len(rising):
            # Most rows sit firmly at a bound. Leave them out until the rest has improved.
            part = problem.part(candidates)
            sweeps = _optimise(part, max(tolerance, _SUB * gap), sweeps)
            moved = candidates
        else:
            moved = rows = _working_set(problem, rising, falling, rows)
            part = problem.part(rows)
            goal = tolerance if len(rows) == len(rising) else max(tolerance, _INNER * gap)
            kernel = kernel_matrix(part.points)
            STATS[2] += _smo(
                kernel, part.lower, part.upper, part.coefficients, part.residuals, goal
            )
            sweeps -= 1
            STATS[0] += 1
        change = part.coefficients - problem.coefficients[moved]
        changed = np.flatnonzero(change)
        STATS[1] += len(changed) * len(rising)
        sums = weighted_sums(tiles, part.points.take(changed, axis=0), change[changed])
        problem.residuals -= sums[: len(rising)]
        problem.coefficients[moved] = part.coefficients
    return sweeps


def _working_set(problem: _Problem, rising: Floats, falling: Floats, previous: Ints) -> Ints:
    """Choose the worst violators on both sides, and fill up with rows of the previous set."""
    if len(rising) <= _WORKING_SET:
        return np.arange(len(rising))
    coefficients = problem.coefficients[previous]
    at_bound = (coefficients == problem.lower[previous]) | (coefficients == problem.upper[previous])
    # Rows between their bounds shape the solution, so they stay longest.
    wanted = np.concatenate(
        [_largest(rising), _largest(falling), previous[~at_bound], previous[at_bound]]
    )
    _, first = np.unique(wanted, return_index=True)
    return wanted[np.sort(first)[:_WORKING_SET]]


def _largest(values: Floats) -> Ints:
    """Find the largest values, the first on ties (`argpartition` differs between processors)."""
    least = np.partition(values, -_NEW)[-_NEW]
    return np.concatenate([np.flatnonzero(values > least), np.flatnonzero(values == least)[:_NEW]])[
        :_NEW
    ]


@compiled
def _smo(
    kernel: Floats,
    lower: Floats,
    upper: Floats,
    coefficients: Floats,
    residuals: Floats,
    goal: float,
) -> int:
    """Move weight between two coefficients at a time, until the largest violation is below goal."""
    n = len(coefficients)
    for it in range(_STEPS_PER_ROW * n):
        rise_key = fall_key = _key(-np.inf, 0)
        for row in range(n):
            residual, coefficient = residuals[row], coefficients[row]
            rise_key = max(rise_key, _key(residual if coefficient < upper[row] else -np.inf, row))
            fall_key = max(fall_key, _key(-residual if coefficient > lower[row] else -np.inf, row))
        i = rise_key & _ROW_BITS
        top = residuals[i]
        if it and top - residuals[fall_key & _ROW_BITS] < goal:
            break
        gain_key = _key(0.0, 0)
        for row in range(n):
            slope = top - residuals[row]
            useful = (slope > 0) & (coefficients[row] > lower[row])
            gain = slope * slope / _curvature(kernel[i, row])
            gain_key = max(gain_key, _key(gain if useful else -1.0, row))
        j = gain_key & _ROW_BITS
        room_i, room_j = upper[i] - coefficients[i], coefficients[j] - lower[j]
        step = min((top - residuals[j]) / _curvature(kernel[i, j]), room_i, room_j)
        # Land exactly on a bound, whatever the rounding.
        coefficients[i] = upper[i] if step == room_i else coefficients[i] + step
        coefficients[j] = lower[j] if step == room_j else coefficients[j] - step
        for row in range(n):
            residuals[row] -= step * (np.float64(kernel[i, row]) - kernel[j, row])
    return it


_ROW_BITS = 2047


@helper
def _key(value: float, row: int) -> int:
    """Pack a value and its row into an integer of the same order: its maximum is vectorised."""
    bits = np.float64(value).view(np.int64)
    return int(((bits ^ ((bits >> 63) & 0x7FFFFFFFFFFFFFFF)) & ~_ROW_BITS) | row)


@helper
def _curvature(kernel: float) -> float:
    curvature = -2.0 * kernel
    return curvature if curvature > _LEAST_CURVATURE else _LEAST_CURVATURE
