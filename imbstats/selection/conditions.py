"""Conditions such as `type=binary,multiclass` or `size<5000`, as `--where` takes them."""

import operator
import re
from collections.abc import Mapping, Sequence
from itertools import compress

from imbstats.errors import InputError, listed
from imbstats.keywords import Names, as_names
from imbstats.reading import find_name, numbers_of

_COMPARISON = re.compile(r"(.+?) *(<=|>=|<|>|!=) *(.+)")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

Conditions = Names | Mapping[str, object]


def parse_conditions(
    conditions: Conditions, flag: str, levels: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """The levels that are asked for in each column. A bare level finds its column.

    >>> parse_conditions(["size=1,2", "SVM"], "--where", {"size": "123", "model": ["SVM"]})
    {'size': ['1', '2'], 'model': ['SVM']}
    """
    compared: list[re.Match[str]] = []
    if isinstance(conditions, Mapping):
        asked = [(str(column), as_names(wanted)) for column, wanted in conditions.items()]
    else:
        texts = as_names(conditions)
        compared = [match for text in texts if (match := _comparison(text, levels))]
        texts = [text for text in texts if not _comparison(text, levels)]
        asked = [_parse(text, flag, levels) for text in texts]
    found: dict[str, list[str]] = {}
    for name, wanted in asked:
        column = find_name(f"column for {flag} called", name, list(levels))
        known = levels[column]
        parts = [part for text in wanted for part in ([text] if text in known else text.split(","))]
        found.setdefault(column, []).extend(find_name(column, p.strip(), known) for p in parts)
    for name, sign, bound in map(re.Match.groups, compared):
        column = find_name(f"column for {flag} called", name, list(levels))
        found[column] = _meeting(found.get(column, levels[column]), column, sign, bound)
    return found


def _comparison(text: str, levels: Mapping[str, Sequence[str]]) -> re.Match[str] | None:
    match = _COMPARISON.fullmatch(text)
    is_own = match and "=" not in match[1] and not any(text in own for own in levels.values())
    return match if is_own else None


def _meeting(known: Sequence[str], column: str, sign: str, bound: str) -> list[str]:
    """The levels that meet a comparison such as 'size<5000' or 'model!=SVM'."""
    if sign == "!=":
        parts = [bound] if bound in known else bound.split(",")
        unwanted = {find_name(column, part.strip(), known) for part in parts}
        return [level for level in known if level not in unwanted]
    numbers, bounds = numbers_of(known), numbers_of([bound])
    if numbers is None or bounds is None:
        raise InputError(f"'{column}{sign}{bound}' compares numbers, and one side holds text.")
    return list(compress(known, _ORDERS[sign](numbers, bounds[0])))


def _parse(text: str, flag: str, levels: Mapping[str, Sequence[str]]) -> tuple[str, list[str]]:
    owners = [column for column, known in levels.items() if {text, text.split(",")[0]} & {*known}]
    if len(owners) == 1:
        return owners[0], [text]
    column, equals, wanted = text.partition("=")
    if not equals:
        raise InputError(
            f"{flag} takes COLUMN=LEVEL, not '{text}'. The columns are {listed(owners or levels)}."
        )
    return column.strip(), [wanted.strip()]
