"""Arguments to a verb and its keywords. A verb's flags are the keywords of its function."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn

import imbstats
from imbstats.cli.flags import OUTPUT_HELP, argument_of, flags_by_section, operand_of, takes_output
from imbstats.cli.help import example, overview, purpose, short_help, usage
from imbstats.errors import InputError, unknown_name
from imbstats.keywords import Keyword
from imbstats.verbs import draws, is_verb, reads_results, verbs


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:1].upper()}{message[1:]}. See '{self.prog} --help'.")


def parse(arguments: Sequence[str]) -> tuple[str, dict[str, Any]]:
    """The verb, and the keywords that were given. Defaults are the API's own."""
    verb, *rest = arguments or ["--help"]
    if verb in ("-h", "--help", "--version"):
        print(f"imbstats {imbstats.__version__}" if verb == "--version" else overview())
        sys.exit(0)
    if not is_verb(verb):
        raise unknown_name("verb", verb, verbs())
    if "-h" in rest:
        print(short_help(verb))
        sys.exit(0)
    sections = flags_by_section(verb)
    parser = _parser(verb, sections)
    parsed, unknown = parser.parse_known_args(rest)
    if reads_results(verb) and not parsed.files:
        parsed, unknown = parser.parse_known_args(_file_first(rest))
    if unknown:
        flags = ["--output"] if takes_output(verb) else []
        flags += [keyword.flag for members in sections.values() for keyword in members]
        raise unknown_name(f"argument of {verb}", unknown[0].split("=")[0], flags)
    if reads_results(verb) and not parsed.files:
        raise InputError(f"Name the results file first, as in 'imbstats {verb} results.csv'.")
    # A flag that may take values, given without any, means all.
    return verb, {name: True if value == [] else value for name, value in vars(parsed).items()}


def _file_first(arguments: list[str]) -> list[str]:
    """In '--lower-is-better results.csv' the flag swallows the file; give it back."""
    for i in reversed(range(1, len(arguments))):
        is_input = arguments[i] == "-" or os.path.isfile(arguments[i])  # noqa: PTH113
        if is_input and arguments[i - 1] not in ("-o", "--output"):
            return [arguments[i], *arguments[:i], *arguments[i + 1 :]]
    return arguments


def _parser(verb: str, sections: Mapping[str, Sequence[Keyword]]) -> _Parser:
    parser = _Parser(
        prog=f"imbstats {verb}",
        usage=usage(verb),
        description=purpose(verb),
        epilog=example(verb),
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, 1, 28),
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
        add_help=False,
    )
    parser.add_argument("--help", action="help", help=argparse.SUPPRESS)
    if reads_results(verb):
        parser.add_argument("files", nargs="*", default=[], help=argparse.SUPPRESS)
    else:
        operand = operand_of(verb)
        parser.add_argument(
            operand.name, nargs="?", metavar=operand.help.metavar, help=operand.help.text
        )
    if takes_output(verb):
        parser.add_argument(
            "-o", "--output", type=Path, metavar="FILE", required=draws(verb), help=OUTPUT_HELP
        )
    for title, members in sections.items():
        group = parser.add_argument_group(title)
        for keyword in members:
            group.add_argument(keyword.flag, **argument_of(keyword))
    return parser
