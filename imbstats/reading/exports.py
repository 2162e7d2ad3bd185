"""The tables of scikit-learn's searches and of Weka's Experimenter, put in the usual terms."""

import re
from dataclasses import replace

import numpy as np

from imbstats.reading.options import ReadOptions
from imbstats.reading.table import Column, Table, count_of, groups_of

_SPLIT_SCORE = re.compile(r"split(\d+)_(train|test)_(.+)")


def is_search(table: Table) -> bool:
    """Whether this is a `cv_results_`, whose scorers are all higher-is-better."""
    names = [column.name for column in table.columns]
    return any(map(_SPLIT_SCORE.fullmatch, names)) and any(n.startswith("param") for n in names)


def in_usual_terms(table: Table, options: ReadOptions, notes: list[str]) -> Table:
    """Rename and drop columns so that the general rules read a tool's export."""
    if options.get("score_column") or options.get("method_column"):
        return table
    if is_search(table):
        notes.append("This is a cv_results_: each setting of the parameters is a method.")
        return _search(table)
    if {"Key_Scheme", "Key_Scheme_options"} <= {column.name for column in table.columns}:
        notes.append("This is Weka's output: each scheme with its options is a method.")
        return _experiment(table)
    return table


def _search(table: Table) -> Table:
    columns = []
    for column in table.columns:
        if score := _SPLIT_SCORE.fullmatch(column.name):
            columns.append(replace(column, header=score.groups()))
        elif column.name.startswith("param_") or column.name in ("iter", "n_resources"):
            role = "factor" if column.name != "iter" else "ignored"
            columns.append(replace(column, header=("", "", column.name), role=role))
        elif column.name and not re.match(r"(mean|std|rank)_|params$", column.name):
            columns.append(replace(column, header=("", "", column.name)))
    return replace(table, columns=columns, level_names=("fold", "split", "metric"))


def _experiment(table: Table) -> Table:
    """Name each scheme by its class, with those options that tell it from its namesakes."""
    (schemes,), (settings,) = table.named("Key_Scheme"), table.named("Key_Scheme_options")
    groups = groups_of([schemes.labels.codes, settings.labels.codes], len(table.lines))
    rows = np.unique(groups, return_index=True)[1].tolist()
    methods = [(schemes.labels.at(row), _options(settings.labels.at(row))) for row in rows]
    names = np.empty(count_of(groups), dtype=object)
    for i, (scheme, own) in enumerate(methods):
        namesakes = [other for name, other in methods if name == scheme]
        telling = [option for option in own if not all(option in other for other in namesakes)]
        names[i] = re.sub(r"weka\.(\w+\.)+", "", " ".join([scheme, *telling]))
    columns = [Column(("scheme",), names[groups], schemes.position)]
    columns += [c for c in table.columns if not c.name.startswith("Key_Scheme")]
    return replace(table, columns=columns)


def _options(text: str) -> list[str]:
    return [option for option in re.split(r" (?=-[A-Za-z])", text) if option]
