"""The one error that imbstats raises for bad input, and the wording that its messages share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any
lazy import difflib

if TYPE_CHECKING:
    from imbstats.keywords import Keyword

MOST_NAMES_LISTED = 12
_FLAG = re.compile(
    r"(?<![\w'-])--(?P<name>[a-z][a-z-]*[a-z]|x)(?: (?P<value>'[^']*'|[^\s,;:)]*\w))?"
)


class InputError(ValueError):
    """A table or an option cannot be used. The message says where, and what to do.

    Attributes
    ----------
    questions : tuple
        The questions that the input leaves open, each with the choices that answer it.
    message : str
        The message as the command prints it, with flags in place of keywords.
    """

    status = 2
    """What the command exits with."""

    def __init__(
        self, message: str, questions: Sequence[Any] = (), python_message: str = ""
    ) -> None:
        super().__init__(python_message or in_keywords(message, {}))
        self.message = message
        self.questions = tuple(questions)
        self.python_message = python_message


def in_keywords(message: str, keywords: Mapping[str, Keyword]) -> str:
    """A message about flags, as a caller in Python would type them.

    >>> in_keywords("Use --p-method 'keel', or --test-fraction 0.3 as --folds says.", {})
    "Use p_method='keel', or test_fraction=0.3 as folds says."
    """

    def spelled(match: re.Match[str]) -> str:
        name, value = match["name"].replace("-", "_"), match["value"] or ""
        keyword = keywords.get(name)
        is_choice = keyword is not None and value in (*keyword.choices, "metric")
        if re.fullmatch(r"'.*'|-?[\d.]+|[A-Z_]+", value):
            return f"{name}={value}"
        if is_choice or "=" in value:
            return f"{name}={value!r}"
        is_switch = keyword is not None and bool in keyword.types and value != "takes"
        return f"{name}{'=True' if is_switch else ''} {value}".rstrip()

    return _FLAG.sub(spelled, message)


def listed(names: Iterable[object], most: int = MOST_NAMES_LISTED) -> str:
    """Join names for a sentence, counting those that would make it too long.

    >>> listed(["a", "b", "c"]), listed("abcde", most=2)
    ('a, b and c', 'a, b and 3 more')
    """
    words = [str(name) for name in names]
    if len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def unknown_name(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that the table lacks, with the nearest one that it has."""
    by_folded = {choice.casefold(): choice for choice in known}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.5)
    hint = f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""
    choices = listed(by_folded.values()) or "none"
    return InputError(f"There is no {what} '{name}'.{hint} The choices are {choices}.")


def check_choice(option: str, value: str, choices: Sequence[str]) -> None:
    """Refuse a value that an option does not take."""
    if value not in choices:
        raise unknown_name(option, str(value), choices)
