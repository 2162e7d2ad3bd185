"""A data set on disk: its file, and the folds that lie beside it."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from imblearn_core.datasets.arff import is_arff, read_arff
from imblearn_core.datasets.cells import line_error
from imblearn_core.datasets.dataset import Dataset
from imblearn_core.datasets.delimited import read_delimited
from imblearn_core.datasets.purposes import Purposes
from imblearn_core.errors import InputError
from imblearn_core.text import read_text

SUFFIXES = (".dat", ".arff", ".csv", ".tsv")


def read_file(path: Path, purposes: Purposes) -> Dataset:
    """Read one file, without looking for folds."""
    text = read_text(path)
    if not is_arff(text):
        return read_delimited(path, text, purposes)
    if purposes.nominal:
        raise InputError(f"{path} declares its own types, so 'nominal' does not apply.")
    return read_arff(path, text, purposes)


def read_with_folds(path: Path, purposes: Purposes) -> Dataset:
    """Read a file, with the folds of its column, its `.folds` file or KEEL's partition files."""
    data = read_file(path, purposes)
    if data.folds is not None:
        return data
    if (folds_file := path.with_suffix(".folds")).is_file():
        return replace(data, folds=_read_folds(folds_file, len(data.y)))
    if tests := _partition_files(path.parent, path.stem):
        return replace(data, folds=_match_folds(path, data, _read_partitions(tests, purposes)))
    return data


def read_from_folder(folder: Path, name: str, purposes: Purposes) -> Dataset | None:
    """Read the set `name` from a folder, or from its subfolder of that name."""
    subfolders = (folder / f"{name}{ending}" for ending in ("", "-10-fold", "-5-fold"))
    for place in filter(Path.is_dir, (folder, *subfolders)):
        for path in sorted(place.iterdir()):
            if path.stem == name and path.suffix.lower() in SUFFIXES:
                return read_with_folds(path, purposes)
        if tests := _partition_files(place, name):
            return replace(_read_partitions(tests, purposes), name=name)
    return None


def _read_folds(path: Path, n_rows: int) -> NDArray[np.intp]:
    folds = []
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        for word in line.replace(",", " ").split():
            if not (word.isdecimal() and len(word) < 10):
                raise line_error(path, number, f"{word!r} is not a fold number.")
            folds.append(int(word))
    if len(folds) != n_rows:
        raise InputError(f"{path}: {len(folds)} fold numbers for {n_rows} rows of data.")
    return np.array(folds)


def _partition_files(folder: Path, name: str) -> list[Path]:
    """The files NAME-K-1tst.dat to NAME-K-Ktst.dat, for the largest K that is there."""
    pattern = re.compile(rf"{re.escape(name)}-(\d{{1,3}})-\d+tst\.dat")
    sizes = [int(match[1]) for path in folder.iterdir() if (match := pattern.fullmatch(path.name))]
    k = max(sizes, default=0)
    return [folder / f"{name}-{k}-{fold}tst.dat" for fold in range(1, k + 1)]


def _read_partitions(tests: list[Path], purposes: Purposes) -> Dataset:
    parts = [read_file(path, purposes) for path in tests]
    for path, part in zip(tests, parts, strict=True):
        if list(part.X) != list(parts[0].X):
            raise InputError(f"{path}: its attributes differ from those of {tests[0].name}.")
    data = Dataset(
        parts[0].name,
        pd.concat([part.X for part in parts]),
        pd.concat([part.y for part in parts]),
        np.repeat(np.arange(len(parts)), [len(part.y) for part in parts]),
        groups=np.concatenate([np.asarray(p.groups) for p in parts]) if purposes.groups else None,
    )
    data.X.attrs = parts[0].X.attrs
    keys = _row_keys(data)
    for fold, test in enumerate(tests):
        training = test.with_name(test.name.removesuffix("tst.dat") + "tra.dat")
        if not training.is_file():
            continue
        found, expected = _row_keys(read_file(training, purposes)), keys[data.folds != fold]
        if not np.array_equal(np.sort(found), np.sort(expected)):
            raise InputError(
                f"{training}: its rows are not those of the other folds' test files. "
                "Use partitions that were not resampled or rescaled."
            )
    return data


def _match_folds(path: Path, data: Dataset, partitioned: Dataset) -> NDArray[np.intp]:
    """The fold of each row of `data`. Equal rows take the folds of their copies in turn."""
    assert partitioned.folds is not None
    folds_of = defaultdict(list)
    for key, fold in zip(_row_keys(partitioned)[::-1], partitioned.folds[::-1], strict=True):
        folds_of[key].append(fold)
    folds = []
    for row, key in enumerate(_row_keys(data), start=1):
        if not folds_of[key]:
            raise InputError(
                f"{path}: data row {row} is in none of the partition files beside it. "
                "Move either them or this file elsewhere."
            )
        folds.append(folds_of[key].pop())
    return np.array(folds)


def _row_keys(data: Dataset) -> NDArray[np.integer]:
    rows = pd.concat([data.X, data.y], axis=1)
    return pd.util.hash_pandas_object(rows, index=False).to_numpy()
