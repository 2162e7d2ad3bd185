"""One cross-validation of a two-class problem that keeps each row's confidence."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from imblearn_core import metrics
from imblearn_core.arrays import Floats, Ints
from imblearn_core.base import Classifier
from imblearn_core.datasets import stratified_folds
from imblearn_core.rows import Rows

_MIXED_BY_CHANCE = 0.05


def deal_folds(rows: Rows, n_folds: int, seed: int) -> Ints:
    """Copies of a row share a fold, or a classifier would look them up and see no overlap.

    With few possible inputs, rows repeat by chance and in both classes. Those are real evidence.
    """
    inputs = pd.factorize(pd.util.hash_pandas_object(pd.DataFrame(rows.X), index=False))[0]
    copies = pd.factorize(2 * inputs + rows.y)[0]
    classes = rows.y[np.unique(copies, return_index=True)[1]]
    repeats = np.bincount(inputs)
    in_both_classes = len(classes) - len(repeats)
    by_chance = in_both_classes > _MIXED_BY_CHANCE * np.sum(repeats > 1)
    if by_chance or np.bincount(classes).min() < n_folds:
        return stratified_folds(rows.y, n_folds, [seed, 0])
    return stratified_folds(classes, n_folds, [seed, 0])[copies]


def cross_validate(
    classifiers: Mapping[str, Any], rows: Rows, folds: Ints, progress: bool
) -> dict[str, Floats]:
    """Each classifier's confidence that each row is positive, from the folds without that row."""
    confidences: dict[str, Floats] = {name: np.empty(len(rows)) for name in classifiers}
    numeric = rows.columns.one_hot(rows.X)
    numbers = tqdm(
        range(folds.max() + 1),
        unit="fold",
        delay=2,
        leave=False,
        disable=None if progress else True,
    )
    with threadpool_limits(limits=1), warnings.catch_warnings():
        # A network that stops short of convergence still shows in its metrics how good it is.
        warnings.simplefilter("ignore", ConvergenceWarning)
        for number in numbers:
            test = folds == number
            train = rows.take(np.flatnonzero(~test))
            prepare = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler())
            known, queries = prepare.fit_transform(numeric[~test]), prepare.transform(numeric[test])
            for name, classifier in classifiers.items():
                if not np.ptp(np.asarray(known), axis=0).any():  # All that varies is held out.
                    shares = np.array([train.counts / len(train)])
                elif isinstance(classifier, Classifier):
                    shares = classifier.fit_rows(train).score_rows(rows.X[test])
                else:
                    shares = classifier.fit(known, train.y).predict_proba(queries)
                confidences[name][test] = shares[:, 1]
    return confidences


def measure(names: Sequence[str], y: Ints, confidence: Floats, folds: Ints) -> dict[str, float]:
    """Counts are pooled, as a fold may hold one positive; scores of different folds are not."""
    predicted = (confidence > 0.5).astype(np.intp)
    values = {n: getattr(metrics, n)(y, predicted, positive=1) for n in names if n != "auc"}
    tests = [test for test in folds == np.unique(folds)[:, None] if np.ptp(y[test])]
    # Given folds may each hold one class, such as one patient's rows. Then they must be pooled.
    tests = tests or [np.ones(len(y), dtype=bool)]
    areas = [metrics.auc(y[test], confidence[test], positive=1) for test in tests]
    return values | {"auc": float(np.mean(areas))}
