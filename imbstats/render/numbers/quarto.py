"""Numbers as Quarto's _variables.yml, whose values are Markdown."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from imbstats.layout import Printed, numbers, one_line
from imbstats.render.document import Document
from imbstats.render.numbers.output import listings_of, nested
from imbstats.render.seals import checksum

HEADER = """\
# Written by imbstats, for Quarto.
#   {{< var imbvalue.friedman-rank.METHOD >}}   {{< var imbpair.p-adjusted.METHOD.AGAINST >}}
# Where there are several groups, name one first: {{< var imbvalue.accuracy.mean.METHOD >}}.
"""
PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
LUA_NUMBER = re.compile(r"\d+(e-?\d+)?|0x[\da-f]+(p-?\d+)?", re.IGNORECASE)


def render(document: Document) -> str:
    listings = listings_of(document)
    names = (name for each in listings for row in (*each.rows, each.group.values()) for name in row)
    keys = _keys(names)

    def keyed(names: Iterable[str]) -> list[str]:
        return [keys[name] for name in names]

    tree = nested(
        ([f"imb{each.kind}", *keyed(each.group.values()), quantity, *keyed(row)], entry)
        for each in listings
        for quantity, row, entry in each.entries()
    )
    changed = [f"# {key} is {name!r}." for name, key in keys.items() if key != name]
    return HEADER + "".join(f"{line}\n" for line in [*changed, *_lines(tree)])


def _keys(names: Iterable[str]) -> dict[str, str]:
    """Quarto splits a variable at dots and spaces, and takes a number for a place in a list.

    >>> _keys(["k_NN", "C4.5", "50%", "a+b", "a-b"])
    {'k_NN': 'k_NN', 'C4.5': 'C4-5', '50%': 'n50', 'a+b': 'a-b-63988518', 'a-b': 'a-b'}
    """
    keys = {name: re.sub(r"[^\w-]+", "-", name).strip("-_") for name in names}
    keys = {name: f"n{key}" if LUA_NUMBER.fullmatch(key) else key for name, key in keys.items()}
    uses = Counter(keys.values())
    return {
        name: key if key == name or (key and uses[key] == 1) else f"{key or 'n'}-{checksum(name)}"
        for name, key in keys.items()
    }


def _lines(tree: dict[str, Any], indent: str = "") -> list[str]:
    lines = []
    for key, child in tree.items():
        opening = f"{indent}{_quoted(key)}:"
        if isinstance(child, Printed):
            lines.append(f"{opening} {_quoted(_markdown(child))}")
        else:
            lines += [opening, *_lines(child, indent + "  ")]
    return lines


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _markdown(entry: Printed) -> str:
    if entry.is_words:
        return PUNCTUATION.sub(r"\\\g<0>", one_line(entry.text))
    return re.sub("[<>]", r"\\\g<0>", numbers.with_true_signs(entry.text, "^{}^".format))
