"""The words that go with a figure."""

from collections.abc import Sequence
from typing import TypedDict

from imbstats.prose import wording
from imbstats.selection import Panel


class Words(TypedDict):
    """Keywords of every spec."""

    note: str
    better: str
    worse: str


def words_for(panel: Panel, *sentences: str) -> Words:
    terms = wording.terms(panel)
    return Words(note=" ".join([*sentences, *panel.notes]), better=terms.better, worse=terms.worse)


def shared_notes(panels: Sequence[Panel], *sentences: str) -> str:
    """What holds for all the panels of a figure."""
    shared = [note for note in panels[0].notes if all(note in each.notes for each in panels)]
    return " ".join([*sentences, *shared])


def with_direction(label: str, panel: Panel, rises: bool) -> str:
    """An axis label that says which end is good, if that is known."""
    if panel.direction_assumed:
        return label
    return f"{label} ({'higher' if rises else 'lower'} is better)"
