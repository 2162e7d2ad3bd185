"""The one way in: any source of results to `Scores`."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, Unpack

import pandas as pd
from numpy.typing import NDArray

from imbstats.errors import InputError, listed
from imbstats.progress import tracked
from imbstats.reading import metrics
from imbstats.reading.combine import combine, ordered_labels
from imbstats.reading.exports import in_usual_terms, is_search
from imbstats.reading.frames import table_of_object
from imbstats.reading.layout import assign_roles
from imbstats.reading.limits import check_limit
from imbstats.reading.options import ReadOptions, check_options
from imbstats.reading.repeats import joined
from imbstats.reading.rows import clean_rows
from imbstats.reading.runs import check_repeats, retried_runs
from imbstats.reading.scores import Scores
from imbstats.reading.sources import STDIN, load, tables_in
from imbstats.reading.table import Table
from imbstats.reading.tidy import Part, tidy
from imbstats.reading.titles import implied_metric

FilePath = str | os.PathLike[str]
Source = FilePath | Scores | pd.DataFrame | Mapping[Any, Any] | Sequence[Any] | NDArray[Any]


def read_results(source: Source, **options: Unpack[ReadOptions]) -> Scores:
    """Read results in any usual format and layout, and record how they were read.

    Parameters
    ----------
    source : path, sequence of paths, DataFrame, dict, array or Scores
        '-' is standard input. The names of several files become a level.
    sheet : str or list of str, optional
        The sheets of a workbook to read. The names of several become a level.
    transpose : bool, default False
        The rows are methods and the columns data sets.
    layout : {'wide', 'long'}, optional
        Whether the columns of scores are methods or metrics, where their names do not tell.
    encoding : str, optional
        For text that is not UTF-8, UTF-16 or Windows-1252.
    decimal : {'.', ','}, optional
        The decimal mark, where cells such as 1,234 leave it open.
    pattern : str, optional
        Splits the methods' names into factors, as in '{classifier}_{scheme}'.
    dataset_column, method_column, score_column, fold_column, repeat_column, ignore_column
        One name or a list of names, for columns whose role is not recognised.
    keep : str or list of str, optional
        Rows or columns to keep although they are named like a summary or a description.
    average_repeats : bool, default False
        Average the runs that each method has, even if they differ in number, and take rows
        that no column tells apart as such runs.

    Returns
    -------
    Scores

    Raises
    ------
    InputError
        If the input cannot be read, or can be read in two ways.

    Examples
    --------
    >>> runs = {"dataset": ["iris", "iris"], "model": ["SVM", "kNN"], "error": [0.04, 0.05]}
    >>> read_results(runs).data
      dataset model metric  score
    0    iris   SVM  error   0.04
    1    iris   kNN  error   0.05
    """
    check_options(options)
    given = {name: value for name, value in options.items() if value}
    if isinstance(source, Scores):
        if given:
            raise InputError(
                f"These scores are already read. Give {listed(given)} to read_results."
            )
        return source
    notes: list[str] = []
    files = _files(source)
    digest = sha256()
    tables = []
    for name, path in tracked(list(files.items()), "files"):
        content = load(path)
        digest.update(content)
        tables += tables_in(content, name, options, notes)
    if not files:
        tables = [table_of_object(source, "DataFrame", "DataFrame", options)]

    parts = [_part(table, options, len(tables) > 1, notes) for table in tables]
    kind = "file" if len(tables) == len(files) else "sheet"
    whole = combine(parts, kind, options.get("pattern"), notes)
    name = listed(files, most=3) or "DataFrame"
    _check_size(whole, name)
    if implied := None if "metric" in whole.keys else implied_metric([p.table for p in parts]):
        notes.append(
            f"A title, footnote or name gives the metric: {implied} (--metric names another)."
        )
    maximised = all(map(is_search, tables))
    if "metric" in whole.keys and not maximised:
        _note_unknown_directions(whole.keys["metric"].names, notes)
    return Scores(
        labels=ordered_labels(whole),
        values=whole.scores,
        spreads=whole.spreads,
        factors=tuple(whole.factors),
        attributes=tuple(whole.attributes),
        name=name,
        paths=tuple(path for path in files.values() if path),
        file_hash=digest.hexdigest() if files else None,
        notes=tuple(dict.fromkeys(notes)),
        decimals=whole.decimals,
        implied_metric=implied,
        paired=whole.paired,
        maximised=maximised,
        options=given,
    )


def _files(source: object) -> dict[str, Path | None]:
    """The files by name, with the folder where names repeat; None is standard input."""
    given: Sequence[Any] = source if isinstance(source, list | tuple) else [source]
    if not all(isinstance(item, str | os.PathLike) for item in given):
        return {}
    paths = [None if item == "-" else Path(item) for item in given]
    names = [path.name if path else STDIN for path in paths]
    if len(set(names)) < len(names):
        names = [f"{path.absolute().parent.name}/{path.name}" if path else STDIN for path in paths]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(
            f"'{repeated[0]}' is given twice. Give each file once, under its own name."
        )
    return dict(zip(names, paths, strict=True))


def _part(table: Table, options: ReadOptions, one_of_many: bool, notes: list[str]) -> Part:
    own: list[str] = []
    table = in_usual_terms(clean_rows(table, options, own), options, own)
    with_roles = own.copy()
    roles = assign_roles(table, options, one_of_many, with_roles)
    if (retried := retried_runs(roles, options, own)).any():
        roles = assign_roles(table.with_rows(~retried), options, one_of_many, own)
    else:
        own = with_roles
    check_repeats(roles)
    part = tidy(roles, options, one_of_many, own)
    notes += own
    return part


def _check_size(part: Part, name: str) -> None:
    rows = len(part.scores)
    check_limit("scores", rows, name)
    check_limit("data sets", len(part.keys["dataset"].names), name)
    methods = joined([part.keys[factor] for factor in part.factors])
    check_limit("methods", len(methods.names), name)


def _note_unknown_directions(names: list[str], notes: list[str]) -> None:
    if not any(map(metrics.directions_of, names)):
        notes.append(
            f"The direction of {listed(names, 4)} is not known: for a loss, add --lower-is-better."
        )
