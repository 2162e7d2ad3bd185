"""The error that a user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A data file, study file or option is wrong. The message says where, and what to do.

    Examples
    --------
    >>> from imblearn_core import InputError, load_dataset
    >>> try:
    ...     load_dataset("absent.csv")
    ... except InputError as error:
    ...     print(error)
    absent.csv: no such file.
    """


def unknown(what: str, name: object, known: Iterable[str], listing: str = "") -> InputError:
    """The error for a name that is not among the known ones. `listing` stands for a long list."""
    choices = list(known)
    close = get_close_matches(str(name), choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return InputError(
        f"unknown {what} {name!r}.{hint} Choose from: {listing or ', '.join(choices)}."
    )


def reason(error: BaseException) -> str:
    """Someone else's exception on one line."""
    return f"{type(error).__name__}: {' '.join(str(error).split())}"
