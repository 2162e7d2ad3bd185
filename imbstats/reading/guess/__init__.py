"""Axes and the user's flags, to a reading and the questions that it leaves open.

This is the only room with word lists. A guess decides only if a name is unmistakable, or if a
weaker name and the numbers agree. Otherwise it takes the likeliest reading, and asks.
"""

from typing import NamedTuple

from imbstats.questions import Choice, Question, with_answers
from imbstats.reading.axes import Reading
from imbstats.reading.formats import Loaded
from imbstats.reading.guess import levels, roles, stated
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.tables import Chosen, choose_tables, preset
from imbstats.reading.guess.vocabulary import titles
from imbstats.reading.options import ReadOptions
from imbstats.reading.scores import Hint

__all__ = ["Chosen", "Guess", "guess"]
_STEPS = (
    roles.name_columns,
    levels.leave_out_derived,
    roles.find_keys,
    roles.name_header,
    roles.find_sides,
    roles.place_rest,
    roles.describe_rest,
    levels.check_levels,
    roles.check_runs,
    roles.find_failures,
)


class Guess(NamedTuple):
    """The table that is read and how, with the metric and direction that it gives in passing."""

    chosen: Chosen
    reading: Reading
    questions: list[Question]
    metric: str | None
    hint: Hint | None
    ranked_higher: bool | None


def guess(loaded: Loaded, options: ReadOptions) -> Guess:
    """Flags fill the reading first, and are never overruled."""
    chosen = choose_tables(loaded, options)
    keywords, hint = preset(chosen.records)
    is_stated = any(map(options.get, ("plain", "score_column", "method_column", "pattern")))
    draft = Draft(chosen, options if is_stated else with_answers(keywords, [Choice(options)]))
    stated.take_flags(draft)
    for step in [stated.complete_plainly] if options.get("plain") else _STEPS:
        step(draft)
    spanning = [axis.levels[0] for axis in draft.in_header("ignore") if not axis.levels[1:]]
    corner = [axis.title for axis in draft.in_rows("dataset", "method")[:1]]
    above = [*spanning, *corner, *chosen.records.titles]
    metric, said = titles.hint_in(above, [*chosen.records.remarks, chosen.records.footer])
    reading, ranked_higher = stated.finished(draft), levels.ranked_higher(draft)
    return Guess(chosen, reading, draft.questions, metric, hint or said, ranked_higher)
