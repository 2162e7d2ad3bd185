"""Find a data set by its name or path."""

import os
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from imblearn_core.datasets.catalogue import (
    BINARY_DATASETS,
    COLLECTIONS,
    PAPER_DATASETS,
    binary_name,
    keel_name,
)
from imblearn_core.datasets.dataset import Dataset
from imblearn_core.datasets.download import load_cached
from imblearn_core.datasets.files import SUFFIXES, read_from_folder, read_with_folds
from imblearn_core.datasets.packaged import DOWNLOADED, load_packaged
from imblearn_core.datasets.purposes import Purposes
from imblearn_core.errors import InputError, unknown


def load_dataset(
    source: str | os.PathLike[str],
    *,
    data: str | os.PathLike[str] | None = None,
    target: str | None = None,
    nominal: Collection[str] = (),
    ignore: Collection[str] | None = None,
    groups: str | None = None,
    folds: str | None = None,
) -> Dataset:
    """Load a multi-class or two-class data set by name, or a KEEL, ARFF or CSV file.

    Parameters
    ----------
    source : str or path
        A name, a file, or a folder of KEEL's partition files. The paper's sets, when asked for
        by name, lose their incomplete rows, as in the paper. Shuttle and thyroid are downloaded
        on first use; the others come from installed packages.
    data : str or path, optional
        A folder in which to look up the name instead. Nothing is then taken from elsewhere.
    target : str, optional
        The column of classes. By default it is the declared output, or the column named
        ``class``, ``target`` or ``label``, or else the last.
    nominal : collection of str, optional
        Columns of a CSV file to read as nominal although they hold numbers.
    ignore : collection of str, optional
        Columns to leave out. By default, those that only identify rows, such as ``patient_id``.
    groups : str, optional
        The column that says which rows belong together, such as those of one patient.
    folds : str, optional
        The column that holds each row's test fold.

    Returns
    -------
    Dataset
        With `folds` if a ``.folds`` file or KEEL's partition files lie beside the data.

    Examples
    --------
    >>> glass = load_dataset("glass")
    >>> glass.X.shape, glass.counts.tolist()
    ((214, 9), [70, 76, 17, 13, 9, 29])
    """
    purposes = Purposes(
        target,
        [nominal] if isinstance(nominal, str) else nominal,
        [ignore] if isinstance(ignore, str) else ignore,
        groups,
        folds,
    )
    if is_path(source):
        return _load_path(Path(source).expanduser(), purposes)
    name = canonical_name(str(source))
    if data is not None:
        loaded = _load_from(Path(data).expanduser(), name, purposes)
    elif name in COLLECTIONS:
        raise InputError(f"{name} is a collection. Load each of datasets.COLLECTIONS[{name!r}].")
    elif name not in PAPER_DATASETS and not binary_name(name):
        listing = "the sets that the command `datasets multiclass binary` lists"
        raise unknown("data set", name, [*PAPER_DATASETS, *BINARY_DATASETS], listing)
    elif any(purposes):
        raise InputError(f"{name}: columns can be chosen in files, not in built-in sets.")
    else:
        loaded = (
            load_cached(name) if name in DOWNLOADED else load_packaged(binary_name(name) or name)
        )
    loaded = replace(loaded, name=name)
    return loaded.complete_rows() if name in PAPER_DATASETS else loaded


def is_path(source: str | os.PathLike[str]) -> bool:
    """Whether `source` names a place on disk. The paper's names never do."""
    if not isinstance(source, str):
        return True
    path = Path(source)
    if canonical_name(source) in PAPER_DATASETS or source in COLLECTIONS:
        return False
    return path.name != source or path.suffix.lower() in SUFFIXES or path.is_file()


def canonical_name(name: str) -> str:
    """The paper's name for one of its sets in any case or by KEEL's name; else `name` itself."""
    return next((n for n in PAPER_DATASETS if name.lower() in (n, keel_name(n))), name)


def _load_path(path: Path, purposes: Purposes) -> Dataset:
    if path.is_dir():
        name = re.sub(r"-\d+-fold$", "", path.resolve().name)
        return _load_from(path, name, purposes)
    if not path.exists():
        raise InputError(f"{path}: no such file.")
    return read_with_folds(path, purposes)


def _load_from(folder: Path, name: str, purposes: Purposes) -> Dataset:
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder.")
    for spelling in dict.fromkeys([name, keel_name(name)]):
        if found := read_from_folder(folder, spelling, purposes):
            return found
    raise InputError(
        f"{folder}: no {name}.dat, {name}.arff, {name}.csv or partition files such as "
        f"{name}-10-1tst.dat."
    )
