"""Study files: TOML in, a `Study` out."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from imblearn_core.datasets import is_path
from imblearn_core.errors import InputError, reason, unknown
from imblearn_core.experiment.code import UserModules, import_callable
from imblearn_core.experiment.scoring import MeasureLike, as_measure, from_callable
from imblearn_core.experiment.sources import (
    Generated,
    Source,
    SourceLike,
    Stored,
    as_source,
    expanded,
)
from imblearn_core.experiment.study import DECOMPOSITIONS, SCHEMES, Method, Study, under_schemes
from imblearn_core.text import read_text

FORMAT_VERSION = 1
_BUILT_IN = Path(__file__).parent / "studies"

# The keys of each kind of table, with their types.
_Keys = Mapping[str, Any]
_SETTINGS: _Keys = {
    "splits": list[str],
    "positive": str | int | dict,
    "folds": int,
    "repeats": int,
    "seed": int,
    "redraw_folds": bool,
}
_TOP: _Keys = {
    **_SETTINGS,
    "version": int,
    "metrics": list,
    "steps": list,
    "datasets": list,
    "classifiers": dict,
    "schemes": dict,
    "preprocessing": dict,
}
_OBJECT: _Keys = {"class": str, "arguments": list, "parameters": dict}
_PREPROCESSING: _Keys = {**_OBJECT, "schemes": list[str], "cost_sensitive": bool}
_STORED: _Keys = {
    "name": str,
    "path": str,
    "target": str,
    "nominal": list[str],
    "ignore": list[str],
    "groups": str,
    "folds": str,
    "complete_rows": bool,
    "attributes": dict,
}
_GENERATED: _Keys = {"name": str, "generator": str, "parameters": dict, "attributes": dict}
_PER_METHOD = ("sampler", "cost_sensitive")
_METRIC: _Keys = {"name": str, "function": str, "parameters": dict, "response": str}
_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    str | int | dict: "a class, or a table of them by data set",
    bool: "true or false",
    list: "a list",
    list[str]: "a list of names in quotes",
    dict: "a table",
}


def study_path(study: str | os.PathLike[str]) -> Path:
    """The file of a built-in study, given its name, or else the path itself."""
    built_in = {path.stem: path for path in sorted(_BUILT_IN.glob("*.toml"))}
    path = built_in.get(str(study), Path(study))
    if not path.suffix and not path.is_file():
        raise unknown("study", str(study), [*built_in, "a .toml file"])
    return path


def read_study(study: str | os.PathLike[str]) -> Study:
    """Read a study file. This imports and calls the code that the file names.

    Parameters
    ----------
    study : str or path
        A TOML file, or the name of a built-in study, such as ``multiclass`` or ``overlap``.

    Examples
    --------
    >>> study = read_study("multiclass")
    >>> len(study.datasets), list(study.classifiers), len(study.methods)
    (24, ['C4.5', 'SVM', 'kNN'], 23)
    """
    path = study_path(study)
    text = read_text(path)
    modules = UserModules() if path.parent == _BUILT_IN else UserModules.beside(path)
    with _context(str(path)), modules.importable():
        return _study(tomllib.loads(text), path.absolute().parent, modules)


@contextmanager
def _context(where: str) -> Iterator[None]:
    try:
        yield
    except (InputError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{where}: {error}") from error.__cause__


def _study(table: dict[str, Any], folder: Path, modules: UserModules) -> Study:
    # Checked before the keys, of which a later version may have more.
    if isinstance(version := table.get("version"), int) and version != FORMAT_VERSION:
        raise InputError(
            f"version {version} is not one that this release reads ({FORMAT_VERSION})."
        )
    _check(table, _TOP)
    datasets: list[SourceLike] = []
    classifiers, methods, steps = {}, [], []
    for number, entry in enumerate(table.get("datasets", []), start=1):
        with _context(f"data set {number}"):
            datasets += expanded([_source(entry, folder)])
    for number, entry in enumerate(table.get("steps", []), start=1):
        with _context(f"step {number}"):
            steps.append(_build(_check(_as_table(entry), _OBJECT)))
    for name, entry in table.get("classifiers", {}).items():
        with _context(f"classifiers.{name}"):
            classifiers[name] = _build(_check(_as_table(entry), _OBJECT))
    by_scheme = _scheme_parameters(table.get("schemes", {}))
    for name, entry in table.get("preprocessing", {"none": {"schemes": ["direct"]}}).items():
        with _context(f"preprocessing.{name}"):
            methods += _methods(name, _check(_as_table(entry), _PREPROCESSING), by_scheme)
    # The paper's order: all of one scheme, then the next.
    schemes = list(dict.fromkeys(method.scheme for method in methods))
    methods.sort(key=lambda method: schemes.index(method.scheme))
    settings = {key: table[key] for key in _SETTINGS if key in table}
    if "metrics" in table:
        settings["metrics"] = [_metric(entry) for entry in table["metrics"]]
    study = Study(datasets, classifiers, methods, steps=steps, modules=modules, **settings)
    names = [source.name for source in study.sources]
    for name in study.positive if isinstance(study.positive, dict) else ():
        if name not in names:
            raise unknown("data set in positive", name, names)
    return study


def _check(table: Any, keys: _Keys) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"expected text in quotes or a table, found {table!r}.")
    for key, value in table.items():
        if key.isdecimal():
            raise InputError('put a name that has a dot in quotes, as in "C4.5".')
        if key not in keys:
            raise unknown("key", key, keys)
        if keys[key] == list[str]:
            fits = isinstance(value, list) and all(isinstance(item, str) for item in value)
        else:
            fits = isinstance(value, keys[key])
        if not fits:
            raise InputError(f"{key} must be {_TYPE_NAMES[keys[key]]}, not {value!r}.")
    return table


def _as_table(entry: Any) -> Any:
    return {"class": entry} if isinstance(entry, str) else entry


def _source(entry: Any, folder: Path) -> Source:
    if isinstance(entry, str):
        entry = {"path" if is_path(entry) else "name": entry}
    generated = isinstance(entry, dict) and "generator" in entry
    entry = _check(entry, _GENERATED if generated else _STORED)
    if not entry.keys() & {"name", "path"}:
        raise InputError("it needs a name." if generated else "it needs a name or a path.")
    if generated:
        parameters = _value(entry.pop("parameters", {}))
        return Generated(
            generator=import_callable(entry.pop("generator")), parameters=parameters, **entry
        )
    where = folder / Path(entry.pop("path")).expanduser() if "path" in entry else entry.pop("name")
    return replace(Stored(as_source(where).name, where), **entry)


def _metric(entry: Any) -> MeasureLike:
    """Import paths are resolved now, while the modules beside the file can be found."""
    if isinstance(entry, str):
        measure = as_measure(entry)
        return entry if measure.name == entry else measure
    with _context("metrics"):
        if "function" not in _check(entry, _METRIC):
            raise InputError('a table needs a path, as in function = "sklearn.metrics.f1_score".')
        keywords = _value(entry.get("parameters", {}))
        if not keywords and "response" not in entry:
            return as_measure(entry["function"], entry.get("name"))
        function = partial(import_callable(entry["function"]), **keywords)
        return from_callable(function, entry.get("name"), entry.get("response"))


def _scheme_parameters(table: dict[str, Any]) -> dict[str, Any]:
    """For each scheme, the parameters that all its methods get."""
    with _context("schemes"):
        for scheme, given in _check(table, dict.fromkeys(SCHEMES, dict)).items():
            known = SCHEMES[scheme]().get_params().keys() - {"estimator", *_PER_METHOD}
            for name in given.keys() - known:
                raise unknown(f"parameter of {scheme}", name, sorted(known))
        return {scheme: _value(given) for scheme, given in table.items()}


def _methods(name: str, entry: dict[str, Any], by_scheme: dict[str, Any]) -> list[Method]:
    made = _build(entry) if entry.keys() & _OBJECT.keys() else None
    if hasattr(made, "score_each"):
        scheme = next(
            (label for label, kind in SCHEMES.items() if isinstance(made, kind)), "direct"
        )
        if entry.get("schemes", [scheme]) != [scheme] or entry.get("cost_sensitive"):
            raise InputError(f"it is a whole {scheme} method, so takes no other scheme or costs.")
        return [Method(scheme, name, made)]
    methods = under_schemes(
        name,
        entry.get("schemes", DECOMPOSITIONS),
        sampler=made,
        cost_sensitive=entry.get("cost_sensitive", False),
    )
    for method in methods:
        method.wrapper.set_params(**by_scheme.get(method.scheme, {}))
    return methods


def _build(entry: dict[str, Any]) -> Any:
    if not entry.get("class", "").strip():
        raise InputError('it needs an import path, as in class = "sklearn.svm.SVC".')
    factory = import_callable(entry["class"])
    arguments, parameters = _value(entry.get("arguments", [])), _value(entry.get("parameters", {}))
    try:
        return factory(*arguments, **parameters)
    except Exception as error:
        raise InputError(f"cannot make {entry['class']}. {reason(error)}") from error


def _value(value: Any) -> Any:
    """A parameter's value, with the estimators nested in it built."""
    if isinstance(value, list):
        # TOML has no tuples, and scikit-learn insists on one for a range or a shape.
        numbers = value and all(isinstance(item, int | float) for item in value)
        return tuple(value) if numbers else [_value(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "class" in value:
        return _build(_check(value, _OBJECT))
    return {key: _value(item) for key, item in value.items()}
