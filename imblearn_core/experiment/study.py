"""What a study consists of."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from pathlib import Path
from typing import Any

from sklearn.base import clone

from imblearn_core.base import Estimator
from imblearn_core.errors import InputError, reason, unknown
from imblearn_core.experiment.scoring import METRICS, SPLITS
from imblearn_core.experiment.sources import Source, SourceLike, Stored, as_source
from imblearn_core.multiclass import Direct, OneVsAll, OneVsOne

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
    datasets : sequence of names, paths or Dataset
    classifiers : mapping of str to classifier
    methods : sequence of Method
        By default only ``direct/none``: each classifier as it is.
    metrics : sequence of str
        From ``avacc mfm tp_rate tn_rate fp_rate fn_rate precision gmean gpr auc``.
    positive : optional
        The positive class of the two-class metrics. By default each set's smallest.
    splits : sequence of {"train", "test"}
        The rows that are scored.
    folds : int
        The number of stratified folds, for sets that have none of their own.
    repeats : int
        Rounds of cross-validation. Those after the first always draw new folds.
    seed : int
        Seeds the folds, and each estimator or generator whose `random_state` is not set.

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
    metrics: Sequence[str] = ("avacc", "mfm")
    positive: str | int | None = None
    splits: Sequence[str] = SPLITS
    folds: int = 10
    repeats: int = 1
    seed: int = 0

    def __post_init__(self) -> None:
        _check_distinct("data set", [source.name for source in self.sources])
        _check_distinct("classifier", list(self.classifiers))
        _check_distinct("method", [method.name for method in self.methods])
        for what, names, known in ("metric", self.metrics, METRICS), ("split", self.splits, SPLITS):
            _check_distinct(what, _listed(names))
            for name in names:
                if name not in known:
                    raise unknown(what, name, known)
        _check_whole("folds", self.folds, 2, 2**31)
        _check_whole("repeats", self.repeats, 1, MAX_REPEATS)
        _check_whole("seed", self.seed, 0, 2**32 - 1)
        for name, classifier in self.classifiers.items():
            _check_estimator(f"classifier {name!r}", classifier, "predict")
        for method in self.methods:
            _check_estimator(f"method {method.name!r}", method.wrapper, "score_each")
            if (sampler := getattr(method.wrapper, "sampler", None)) is not None:
                _check_estimator(f"sampler {method.preprocessing!r}", sampler, "fit_resample")

    @property
    def sources(self) -> list[Source]:
        return [as_source(item) for item in _listed(self.datasets)]

    def add(
        self,
        *,
        datasets: Sequence[SourceLike] = (),
        classifiers: Mapping[str, Any] | None = None,
        samplers: Mapping[str, Any] | None = None,
        schemes: Sequence[str] = DECOMPOSITIONS,
    ) -> "Study":
        """The study with more data sets, classifiers, or samplers under each of `schemes`."""
        _check_distinct("classifier", [*self.classifiers, *(classifiers or {})])
        methods = [
            method
            for name, sampler in (samplers or {}).items()
            for method in under_schemes(name, schemes, sampler=sampler)
        ]
        return replace(
            self,
            datasets=[*self.sources, *_listed(datasets)],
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
    ) -> "Study":
        """Part of the study. Case and punctuation do not matter: ``c45`` finds ``C4.5``.

        `datasets` may also name files and sets that the study does not have.
        """
        kept = _choose("classifier", classifiers, self.classifiers)
        in_scheme = _choose("scheme", schemes, (m.scheme for m in self.methods))
        prepared = _choose("preprocessing", preprocessing, (m.preprocessing for m in self.methods))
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
            if isinstance(item, str) and (name := _match(item, own)):
                return own[name]
            # A file that the study lists is read as the study says, also when named by its path.
            return item if isinstance(item, Source) else by_file.get(Path(item).resolve(), item)

        return [entry(item) for item in _listed(wanted)]


def under_schemes(preprocessing: str, schemes: Sequence[str], **options: Any) -> list[Method]:
    """The methods that apply one kind of preprocessing under each of `schemes`."""
    chosen = _choose("scheme", schemes, SCHEMES)
    return [Method(scheme, preprocessing, SCHEMES[scheme](**options)) for scheme in chosen]


def _listed(items: Sequence[Any]) -> list[Any]:
    return [items] if isinstance(items, str) else list(items)


def _match(name: str, known: Iterable[str]) -> str | None:
    def plain(text: str) -> str:
        return re.sub(r"[\s._-]", "", text).casefold()

    matches = [choice for choice in known if plain(choice) == plain(name)]
    if name in matches:
        return name
    return matches[0] if len(matches) == 1 else None


def _choose(what: str, wanted: Sequence[str] | None, known: Iterable[str]) -> list[str]:
    choices = list(dict.fromkeys(known))
    if wanted is None:
        return choices
    matches = {name: _match(name, choices) for name in _listed(wanted)}
    for name, match in matches.items():
        if match is None:
            raise unknown(what, name, choices)
    return [choice for choice in choices if choice in matches.values()]


def _check_combined(names: Sequence[str], methods: Sequence[Method]) -> None:
    used = {name for method in methods for name in (method.scheme, method.preprocessing)}
    for name in names:
        if name not in used:
            raise InputError(
                f"the study has no method with {name!r} among those schemes and kinds of "
                "preprocessing. Name one that goes with it, or leave it out."
            )


def _check_distinct(what: str, names: Sequence[str]) -> None:
    if not names:
        raise InputError(f"the study has no {what}.")
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(f"the {what} {name!r} occurs twice. Give each a name of its own.")


def _check_whole(name: str, value: Any, least: int, most: int) -> None:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not (is_whole and least <= value <= most):
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")


def _check_estimator(label: str, estimator: Any, needs: str) -> None:
    if isinstance(estimator, type):
        raise InputError(f"{label} is a class. Give an instance: {estimator.__name__}().")
    if not hasattr(estimator, needs):
        raise InputError(f"{label} ({type(estimator).__name__}) has no {needs} method.")
    if not hasattr(estimator, "get_params"):
        raise InputError(f"{label} must inherit from sklearn.base.BaseEstimator.")
    try:
        # Estimators check their parameters in fit, which would be one failure for every cell.
        for part in [clone(estimator), *estimator.get_params().values()]:
            if isinstance(part, Estimator):
                part.check_parameters()
            elif hasattr(type(part), "_parameter_constraints"):
                part._validate_params()
    except (AttributeError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{label}: {reason(error)}") from error
