"""Choosing parts of a study by names whose case and punctuation do not matter."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from imblearn_core.errors import InputError, unknown


def listed(items: Sequence[Any]) -> list[Any]:
    return [items] if isinstance(items, str) else list(items)


def match(name: str, known: Iterable[str]) -> str | None:
    def plain(text: str) -> str:
        return re.sub(r"[\s._-]", "", text).casefold()

    matches = [choice for choice in known if plain(choice) == plain(name)]
    if name in matches:
        return name
    return matches[0] if len(matches) == 1 else None


def choose(what: str, wanted: Sequence[str] | None, known: Iterable[str]) -> list[str]:
    choices = list(dict.fromkeys(known))
    if wanted is None:
        return choices
    matches = {name: match(name, choices) for name in listed(wanted)}
    for name, found in matches.items():
        if found is None:
            raise unknown(what, name, choices)
    return [choice for choice in choices if choice in matches.values()]


def check_distinct(what: str, names: Sequence[str]) -> None:
    if not names:
        raise InputError(f"the study has no {what}.")
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(f"the {what} {name!r} occurs twice. Give each a name of its own.")
