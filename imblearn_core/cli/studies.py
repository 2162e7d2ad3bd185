"""The verbs `run` and `study`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from imblearn_core.cli.verb import (
    CELLS_FAILED,
    add_data_option,
    add_verb,
    note,
)
lazy from imblearn_core.experiment import (
    Interrupted,
    Results,
    failures_path,
    predictions_path,
    read_study,
    run_study,
    study_path,
)

# Listed without importing the package that reads them.
_STUDIES = ", ".join(
    sorted(p.stem for p in Path(__file__).parents[1].glob("experiment/studies/*.toml"))
)


def add_run(verbs: Any) -> None:
    example = "multiclass -o results.csv --datasets glass wine zoo --classifiers c45 knn"
    parser = add_verb(verbs, "run", _run, "run a study, or go on with one that stopped", example)
    parser.add_argument("study", help=f"{_STUDIES}, or a TOML file (which can run code)")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", help="the CSV to write")
    for flag, text in {
        "--datasets": "only these data sets: names, files, or binary, keel-imbalanced, multiclass",
        "--classifiers": "only these classifiers, such as c45 svm knn",
        "--schemes": "only these schemes: direct, OVO, OVA",
        "--preprocessing": "only these kinds of preprocessing, such as none ROS SMOTE",
    }.items():
        parser.add_argument(flag, nargs="+", action="extend", metavar="NAME", help=text)
    add_data_option(parser)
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


def _report(results: Results, output: Path, unfinished: str = "") -> None:
    note(f"Wrote {output}: {results.computed} cells computed, {results.reused} reused{unfinished}.")
    if results.predictions:
        note(f"The test predictions are in {predictions_path(output)}.")
    if not results.failures.empty:
        first = results.failures.iloc[0]
        note(
            f"{len(results.failures)} of the cells failed; {failures_path(output)} has the "
            f"tracebacks. The first is {first.classifier} {first.scheme}/{first.preprocessing} "
            f"on {first.dataset}: {first.reason}"
        )


def add_study(verbs: Any) -> None:
    summary = "print a built-in study file, to copy and change"
    parser = add_verb(verbs, "study", _study, summary, "multiclass > mine.toml")
    parser.add_argument("study", help=f"one of {_STUDIES}")


def _study(options: argparse.Namespace) -> int:
    # As bytes, so that the copy is UTF-8 whatever the terminal's encoding.
    sys.stdout.buffer.write(study_path(options.study).read_bytes())
    return 0
