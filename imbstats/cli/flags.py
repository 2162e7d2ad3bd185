"""How a declared keyword is typed as a flag."""

from typing import Any

import imbstats
from imbstats.keywords import Help, Keyword, declared
from imbstats.render.formats import FORMATS
from imbstats.render.style import Style

FORMAT = Keyword(
    "format",
    Help("the format, if not text or that of the suffix", common=True),
    frozenset(),
    tuple(FORMATS),
)


def flags_by_section(verb: str) -> dict[str, list[Keyword]]:
    """The verb's keywords, under the headings of its help."""
    if verb == "example":
        return {}
    from imbstats.reading import ReadOptions

    own, reading = declared(getattr(imbstats, verb)), declared(ReadOptions)
    style = [] if verb == "plot" else [FORMAT, *declared(Style).values()]
    return {
        "what is compared, and how": [own[name] for name in own if name not in reading],
        "output": [keyword for keyword in style if keyword.name not in own],
        "how the file is read": list(reading.values()),
    }


def argument_of(keyword: Keyword) -> dict[str, Any]:
    """What argparse needs to know of a keyword."""
    text = keyword.help.text
    if keyword.choices and not all(choice in text for choice in keyword.choices):
        text += f": {', '.join(keyword.choices)}"
    if keyword.default not in (None, False, ()) and "default" not in text:
        text += f" (default {keyword.default})"
    argument: dict[str, Any] = {"help": text.replace("%", "%%")}
    if keyword.types == {bool} and not keyword.choices:
        return argument | {"action": "store_true"}
    is_text = keyword.choices or str in keyword.types
    number = next((kind for kind in (float, int) if kind in keyword.types and not is_text), None)
    metavar = keyword.help.metavar or ("NUMBER" if number else "NAME")
    argument |= {"metavar": metavar, "type": number or str}
    if keyword.takes_several:
        return argument | {"nargs": "*" if bool in keyword.types else "+", "action": "extend"}
    return argument | ({"nargs": "?", "const": True} if bool in keyword.types else {})
