"""The command line: arguments, one call to the library, output.

Each verb imports what it needs when it runs, so that `--help` is instant.
"""

import argparse
import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from imblearn_core.errors import InputError

if TYPE_CHECKING:
    from imblearn_core.experiment import Results

_PROGRAM = "python -m imblearn_core"
# Listed without importing the package that reads them.
_STUDIES = ", ".join(
    sorted(p.stem for p in Path(__file__).parent.glob("experiment/studies/*.toml"))
)
CELLS_FAILED, BAD_INPUT, STOPPED, INTERRUPTED = 1, 2, 3, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one verb and return the exit status."""
    options = _parser().parse_args(arguments)
    resume = " Finished work is kept: the same command goes on." if options.verb == "run" else ""
    try:
        with _notes_shown():
            return int(options.run(options))
    except InputError as error:
        _note(f"error: {error}")
        return BAD_INPUT
    except OSError as error:
        _note(f"error: {error}.{resume}")
        return STOPPED
    except KeyboardInterrupt:
        _note(f"Interrupted.{resume}")
        return INTERRUPTED


@contextmanager
def _notes_shown() -> Iterator[None]:
    """Show on standard error what the library logs, such as how it read a file."""
    logger, handler = logging.getLogger("imblearn_core"), logging.StreamHandler()
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def _note(message: str) -> None:
    print(message, file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=_PROGRAM,
        description="Run experiments on imbalanced data, and write results that imbstats reads.",
        epilog=_example("run multiclass -o results.csv --datasets glass wine zoo"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    verbs = parser.add_subparsers(dest="verb", required=True, metavar="VERB")
    _add_run(verbs)
    _add_study(verbs)
    _add_datasets(verbs)
    _add_fetch(verbs)
    _add_diagnose(verbs)
    return parser


def _example(arguments: str) -> str:
    return f"example:\n  {_PROGRAM} {arguments}"


def _verb(
    verbs: Any,
    name: str,
    run: Callable[[argparse.Namespace], int],
    summary: str,
    example: str,
) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = verbs.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=_example(f"{name} {example}"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(run=run)
    return parser


def _add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help="read named data sets from this folder only")


def _add_target_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--target", metavar="COLUMN", help="the column of classes in a file")


def _add_run(verbs: Any) -> None:
    example = "multiclass -o results.csv --datasets glass wine zoo --classifiers c45 knn"
    parser = _verb(verbs, "run", _run, "run a study, or go on with one that stopped", example)
    parser.add_argument("study", help=f"{_STUDIES}, or a TOML file (which can run code)")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="the CSV to write")
    for flag, text in {
        "--datasets": "only these data sets: names, files, or binary, keel-imbalanced, multiclass",
        "--classifiers": "only these classifiers, such as c45 svm knn",
        "--schemes": "only these schemes: direct, OVO, OVA",
        "--preprocessing": "only these kinds of preprocessing, such as none ROS SMOTE",
    }.items():
        parser.add_argument(flag, nargs="+", action="extend", metavar="NAME", help=text)
    _add_data_option(parser)
    parser.add_argument(
        "--metrics",
        nargs="+",
        action="extend",
        metavar="NAME",
        help="instead of the study's: avacc gmean auc mcc ...",
    )
    parser.add_argument("--positive", metavar="CLASS", help="the class for two-class metrics")
    parser.add_argument("--repeats", type=int, metavar="N", help="rounds of cross-validation")
    parser.add_argument(
        "--redraw-folds",
        action="store_true",
        default=None,
        help="in further repeats, replace a set's own folds by random ones",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="instead of the study's seed")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes (default: one per core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler")
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="fail a cell that takes longer"
    )
    parser.add_argument(
        "--predictions", action="store_true", help="also write the test predictions"
    )
    parser.add_argument("--quiet", action="store_true", help="show no progress")


def _run(options: argparse.Namespace) -> int:
    from imblearn_core.experiment import Interrupted, read_study, run_study

    study = read_study(options.study).select(
        datasets=options.datasets,
        classifiers=options.classifiers,
        schemes=options.schemes,
        preprocessing=options.preprocessing,
    )
    names = "metrics", "positive", "repeats", "redraw_folds", "seed"
    settings = {name: value for name in names if (value := getattr(options, name)) is not None}
    with study.modules.importable():  # a metric may be the user's
        study = replace(study, **settings)
    try:
        results = run_study(
            study,
            options.output,
            data=options.data,
            jobs=options.jobs,
            scheduler=options.scheduler,
            timeout=options.timeout,
            predictions=options.predictions,
            progress=not options.quiet,
        )
    except Interrupted as stop:
        if stop.results.computed:
            _report(stop.results, Path(options.output), f", {stop.unfinished} left empty")
        raise
    _report(results, Path(options.output))
    return 0 if results.failures.empty else CELLS_FAILED


def _report(results: "Results", output: Path, unfinished: str = "") -> None:
    from imblearn_core.experiment import failures_path, predictions_path

    _note(
        f"Wrote {output}: {results.computed} cells computed, {results.reused} reused{unfinished}."
    )
    if results.predictions:
        _note(f"The test predictions are in {predictions_path(output)}.")
    if not results.failures.empty:
        first = results.failures.iloc[0]
        _note(
            f"{len(results.failures)} cells failed; {failures_path(output)} lists them with their "
            f"tracebacks. The first is {first.classifier} {first.scheme}/{first.preprocessing} "
            f"on {first.dataset}: {first.reason}"
        )


def _add_study(verbs: Any) -> None:
    summary = "print a built-in study file, to copy and change"
    parser = _verb(verbs, "study", _study, summary, "multiclass > mine.toml")
    parser.add_argument("study", help=f"one of {_STUDIES}")


def _study(options: argparse.Namespace) -> int:
    from imblearn_core.experiment import study_path

    # As bytes, so that the copy is UTF-8 whatever the terminal's encoding.
    sys.stdout.buffer.write(study_path(options.study).read_bytes())
    return 0


def _add_datasets(verbs: Any) -> None:
    summary = "print the size and class counts of data sets (the paper's Tables 1 and 2)"
    parser = _verb(verbs, "datasets", _datasets, summary, "glass zoo")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="names, files or collections (default: multiclass)"
    )
    _add_data_option(parser)
    _add_target_option(parser)


def _datasets(options: argparse.Namespace) -> int:
    from tabulate import tabulate

    from imblearn_core.datasets import (
        COLLECTIONS,
        DownloadError,
        class_counts,
        describe,
        load_dataset,
    )

    datasets = []
    names = options.names or ["multiclass"]
    for name in (member for given in names for member in COLLECTIONS.get(given, [given])):
        try:
            datasets.append(load_dataset(name, data=options.data, target=options.target))
        except DownloadError as error:
            if name in names:
                raise
            _note(f"Leaving out {name}: {error}")
    tables = {
        "Table 1. Summary of the data sets": describe(datasets),
        "Table 2. Rows per class, largest first": class_counts(datasets),
    }
    for title, table in tables.items():
        cells = table.astype(object).where(table.notna(), None).to_numpy().tolist()
        print(title, tabulate(cells, list(table), floatfmt=".2f", disable_numparse=[0]), sep="\n\n")
        print()
    return 0


def _add_fetch(verbs: Any) -> None:
    summary = "download KEEL's original partitions into a folder, for --data"
    parser = _verb(verbs, "fetch", _fetch, summary, "keel --datasets glass zoo")
    parser.add_argument("folder", help="where to put them")
    parser.add_argument(
        "--datasets", nargs="+", metavar="NAME", help="only these (default: all 24)"
    )


def _fetch(options: argparse.Namespace) -> int:
    from imblearn_core.datasets import PAPER_DATASETS, DownloadError, fetch

    status = 0
    for name in options.datasets or PAPER_DATASETS:
        try:
            _note(f"{name}: {'fetched' if fetch(options.folder, [name]) else 'already there'}")
        except DownloadError as error:
            _note(f"error: {error}")
            status = BAD_INPUT
    return status


def _add_diagnose(verbs: Any) -> None:
    summary = "estimate how one class overlaps the rest, and which of the two dominates there"
    example = "patients.csv --target outcome --positive relapse"
    parser = _verb(verbs, "diagnose", _diagnose, summary, example)
    parser.add_argument("dataset", help="a CSV, ARFF or KEEL file, or a built-in set's name")
    parser.add_argument("--positive", metavar="CLASS", help="the class (default: the smallest)")
    _add_target_option(parser)
    parser.add_argument(
        "--nominal", nargs="+", default=[], metavar="COLUMN", help="columns whose numbers are codes"
    )
    parser.add_argument(
        "--groups", metavar="COLUMN", help="rows with one value in it stay in one fold"
    )
    parser.add_argument("--folds", metavar="COLUMN", help="the column of each row's test fold")
    _add_data_option(parser)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for folds and networks")


def _diagnose(options: argparse.Namespace) -> int:
    from imblearn_core.datasets import load_dataset
    from imblearn_core.overlap.diagnosis import diagnose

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
