"""Error-based pruning with subtree raising."""

import numpy as np

from imblearn_core.arrays import Floats, Ints
from imblearn_core.classifiers.c45.tree import (
    LEAF,
    ROUNDING,
    Data,
    Tree,
    children,
    copy_test,
    count_classes,
    route,
    weight_and_errors,
)
from imblearn_core.jit import compiled, helper

_LEAST_SAVING = 1e-3
_SIMPLER_WINS_WITHIN = 0.1 + ROUNDING

Confidence = tuple[float, float]
"""The confidence level, and the normal deviate that leaves that much in the upper tail."""


@compiled
def collapse(tree: Tree) -> None:
    """Turn into a leaf every subtree that does not lower the training errors."""
    errors = np.zeros(len(tree.column))
    for node in range(len(errors) - 1, -1, -1):
        as_leaf = weight_and_errors(tree.counts[node])[1]
        if tree.column[node] == LEAF:
            errors[node] = as_leaf
            continue
        for child in children(tree, node):
            errors[node] += errors[child]
        if errors[node] >= as_leaf - _LEAST_SAVING:
            tree.column[node] = LEAF


@compiled
def prune(data: Data, tree: Tree, rows: Ints, weights: Floats, confidence: Confidence) -> None:
    """From the bottom up, replace subtrees by a leaf or their heaviest branch where that pays."""
    errors = np.zeros(len(tree.column))
    pending = [(0, rows, weights, False)]
    while pending:
        node, rows, weights, children_pruned = pending.pop()
        if not children_pruned:
            count_classes(data.y, rows, weights, tree.counts[node])
            errors[node] = _estimated_errors(tree.counts[node], confidence)
            if tree.column[node] != LEAF:
                pending.append((node, rows, weights, True))
                rows, weights, starts = route(data, tree, node, rows, weights)
                for branch, child in enumerate(children(tree, node)):
                    start, stop = starts[branch], starts[branch + 1]
                    pending.append((child, rows[start:stop], weights[start:stop], False))
            continue
        as_leaf, as_subtree = errors[node], 0.0
        for child in children(tree, node):
            as_subtree += errors[child]
        heaviest = _heaviest_child(tree, node)
        hopeless = as_subtree + _SIMPLER_WINS_WITHIN
        as_branch = as_leaf
        if tree.column[heaviest] != LEAF:
            as_branch = _errors_given(data, tree, heaviest, rows, weights, confidence, hopeless)
        if as_leaf < min(as_subtree, as_branch) + _SIMPLER_WINS_WITHIN:
            tree.column[node] = LEAF
        elif as_branch < hopeless:
            copy_test(tree, heaviest, tree, node)
            pending.append((node, rows, weights, False))
        else:
            errors[node] = as_subtree


@helper
def _heaviest_child(tree: Tree, node: int) -> int:
    """Find the child with the most weight, the last on ties."""
    heaviest, most = 0, 0.0
    for child in children(tree, node):
        weight = weight_and_errors(tree.counts[child])[0]
        if weight > most - ROUNDING:
            heaviest, most = child, weight
    return heaviest


@compiled
def _errors_given(
    data: Data,
    tree: Tree,
    node: int,
    rows: Ints,
    weights: Floats,
    confidence: Confidence,
    limit: float,
) -> float:
    """Estimate the errors of a subtree if it were given these rows, but only up to a limit."""
    errors, counts = 0.0, np.zeros(data.n_classes)
    pending = [(node, rows, weights)]
    while pending and errors < limit:
        node, rows, weights = pending.pop()
        if tree.column[node] == LEAF:
            count_classes(data.y, rows, weights, counts)
            errors += _estimated_errors(counts, confidence)
            continue
        rows, weights, starts = route(data, tree, node, rows, weights)
        for branch, child in enumerate(children(tree, node)):
            start, stop = starts[branch], starts[branch + 1]
            pending.append((child, rows[start:stop], weights[start:stop]))
    return errors


@helper
def _estimated_errors(counts: Floats, confidence: Confidence) -> float:
    """Give the upper confidence limit of a leaf's errors."""
    weight, errors = weight_and_errors(counts)
    level, deviate = confidence
    if weight < ROUNDING:
        return 0.0
    if errors >= 1:
        return errors + _margin(weight, errors, deviate)
    # The normal approximation fails below one error. The limit for none is exact.
    at_zero = weight * (1 - level ** (1 / weight))
    return float(errors + at_zero + errors * (_margin(weight, 1.0, deviate) - at_zero))


@helper
def _margin(weight: float, errors: float, deviate: float) -> float:
    """Measure how far Wilson's upper bound, with continuity correction, lies above the errors."""
    if errors + 0.5 >= weight:
        return max(weight - errors, 0.0)
    corrected, square = errors + 0.5, deviate * deviate
    spread = deviate * np.sqrt(corrected * (1 - corrected / weight) + square / 4)
    return float(weight * (corrected + square / 2 + spread) / (weight + square) - errors)
