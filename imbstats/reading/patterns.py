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


def parts_of(
    names: Sequence[str], patterns: Sequence[str], is_strict: bool = True
) -> list[dict[str, str]]:
    """Each name's parts by the first pattern that fits. A name that none fits stays whole.

    >>> parts_of(["k_NN_test", "Avg"], ["{name}_{split:test}"])
    [{'name': 'k_NN', 'split': 'test'}, {'name': 'Avg'}]
    """
    readings = [_readings(name, patterns) for name in names]
    sure = Counter(part for own in readings if len(own) == 1 for part in own[0].items())
    parts = []
    for name, own in zip(names, readings, strict=True):
        support = [sum(part in sure for part in reading.items()) for reading in own]
        if len(own) > 1 and not is_strict:
            own = [{}, {}]
        elif len(own) > 1 and support[0] == support[1]:
            ways = " or as ".join(" + ".join(reading.values()) for reading in own)
            raise InputError(
                f"--pattern can split '{name}' as {ways}. Rename it, or spell out a part, as in "
                f"{literal(*next(iter(own[0].items())))}."
            )
        parts.append(own[support.index(max(support))])
    return parts


def fits(name: str, pattern: str) -> bool:
    return _compiled(pattern, "?")[0].fullmatch(name) is not None


def _readings(name: str, patterns: Sequence[str]) -> list[dict[str, str]]:
    """The parts with the shortest fields first and, if they differ, with the longest."""
    for pattern in patterns:
        found: list[dict[str, str]] = []
        for laziness in ("?", ""):
            expression, fields = _compiled(pattern, laziness)
            if not (match := expression.fullmatch(name)):
                break
            parts: dict[str, str] = {}
            for field, text in zip(fields, match.groups(), strict=True):
                parts[field] = f"{parts[field]}_{text}" if field in parts else text
            found += [parts] * (parts not in found)
        if found:
            return found
    return [{REST: name}]


@lru_cache(maxsize=1024)
def _compiled(pattern: str, laziness: str) -> tuple[re.Pattern[str], list[str]]:
    between, fields, texts = (_FIELD.split(pattern)[i::3] for i in range(3))
    if not fields:
        raise InputError("--pattern needs fields in braces, as in '{classifier}_{scheme}'.")
    groups = [
        f"(.+{laziness})" if text is None else f"({re.escape(_unescaped(text))})" for text in texts
    ]
    pieces = (re.escape(text) + group for text, group in zip(between, [*groups, ""], strict=True))
    return re.compile("".join(pieces)), fields


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)
