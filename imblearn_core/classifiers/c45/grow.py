"""Growing the full tree. Each numeric column is sorted once, and its order is handed down."""

import numpy as np

from imblearn_core.arrays import Floats, Ints
from imblearn_core.classifiers.c45.splits import Criteria, choose_test
from imblearn_core.classifiers.c45.tree import (
    LEAF,
    ROUNDING,
    UNKNOWN,
    Data,
    Tree,
    branch_of,
    copy_test,
    count_classes,
    new_tree,
    route,
    weight_and_errors,
)
from imblearn_core.jit import compiled, helper


@compiled
def grow(
    data: Data, criteria: Criteria, rows: Ints, weights: Floats, order: Ints
) -> tuple[Tree, int]:
    """Grow a tree and count its nodes. `order` lists the rows by each numeric column."""
    tree, n_nodes = new_tree(64, data.n_classes), 1
    weight_of, branches = np.empty(len(rows)), np.empty(len(rows), np.int32)
    all_order = order
    pending = [(0, rows, weights, order)]
    while pending:
        node, rows, weights, order = pending.pop()
        count_classes(data.y, rows, weights, tree.counts[node])
        total, errors = weight_and_errors(tree.counts[node])
        if errors < ROUNDING or total < 2 * criteria.min_leaf - ROUNDING:
            continue
        for i in range(len(rows)):
            weight_of[rows[i]] = weights[i]
        column, middle = choose_test(data, criteria, rows, order, weight_of, tree.counts[node])
        if column == LEAF:
            continue
        n_children = data.sizes[column] or 2
        if n_nodes + n_children > len(tree.column):
            tree = _enlarged(tree, 2 * (n_nodes + n_children))
        threshold = np.nan if data.sizes[column] else _threshold(data, all_order, column, middle)
        tree.column[node], tree.threshold[node] = column, threshold
        tree.first_child[node], tree.n_children[node] = n_nodes, n_children
        for row in rows:
            branches[row] = branch_of(data.values[column, row], threshold)
        rows, weights, starts = route(data, tree, node, rows, weights)
        orders = _route_order(order, branches, starts)
        for branch in range(n_children):
            start, stop = starts[branch], starts[branch + 1]
            block = orders[start * len(order) : stop * len(order)].reshape(len(order), stop - start)
            pending.append((n_nodes + branch, rows[start:stop], weights[start:stop], block))
        n_nodes += n_children
    return tree, n_nodes


@helper
def _threshold(data: Data, order: Ints, column: int, middle: float) -> float:
    """Find the largest training value that is not above the middle of a cut."""
    line = 0
    for earlier in range(column):
        line += data.sizes[earlier] == 0
    low, high = 0, order.shape[1]
    while high - low > 1:
        probe = (low + high) // 2
        if data.values[column, order[line, probe]] <= middle + ROUNDING:
            low = probe
        else:
            high = probe
    return float(data.values[column, order[line, low]])


@compiled
def _route_order(order: Ints, branches: Ints, starts: Ints) -> Ints:
    """Deal the sorted rows out to the branches: one block of sorted lines after the other."""
    n_lines, n_branches = len(order), len(starts) - 1
    routed, ends = np.empty(n_lines * starts[-1], np.uint32), np.zeros(n_branches, np.int64)
    for line in range(n_lines):
        for branch in range(n_branches):
            ends[branch] = starts[branch] * n_lines + line * (starts[branch + 1] - starts[branch])
        for i in range(order.shape[1]):
            row = order[line, i]
            taken = branches[row]
            if taken != UNKNOWN:
                routed[ends[taken]] = row
                ends[taken] += 1
                continue
            for branch in range(n_branches):
                if starts[branch + 1] > starts[branch]:
                    routed[ends[branch]] = row
                    ends[branch] += 1
    return routed


@compiled
def _enlarged(tree: Tree, capacity: int) -> Tree:
    larger = new_tree(capacity, tree.counts.shape[1])
    for node in range(len(tree.column)):
        copy_test(tree, node, larger, node)
        for label in range(tree.counts.shape[1]):
            larger.counts[node, label] = tree.counts[node, label]
    return larger
