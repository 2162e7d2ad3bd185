"""The help that fits one screen: the list of verbs, and a verb's common flags."""

import textwrap
from importlib import import_module

import imbstats
from imbstats.cli.flags import (
    OUTPUT_HELP,
    argument_of,
    description_of,
    flags_by_section,
    operand_of,
    takes_output,
)
from imbstats.keywords import Keyword
from imbstats.verbs import reads_results, verbs

SCREEN_WIDTH, FLAG_WIDTH = 80, 23
OVERVIEW = """\
usage: imbstats VERB FILE [flags]
Compare methods over many data sets.

{verbs}

example: imbstats example -o results.csv; imbstats compare results.csv
'imbstats VERB -h' lists a verb's common flags, and --help all of them."""


def overview() -> str:
    return OVERVIEW.format(verbs="\n".join(f"  {verb:13}{purpose(verb)}" for verb in verbs()))


def short_help(verb: str) -> str:
    """Unlike argparse, it gives a flag and its description one line where they fit."""
    rows = []
    if not reads_results(verb):
        rows.append(_row(operand_of(verb).help.metavar, operand_of(verb).help.text))
    if takes_output(verb):
        rows.append(_row("-o FILE", OUTPUT_HELP))
    for section in flags_by_section(verb).values():
        rows += [_row(_typed(each), description_of(each)) for each in section if each.help.common]
    more = f"'imbstats {verb} --help' lists all the flags."
    return "\n".join([f"usage: {usage(verb)}", purpose(verb), "", *rows, "", example(verb), more])


def usage(verb: str) -> str:
    operand = "FILE [FILE ...]" if reads_results(verb) else f"[{operand_of(verb).help.metavar}]"
    return f"imbstats {verb} {operand} [flags]"


def purpose(verb: str) -> str:
    return str(getattr(imbstats, verb).__doc__).partition("\n")[0]


def example(verb: str) -> str:
    arguments = import_module(getattr(imbstats, verb).__module__).COMMAND_EXAMPLE
    return f"example: imbstats {verb} {arguments}"


def _typed(keyword: Keyword) -> str:
    if bool in keyword.types:
        return keyword.flag
    metavar = argument_of(keyword)["metavar"]
    return f"{keyword.flag} {metavar}{'...' if keyword.takes_several else ''}"


def _row(flag: str, text: str) -> str:
    start = f"  {flag:{FLAG_WIDTH}}"
    return textwrap.fill(
        text,
        SCREEN_WIDTH,
        initial_indent=start,
        subsequent_indent=" " * len(start),
        break_on_hyphens=False,
    )
