"""The command line: arguments, one call to the library, output.

Each verb imports what it needs when it runs, so that `--help` is instant.
"""

import argparse
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from imblearn_core.cli.datasets import add_datasets, add_diagnose, add_fetch
from imblearn_core.cli.studies import add_run, add_study
from imblearn_core.cli.verb import (
    BAD_INPUT,
    INTERRUPTED,
    PROGRAM,
    STOPPED,
    example_text,
    note,
)
from imblearn_core.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one verb and return the exit status."""
    options = _parser().parse_args(arguments)
    resume = " Finished work is kept: the same command goes on." if options.verb == "run" else ""
    try:
        with _notes_shown():
            return int(options.run(options))
    except InputError as error:
        note(f"error: {error}")
        return BAD_INPUT
    except OSError as error:
        note(f"error: {error}.{resume}")
        return STOPPED
    except KeyboardInterrupt:
        note(f"Interrupted.{resume}")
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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        description="Run experiments on imbalanced data, and write results that imbstats reads.",
        epilog=example_text("run multiclass -o results.csv --datasets glass wine zoo"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    verbs = parser.add_subparsers(dest="verb", required=True, metavar="VERB")
    add_run(verbs)
    add_study(verbs)
    add_datasets(verbs)
    add_fetch(verbs)
    add_diagnose(verbs)
    return parser
