"""What an input leaves open, with the choices that settle it."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from imbstats.errors import InputError
from imbstats.keywords import as_names, flag_of

Kind = Literal["reading", "metric", "direction", "missing"]
MOST_CHOICES_SHOWN = 30
_WIDEST_LINE = 100


@dataclass(frozen=True)
class Choice:
    """One answer: the keywords to add, and what they give."""

    keywords: Mapping[str, Any]
    text: str = ""

    @property
    def flags(self) -> list[str]:
        return flags_of(self.keywords)


@dataclass(frozen=True)
class Question:
    """Something that only the user knows. The likeliest choice comes first."""

    kind: Kind
    text: str
    choices: tuple[Choice, ...]


def flags_of(keywords: Mapping[str, Any]) -> list[str]:
    """Keywords as the arguments of a command.

    >>> flags_of({"plain": True, "role": ["a=fold", "b=run"], "keep": "-x"})
    ['--plain', '--role', 'a=fold', 'b=run', '--keep=-x']
    """
    flags = []
    for name, value in keywords.items():
        values = [] if value is True else as_names(value)
        if any(each.startswith("-") for each in values):
            flags += [f"{flag_of(name)}={each}" for each in values]
        else:
            flags += [flag_of(name), *values]
    return flags


def with_answers(keywords: Mapping[str, Any], answers: Iterable[Choice]) -> dict[str, Any]:
    """The keywords with those of some choices. Lists grow, as a repeated flag's do."""
    merged = dict(keywords)
    for answer in answers:
        for name, value in answer.keywords.items():
            before = merged.get(name)
            if isinstance(before, Mapping):
                before = [f"{key}={','.join(as_names(own))}" for key, own in before.items()]
            grows = isinstance(value, list) and before and before is not True
            merged[name] = [*as_names(before), *value] if grows else value
    return merged


def written(questions: Sequence[Question], in_python: bool = False) -> str:
    """The questions as a numbered list, each with its choices."""
    blocks = []
    for number, question in enumerate(questions, 1):
        shown = question.choices[:MOST_CHOICES_SHOWN]
        typed = [_typed(choice.keywords, in_python) for choice in shown]
        width = max(map(len, typed), default=0)
        is_long = any(width + len(choice.text) > _WIDEST_LINE for choice in shown)
        lines = [f"{number}. {question.text}"]
        for flags, choice in zip(typed, shown, strict=True):
            gap = f"\n{'':9}" if is_long and choice.text else " " * (width - len(flags) + 3)
            lines.append(f"     {flags}{gap}{choice.text}".rstrip())
        if more := len(question.choices) - len(shown):
            lines.append(f"     ... and {more} more")
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def refusal(name: str, questions: Sequence[Question]) -> InputError:
    """The error that asks all the questions at once."""
    count = f"{len(questions)} questions" if questions[1:] else "1 question"
    opening = f"{name} leaves {count} open.\n\n"
    answers = _typed(likeliest(questions), True)
    in_python = written(questions, True) + f"\n\nLikeliest:  {answers}" * bool(answers)
    return InputError(opening + written(questions), questions, opening + in_python)


def likeliest(questions: Sequence[Question]) -> dict[str, Any]:
    """The keywords of every question's first choice."""
    return with_answers({}, [choice for question in questions for choice in question.choices[:1]])


def _typed(keywords: Mapping[str, Any], in_python: bool) -> str:
    if not in_python:
        return shlex.join(flags_of(keywords))
    single = {k: v[0] if isinstance(v, list) and len(v) == 1 else v for k, v in keywords.items()}
    return ", ".join(f"{name}={value!r}" for name, value in single.items())
