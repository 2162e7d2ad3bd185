"""How a declared keyword is typed as a flag."""

from inspect import signature
from typing import Any

import imbstats
from imbstats.cli.commands import COMMANDS
from imbstats.keywords import Keyword, declared
from imbstats.verbs import keywords_by_step, reads_results

OUTPUT_HELP = "write this file, in the format of its suffix"


def flags_by_section(verb: str) -> dict[str, list[Keyword]]:
    """The verb's keywords, under the headings of its help."""
    if not reads_results(verb):
        keywords = declared(getattr(imbstats, verb)).values()
        return {"flags": [each for each in keywords if each.name != operand_of(verb).name]}
    steps = keywords_by_step(verb)
    return {
        "what is compared, and how": list(steps.analysis.values()),
        "output": list(steps.style.values()),
        "how the file is read": list(steps.reading.values()),
    }


def operand_of(verb: str) -> Keyword:
    """What a verb that reads no results takes in place of their file."""
    return next(iter(declared(COMMANDS[verb]).values()))


def takes_output(verb: str) -> bool:
    return reads_results(verb) or "output" in signature(COMMANDS[verb]).parameters


def description_of(keyword: Keyword) -> str:
    """Its help, with the choices and the default that this does not name already."""
    text = keyword.help.text
    if keyword.choices and not all(choice in text for choice in keyword.choices):
        text += f": {', '.join(keyword.choices)}"
    if keyword.default not in (None, False, ()) and "default" not in text:
        text += f" (default {keyword.default})"
    return text


def argument_of(keyword: Keyword) -> dict[str, Any]:
    """What argparse needs to know of a keyword."""
    argument: dict[str, Any] = {"help": description_of(keyword).replace("%", "%%")}
    if keyword.types == {bool} and not keyword.choices:
        return argument | {"action": "store_true"}
    is_text = keyword.choices or str in keyword.types
    number = next((kind for kind in (float, int) if kind in keyword.types and not is_text), None)
    metavar = keyword.help.metavar or ("NUMBER" if number else "NAME")
    argument |= {"metavar": metavar, "type": number or str}
    if keyword.takes_several:
        return argument | {"nargs": "*" if bool in keyword.types else "+", "action": "extend"}
    return argument | ({"nargs": "?", "const": True} if bool in keyword.types else {})
