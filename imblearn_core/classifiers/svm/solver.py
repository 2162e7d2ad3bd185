"""Sequential minimal optimisation with second-order selection (Fan, Chen and Lin, 2005).

The unknowns are the signed coefficients, each between a lower and an upper bound, with a sum of
zero. A row's residual is its target of ±1 minus its weighted kernel sum. The solution is reached
when no row whose coefficient can rise has a larger residual than one whose coefficient can fall.

SMO runs on a working set whose kernel matrix fits the processor's cache. All other residuals are
then brought up to date in one sweep that computes the kernel afresh. No kernel rows are kept, so
memory is linear in the rows.
"""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from imblearn_core.arrays import Bools, Floats, Ints
from imblearn_core.classifiers.svm.kernel import kernel_matrix, to_tiles, weighted_sums
from imblearn_core.jit import compiled, helper

_WORKING_SET = 512
_NEW_PER_SIDE = 96
_LARGEST_SET = 4096
_ROW_BITS = _LARGEST_SET - 1
# The more dimensions, the dearer a sweep, and the more rows are better solved in one piece.
_WHOLE_ROWS_PER_DIMENSION = 16
# A part of a problem is solved only until its gap has shrunk to this share.
_PROGRESS = 0.1
_STEPS_PER_ROW = 100
_BASE_SWEEPS = 10_000
_LEAST_CURVATURE = 1e-12


@dataclass
class _Problem:
    points: Floats
    lower: Floats
    upper: Floats
    coefficients: Floats
    residuals: Floats

    def part(self, rows: Ints) -> _Problem:
        return _Problem(*(array.take(rows, axis=0) for array in vars(self).values()))

    def free(self, rows: Ints) -> Bools:
        """Tell which of some rows lie strictly between their bounds."""
        coefficients = self.coefficients[rows]
        return (self.lower[rows] < coefficients) & (coefficients < self.upper[rows])

    def violations(self) -> tuple[Floats, Floats]:
        """Give the residuals of rows that can rise, and the negated ones of rows that can fall."""
        rising = np.where(self.coefficients < self.upper, self.residuals, -np.inf)
        falling = np.where(self.coefficients > self.lower, -self.residuals, -np.inf)
        return rising, falling


def solve(points: Floats, positive: Bools, costs: Floats, tolerance: float) -> tuple[Floats, float]:
    """Train a machine on rows of both classes; give its coefficients and intercept."""
    lower, upper = np.where(positive, 0, -costs), np.where(positive, costs, 0)
    problem = _Problem(points, lower, upper, np.zeros(len(costs)), np.where(positive, 1.0, -1.0))
    if _optimise(problem, tolerance, _BASE_SWEEPS + len(points)) < 0:
        message = "The SVM stopped short of its tolerance. Lower C or raise tol."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    free = problem.free(np.arange(len(points)))
    if free.any():
        return problem.coefficients, float(problem.residuals[free].mean())
    rising, falling = problem.violations()
    return problem.coefficients, float(rising.max() - falling.max()) / 2


def _optimise(problem: _Problem, tolerance: float, sweeps: int) -> int:
    """Improve a problem in place, and return how many sweeps are left; -1 if they ran out."""
    n, dimensions = problem.points.shape
    if n <= min(max(_WORKING_SET, _WHOLE_ROWS_PER_DIMENSION * dimensions), _LARGEST_SET):
        return _optimise_whole(problem, tolerance, sweeps)
    tiles = to_tiles(problem.points)
    working_set: Ints = np.arange(0)
    while sweeps >= 0:
        rising, falling = problem.violations()
        top, bottom = rising.max(), falling.max()
        if top + bottom < tolerance:
            break
        rows: Ints = np.flatnonzero((rising >= -bottom) | (falling >= -top))
        # If most rows sit firmly at a bound, all the others make up the next part.
        if len(rows) > n / 2:
            rows = working_set = _next_working_set(problem, rising, falling, working_set)
        part = problem.part(rows)
        sweeps = _optimise(part, max(tolerance, float(_PROGRESS * (top + bottom))), sweeps)
        change = part.coefficients - problem.coefficients[rows]
        changed = np.flatnonzero(change)
        sums = weighted_sums(tiles, part.points.take(changed, axis=0), change[changed])
        problem.residuals -= sums[:n]
        problem.coefficients[rows] = part.coefficients
    return sweeps


