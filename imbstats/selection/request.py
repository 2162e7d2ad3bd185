"""What every analysis does first: from a source and its keywords to settled panels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from imbstats.errors import InputError
from imbstats.keywords import Names, as_names, keywords_of, took_effect
from imbstats.questions import Choice, refusal
from imbstats.reading import Attempt, ReadOptions, Scores
from imbstats.selection.fill import fill_for
from imbstats.selection.folds import as_independent
from imbstats.selection.missing import settle_missing
from imbstats.selection.pairs import Pairs, choose_methods, choose_pairs, require_shared_datasets
from imbstats.selection.panel import Panel
from imbstats.selection.questions import about_missing, outlook
from imbstats.selection.renaming import parse_renaming, renamed
from imbstats.selection.scale import settle_scale
from imbstats.selection.select import select
from imbstats.selection.units import check_comparable

MOST_DIGITS = 15


@dataclass(frozen=True)
class Request:
    """The scores that were read and selected, with all the keywords of the call."""

    scores: Scores
    selected: Sequence[Panel]
    keywords: Mapping[str, Any]

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> Request:
        """Read and select. A verb passes its `locals()`: `scores`, its keywords and `options`."""
        keywords = {**arguments, **arguments.get("options", {})}
        source = keywords.pop("scores")
        keywords.pop("options", None)
        _check_ranges(keywords)
        attempt = _attempt(source, keywords)
        try:
            if attempt.questions:
                raise refusal(attempt.name, attempt.questions)
            panels = select(attempt.scores, **keywords_of(select, keywords))
        except InputError as error:
            if not error.questions:
                raise
            raise refusal(attempt.name, outlook(attempt, keywords).questions) from None
        scale = keywords.get("relative", False), keywords.get("absolute", False)
        return cls(attempt.scores, [settle_scale(panel, *scale) for panel in panels], keywords)

    @property
    def digits(self) -> int | None:
        took_effect("digits")
        return self.keywords.get("digits")

    @cached_property
    def renaming(self) -> dict[str, str]:
        return parse_renaming(self.keywords.get("rename"), self.selected)

    def display_name(self, name: str) -> str:
        """What a flag's method is called in the panels, which are renamed."""
        is_level = any(
            name in factor for panel in self.selected for factor in panel.factors.values()
        )
        levels = [name] if is_level else name.split("/")
        return "/".join(self.renaming.get(level, level) for level in levels)

    def panels(self, methods: Names = None, fewest: int = 2) -> list[Panel]:
        """Each `by` group's panel of the methods named, or of all."""
        chosen = [choose_methods(panel, methods, fewest) for panel in self.selected]
        return [self._settled(panel, for_pairs=False) for panel in chosen]

    def paired_panels(
        self, methods: Names, against: Names, control: str | None
    ) -> list[tuple[Panel, Pairs]]:
        """Each `by` group's pairs, with the panel of the methods that they involve."""
        chosen = [choose_pairs(panel, methods, against, control) for panel in self.selected]
        settled = [(self._settled(panel, for_pairs=True), pairs) for panel, pairs in chosen]
        for panel, pairs in settled:
            require_shared_datasets(panel, pairs)
        return settled

    def _settled(self, panel: Panel, *, for_pairs: bool) -> Panel:
        """Only the methods that are compared decide what is missing or out of scale."""
        missing = self.keywords.get("missing") or "refuse"
        metrics = self.scores.levels("metric") or as_names(panel.metric)
        fill = fill_for(panel.metric, self.keywords.get("fill"), metrics)
        if self.keywords.get("test") == "rank-sum":
            panel = as_independent(panel)
        folds = panel.folds_per_repeat
        if folds is not None and (folds == self.keywords.get("folds")).all():
            took_effect("folds")  # It confirms what the file says.
        if missing == "refuse" and (question := about_missing(self.scores, [panel])):
            raise refusal(self.scores.name, [question])
        settled = settle_missing(renamed(panel, self.renaming), missing, fill, for_pairs=for_pairs)
        # Its own name tells its units.
        check_comparable(
            replace(settled, metric=panel.metric), as_names(self.scores.options.get("keep"))
        )
        return settled


def _check_ranges(keywords: Mapping[str, Any]) -> None:
    if keywords.get("digits") not in (None, *range(MOST_DIGITS + 1)):
        raise InputError(f"--digits takes a whole number from 0 to {MOST_DIGITS}.")
    if "alpha" in keywords and not 0 < (alpha := keywords["alpha"]) < 1:
        raise InputError(f"--alpha is a probability between 0 and 1, such as 0.05, not {alpha}.")


def _attempt(source: Any, keywords: Mapping[str, Any]) -> Attempt:
    """Whoever asks for a trend along a column has said that it is no method."""
    attempt = Attempt.of(source, keywords_of(ReadOptions, keywords))
    column, guessed = keywords.get("on") or keywords.get("x"), attempt.guessed
    if (
        column
        and guessed
        and guessed.questions
        and guessed.reading.roles.get(column) == "attribute"
    ):
        return attempt.answered(Choice({"role": [f"{column}=attribute"]}))
    return attempt
