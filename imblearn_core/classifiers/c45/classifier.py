"""C4.5 as a scikit-learn classifier."""

from collections.abc import Iterator
from statistics import NormalDist
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from imblearn_core.arrays import Floats, Ints
from imblearn_core.base import Answer, Classifier
from imblearn_core.classifiers.c45.grow import grow
from imblearn_core.classifiers.c45.prune import collapse, prune
from imblearn_core.classifiers.c45.splits import LARGEST_MIN_SIDE, Criteria
from imblearn_core.classifiers.c45.tree import (
    LEAF,
    NO_RULE,
    ROUNDING,
    Data,
    Tree,
    deciding_nodes,
    predict,
)
from imblearn_core.parameters import check_positive
from imblearn_core.rows import Rows

_MANY_VALUES = 0.3
_KEEL_MIN_SIDE_JUMP = 5.0
_RULE_DECIMALS = 6
# Quinlan's table of normal deviates by upper tail, between whose entries KEEL interpolates.
_TAILS = (0.001, 0.005, 0.01, 0.05, 0.1, 0.2, 0.4, 1)
_DEVIATES = (3.09, 2.58, 2.33, 1.65, 1.28, 0.84, 0.25, 0)


class C45Classifier(Classifier):
    """Quinlan's C4.5 decision tree, release 8.

    It splits by gain ratio, gives a nominal column one branch per value, sends an unknown value
    down every branch, and prunes with subtree raising. A row of weight 2 counts as two rows.

    Parameters
    ----------
    confidence : float, default=0.25
        The confidence level of pruning, at most 0.5. A lower level prunes more.
    min_leaf : float, default=2
        The weight that at least two branches of a test must have.
    prune : bool, default=True
        Whether to prune. Subtrees that do not lower the training errors are always removed.
    like_j48 : bool, default=False
        Whether to count rows, as Weka's J48 does, in two places where C4.5 sums their weights.
        Without weights it makes no difference.
    like_keel : bool, default=False
        Whether to follow the paper's copy of KEEL: it prunes by a table of the normal
        distribution, and where a cut's sides should weigh between 5 and 25, it demands 25.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes of the training rows.
    n_leaves_, n_nodes_ : int
        The size of the tree.

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"sky": ["sun"] * 4 + ["rain"] * 4, "wind": [1, 5, 2, 9] * 2})
    >>> print(C45Classifier().fit(X, ["out"] * 4 + ["in"] * 4).to_text())
    sky = rain: in (4)
    sky = sun: out (4)
    """

    def __init__(
        self,
        *,
        confidence: float = 0.25,
        min_leaf: float = 2,
        prune: bool = True,
        like_j48: bool = False,
        like_keel: bool = False,
    ) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf
        self.prune = prune
        self.like_j48 = like_j48
        self.like_keel = like_keel

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from a DataFrame or array `X`, its classes `y` and optional row weights.

        Weights whose mean is below 1, as boosting gives them, are rescaled to a mean of 1. Read as
        counts, they would be too light for any test.
        """
        return self.fit_rows(self._read(X, y, sample_weight))

    def predict_proba(self, X: Any) -> Floats:
        """Give the weighted class frequencies of each row's leaf, in the order of `classes_`."""
        return self._scores(X)

    def to_text(self) -> str:
        """Write out the tree. A leaf shows its class, its training weight and its errors."""
        check_is_fitted(self)
        if self.n_nodes_ == 1:
            return self._describe_leaf(0, 0)
        lines = []
        for node, parent, depth in self._walk():
            line = "|   " * depth + self._describe_branch(node, parent)
            is_leaf = self._tree.column[node] == LEAF
            lines.append(f"{line}: {self._describe_leaf(node, parent)}" if is_leaf else line)
        return "\n".join(lines)

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        check_positive(self.min_leaf, "min_leaf")
        check_positive(self.confidence, "confidence")
        if self.confidence > 0.5:
            raise ValueError(f"confidence must be at most 0.5; got {self.confidence!r}.")

    def _learn(self, rows: Rows) -> None:
        values, weights = np.ascontiguousarray(rows.X.T), rows.weights
        if rows.weight is not None:
            weights = weights / min(float(rows.weight.mean()), 1.0)
        data = Data(values, rows.y, rows.columns.sizes, len(rows.labels))
        indices = np.arange(len(rows), dtype=np.uint32)
        order = values[rows.columns.numeric].argsort(axis=1).astype(np.uint32)
        roomy, n_nodes = grow(data, self._criteria(rows, weights), indices, weights, order)
        self._tree = Tree._make(array[:n_nodes].copy() for array in roomy)
        collapse(self._tree)
        if self.prune:
            level = float(self.confidence)
            tabulated = float(np.interp(level, _TAILS, _DEVIATES))
            deviate = tabulated if self.like_keel else NormalDist().inv_cdf(1 - level)
            prune(data, self._tree, indices, weights, (level, deviate))

    def _criteria(self, rows: Rows, weights: Floats) -> Criteria:
        # A nominal column with nearly a value per row has a high gain that means nothing.
        size = len(rows) if self.like_j48 else weights.sum()
        few_values = rows.columns.sizes < _MANY_VALUES * size - ROUNDING
        in_mean = few_values if few_values.any() else ~few_values
        whole = np.arange(len(rows) + 1.0)
        xlogx = whole * np.log2(np.maximum(whole, 1))
        jump = _KEEL_MIN_SIDE_JUMP if self.like_keel else LARGEST_MIN_SIDE
        return Criteria(
            float(self.min_leaf), bool(self.like_j48), jump, in_mean.astype(np.intp), xlogx
        )

    def score_rows(self, X: Floats) -> Floats:
        """Give the weighted class frequencies of each row's leaf."""
        probabilities = np.zeros((len(X), len(self._labels)))
        predict(self._tree, self._tree.counts.sum(axis=1), X, probabilities)
        return probabilities

    def answer_rows(self, X: Floats) -> Answer:
        """Predict the most probable class; on ties, the one declared first."""
        scores = self.score_rows(X)
        return _first_heaviest(scores), scores

    def apply_rules(self, X: Floats) -> Ints:
        """Classify by the tree as KEEL prints it: one rule per branch, with rounded thresholds.

        The class is `NO_RULE` where a tested value is unknown, and if the tree is a single leaf.
        """
        tree = self._tree._replace(threshold=self._tree.threshold.round(_RULE_DECIMALS))
        if tree.column[0] == LEAF:
            return np.full(len(X), NO_RULE)
        nodes = deciding_nodes(tree, tree.counts.sum(axis=1), X)
        return np.where(nodes == NO_RULE, NO_RULE, _first_heaviest(tree.counts)[nodes])

    @property
    def n_nodes_(self) -> int:
        """The number of nodes, leaves included."""
        return 1 + sum(1 for _ in self._walk())

    @property
    def n_leaves_(self) -> int:
        """The number of leaves, empty ones included."""
        return sum(int(self._tree.column[node] == LEAF) for node, _, _ in self._walk()) or 1

    def _walk(self) -> Iterator[tuple[int, int, int]]:
        """Visit every node below the root in reading order, with its parent and depth."""
        tree, pending = self._tree, [(0, 0, -1)]
        while pending:
            node, parent, depth = pending.pop()
            if node:
                yield node, parent, depth
            if tree.column[node] != LEAF:
                below = tree.first_child[node] + np.arange(tree.n_children[node])
                pending.extend((child, node, depth + 1) for child in below[::-1])

    def _describe_branch(self, node: int, parent: int) -> str:
        column, branch = self._tree.column[parent], node - self._tree.first_child[parent]
        name, values = self._columns.name(column), self._columns.values[column]
        if values is not None:
            return f"{name} = {values[branch]}"
        return f"{name} {'>' if branch else '<='} {self._tree.threshold[parent]:.15g}"

    def _describe_leaf(self, node: int, parent: int) -> str:
        counts = self._tree.counts[node]
        label = _first_heaviest(counts if counts.any() else self._tree.counts[parent])
        weight, errors = (
            f"{round(x, 2):.15g}" for x in (counts.sum(), counts.sum() - counts[label])
        )
        return f"{self._labels[label]} ({weight if errors == '0' else f'{weight}/{errors}'})"


def _first_heaviest(weights: Floats) -> Ints:
    # Shares of unknown values make sums inexact, which must not settle a tie.
    head_start = np.arange(weights.shape[-1]) * -1e-12
    best: Ints = (weights + head_start).argmax(axis=-1)
    return best
