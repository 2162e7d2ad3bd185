"""Which verbs there are and what each takes, for the command line and for `build` alike."""

import inspect
from importlib.util import find_spec
from typing import Any, NamedTuple, get_type_hints

import imbstats
from imbstats.keywords import Help, Keyword, declared
from imbstats.render import Output, Style
lazy from imbstats.reading import ReadOptions


class Steps(NamedTuple):
    """A verb's keywords by name, under the step that takes them."""

    reading: dict[str, Keyword]
    analysis: dict[str, Keyword]
    style: dict[str, Keyword]

    def all(self) -> dict[str, Keyword]:
        return self.analysis | self.style | self.reading


def verbs() -> list[str]:
    """The verbs, the main one first."""
    return sorted(filter(is_verb, dir(imbstats)), key=lambda verb: verb != "compare")


def is_verb(name: str) -> bool:
    """Whether it is a public function with a module of its name here, or `example`."""
    is_public = name in dir(imbstats)
    return name == "example" or (is_public and find_spec(f"imbstats.verbs.{name}") is not None)


def reads_results(verb: str) -> bool:
    """Whether its first argument is a source of scores."""
    return next(iter(inspect.signature(getattr(imbstats, verb)).parameters)) in ("scores", "source")


def result_type(verb: str) -> type[Output] | None:
    """The class of what a verb gives, if that can be written in the formats."""
    returned: Any = get_type_hints(inspect.unwrap(getattr(imbstats, verb))).get("return")
    return returned if isinstance(returned, type) and issubclass(returned, Output) else None


def draws(verb: str) -> bool:
    """Whether a verb gives a figure. Its module then has `files_of(request, path)`."""
    return reads_results(verb) and result_type(verb) is None


def keywords_by_step(verb: str) -> Steps:
    """The keywords of a verb that reads results, with those of writing its result."""
    taken, reading = declared(getattr(imbstats, verb)), declared(ReadOptions)
    style = {name: each for name, each in _style(result_type(verb)).items() if name not in taken}
    return Steps(reading, {name: taken[name] for name in taken if name not in reading}, style)


def _style(result: type[Output] | None) -> dict[str, Keyword]:
    if result is None:
        return {"force": declared(Style)["force"]}
    text = "if not text, or that of the suffix"
    choice = Keyword("format", Help(text, common=True), frozenset(), tuple(result.formats))
    taken = {"force"}.union(*(each.takes for each in result.formats.values()))
    style = {name: each for name, each in declared(Style).items() if name in taken}
    return {"format": choice, **style}
