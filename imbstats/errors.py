"""The one error that imbstats raises for bad input, and the wording that its messages share."""

from collections.abc import Iterable, Sequence
from typing import Any

MOST_NAMES_LISTED = 12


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
        super().__init__(python_message or message)
        self.message = message
        self.questions = tuple(questions)
        self.python_message = python_message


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
    import difflib

    by_folded = {choice.casefold(): choice for choice in known}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.5)
    hint = f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""
    choices = listed(by_folded.values()) or "none"
    return InputError(f"There is no {what} '{name}'.{hint} The choices are {choices}.")


def check_choice(option: str, value: str, choices: Sequence[str]) -> None:
    """Refuse a value that an option does not take."""
    if value not in choices:
        raise unknown_name(option, str(value), choices)
