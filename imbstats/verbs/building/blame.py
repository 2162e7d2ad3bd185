"""Errors that say where in a plan they lie, and that speak of its keys and not of flags."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from imbstats.errors import InputError, in_keywords
from imbstats.questions import MOST_CHOICES_SHOWN, Choice, Question
from imbstats.verbs.catalogue import keywords_by_step


@contextmanager
def blaming(place: str, key: str = "", verb: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if error.questions:
            raise InputError(f"{place}: {_asked(error.questions)}") from error
        message = in_keywords(error.message, keywords_by_step(verb).all() if verb else {})
        message = re.sub(r"(?<=\w)=True\b", "=true", message)
        where = f"{place}, key '{key}'" if key else place
        raise InputError(f"{where}: {message}") from error


def _asked(questions: Sequence[Question]) -> str:
    lines = ["Its input leaves this open. Add a key for each answer; the likeliest comes first."]
    for number, question in enumerate(questions, 1):
        lines += ["", f"{number}. {in_keywords(question.text, {})}"]
        lines += [f"     {_as_keys(choice)}" for choice in question.choices[:MOST_CHOICES_SHOWN]]
    return "\n".join(lines)


def _as_keys(choice: Choice) -> str:
    """JSON's strings, lists and truth values are TOML's too."""
    keys = (f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in choice.keywords.items())
    return "  # ".join(filter(None, [" and ".join(keys), choice.text]))
