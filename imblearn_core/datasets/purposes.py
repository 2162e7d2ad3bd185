"""What a file's columns are for, where the file itself does not say."""

import logging
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from imblearn_core.datasets.cells import as_labels
from imblearn_core.datasets.dataset import Dataset
from imblearn_core.errors import InputError, unknown

_log = logging.getLogger(__name__)
_IDENTIFIER = re.compile(r"(?i:(.*[\W_])?id|id[\W_].*|index|unnamed: \d+)|.*[a-z](Id|ID)")


class Purposes(NamedTuple):
    """The keywords of `load_dataset` that name columns."""

    target: str | None = None
    nominal: Collection[str] = ()
    ignore: Collection[str] | None = None
    groups: str | None = None
    folds: str | None = None

    def check(self, path: Path, names: Collection[str]) -> None:
        single = filter(None, [self.target, self.groups, self.folds])
        for name in [*self.nominal, *(self.ignore or ()), *single]:
            if name not in names:
                raise unknown(f"column of {path}", name, names)
        if self.target is not None and self.target in (self.groups, self.folds):
            raise InputError(f"{path}: {self.target!r} cannot both be the class and divide rows.")

    def left_out(self, path: Path, cells: pd.DataFrame, identifiers: Iterable[str]) -> list[str]:
        """The groups, the folds, and the columns in `ignore` or, without it, the identifiers.

        In a file sorted by class, a row's number would give its class away.
        """
        dividing = list(filter(None, [self.groups, self.folds]))
        if self.ignore is not None:
            return [*self.ignore, *dividing]
        names = [n for n in identifiers if n not in (self.target, *self.nominal, *dividing)]
        if names:
            _log.info(
                "%s: leaving out %s, taken to identify rows. Choose otherwise with 'ignore'.",
                path.name,
                ", ".join(map(repr, names)),
            )
        for name in () if dividing else names:
            if not cells[name].is_unique:
                _log.warning(
                    "%s: values of %r repeat. If such rows belong together, name the column with "
                    "'groups', or scores will be too high.",
                    path.name,
                    name,
                )
        return [*names, *dividing]

    def dataset(self, path: Path, X: pd.DataFrame, y: pd.Series, cells: pd.DataFrame) -> Dataset:
        """The data set, with the groups and folds that `cells` hold."""
        folds = groups = None
        if self.folds:
            folds = as_labels(path, cells[self.folds], "fold").cat.codes.to_numpy().astype(np.intp)
        if self.groups:
            groups = as_labels(path, cells[self.groups], "group").to_numpy()
        return Dataset(path.stem, X, y, folds, groups=groups)


def is_identifier_name(name: str) -> bool:
    return _IDENTIFIER.fullmatch(name) is not None
