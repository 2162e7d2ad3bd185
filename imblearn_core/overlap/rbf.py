"""A radial basis function network, composed from scikit-learn's parts."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.cluster import KMeans
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import StandardScaler
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from imblearn_core.arrays import Floats
from imblearn_core.overlap.logistic import logistic_regression
from imblearn_core.parameters import Seed, check_count, make_random

# Added to each unit's variance, in standardised inputs, so that a unit of one row has a width.
_LEAST_VARIANCE = 0.01


class RBFNetwork(ClassifierMixin, BaseEstimator):
    """Gaussian units on k-means clusters of each class, and a logistic regression on top.

    Inputs are standardised. Each unit has its own width along each input and is weighed by its
    cluster's size, and the activations of a row sum to 1.

    Parameters
    ----------
    n_clusters : int, default=2
        Units per class. A class with fewer distinct rows gets one for each.
    C : float, default=1e4
        The inverse of the penalty of the logistic regression.
    random_state : int or RandomState, optional
        Seeds k-means.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes of the training rows.

    Examples
    --------
    >>> X, y = [[0], [1], [5], [6], [10], [11]], ["out", "out", "in", "in", "out", "out"]
    >>> RBFNetwork(random_state=0).fit(X, y).predict([[0.5], [5.5], [10.5]]).tolist()
    ['out', 'in', 'out']
    """

    def __init__(self, n_clusters: int = 2, *, C: float = 1e4, random_state: Seed = None) -> None:
        self.n_clusters = n_clusters
        self.C = C
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from numeric rows `X` and their classes `y`."""
        check_count(self.n_clusters, "n_clusters")
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self._scaler = StandardScaler().set_output(transform="default")
        scaled = self._scaler.fit_transform(X)
        # Naive Bayes on the clusters is just this: normalised Gaussians with diagonal covariance.
        self._units = GaussianNB(var_smoothing=0).fit(scaled, self._clusters(scaled, y))
        self._units.var_ += _LEAST_VARIANCE
        self._output = logistic_regression(C=self.C, max_iter=1000)
        self.classes_ = self._output.fit(self._units.predict_proba(scaled), y).classes_
        return self

    def predict_proba(self, X: Any) -> Floats:
        """Give each class's probability, in the order of `classes_`."""
        check_is_fitted(self)
        scaled = self._scaler.transform(validate_data(self, X, dtype=np.float64, reset=False))
        probabilities: Floats = self._output.predict_proba(self._units.predict_proba(scaled))
        return probabilities

    def predict(self, X: Any) -> NDArray[Any]:
        """Predict the class of each row of `X`."""
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def _clusters(self, scaled: Floats, y: NDArray[Any]) -> NDArray[np.intp]:
        random = make_random(self.random_state)
        clusters = np.empty(len(y), dtype=np.intp)
        for number, label in enumerate(np.unique(y)):
            rows = scaled[y == label]
            count = min(self.n_clusters, len(np.unique(rows, axis=0)))
            found = KMeans(count, n_init=1, random_state=random).fit_predict(rows)
            clusters[y == label] = number * self.n_clusters + found
        return clusters
