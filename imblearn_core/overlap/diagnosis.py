"""Ask of any data whether the minority class dominates the region where the classes overlap."""

import os
import textwrap
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from tabulate import tabulate

from imblearn_core.adapters import seeded_copy
from imblearn_core.arrays import Bools, Ints
from imblearn_core.classifiers import KNNClassifier
from imblearn_core.datasets import (
    Dataset,
    check_classes,
    grouped_folds,
    load_dataset,
    positive_class,
)
from imblearn_core.errors import InputError
from imblearn_core.experiment import read_study
from imblearn_core.overlap import reading
from imblearn_core.overlap.cross_validation import cross_validate, deal_folds, measure
from imblearn_core.overlap.logistic import logistic_regression
from imblearn_core.overlap.region import Region, find_region
from imblearn_core.rows import Rows

FEWEST_ROWS = 5
MAX_ROWS = 100_000
MAX_VALUES = 20_000_000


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
    data: Any,
    y: Any = None,
    *,
    positive: Any = None,
    groups: Any = None,
    seed: int = 0,
    progress: bool = False,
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
    groups : array-like or str, optional
        What each row belongs to, such as its patient, or that column of a file. A group stays in
        one fold. By default the data set's own groups, and its own folds come before either.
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
    dataset = _as_dataset(data, y, groups)
    study = replace(read_study("overlap"), seed=seed)
    check_classes(dataset)
    label = positive_class(dataset, positive)
    is_positive = (dataset.y == label).to_numpy()
    _check_sides(dataset, label, is_positive)
    rows = _encode(dataset, is_positive)
    folds = _folds(dataset, rows, study.folds, seed)

    classifiers = {name: seeded_copy(model, seed) for name, model in study.classifiers.items()}
    # For the region only: they see scattered clusters and slanting boundaries best.
    others = {"15-NN": KNNClassifier(15), "logistic": logistic_regression(C=100)}
    confidences = cross_validate(classifiers | others, rows, folds, progress)
    names = [one.name for one in study.measures]
    metrics = [measure(names, rows.y, confidences[name], folds) for name in classifiers]
    graded = [confidences[name] for name in classifiers if name != "1-NN"]
    return Diagnosis(
        dataset.name,
        label,
        positives=int(is_positive.sum()),
        negatives=int((~is_positive).sum()),
        folds=int(folds.max()) + 1,
        metrics=pd.DataFrame(metrics, index=pd.Index(classifiers, name="classifier")),
        region=find_region(is_positive, {**confidences, "mean": np.mean(graded, axis=0)}),
    )


def _as_dataset(data: Any, y: Any, groups: Any) -> Dataset:
    holds_classes = isinstance(data, Dataset | str | os.PathLike)
    if holds_classes == (y is not None):
        raise InputError("give either a data set, by itself, or the inputs and their classes y.")
    if isinstance(groups, str):
        if not isinstance(data, str | os.PathLike):
            raise InputError("groups names a column only of a file. Give each row's group.")
        return load_dataset(data, groups=groups)
    if not holds_classes:
        return Dataset("data", data, y, groups=groups)
    dataset = data if isinstance(data, Dataset) else load_dataset(data)
    return dataset if groups is None else replace(dataset, groups=groups)


def _folds(data: Dataset, rows: Rows, most: int, seed: int) -> Ints:
    if data.folds is not None:
        folds = data.folds
    elif data.groups is not None:
        groups = pd.factorize(data.groups)[0]
        fewest = min(len(np.unique(groups[rows.y == side])) for side in (0, 1))
        folds = grouped_folds(rows.y, groups, min(most, fewest), [seed, 0])
    else:
        return deal_folds(rows, min(most, int(rows.counts.min())), seed)
    if min(len(np.unique(folds[rows.y == side])) for side in (0, 1)) < 2:
        raise InputError(
            f"{data.name}: the positive class and the rest each need rows in at least two "
            f"{'groups' if data.folds is None else 'folds'}, or nothing is left to learn from."
        )
    return folds


def _check_sides(data: Dataset, label: Any, is_positive: Bools) -> None:
    if min(is_positive.sum(), (~is_positive).sum()) < FEWEST_ROWS:
        sizes = ", ".join(f"{known} ({count})" for known, count in data.counts.items())
        raise InputError(
            f"{data.name}: the positive class {str(label)!r} and the rest each need at least "
            f"{FEWEST_ROWS} rows. Choose one with 'positive' from: {sizes}."
        )


def _encode(data: Dataset, is_positive: Bools) -> Rows:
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
