"""One classifier for each pair of classes."""

from itertools import combinations
from typing import Any, Literal

import numpy as np
from scipy.special import expit

from imblearn_core.arrays import Floats, Ints
from imblearn_core.base import Classifier
from imblearn_core.multiclass import keel
from imblearn_core.multiclass.coupling import couple
from imblearn_core.multiclass.decomposition import Classes, Decomposition, two_classes
from imblearn_core.multiclass.tally import Tally
from imblearn_core.parameters import Seed
from imblearn_core.rows import Rows


class OneVsOne(Decomposition):
    """Train a classifier for each pair of classes, and let them vote.

    Each pair is resampled or weighed on its own. A tie goes to the class most frequent in training.
    `predict_proba` couples the pairs' probabilities, so its largest need not be the vote's winner.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier; None is `C45Classifier()`.
    sampler : sampler, default=None
        Any object with `fit_resample`, applied to each pair.
    cost_sensitive : bool, default=False
        Whether the rows of a pair's smaller class weigh the pair's imbalance ratio.
    voting : {"plain", "weighted"}, default="plain"
        Whether a classifier gives its whole vote to one class, or splits it by its confidence.
    like_keel : bool, default=False
        Whether to follow the paper's program: trees vote as rules, and costs repeat rows.
    random_state : int, RandomState or None, default=None
        Seeds the sampler and the classifier, where they have no seed of their own.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes of the training rows.
    estimators_ : list of classifiers
        The fitted classifiers, whose classes are 0 and 1.
    problems_ : list of tuples
        For each classifier, the classes that it knows as 0 and 1.

    Examples
    --------
    >>> from imblearn_core import SMOTE, C45Classifier
    >>> X, y = [[x] for x in range(12)], list("aaaaaabbbbcc")
    >>> model = OneVsOne(C45Classifier(), sampler=SMOTE(random_state=0)).fit(X, y)
    >>> model.predict([[2], [8], [11]]).tolist(), model.problems_
    (['a', 'b', 'c'], [('a', 'b'), ('a', 'c'), ('b', 'c')])
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        sampler: Any = None,
        cost_sensitive: bool = False,
        voting: Literal["plain", "weighted"] = "plain",
        like_keel: bool = False,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.sampler = sampler
        self.cost_sensitive = cost_sensitive
        self.like_keel = like_keel
        self.voting = voting
        self.random_state = random_state

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        super().check_parameters()
        if self.voting not in ("plain", "weighted"):
            raise ValueError(f"voting must be 'plain' or 'weighted'; got {self.voting!r}.")

    def _plan(self, rows: Rows) -> list[Classes]:
        return list(combinations(rows.present.tolist(), 2))

    def _binary(self, rows: Rows, classes: Classes) -> Rows:
        first, second = classes
        pair = rows.take(np.flatnonzero((rows.y == first) | (rows.y == second)))
        return two_classes(keel.redeclared(pair) if self.like_keel else pair, pair.y == second)

    def _vote(self, tally: Tally, classes: Classes, model: Classifier, X: Floats) -> None:
        if self.like_keel:
            # The rules fall back on the most frequent class; all but the first count as the second.
            probability = keel.confidence(model, X, default=int(classes[0] != tally.favourite))
            predicted: Ints = (probability > 0.5).astype(np.intp)
        else:
            predicted, scores = model.answer_rows(X)
            probability = scores[:, 1].copy() if model.gives_probabilities else expit(scores[:, 1])
        share = predicted if self.voting == "plain" else probability
        tally.votes[classes[0]] += 1 - share
        tally.votes[classes[1]] += share
        tally.pair_shares.append(probability)

    def _probabilities(self, tally: Tally) -> Floats:
        if not tally.pair_shares:  # a single class
            return tally.shares()
        present = np.isfinite(tally.votes[:, 0])
        probabilities = np.zeros(tally.votes.shape[::-1])
        probabilities[:, present] = couple(np.array(tally.pair_shares), int(present.sum()))
        return probabilities
