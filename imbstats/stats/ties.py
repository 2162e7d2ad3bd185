"""Ties as on paper: numbers are equal when they agree to 12 digits of what they were made from.

Each number travels with its slack, the rounding error that it may carry. A difference inherits
the slack of its larger operand, so 0.3 - 0.2 ties with 0.2 - 0.1 while 1e-28 and 3e-25 differ.
A whole number is exact, and has no slack. Large fractions may be means of such numbers, and
keep their second decimal as long as a float does.
"""

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.stats.arrays import batches

TOLERANCE = 5e-13
"""Half a unit in the twelfth significant digit."""
ROUNDING = 2.0**-49
"""The relative error that a few floating-point steps add to exact numbers."""
LARGEST_WHOLE = 2.0**53
"""Up to here a float holds every whole number."""
COARSEST = 0.004
"""Means of up to 100 whole numbers are further apart than twice this, or equal."""


def slack_of(scores: Floats) -> Floats:
    """The rounding error that each score may carry."""
    slack = np.abs(scores)
    exact = (np.rint(slack) == slack) & (slack <= LARGEST_WHOLE)
    exact |= ~np.isfinite(slack)
    large = (slack > COARSEST / TOLERANCE) & (slack <= LARGEST_WHOLE)
    finer = np.maximum(ROUNDING * slack[large], COARSEST)
    slack *= TOLERANCE
    slack[large] = finer
    np.putmask(slack, exact, 0.0)
    return slack


def relative_slack_of(scores: Floats) -> Floats:
    """Each score's slack as a share of it, which is the slack of its logarithm."""
    slack = slack_of(scores)
    return np.divide(slack, np.abs(scores), out=slack, where=slack > 0)


def sort_rows(values: Floats, slack: Floats) -> tuple[Ints, Mask]:
    """Sort each row: the flat indices in ascending order, and where a new tie group starts."""
    rows, width = values.shape
    order = np.argsort(values, axis=1)
    order += np.arange(0, rows * width, width)[:, None]
    ascending, room = values.take(order.ravel()), slack.take(order.ravel())
    # A zero is exact. With the slack of a large row it would tie with other rows' tiny values.
    room *= ascending != 0
    starts = np.empty(rows * width, dtype=bool)
    with np.errstate(invalid="ignore"):
        np.greater(ascending[1:] - ascending[:-1], np.maximum(room[1:], room[:-1]), out=starts[1:])
    starts[::width] = True
    return order, starts.reshape(rows, width)


def sort_by_size(values: Floats, slack: Floats) -> tuple[Floats, Mask, Mask]:
    """Sort each row by magnitude: the magnitudes, which were negative, and the groups' starts."""
    # A float's bits order as its size does. With the sign moved to the end they carry it along.
    bits = values.view(np.uint64)
    keys = bits << 1
    keys |= bits >> 63
    keys.sort(axis=1)
    negative = (keys.astype(np.uint8) & 1).view(bool)
    sizes = np.right_shift(keys, 1, out=keys).view(np.float64)
    gaps = np.empty(sizes.shape)
    with np.errstate(invalid="ignore"):
        np.subtract(sizes.ravel()[1:], sizes.ravel()[:-1], out=gaps.ravel()[1:])
    gaps[:, 0] = np.inf
    starts = gaps > slack.max(axis=1, keepdims=True)
    # Only a gap between the least and the greatest slack needs to know whose slack is whose.
    doubtful = ((gaps > slack.min(axis=1, keepdims=True)) != starts).any(axis=1)
    if doubtful.any():
        starts[doubtful] = sort_rows(np.abs(values[doubtful]), slack[doubtful])[1]
    return sizes, negative, starts


def doubled_midranks(starts: Mask) -> Ints:
    """Twice the mean rank, from 1 up, of each sorted cell's tie group: always a whole number."""
    rows, width = starts.shape
    if starts.all():
        return np.tile(np.arange(2, 2 * width + 1, 2), (rows, 1))
    flat = np.append(starts, True)
    (turns,) = (flat[1:] != flat[:-1]).nonzero()
    first, last = turns[::2], turns[1::2]
    # From group to group the doubled rank rises by both groups' sizes.
    rises: Ints = np.multiply(flat, 2, dtype=np.int64)
    rises[first] += last - first
    rises[last + 1] += last - first
    rises[width::width] -= 2 * width
    np.cumsum(rises, out=rises)
    return rises[:-1].reshape(rows, width)


def midranks(values: Floats, slack: Floats) -> Floats:
    """Ranks within each row, 1 for the smallest, with ties sharing their mean rank."""
    ranks = np.empty(values.shape)
    for rows in batches(*values.shape):
        order, starts = sort_rows(values[rows], slack[rows])
        ranks[rows].reshape(-1)[order] = doubled_midranks(starts) * 0.5
    return ranks
