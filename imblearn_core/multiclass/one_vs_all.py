"""One classifier for each class against the rest."""

from typing import Any

import numpy as np

from imblearn_core.arrays import Floats
from imblearn_core.base import Classifier
from imblearn_core.multiclass import keel
from imblearn_core.multiclass.decomposition import Classes, Decomposition, two_classes
from imblearn_core.multiclass.tally import Tally
from imblearn_core.parameters import Seed
from imblearn_core.rows import Rows


class OneVsAll(Decomposition):
    """Train a classifier for each class against the rest, and follow the most confident.

    Confidence is the probability of the class, or the margin of a classifier that gives none. Each
    problem is resampled or weighed on its own. A tie goes to the class most frequent in training.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier; None is `C45Classifier()`.
    sampler : sampler, default=None
        Any object with `fit_resample`, applied to each binary problem.
    cost_sensitive : bool, default=False
        Whether the rows of a problem's smaller side weigh the problem's imbalance ratio.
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
        For each classifier, the one class that it knows as 1; with `like_keel`, as 0.

    Examples
    --------
    >>> from imblearn_core import KNNClassifier
    >>> X, y = [[x] for x in range(12)], list("aaaaaabbbbcc")
    >>> OneVsAll(KNNClassifier(), cost_sensitive=True).fit(X, y).predict([[2], [11]]).tolist()
    ['a', 'c']
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        sampler: Any = None,
        cost_sensitive: bool = False,
        like_keel: bool = False,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.sampler = sampler
        self.cost_sensitive = cost_sensitive
        self.like_keel = like_keel
        self.random_state = random_state

    def _plan(self, rows: Rows) -> list[Classes]:
        return [(code,) for code in rows.present.tolist()] if len(rows.present) > 1 else []

    def _binary(self, rows: Rows, classes: Classes) -> Rows:
        is_own = rows.y == classes[0]
        return two_classes(rows, ~is_own if self.like_keel else is_own)

    def _vote(self, tally: Tally, classes: Classes, model: Classifier, X: Floats) -> None:
        if self.like_keel:
            own = 1 - keel.confidence(model, X, default=1)
            tally.votes[classes[0]] += np.where(own >= 0.5, own, 0)
        else:
            tally.votes[classes[0]] += model.score_rows(X)[:, 1]
            tally.of_margins = not model.gives_probabilities

    def _probabilities(self, tally: Tally) -> Floats:
        return tally.shares()
