"""What the verbs share."""

import argparse
import sys
from collections.abc import Callable
from typing import Any

PROGRAM = "python -m imblearn_core"
CELLS_FAILED, BAD_INPUT, STOPPED, INTERRUPTED = 1, 2, 3, 130


def note(message: str) -> None:
    print(message, file=sys.stderr)


def example_text(arguments: str) -> str:
    return f"example:\n  {PROGRAM} {arguments}"


def add_verb(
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
        epilog=example_text(f"{name} {example}"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(run=run)
    return parser


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", metavar="DIR", help="read named data sets from this folder only")


def add_target_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--target", metavar="COLUMN", help="the column of classes in a file")
