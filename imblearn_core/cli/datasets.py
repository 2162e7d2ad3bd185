"""The verbs `datasets`, `fetch` and `diagnose`."""

import argparse
from typing import Any

lazy from tabulate import tabulate

from imblearn_core.cli.verb import (
    BAD_INPUT,
    add_data_option,
    add_target_option,
    add_verb,
    note,
)
lazy from imblearn_core.datasets import (
    COLLECTIONS,
    PAPER_DATASETS,
    DownloadError,
    class_counts,
    describe,
    fetch,
    load_dataset,
)
lazy from imblearn_core.overlap.diagnosis import diagnose


def add_datasets(verbs: Any) -> None:
    summary = "print the size and class counts of data sets (the paper's Tables 1 and 2)"
    parser = add_verb(verbs, "datasets", _datasets, summary, "glass zoo")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="names, files or collections (default: multiclass)"
    )
    add_data_option(parser)
    add_target_option(parser)


def _datasets(options: argparse.Namespace) -> int:
    datasets = []
    names = options.names or ["multiclass"]
    for name in (member for given in names for member in COLLECTIONS.get(given, [given])):
        try:
            datasets.append(load_dataset(name, data=options.data, target=options.target))
        except DownloadError as error:
            if name in names:
                raise
            note(f"Leaving out {name}: {error}")
    tables = {
        "Table 1. Summary of the data sets": describe(datasets),
        "Table 2. Rows per class, largest first": class_counts(datasets),
    }
    for title, table in tables.items():
        cells = table.astype(object).where(table.notna(), None).to_numpy().tolist()
        print(title, tabulate(cells, list(table), floatfmt=".2f", disable_numparse=[0]), sep="\n\n")
        print()
    return 0


def add_fetch(verbs: Any) -> None:
    summary = "download KEEL's original partitions into a folder, for --data"
    parser = add_verb(verbs, "fetch", _fetch, summary, "keel --datasets glass zoo")
    parser.add_argument("folder", help="where to put them")
    parser.add_argument(
        "--datasets", nargs="+", metavar="NAME", help="only these (default: all 24)"
    )


def _fetch(options: argparse.Namespace) -> int:
    status = 0
    for name in options.datasets or PAPER_DATASETS:
        try:
            note(f"{name}: {'fetched' if fetch(options.folder, [name]) else 'already there'}")
        except DownloadError as error:
            note(f"error: {error}")
            status = BAD_INPUT
    return status


def add_diagnose(verbs: Any) -> None:
    summary = "estimate how one class overlaps the rest, and which of the two dominates there"
    example = "patients.csv --target outcome --positive relapse"
    parser = add_verb(verbs, "diagnose", _diagnose, summary, example)
    parser.add_argument("dataset", help="a CSV, ARFF or KEEL file, or a built-in set's name")
    parser.add_argument("--positive", metavar="CLASS", help="the class (default: the smallest)")
    add_target_option(parser)
    parser.add_argument(
        "--nominal", nargs="+", default=[], metavar="COLUMN", help="columns whose numbers are codes"
    )
    parser.add_argument(
        "--groups", metavar="COLUMN", help="rows with one value in it stay in one fold"
    )
    parser.add_argument("--folds", metavar="COLUMN", help="the column of each row's test fold")
    add_data_option(parser)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for folds and networks")


def _diagnose(options: argparse.Namespace) -> int:
    data = load_dataset(
        options.dataset,
        data=options.data,
        target=options.target,
        nominal=options.nominal,
        groups=options.groups,
        folds=options.folds,
    )
    print(diagnose(data, positive=options.positive, seed=options.seed, progress=True))
    return 0