def _optimise_whole(problem: _Problem, tolerance: float, sweeps: int) -> int:
    """Run SMO on the full kernel matrix, in bouts between which Ctrl-C can get through."""
    kernel = kernel_matrix(problem.points)
    state = (problem.lower, problem.upper, problem.coefficients, problem.residuals)
    while sweeps > 0 and not _smo(kernel, *state, tolerance):
        sweeps -= 1
    return sweeps - 1


def _next_working_set(problem: _Problem, rising: Floats, falling: Floats, previous: Ints) -> Ints:
    """Choose the worst violators on both sides, and fill up with rows of the previous set."""
    free = problem.free(previous)  # these shape the solution, so they stay longest
    wanted = np.concatenate([_largest(rising), _largest(falling), previous[free], previous[~free]])
    _, first = np.unique(wanted, return_index=True)
    return np.asarray(wanted[np.sort(first)[:_WORKING_SET]])


def _largest(values: Floats) -> Ints:
    """Find the largest values, the first on ties (`argpartition` differs between processors)."""
    least = np.partition(values, -_NEW_PER_SIDE)[-_NEW_PER_SIDE]
    above, tied = np.flatnonzero(values > least), np.flatnonzero(values == least)
    return np.concatenate([above, tied[: _NEW_PER_SIDE - len(above)]])


@compiled
def _smo(
    kernel: Floats,
    lower: Floats,
    upper: Floats,
    coefficients: Floats,
    residuals: Floats,
    tolerance: float,
) -> bool:
    """Move weight between two coefficients at a time, and tell whether the gap was closed."""
    n = len(coefficients)
    for n_steps in range(_STEPS_PER_ROW * n):
        rise_key = fall_key = _key(-np.inf, 0)
        for row in range(n):
            residual, coefficient = residuals[row], coefficients[row]
            rise_key = max(rise_key, _key(residual if coefficient < upper[row] else -np.inf, row))
            fall_key = max(fall_key, _key(-residual if coefficient > lower[row] else -np.inf, row))
        i = rise_key & _ROW_BITS
        top = residuals[i]
        if n_steps and top - residuals[fall_key & _ROW_BITS] < tolerance:
            return True
        gain_key = _key(-1.0, i)
        for row in range(n):
            slope = top - residuals[row]
            useful = (slope > 0) & (coefficients[row] > lower[row])
            gain = slope * slope / _curvature(kernel[i, row])
            gain_key = max(gain_key, _key(gain if useful else -np.inf, row))
        j = gain_key & _ROW_BITS
        if i == j:
            return True
        room_i, room_j = upper[i] - coefficients[i], coefficients[j] - lower[j]
        step = min((top - residuals[j]) / _curvature(kernel[i, j]), room_i, room_j)
        # Land exactly on a bound, whatever the rounding.
        coefficients[i] = upper[i] if step == room_i else coefficients[i] + step
        coefficients[j] = lower[j] if step == room_j else coefficients[j] - step
        for row in range(n):
            residuals[row] -= step * (np.float64(kernel[i, row]) - kernel[j, row])
    return False


@helper
def _key(value: float, row: int) -> int:
    """Pack a value and its row into an integer of the same order: its maximum is vectorised."""
    bits = np.float64(value).view(np.int64)
    return int(((bits ^ ((bits >> 63) & 0x7FFFFFFFFFFFFFFF)) & ~_ROW_BITS) | row)


@helper
def _curvature(kernel: float) -> float:
    curvature = -2.0 * kernel
    return curvature if curvature > _LEAST_CURVATURE else _LEAST_CURVATURE
