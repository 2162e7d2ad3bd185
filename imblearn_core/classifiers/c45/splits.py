"""The choice of a node's test. Information is in bits times weight unless it is called a gain."""

from typing import NamedTuple

import numpy as np

from imblearn_core.arrays import Floats, Ints
from imblearn_core.classifiers.c45.tree import LEAF, ROUNDING, Data, weight_and_errors
from imblearn_core.jit import compiled, helper

_LEAST_GAP = 1e-5
LARGEST_MIN_SIDE = 25.0
_GAIN_SLACK = 1e-3
_NO_TEST = (-1.0, 0.0, np.nan)


class Criteria(NamedTuple):
    """What all nodes of one tree are judged by.

    `in_mean` marks the columns that count toward the mean gain, and `xlogx` tabulates x log2 x
    for whole x, since most weights are whole and the logarithm would take most of the time.
    A least weight for a cut's sides that is above `min_side_jump` becomes `LARGEST_MIN_SIDE`.
    """

    min_leaf: float
    like_j48: bool
    min_side_jump: float
    in_mean: Ints
    xlogx: Floats


@compiled
def choose_test(
    data: Data, criteria: Criteria, rows: Ints, order: Ints, weight_of: Floats, counts: Floats
) -> tuple[int, float]:
    """Give the best column, or `LEAF`, and for a numeric one the middle of its best cut.

    `order` lists the rows once per numeric column, by rising value with the unknown ones last.
    `counts` holds the weight of each class.
    """
    total = weight_and_errors(counts)[0]
    tests = np.zeros((len(data.sizes), 3))
    table = np.zeros((max(2, int(data.sizes.max())), data.n_classes))
    line, gains, n_gains = 0, 0.0, 0
    for column in range(len(data.sizes)):
        if data.sizes[column]:
            gain, ratio, cut = _nominal_test(data, criteria, column, rows, weight_of, total, table)
        else:
            for label in range(data.n_classes):
                table[0, label], table[1, label] = 0, counts[label]
            gain, ratio, cut = _numeric_test(
                data, criteria, column, order[line], weight_of, total, table
            )
            line += 1
        tests[column, 0], tests[column, 1], tests[column, 2] = gain, ratio, cut
        if gain >= 0 and criteria.in_mean[column]:
            gains, n_gains = gains + gain, n_gains + 1
    best, best_ratio = LEAF, 0.0
    for column in range(len(tests) if n_gains else 0):
        gain, ratio = tests[column, 0], tests[column, 1]
        if gain >= gains / n_gains - _GAIN_SLACK and ratio > best_ratio + ROUNDING:
            best, best_ratio = column, ratio
    return best, tests[best, 2]


@helper
def _nominal_test(
    data: Data,
    criteria: Criteria,
    column: int,
    rows: Ints,
    weight_of: Floats,
    total: float,
    table: Floats,
) -> tuple[float, float, float]:
    """Give the gain and gain ratio of one branch per value."""
    size, values, xlogx = data.sizes[column], data.values[column], criteria.xlogx
    for branch in range(size):
        for label in range(data.n_classes):
            table[branch, label] = 0
    for row in rows:
        if not np.isnan(values[row]):
            table[np.uint32(values[row]), np.uint64(data.y[row])] += weight_of[row]
    known, branch_terms, remaining, n_heavy = 0.0, 0.0, 0.0, 0
    for branch in range(size):
        weight, information = _information(table, branch, xlogx)
        known, remaining = known + weight, remaining + information
        branch_terms += _xlogx(weight, xlogx)
        n_heavy += weight > criteria.min_leaf - ROUNDING
    if n_heavy < 2:
        return _NO_TEST
    for branch in range(1, size):
        for label in range(data.n_classes):
            table[0, label] += table[branch, label]
    gain = _gain(_information(table, 0, xlogx)[1] - remaining, known, total)
    return gain, _gain_ratio(gain, branch_terms, known, total, xlogx), np.nan


@helper
def _numeric_test(
    data: Data,
    criteria: Criteria,
    column: int,
    order: Ints,
    weight_of: Floats,
    total: float,
    table: Floats,
) -> tuple[float, float, float]:
    """Give the gain, gain ratio and middle of the best cut.

    `table` holds the class weights on both sides of the cut, and starts with all on the right.
    """
    values, xlogx = data.values[column], criteria.xlogx
    n_known = len(order)
    while n_known and np.isnan(values[order[n_known - 1]]):
        n_known -= 1
        table[1, data.y[order[n_known]]] -= weight_of[order[n_known]]
    known, before = _information(table, 1, xlogx)
    min_side = 0.1 * known / data.n_classes
    if min_side > criteria.min_side_jump:
        min_side = LARGEST_MIN_SIDE
    min_side = max(criteria.min_leaf, min_side)
    if criteria.like_j48 and n_known < 2 * min_side - ROUNDING:
        return _NO_TEST
    left, n_cuts, best, best_left, best_gain = 0.0, 0, 0, 0.0, 0.0
    for i in range(n_known - 1):
        row = order[i]
        left += weight_of[row]
        table[0, data.y[row]] += weight_of[row]
        table[1, data.y[row]] -= weight_of[row]
        apart = values[row] + _LEAST_GAP < values[order[i + 1]]
        if apart and min(left, known - left) > min_side - ROUNDING:
            n_cuts += 1
            remaining = _information(table, 0, xlogx)[1] + _information(table, 1, xlogx)[1]
            gain = _gain(before - remaining, known, total)
            if gain > best_gain + ROUNDING:
                best, best_left, best_gain = i, left, gain
    # Release 8 charges for the choice among the cuts.
    gain = best_gain - np.log2(max(n_cuts, 1)) / total
    if gain < ROUNDING:
        return _NO_TEST
    branch_terms = _xlogx(best_left, xlogx) + _xlogx(known - best_left, xlogx)
    low, high = values[order[best]], values[order[best + 1]]
    middle = low / 2 + high / 2
    return (
        gain,
        _gain_ratio(gain, branch_terms, known, total, xlogx),
        middle if middle < high else low,
    )


@helper
def _gain(saved: float, known: float, total: float) -> float:
    """Spread the information that a test saves over all rows; unknown values save none."""
    return saved / total if saved * known > ROUNDING * total else 0.0


@helper
def _gain_ratio(
    gain: float, branch_terms: float, known: float, total: float, xlogx: Floats
) -> float:
    """Divide a gain by the entropy of the branches, with the unknown values as one more."""
    information = _xlogx(total, xlogx) - branch_terms - _xlogx(total - known, xlogx)
    return gain * total / information if information > ROUNDING else 0.0


@helper
def _information(table: Floats, line: int, xlogx: Floats) -> tuple[float, float]:
    """Give the weight of one line of class counts, and the information in its classes."""
    weight = terms = 0.0
    for label in range(table.shape[1]):
        weight += table[line, label]
        terms += _xlogx(table[line, label], xlogx)
    return weight, _xlogx(weight, xlogx) - terms


@helper
def _xlogx(x: float, table: Floats) -> float:
    if x < len(table) and x == np.floor(x) and x >= 0:
        return float(table[int(x)])
    return x * np.log2(x) if x > ROUNDING else 0.0
