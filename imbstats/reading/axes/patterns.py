"""Names that hold several levels, such as 'SVM_test', and the patterns that take them apart."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from imbstats.errors import InputError

# The field for what remains of a name, and keeps the role of its axis.
REST = "name"
_FIELD = re.compile(r"\{(\w+)(?::((?:[^{}\\]|\\.)*))?\}")


def literal(field: str, text: str) -> str:
    """The field that matches only this text."""
    return "{" + field + ":" + re.sub(r"([{}\\])", r"\\\1", text) + "}"


def parts_of(names: Sequence[str], patterns: Sequence[str]) -> list[dict[str, str]]:
    """Each name's parts by the first pattern that fits. A name that none fits stays whole.

    >>> parts_of(["k_NN_test", "Avg"], ["{name}_{split:test}"])
    [{'name': 'k_NN', 'split': 'test'}, {'name': 'Avg'}]
    """
    readings = [ways_to_split(name, patterns) or [{REST: name}] for name in names]
    sure = Counter(part for ways in readings if len(ways) == 1 for part in ways[0].items())
    parts = []
    for name, ways in zip(names, readings, strict=True):
        support = [sum(part in sure for part in way.items()) for way in ways]
        if support[1:] == support[:1]:
            shown = " or as ".join(" + ".join(way.values()) for way in ways)
            raise InputError(
                f"--pattern can split '{name}' as {shown}. Rename it, or spell out a part, as in "
                f"{literal(*next(iter(ways[0].items())))}."
            )
        parts.append(ways[support.index(max(support))])
    return parts


def ways_to_split(name: str, patterns: Sequence[str]) -> list[dict[str, str]]:
    """The parts with the shortest fields first and, if they differ, with the longest."""
    for expressions, fields in map(_compiled, patterns):
        ways: list[dict[str, str]] = []
        for match in filter(None, (expression.fullmatch(name) for expression in expressions)):
            found = list(zip(fields, match.groups(), strict=True))
            ways.append({key: "_".join(t for f, t in found if f == key) for key in fields})
        if ways:
            return ways[:1] if ways[0] == ways[1] else ways
    return []


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> tuple[list[re.Pattern[str]], list[str]]:
    between, fields, texts = (_FIELD.split(pattern)[i::3] for i in range(3))
    if not fields:
        raise InputError("--pattern needs fields in braces, as in '{classifier}_{scheme}'.")
    groups = [".+" if text is None else re.escape(re.sub(r"\\(.)", r"\1", text)) for text in texts]
    greedy = "".join(f"{re.escape(a)}({b})" for a, b in zip(between, groups, strict=False))
    greedy += re.escape(between[-1])
    return [re.compile(greedy.replace("(.+)", "(.+?)")), re.compile(greedy)], fields
