"""A decision tree as flat arrays, and how rows travel down it."""

from typing import NamedTuple

import numpy as np

from imblearn_core.arrays import Floats, Ints
from imblearn_core.jit import compiled, helper

LEAF = -1
UNKNOWN = -1
NO_RULE = -1
ROUNDING = 1e-6
"""Weights and gains that differ by less than this are equal."""


class Data(NamedTuple):
    """Training rows. `values` has one line per column; `sizes` is 0 for a numeric column."""

    values: Floats
    y: Ints
    sizes: Ints
    n_classes: int


class Tree(NamedTuple):
    """One entry per node, the root first. A node's children follow each other, after it.

    `column` is `LEAF` for a leaf, `threshold` is NaN for a nominal test, and `counts` holds the
    training weight of each class.
    """

    column: Ints
    threshold: Floats
    first_child: Ints
    n_children: Ints
    counts: Floats


@compiled
def new_tree(capacity: int, n_classes: int) -> Tree:
    """Make room for nodes, all of them empty leaves."""
    column = np.zeros(capacity, np.int64)
    column[:] = LEAF
    first_child, n_children = np.zeros(capacity, np.int64), np.zeros(capacity, np.int64)
    return Tree(
        column, np.zeros(capacity), first_child, n_children, np.zeros((capacity, n_classes))
    )


@helper
def copy_test(source: Tree, node: int, target: Tree, place: int) -> None:
    """Give a node the test and the children of another."""
    target.column[place], target.threshold[place] = source.column[node], source.threshold[node]
    target.first_child[place] = source.first_child[node]
    target.n_children[place] = source.n_children[node]


@helper
def children(tree: Tree, node: int) -> range:
    """The children of a node that is not a leaf."""
    return range(tree.first_child[node], tree.first_child[node] + tree.n_children[node])


@helper
def count_classes(y: Ints, rows: Ints, weights: Floats, counts: Floats) -> None:
    """Write the weight of each class among some rows."""
    counts[:] = 0
    for i in range(len(rows)):
        counts[y[rows[i]]] += weights[i]


@helper
def weight_and_errors(counts: Floats) -> tuple[float, float]:
    """Give the weight of a node, and the part of it outside its heaviest class."""
    total = heaviest = 0.0
    for count in counts:
        total, heaviest = total + count, max(heaviest, count)
    return total, total - heaviest


@helper
def branch_of(value: float, threshold: float) -> int:
    """Tell which branch a value takes."""
    if np.isnan(value):
        return UNKNOWN
    return int(value) if np.isnan(threshold) else int(value > threshold)


@compiled
def route(
    data: Data, tree: Tree, node: int, rows: Ints, weights: Floats
) -> tuple[Ints, Floats, Ints]:
    """Send rows down a node's branches: their rows and weights, and where each branch starts.

    A row with an unknown value takes every branch, with that branch's share of the known weight.
    """
    values, threshold, n = (
        data.values[tree.column[node]],
        tree.threshold[node],
        tree.n_children[node],
    )
    known, starts = np.zeros(n), np.zeros(n + 2, np.int64)
    n_unknown, total = 0, 0.0
    for i in range(len(rows)):
        branch = branch_of(values[rows[i]], threshold)
        if branch == UNKNOWN:
            n_unknown += 1
        else:
            known[branch] += weights[i]
            starts[branch + 2] += 1
            total += weights[i]
    for branch in range(n):
        starts[branch + 2] += starts[branch + 1] + (n_unknown if known[branch] > 0 else 0)
    routed, routed_weights = np.empty(starts[-1], np.uint32), np.empty(starts[-1])
    # Each start is stored one place late and moves on as its branch fills up.
    ends = starts[1:]
    for i in range(len(rows)):
        branch = branch_of(values[rows[i]], threshold)
        if branch != UNKNOWN:
            routed[ends[branch]], routed_weights[ends[branch]] = rows[i], weights[i]
            ends[branch] += 1
            continue
        for branch in range(n):
            if known[branch] > 0:
                routed[ends[branch]] = rows[i]
                routed_weights[ends[branch]] = weights[i] * known[branch] / total
                ends[branch] += 1
    return routed, routed_weights, starts[:-1]


@compiled
def predict(tree: Tree, totals: Floats, X: Floats, probabilities: Floats) -> None:
    """Add each row's class probabilities. `totals` holds the weight of each node."""
    pending = [(0, 1.0)]
    for row in range(len(X)):
        if row:
            pending.append((0, 1.0))
        while pending:
            node, share = pending.pop()
            node = _descend(tree, totals, X, row, node)
            if tree.column[node] != LEAF and np.isnan(X[row, tree.column[node]]):
                for child in children(tree, node):
                    if totals[child] > 0:
                        pending.append((child, share * totals[child] / totals[node]))
            else:
                for label in range(probabilities.shape[1]):
                    probabilities[row, label] += share * tree.counts[node, label] / totals[node]


@compiled
def deciding_nodes(tree: Tree, totals: Floats, X: Floats) -> Ints:
    """Find the node whose class each row takes, or `NO_RULE` if a value on its way is unknown."""
    nodes = np.empty(len(X), np.int64)
    for row in range(len(X)):
        node = _descend(tree, totals, X, row, 0)
        is_stuck = tree.column[node] != LEAF and np.isnan(X[row, tree.column[node]])
        nodes[row] = NO_RULE if is_stuck else node
    return nodes


@helper
def _descend(tree: Tree, totals: Floats, X: Floats, row: int, node: int) -> int:
    """Follow a row to a leaf, to a test of an unknown value, or to the edge of an empty branch."""
    while tree.column[node] != LEAF:
        branch = branch_of(X[row, tree.column[node]], tree.threshold[node])
        if branch == UNKNOWN or totals[tree.first_child[node] + branch] == 0:
            break
        node = tree.first_child[node] + branch
    return node
