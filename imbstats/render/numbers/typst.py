"""Numbers as a Typst dictionary, with the functions of macros.typ that look them up."""

import math
import re
from pathlib import Path
from typing import Any

from imbstats.layout import Printed, numbers, one_line
from imbstats.render.document import Document
from imbstats.render.numbers.output import listings_of, nested


def render(document: Document) -> str:
    tree = nested(
        ([listing.group_key(), listing.kind, quantity, *names], entry)
        for listing in listings_of(document)
        for quantity, names, entry in listing.entries()
    )
    macros = Path(__file__).with_name("macros.typ").read_text("utf-8")
    return macros.replace("= DATA", f"= {_source(tree)}")


def _source(node: dict[str, Any] | Printed, indent: str = "") -> str:
    if isinstance(node, Printed):
        return f"({_unrounded(node.value)}, {_typeset(node)})"
    entries = [f"{_string(key)}: {_source(child, indent + '  ')}" for key, child in node.items()]
    if all(isinstance(child, Printed) for child in node.values()):
        return f"({', '.join(entries)})"
    return "(\n" + "".join(f"{indent}  {entry},\n" for entry in entries) + f"{indent})"


def _string(text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"' + "".join(c if c.isprintable() else rf"\u{{{ord(c):x}}}" for c in escaped) + '"'


def _unrounded(value: object) -> str:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, float):
        # The last digits of a sum differ between machines, and would make the file look stale.
        return repr(float(f"{value:.12g}")) if math.isfinite(value) else f'float("{value}")'
    return str(value).lower()


def _typeset(entry: Printed) -> str:
    if entry.is_words:
        return _string(one_line(entry.text))
    text, _, exponent = numbers.with_true_signs(entry.text, "^{}".format).partition("^")
    power = f' + super(typographic: false, "{exponent}")'
    return f"box({_string(text)}{power})" if exponent else _string(text)
