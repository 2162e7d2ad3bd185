"""Study files: TOML in, a `Study` out."""

import os
import pkgutil
import sys
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

from imblearn_core.datasets.load import is_path
from imblearn_core.errors import InputError, reason, unknown
from imblearn_core.experiment.sources import Generated, Source, Stored, as_source
from imblearn_core.experiment.study import DECOMPOSITIONS, Method, Study, under_schemes
from imblearn_core.multiclass import GlobalCS, StaticSMOTE
from imblearn_core.text import read_text

FORMAT_VERSION = 1
_BUILT_IN = Path(__file__).parent / "studies"

# The keys of each kind of table, with their types.
_Keys = Mapping[str, Any]
_SETTINGS: _Keys = {
    "metrics": list[str],
    "splits": list[str],
    "positive": str | int,
    "folds": int,
    "repeats": int,
    "seed": int,
}
_TOP: _Keys = {
    **_SETTINGS,
    "version": int,
    "datasets": list,
    "classifiers": dict,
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
    "complete_rows": bool,
    "attributes": dict,
}
_GENERATED: _Keys = {"name": str, "generator": str, "parameters": dict, "attributes": dict}
_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    str | int: "text or a whole number",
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
        A TOML file, or the name of a built-in study: ``multiclass`` or ``overlap``.

    Examples
    --------
    >>> study = read_study("multiclass")
    >>> len(study.datasets), list(study.classifiers), len(study.methods)
    (24, ['C4.5', 'SVM', 'kNN'], 23)
    """
    path = study_path(study)
    text = read_text(path)
    folder = path.absolute().parent
    with _context(str(path)), _importing_from(folder):
        return _study(tomllib.loads(text), folder)


@contextmanager
def _context(where: str) -> Iterator[None]:
    try:
        yield
    except (InputError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{where}: {error}") from error.__cause__


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let the modules beside the study file be imported, and forget them afterwards.

    Classes of a module that is not in `sys.modules` are pickled with their code, so worker
    processes and other machines need no copy of the file.
    """
    local = {module.name for module in pkgutil.iter_modules([str(folder)])} - set(sys.modules)
    # Python trusts cached bytecode by the second and the size, which a quick edit can keep.
    writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    search_path = sys.path.copy()
    sys.path.append(str(folder))
    invalidate_caches()
    try:
        yield
    finally:
        sys.path[:] = search_path
        sys.dont_write_bytecode = writing
        for name, module in list(sys.modules.items()):
            top = name.partition(".")[0]
            if top in local and Path(getattr(module, "__file__", "") or "").is_relative_to(folder):
                del sys.modules[name]


def _study(table: dict[str, Any], folder: Path) -> Study:
    # Checked before the keys, of which a later version may have more.
    if isinstance(version := table.get("version"), int) and version != FORMAT_VERSION:
        raise InputError(
            f"version {version} is not one that this release reads ({FORMAT_VERSION})."
        )
    _check(table, _TOP)
    datasets, classifiers, methods = [], {}, []
    for number, entry in enumerate(table.get("datasets", []), start=1):
        with _context(f"data set {number}"):
            datasets.append(_source(entry, folder))
    for name, entry in table.get("classifiers", {}).items():
        with _context(f"classifiers.{name}"):
            classifiers[name] = _build(_check(_as_table(entry), _OBJECT))
    for name, entry in table.get("preprocessing", {"none": {"schemes": ["direct"]}}).items():
        with _context(f"preprocessing.{name}"):
            methods += _methods(name, _check(_as_table(entry), _PREPROCESSING))
    # The paper's order: all of one scheme, then the next.
    schemes = list(dict.fromkeys(method.scheme for method in methods))
    methods.sort(key=lambda method: schemes.index(method.scheme))
    return Study(datasets, classifiers, methods, **{k: table[k] for k in _SETTINGS if k in table})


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
        return Generated(generator=_import(entry.pop("generator")), parameters=parameters, **entry)
    where = folder / Path(entry.pop("path")).expanduser() if "path" in entry else entry.pop("name")
    return replace(Stored(as_source(where).name, where), **entry)


def _methods(name: str, entry: dict[str, Any]) -> list[Method]:
    made = _build(entry) if entry.keys() & _OBJECT.keys() else None
    if isinstance(made, GlobalCS | StaticSMOTE):
        if entry.get("schemes", ["direct"]) != ["direct"] or entry.get("cost_sensitive"):
            raise InputError("it treats all classes at once, so takes no other scheme or costs.")
        return [Method("direct", name, made)]
    return under_schemes(
        name,
        entry.get("schemes", DECOMPOSITIONS),
        sampler=made,
        cost_sensitive=entry.get("cost_sensitive", False),
    )


def _build(entry: dict[str, Any]) -> Any:
    if not entry.get("class", "").strip():
        raise InputError('it needs an import path, as in class = "sklearn.svm.SVC".')
    factory = _import(entry["class"])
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


def _import(path: str) -> Any:
    try:
        found = pkgutil.resolve_name(path)
    except Exception as error:
        raise InputError(f"cannot import {path}. {reason(error)}") from error
    if not callable(found):
        raise InputError(f"{path} is not a class or a function.")
    return found
