"""What every analysis does first and last: from a source and options to panels, and to a Table."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypedDict

from imbstats.analysis.orientation import require_shared_datasets
from imbstats.errors import InputError, check_choice
from imbstats.keywords import Names
from imbstats.layout.model import Layout
from imbstats.reading import ReadOptions, Scores, read_results
from imbstats.render.table import Part, Table
from imbstats.selection.missing import settle_missing
from imbstats.selection.pairs import Pairs, choose_methods, choose_pairs
from imbstats.selection.panel import Panel
from imbstats.selection.renaming import parse_renaming, renamed
from imbstats.selection.select import select
from imbstats.selection.units import check_comparable
from imbstats.tidy import stacked, with_leading

MOST_DIGITS = 15
RELATIVE_NOTE = "Tests and ranks compare scores by their log ratios."


class SelectOptions(TypedDict, total=False):
    """Keywords that say which scores are looked at."""

    metric: Names
    where: Names | Mapping[str, Any]
    by: Names
    split: str | None
    lower_is_better: bool | Names
    higher_is_better: bool | Names


class Options(ReadOptions, SelectOptions, total=False):
    """Keywords that every analysis takes, beside its own. docs/api.md describes them."""

    missing: str
    fill: float | None
    rename: Names | Mapping[str, str]
    digits: int | None


class Result(NamedTuple):
    """What an analysis found in one panel."""

    panel: Panel
    columns: Mapping[str, Any]
    lay_out: Callable[[], Layout]


@dataclass(frozen=True)
class Request:
    """The scores that were read, with the common options checked."""

    scores: Scores
    selected: Sequence[Panel]
    options: Options

    @classmethod
    def of(cls, source: Any, options: Options, relative: bool = False) -> Request:
        for keyword in options:
            check_choice("option", keyword, list(Options.__annotations__))
        if options.get("digits") not in (None, *range(MOST_DIGITS + 1)):
            raise InputError(f"--digits takes a whole number from 0 to {MOST_DIGITS}.")
        scores = read_results(source, **keywords_of(ReadOptions, options))
        panels = select(scores, **keywords_of(SelectOptions, options))
        if relative:
            panels = [replace(panel, notes=(*panel.notes, RELATIVE_NOTE)) for panel in panels]
        return cls(scores, panels, options)

    @property
    def digits(self) -> int | None:
        return self.options.get("digits")

    @cached_property
    def renaming(self) -> dict[str, str]:
        return parse_renaming(self.options.get("rename"), self.selected)

    def display_name(self, name: str) -> str:
        """What a flag's method is called in the panels, which are renamed."""
        is_level = any(name in own for panel in self.selected for own in panel.factors.values())
        levels = [name] if is_level else name.split("/")
        return "/".join(self.renaming.get(level, level) for level in levels)

    def panels(self, methods: Names = None, fewest: int = 2) -> list[Panel]:
        """Each `by` group's panel of the methods named, or of all."""
        return [self._settled(choose_methods(panel, methods, fewest)) for panel in self.selected]

    def paired_panels(
        self, methods: Names, against: Names, control: str | None
    ) -> list[tuple[Panel, Pairs]]:
        """Each `by` group's pairs, with the panel of the methods that they involve."""
        chosen = [choose_pairs(panel, methods, against, control) for panel in self.selected]
        settled = [(self._settled(panel), pairs) for panel, pairs in chosen]
        for panel, pairs in settled:
            require_shared_datasets(panel, pairs)
        return settled

    def _settled(self, panel: Panel) -> Panel:
        """Only the methods that are compared decide what is missing or out of scale."""
        missing = self.options.get("missing") or "refuse"
        settled = settle_missing(renamed(panel, self.renaming), missing, self.options.get("fill"))
        check_comparable(replace(settled, metric=panel.metric))  # Its own name tells its units.
        return settled

    def table(self, name: str, results: Sequence[Result]) -> Table:
        data = stacked([with_leading(result.panel.group, result.columns) for result in results])
        parts = [Part(result.panel.group, result.lay_out) for result in results]
        decisions = dict.fromkeys(note for result in results for note in result.panel.notes)
        return Table(name, data, parts, self.scores.paths, list(decisions))


def keywords_of(kind: type, options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the options that a TypedDict declares."""
    return {name: value for name, value in options.items() if name in kind.__annotations__}
