"""Ask of any data whether the minority class dominates the region where the classes overlap."""

import os
import textwrap
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tabulate import tabulate
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from imblearn_core.arrays import Floats, Ints
from imblearn_core.base import Classifier
from imblearn_core.classifiers import KNNClassifier
from imblearn_core.datasets import Dataset, load_dataset
from imblearn_core.errors import InputError, unknown
from imblearn_core.experiment import read_study
from imblearn_core.experiment.plan import stratified_folds
from imblearn_core.experiment.scoring import score
from imblearn_core.overlap import reading
from imblearn_core.overlap.region import Flags, Region, find_region
from imblearn_core.rows import Rows

FEWEST_ROWS = 5
MAX_ROWS = 100_000
MAX_VALUES = 20_000_000
_MIXED_BY_CHANCE = 0.05


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """What `diagnose` returns. Printing it gives the whole report.

    Attributes
    ----------
    name : str
        The data set.
    positive : object
        The class that stands against the rest.
    positives, negatives : int
        The rows of that class and of the rest.
    folds : int
        The folds of the cross-validation.
    metrics : DataFrame
        A row for each classifier, with ``tp_rate tn_rate precision gmean gpr auc``.
    region : Region
        The estimated overlap: its `rows`, the `positive_share` and `negative_share` of each class
        that lies in it, its `imbalance`, and which class is `dominant`.

    Examples
    --------
    >>> from imblearn_core import make_overlap
    >>> found = diagnose(make_overlap(0.4, random_state=0))
    >>> found.imbalance, found.region.dominant, found.rule_of_thumb
    (4.0, 'negative', False)
    """

    name: str
    positive: Any
    positives: int
    negatives: int
    folds: int
    metrics: pd.DataFrame = field(repr=False)
    region: Region = field(repr=False)

    @property
    def imbalance(self) -> float:
        """Negatives for each positive in the whole data."""
        return self.negatives / self.positives

    @property
    def rule_of_thumb(self) -> bool:
        """Whether most classifiers' errors suggest that the minority dominates the overlap."""
        minority = reading.minority_of(self.positives, self.negatives)
        return reading.rule_applies(self.metrics, minority)

    @property
    def reading(self) -> str:
        """A cautious paragraph on the rule of thumb and the estimated region."""
        return reading.read(self.metrics, self.region, self.positives, self.negatives)

    def __str__(self) -> str:
        region = self.region
        ratio = f"{region.imbalance:.2f}" if region.positives else "-"
        counts: list[list[object]] = [
            ["all rows", self.positives, self.negatives, f"{self.imbalance:.2f}"],
            [
                "in the overlap",
                f"{region.positives} ({region.positive_share:.1%})",
                f"{region.negatives} ({region.negative_share:.1%})",
                ratio,
            ],
        ]
        headers = ["", "positives", "negatives", "negatives per positive"]
        parts = [
            f"{self.name}: {str(self.positive)!r} against the rest, in {self.folds} folds",
            tabulate(self.metrics.itertuples(), ["classifier", *self.metrics], floatfmt=".3f"),
            tabulate(counts, headers, disable_numparse=True, colalign=["left", *["right"] * 3]),
            textwrap.fill(self.reading, 88),
        ]
        return "\n\n".join(parts)


def diagnose(
    data: Any, y: Any = None, *, positive: Any = None, seed: int = 0, progress: bool = False
) -> Diagnosis:
    """Cross-validate the overlap study's five classifiers, and estimate the overlap region.

    Parameters
    ----------
    data : Dataset, str, path, DataFrame or array
        A data set, what `load_dataset` takes, or the inputs that go with `y`. Inputs may be
        nominal or unknown.
    y : array-like, optional
        The classes, if `data` holds only inputs.
    positive : optional
        The class that stands against the rest. By default the smallest.
    seed : int
        Seeds the folds and the classifiers.
    progress : bool
        Show progress on standard error, if it is a terminal and the work takes a while.

    Examples
    --------
    >>> from imblearn_core import make_overlap
    >>> found = diagnose(make_overlap(0.1, experiment="II", random_state=0))
    >>> found.imbalance, found.region.dominant, found.rule_of_thumb
    (4.0, 'positive', True)
    """
    dataset = _as_dataset(data, y)
    study = replace(read_study("overlap"), seed=seed)
    label = _positive_class(dataset, positive)
    is_positive = (dataset.y == label).to_numpy()
    rows = _encode(dataset, is_positive)
    n_folds = min(study.folds, int(rows.counts.min()))
    folds = _folds(rows, n_folds, seed)

    classifiers = {name: _seeded(model, seed) for name, model in study.classifiers.items()}
    # For the region only: they see scattered clusters and slanting boundaries best.
    others = {"15-NN": KNNClassifier(15), "logistic": LogisticRegression(C=100)}
    confidences = _cross_validate(classifiers | others, rows, folds, progress)
    metrics = [_metrics(study.metrics, rows.y, confidences[name], folds) for name in classifiers]
    graded = [confidences[name] for name in classifiers if name != "1-NN"]
    return Diagnosis(
        dataset.name,
        label,
        positives=int(is_positive.sum()),
        negatives=int((~is_positive).sum()),
        folds=n_folds,
        metrics=pd.DataFrame(metrics, index=pd.Index(classifiers, name="classifier")),
        region=find_region(is_positive, {**confidences, "mean": np.mean(graded, axis=0)}),
    )


