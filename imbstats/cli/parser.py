"""The verbs. Each takes as flags the keywords of the function that has its name."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import imbstats
from imbstats.cli.flag_help import BY_VERB, GROUPS
from imbstats.cli.flags import argument_of
from imbstats.errors import InputError, check_choice, unknown_name
from imbstats.examples import EXAMPLES
from imbstats.keywords import declared

VERBS = {
    "compare": (
        "rank and test the methods, and give a verdict or a whole report",
        "results.csv --control SMOTE -o report.tex",
    ),
    "pairwise": (
        "Wilcoxon signed-rank or other tests of pairs",
        "results.csv --methods ROS SMOTE --against Base OVO -o table.tex",
    ),
    "ranks": ("mean aligned, Friedman or Quade ranks", "results.csv --kind friedman"),
    "omnibus": ("test whether all methods perform alike", "results.csv --kind friedman anova"),
    "posthoc": ("post-hoc tests on mean ranks", "results.csv --control SMOTE --adjust holm li"),
    "summary": ("the results table, with the best in bold", "results.csv --second -o results.md"),
    "contrast": ("estimate every pair's difference from medians", "results.csv"),
    "bayes": ("Bayesian tests of practical equivalence", "results.csv --rope 1 --control SMOTE"),
    "plot": ("draw a figure as PDF, SVG or PNG", "results.csv --kind cd -o cd.pdf"),
    "example": ("write a published results table to try things on", "table03 -o table03.csv"),
}
OVERVIEW = "\n".join(f"  {verb:10}{purpose}" for verb, (purpose, _) in VERBS.items())
HELP = f"""\
usage: imbstats VERB FILE [flags]

Compare methods over many data sets.

verbs:
{OVERVIEW}

'imbstats VERB --help' lists a verb's flags; 'imbstats --version' gives the version.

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
        print(f"imbstats {imbstats.__version__}" if verb == "--version" else HELP)
        raise SystemExit(0)
    check_choice("verb", verb, list(VERBS))
    parser, flags = _parser(verb)
    parsed, unknown = parser.parse_known_args(rest)
    if verb != "example" and not parsed.files:
        parsed, unknown = parser.parse_known_args(_file_first(rest))
    if unknown:
        raise unknown_name(f"argument of {verb}", unknown[0].partition("=")[0], flags)
    if verb != "example" and not parsed.files:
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


def _parser(verb: str) -> tuple[_Parser, list[str]]:
    purpose, example = VERBS[verb]
    parser = _Parser(
        prog=f"imbstats {verb}",
        usage=f"imbstats {verb} {'[NAME]' if verb == 'example' else 'FILE [FILE ...]'} [flags]",
        description=f"{purpose[0].upper()}{purpose[1:]}.",
        epilog=f"example:\n  imbstats {verb} {example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    if verb == "example":
        parser.add_argument("name", nargs="?", default="table03", help=", ".join(EXAMPLES))
    else:
        where = "the results, or - for standard input"
        parser.add_argument("files", nargs="*", default=[], metavar="FILE", help=where)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        required=verb == "plot",
        help="write this file, in the format of its suffix",
    )
    flags = ["--output"]
    keywords = set() if verb == "example" else _keywords(verb)
    if keywords:
        from imbstats.reading import ReadOptions
        from imbstats.render.output import Style

        for keyword in {**declared(ReadOptions), **declared(Style)}.values():
            if keyword.name in keywords:
                keywords.remove(keyword.name)
                flags.append(keyword.flag)
                parser.add_argument(keyword.flag, **argument_of(keyword))
    for title, members in GROUPS.items():
        group = parser.add_argument_group(title)
        for name in (name for name in members if name in keywords):
            flags.append(f"--{name.replace('_', '-')}")
            group.add_argument(flags[-1], **BY_VERB.get((verb, name), members[name]))
    return parser, flags


def _keywords(verb: str) -> set[str]:
    from imbstats.analysis.request import Options
    from imbstats.render.output import Style

    if verb == "plot":
        from imbstats.analysis.plot import PLOT_KEYWORDS

        return {*Options.__annotations__, *PLOT_KEYWORDS, "kind"} - {"digits"}
    own = getattr(imbstats, verb).__kwdefaults__
    return {*Options.__annotations__, *Style.__annotations__, *own, "format"}
