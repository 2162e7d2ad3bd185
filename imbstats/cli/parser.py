"""Arguments to a verb and its keywords. A verb's flags are the keywords of its function."""

import argparse
import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any, NoReturn

import imbstats
from imbstats.cli.commands import COMMANDS
from imbstats.cli.flags import argument_of, flags_by_section, operand_of
from imbstats.errors import InputError, unknown_name
from imbstats.keywords import Keyword
from imbstats.verbs import draws, is_verb, reads_results, verbs

OVERVIEW = """\
usage: imbstats VERB FILE [flags]

Compare methods over many data sets.

verbs:
{verbs}

'imbstats VERB -h' lists a verb's common flags, and --help all of them.

example:
  imbstats example -o results.csv
  imbstats compare results.csv"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:1].upper()}{message[1:]}. See '{self.prog} --help'.")


def parse(arguments: Sequence[str]) -> tuple[str, dict[str, Any]]:
    """The verb, and the keywords that were given. Defaults are the API's own."""
    verb, *rest = arguments or ["--help"]
    if verb in ("-h", "--help", "--version"):
        print(f"imbstats {imbstats.__version__}" if verb == "--version" else _overview())
        sys.exit(0)
    if not is_verb(verb):
        raise unknown_name("verb", verb, verbs())
    sections = flags_by_section(verb)
    parser = _parser(verb, _common(sections) if "-h" in rest else sections)
    if "-h" in rest:
        parser.epilog = f"{parser.epilog}\n\n'imbstats {verb} --help' lists all the flags."
        parser.parse_args(["-h"])
    parsed, unknown = parser.parse_known_args(rest)
    if reads_results(verb) and not parsed.files:
        parsed, unknown = parser.parse_known_args(_file_first(rest))
    if unknown:
        flags = ["--output"] if _takes_output(verb) else []
        flags += [keyword.flag for members in sections.values() for keyword in members]
        raise unknown_name(f"argument of {verb}", unknown[0].split("=")[0], flags)
    if reads_results(verb) and not parsed.files:
        raise InputError(f"Name the results file first, as in 'imbstats {verb} results.csv'.")
    # A flag that may take values, given without any, means all.
    return verb, {name: True if value == [] else value for name, value in vars(parsed).items()}


def _overview() -> str:
    return OVERVIEW.format(verbs="\n".join(f"  {verb:13}{_purpose(verb)}" for verb in verbs()))


def _purpose(verb: str) -> str:
    return str(getattr(imbstats, verb).__doc__).partition("\n")[0]


def _common(sections: Mapping[str, Sequence[Keyword]]) -> dict[str, list[Keyword]]:
    return {"common flags": [k for members in sections.values() for k in members if k.help.common]}


def _file_first(arguments: list[str]) -> list[str]:
    """In '--lower-is-better results.csv' the flag swallows the file; give it back."""
    for i in reversed(range(1, len(arguments))):
        is_input = arguments[i] == "-" or os.path.isfile(arguments[i])  # noqa: PTH113
        if is_input and arguments[i - 1] not in ("-o", "--output"):
            return [arguments[i], *arguments[:i], *arguments[i + 1 :]]
    return arguments


def _takes_output(verb: str) -> bool:
    return reads_results(verb) or "output" in signature(COMMANDS[verb]).parameters


def _parser(verb: str, sections: Mapping[str, Sequence[Keyword]]) -> _Parser:
    example = import_module(getattr(imbstats, verb).__module__).COMMAND_EXAMPLE
    operand = None if reads_results(verb) else operand_of(verb)
    operands = f"[{operand.help.metavar}]" if operand else "FILE [FILE ...]"
    parser = _Parser(
        prog=f"imbstats {verb}",
        usage=f"imbstats {verb} {operands} [flags]",
        description=_purpose(verb),
        epilog=f"example:\n  imbstats {verb} {example}",
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, 1, 28),
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
        add_help=False,
    )
    parser.add_argument("-h", "--help", action="help", help=argparse.SUPPRESS)
    if operand:
        parser.add_argument(
            operand.name, nargs="?", metavar=operand.help.metavar, help=operand.help.text
        )
    else:
        parser.add_argument("files", nargs="*", default=[], help=argparse.SUPPRESS)
    if _takes_output(verb):
        parser.add_argument(
            "-o",
            "--output",
            type=Path,
            metavar="FILE",
            required=draws(verb),
            help="write this file, in the format of its suffix",
        )
    for title, members in sections.items():
        group = parser.add_argument_group(title)
        for keyword in members:
            group.add_argument(keyword.flag, **argument_of(keyword))
    return parser
