"""Schemes that train one classifier on all classes."""

from collections.abc import Iterator, Sequence
from typing import Any

from sklearn.base import clone
from sklearn.utils.metaestimators import available_if

from imblearn_core.adapters import unwrap
from imblearn_core.arrays import Floats, Ints
from imblearn_core.base import Answer, Classifier
from imblearn_core.classifiers import KNNClassifier
from imblearn_core.multiclass.scheme import Scheme, rebalance, repeat_evenly
from imblearn_core.parameters import Seed, check_count, make_random
from imblearn_core.rows import Rows
from imblearn_core.sampling.base import restore
from imblearn_core.sampling.smote import smote


class _Whole(Scheme):
    def _around(self, estimator: Any) -> Scheme:
        scheme: Scheme = clone(self).set_params(estimator=estimator)
        return scheme

    def _learn(self, rows: Rows) -> None:
        (seed,) = self._seeds(1)
        (self._model,) = self._train([self._classifier], rows, seed)
        self.estimator_ = unwrap(self._model)

    def score_each(self, estimators: Sequence[Any], rows: Rows, queries: Floats) -> list[Answer]:
        """Answer with each classifier, all trained on the same prepared rows."""
        self._refuse_leaks(estimators)
        (seed,) = self._seeds(1)
        return [model.answer_rows(queries) for model in self._train(estimators, rows, seed)]

    def answer_rows(self, X: Floats) -> Answer:
        """Give the classifier's predictions and scores."""
        return self._model.answer_rows(X)

    def predict_rows(self, X: Floats) -> Ints:
        """Give the classifier's predictions."""
        return self._model.predict_rows(X)

    def score_rows(self, X: Floats) -> Floats:
        """Give the classifier's scores."""
        return self._model.score_rows(X)

    @property
    def gives_probabilities(self) -> bool:  # type: ignore[override]
        """Whether the classifier gives probabilities."""
        return self._model.gives_probabilities

    @available_if(lambda self: hasattr(self._classifier, "predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Floats:
        """Give the classifier's probabilities, in the order of `classes_`."""
        return self._scores(X)

    @available_if(
        lambda self: (
            not hasattr(self, "predict_proba") and hasattr(self._classifier, "decision_function")
        )
    )  # type: ignore[untyped-decorator]
    def decision_function(self, X: Any) -> Floats:
        """Give the margins of a classifier that has no probabilities."""
        return self._margins(X)


class Direct(_Whole):
    """Train one classifier on all classes, after an optional resampler or costs.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier; None is `C45Classifier()`.
    sampler : sampler, default=None
        Any object with `fit_resample`, applied to the whole training set.
    cost_sensitive : bool, default=False
        Whether to weigh each class by the largest class's size over its own.
    like_keel : bool, default=False
        Whether a `KNNClassifier` measures by KEEL's default, "range", as the paper's Base did.
    random_state : int, RandomState or None, default=None
        Seeds the sampler and the classifier, where they have no seed of their own.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes of the training rows.
    estimator_ : classifier
        The fitted classifier.

    Examples
    --------
    >>> X, y = [[1], [2], [3], [4], [5], [6]], list("aaaaab")
    >>> print(Direct(cost_sensitive=True).fit(X, y).estimator_.to_text())
    x0 <= 5: a (5)
    x0 > 5: b (5)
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

    def _prepare(self, rows: Rows, seed: int) -> Rows:
        return rebalance(rows, self.sampler, self.cost_sensitive, seed)

    def _train(self, estimators: Sequence[Any], rows: Rows, seed: int) -> Iterator[Classifier]:
        if self.like_keel:
            estimators = [
                clone(each).set_params(metric="range") if isinstance(each, KNNClassifier) else each
                for each in estimators
            ]
        return super()._train(estimators, rows, seed)


class _Oversampling(_Whole):
    _resamples = True

    @available_if(lambda self: self.estimator is None)  # type: ignore[untyped-decorator]
    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """Give the rows that a classifier would learn from. Only without an `estimator`."""
        (seed,) = self._seeds(1)
        return restore(self._prepare(self._read(X, y), seed), X, y)


class GlobalCS(_Oversampling):
    """Weigh each class by the largest class's size over its own, by repeating its rows.

    Every row of a class is repeated equally often, and a random few once more to fill the class up.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier; None is `C45Classifier()`.
    random_state : int, RandomState or None, default=None
        Fixes the result.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes of the training rows.
    estimator_ : classifier
        The fitted classifier.

    Examples
    --------
    >>> X, y = [[1], [2], [3], [4], [5], [6], [7]], list("aaaabbc")
    >>> GlobalCS().fit(X, y).predict([[7]]).tolist()
    ['c']
    >>> "".join(GlobalCS().fit_resample(X, y)[1])
    'aaaabbcbbccc'
    """

    def __init__(self, estimator: Any = None, *, random_state: Seed = None) -> None:
        self.estimator = estimator
        self.random_state = random_state

    def _prepare(self, rows: Rows, seed: int) -> Rows:
        return repeat_evenly(rows, seed)


class StaticSMOTE(_Oversampling):
    """Grow the smallest class by SMOTE, in as many rounds as there are classes.

    Each round takes the class that is then smallest, and adds as many rows as it had at the start,
    all made from its original rows.

    Parameters
    ----------
    estimator : classifier, default=None
        Any scikit-learn classifier; None is `C45Classifier()`.
    k_neighbors : int, default=5
        The number of neighbours that SMOTE chooses from.
    random_state : int, RandomState or None, default=None
        Fixes the result.

    Attributes
    ----------
    classes_ : ndarray
        The sorted classes of the training rows.
    estimator_ : classifier
        The fitted classifier.

    Examples
    --------
    >>> X, y = [[x] for x in range(11)], list("aaaaaabbbcc")
    >>> "".join(StaticSMOTE().fit_resample(X, y)[1][11:])
    'ccbbbcc'
    """

    def __init__(
        self, estimator: Any = None, *, k_neighbors: int = 5, random_state: Seed = None
    ) -> None:
        self.estimator = estimator
        self.k_neighbors = k_neighbors
        self.random_state = random_state

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        super().check_parameters()
        check_count(self.k_neighbors, "k_neighbors")

    def _prepare(self, rows: Rows, seed: int) -> Rows:
        sizes, orders = rows.counts.copy(), []
        for _ in rows.present:
            code = int(rows.present[sizes[rows.present].argmin()])
            orders.append((code, int(rows.counts[code])))
            sizes[code] += rows.counts[code]
        return smote(rows, orders, self.k_neighbors, make_random(seed))
