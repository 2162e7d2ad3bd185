"""What a study consists of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any

from imblearn_core.datasets import Dataset, positive_class
from imblearn_core.errors import InputError, unknown
from imblearn_core.experiment.code import UserModules
from imblearn_core.experiment.estimator_checks import check_estimator
from imblearn_core.experiment.names import check_distinct, choose, listed, match
from imblearn_core.experiment.scoring import Measure, MeasureLike, as_measure
from imblearn_core.experiment.sources import Source, SourceLike, Stored, as_source, expanded
from imblearn_core.multiclass import Direct, OneVsAll, OneVsOne

SPLITS = ("train", "test")
LABELS = ("dataset", "classifier", "scheme", "preprocessing", "repeat", "fold")
SCHEMES = {"direct": Direct, "OVO": OneVsOne, "OVA": OneVsAll}
DECOMPOSITIONS = ("OVO", "OVA")
MAX_REPEATS = 1000


@dataclass(frozen=True)
class Method:
    """One way of training a classifier on several imbalanced classes.

    Parameters
    ----------
    scheme, preprocessing : str
        Its labels in the results.
    wrapper : estimator
        A `Direct`, `GlobalCS`, `StaticSMOTE`, `OneVsOne` or `OneVsAll`. Each of the study's
        classifiers takes the place of its `estimator`.

    Examples
    --------
    >>> from imblearn_core import OneVsOne
    >>> Method("OVO-weighted", "none", OneVsOne(voting="weighted")).name
    'OVO-weighted/none'
    """

    scheme: str
    preprocessing: str
    wrapper: Any

    @property
    def name(self) -> str:
        return f"{self.scheme}/{self.preprocessing}"


@dataclass(frozen=True)
class Study:
    """Data sets, classifiers and methods, all of whose combinations are cross-validated.

    Parameters
    ----------
    datasets : sequence of names, collections, paths or Dataset
    classifiers : mapping of str to classifier
    methods : sequence of Method
        By default only ``direct/none``: each classifier as it is.
    metrics : sequence, or mapping by column name
        Each is a name such as ``avacc``, ``gmean``, ``auc`` or ``mcc``, the name of a scikit-learn
        scorer, an import path, a function of ``(y_true, y_pred)``, or a scorer.
    positive : optional
        The positive class, or a mapping that gives it by data set. By default it is the smaller of
        two classes, and among more there is none.
    splits : sequence of {"train", "test"}
        The rows that are scored.
    folds : int
        The number of stratified folds, for sets that have none of their own.
    repeats : int
        Rounds of cross-validation. A set's own folds serve them all.
    seed : int
        Seeds the folds, and each estimator or generator whose `random_state` is not set.
    steps : sequence of transformers
        Fitted on each fold's training rows, before the sampler: an imputer or a scaler, say.
    redraw_folds : bool
        Draw new folds for the repeats after the first, also for sets that have their own.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from imblearn_core import SMOTE
    >>> study = Study(["wine"], {"NB": GaussianNB()}).add(samplers={"SMOTE": SMOTE()})
    >>> [method.name for method in study.methods]
    ['direct/none', 'OVO/SMOTE', 'OVA/SMOTE']
    """

    datasets: Sequence[SourceLike]
    classifiers: Mapping[str, Any]
    methods: Sequence[Method] = field(default_factory=lambda: [Method("direct", "none", Direct())])
    metrics: Sequence[MeasureLike] | Mapping[str, MeasureLike] = ("avacc", "mfm")
    positive: str | int | Mapping[str, str | int] | None = None
    splits: Sequence[str] = SPLITS
    folds: int = 10
    repeats: int = 1
    seed: int = 0
    steps: Sequence[Any] = ()
    redraw_folds: bool = False
    modules: UserModules = field(default_factory=UserModules, repr=False)

    def __post_init__(self) -> None:
        check_distinct("data set", [source.name for source in self.sources])
        check_distinct("classifier", list(self.classifiers))
        check_distinct("method", [method.name for method in self.methods])
        check_distinct("metric", [measure.name for measure in self.measures])
        check_distinct("column", [*LABELS, "split", *(one.name for one in self.measures)])
        check_distinct("split", listed(self.splits))
        for name in self.splits:
            if name not in SPLITS:
                raise unknown("split", name, SPLITS)
        _check_whole("folds", self.folds, 2, 2**31)
        _check_whole("repeats", self.repeats, 1, MAX_REPEATS)
        _check_whole("seed", self.seed, 0, 2**32 - 1)
        for number, step in enumerate(self.steps, start=1):
            check_estimator(f"step {number}", step, "fit_transform")
        for name, classifier in self.classifiers.items():
            check_estimator(f"classifier {name!r}", classifier, "predict")
        for method in self.methods:
            check_estimator(f"method {method.name!r}", method.wrapper, "score_each")
            if (sampler := getattr(method.wrapper, "sampler", None)) is not None:
                check_estimator(f"sampler {method.preprocessing!r}", sampler, "fit_resample")

    @property
    def sources(self) -> list[Source]:
        return [as_source(item) for item in expanded(listed(self.datasets))]

    @cached_property
    def measures(self) -> list[Measure]:
        if isinstance(self.metrics, Mapping):
            return [as_measure(item, name) for name, item in self.metrics.items()]
        return [as_measure(item) for item in listed(self.metrics)]

    def positive_of(self, data: Dataset) -> int | None:
        """The code of a set's positive class. It has none if all classes count alike."""
        wanted = self.positive
        if isinstance(wanted, Mapping):
            wanted = wanted.get(data.name)
        if not any(measure.uses_positive for measure in self.measures):
            return None
        if wanted is None and len(data.counts) > 2:
            return None
        return data.y.cat.categories.tolist().index(positive_class(data, wanted))

    def add(
        self,
        *,
        datasets: Sequence[SourceLike] = (),
        classifiers: Mapping[str, Any] | None = None,
        samplers: Mapping[str, Any] | None = None,
        schemes: Sequence[str] = DECOMPOSITIONS,
    ) -> Study:
        """The study with more data sets, classifiers, or samplers under each of `schemes`."""
        check_distinct("classifier", [*self.classifiers, *(classifiers or {})])
        methods = [
            method
            for name, sampler in (samplers or {}).items()
            for method in under_schemes(name, schemes, sampler=sampler)
        ]
        return replace(
            self,
            datasets=[*self.sources, *listed(datasets)],
            classifiers={**self.classifiers, **(classifiers or {})},
            methods=[*self.methods, *methods],
        )

    def select(
        self,
        *,
        datasets: Sequence[SourceLike] | None = None,
        classifiers: Sequence[str] | None = None,
        schemes: Sequence[str] | None = None,
        preprocessing: Sequence[str] | None = None,
    ) -> Study:
        """Part of the study. Case and punctuation do not matter: ``c45`` finds ``C4.5``.

        `datasets` may also name files and sets that the study does not have.
        """
        kept = choose("classifier", classifiers, self.classifiers)
        in_scheme = choose("scheme", schemes, (m.scheme for m in self.methods))
        prepared = choose("preprocessing", preprocessing, (m.preprocessing for m in self.methods))
        methods = [m for m in self.methods if m.scheme in in_scheme and m.preprocessing in prepared]
        if schemes is not None and preprocessing is not None:
            _check_combined([*in_scheme, *prepared], methods)
        return replace(
            self,
            datasets=self.datasets if datasets is None else self._find(datasets),
            classifiers={name: self.classifiers[name] for name in kept},
            methods=methods,
        )

    def _find(self, wanted: Sequence[SourceLike]) -> list[SourceLike]:
        own = {source.name: source for source in self.sources}
        by_file = {
            source.source.resolve(): source
            for source in reversed(self.sources)
            if isinstance(source, Stored) and isinstance(source.source, Path)
        }

        def entry(item: SourceLike) -> SourceLike:
            if isinstance(item, str) and (name := match(item, own)):
                return own[name]
            # A file that the study lists is read as the study says, also when named by its path.
            return item if isinstance(item, Source) else by_file.get(Path(item).resolve(), item)

        return [entry(item) for item in expanded(listed(wanted), unless=own)]


def under_schemes(preprocessing: str, schemes: Sequence[str], **options: Any) -> list[Method]:
    """The methods that apply one kind of preprocessing under each of `schemes`."""
    chosen = choose("scheme", schemes, SCHEMES)
    return [Method(scheme, preprocessing, SCHEMES[scheme](**options)) for scheme in chosen]


def _check_combined(names: Sequence[str], methods: Sequence[Method]) -> None:
    used = {name for method in methods for name in (method.scheme, method.preprocessing)}
    for name in names:
        if name not in used:
            raise InputError(
                f"the study has no method with {name!r} among those schemes and kinds of "
                "preprocessing. Name one that goes with it, or leave it out."
            )


def _check_whole(name: str, value: Any, least: int, most: int) -> None:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not (is_whole and least <= value <= most):
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