def _as_dataset(data: Any, y: Any) -> Dataset:
    holds_classes = isinstance(data, Dataset | str | os.PathLike)
    if holds_classes == (y is not None):
        raise InputError("give either a data set, by itself, or the inputs and their classes y.")
    if not holds_classes:
        return Dataset("data", data, y)
    return data if isinstance(data, Dataset) else load_dataset(data)


def _positive_class(data: Dataset, wanted: Any) -> Any:
    counts = data.counts
    if len(counts) < 2:
        raise InputError(f"{data.name}: it needs rows of at least two classes.")
    if 2 * len(counts) > len(data.y):
        raise InputError(
            f"{data.name}: {data.y.name!r} has {len(counts)} values in {len(data.y)} rows, so is "
            "no class. Name the column of classes with 'target'."
        )
    label = counts.iloc[::-1].idxmin() if wanted is None else wanted
    # The command line gives text, whatever the type of the classes.
    matches = [known for known in counts.index if known == label or str(known) == str(label)]
    if not matches:
        raise unknown(f"positive class of {data.name}", label, map(str, counts.index))
    size = counts.loc[matches[0]]
    if min(size, len(data.y) - size) < FEWEST_ROWS:
        sizes = ", ".join(f"{known} ({count})" for known, count in counts.items())
        raise InputError(
            f"{data.name}: the positive class {str(label)!r} and the rest each need at least "
            f"{FEWEST_ROWS} rows. Choose one with 'positive' from: {sizes}."
        )
    return matches[0]


def _encode(data: Dataset, is_positive: Flags) -> Rows:
    """The inputs that vary, with class 1 for the positives."""
    X = data.X.loc[:, (data.X.nunique() > 1).to_numpy()]
    if X.columns.empty:
        raise InputError(f"{data.name}: it has no input that varies.")
    for name, distinct in X.select_dtypes("category").nunique().items():
        if distinct > max(20, len(X) / 2):
            raise InputError(
                f"{data.name}: the column {name!r} has {distinct} different texts in "
                f"{len(X)} rows. Remove it if it names the rows; else make it numeric."
            )
    try:
        rows = Rows.from_data(X, is_positive.astype(np.intp))
    except ValueError as error:
        raise InputError(f"{data.name}: {error}") from error
    width = int(np.maximum(rows.columns.sizes, 1).sum())
    if len(rows) > MAX_ROWS or len(rows) * width > MAX_VALUES:
        raise InputError(
            f"{data.name}: it has {len(rows):,} rows of {width:,} inputs, counting each nominal "
            f"value as one. The limits are {MAX_ROWS:,} rows and {MAX_VALUES:,} values: give a "
            "random sample."
        )
    return rows


def _folds(rows: Rows, n_folds: int, seed: int) -> Ints:
    """Copies of a row share a fold, or a classifier would look them up and see no overlap.

    With few possible inputs, rows repeat by chance and in both classes. Those are real evidence.
    """
    inputs = pd.factorize(pd.util.hash_pandas_object(pd.DataFrame(rows.X), index=False))[0]
    twins = pd.factorize(2 * inputs + rows.y)[0]
    classes = rows.y[np.unique(twins, return_index=True)[1]]
    repeated, in_both = np.sum(np.bincount(inputs) > 1), len(classes) - inputs.max() - 1
    if in_both > _MIXED_BY_CHANCE * repeated or np.bincount(classes).min() < n_folds:
        return stratified_folds(rows.y, n_folds, [seed, 0])
    return stratified_folds(classes, n_folds, [seed, 0])[twins]


def _seeded(classifier: Any, seed: int) -> Any:
    names = [name for name in classifier.get_params() if name.endswith("random_state")]
    return clone(classifier).set_params(**dict.fromkeys(names, seed))


def _cross_validate(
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


def _metrics(names: Any, y: Ints, confidence: Floats, folds: Ints) -> dict[str, float]:
    """Counts are pooled, as a fold may hold one positive; scores of different folds are not."""
    predicted = (confidence > 0.5).astype(np.intp)
    areas = [
        score(["auc"], y[test], predicted[test], confidence[test], 1)["auc"]
        for test in folds == np.unique(folds)[:, None]
    ]
    return score(names, y, predicted, confidence, 1) | {"auc": float(np.mean(areas))}
