"""The verb `diagnose`."""

import argparse
from typing import Any

_EXAMPLE = """examples:
  python -m imblearn_core diagnose glass --positive 3
  python -m imblearn_core diagnose patients.csv --target outcome --positive relapse"""


def add_diagnose_verb(subparsers: Any) -> None:
    """Add the verb to the command line's parser."""
    parser = subparsers.add_parser(
        "diagnose",
        help="estimate how two classes overlap, and which of them dominates there",
        description="Cross-validate five classifiers on one class against the rest, estimate\n"
        "where the two overlap, and say whether the minority seems to dominate there.",
        epilog=_EXAMPLE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("dataset", help="a CSV, ARFF or KEEL file, or a built-in set's name")
    parser.add_argument("--positive", metavar="CLASS", help="the class (default: the smallest)")
    parser.add_argument("--target", metavar="COLUMN", help="the column of classes in the file")
    parser.add_argument(
        "--nominal", nargs="+", default=[], metavar="COLUMN", help="columns whose numbers are codes"
    )
    parser.add_argument("--data", metavar="DIR", help="read a named data set from this folder only")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for folds and networks")
    parser.set_defaults(run=_diagnose)


def _diagnose(options: argparse.Namespace) -> None:
    from imblearn_core.datasets import load_dataset
    from imblearn_core.overlap.diagnosis import diagnose

    data = load_dataset(
        options.dataset, data=options.data, target=options.target, nominal=options.nominal
    )
    print(diagnose(data, positive=options.positive, seed=options.seed, progress=True))
