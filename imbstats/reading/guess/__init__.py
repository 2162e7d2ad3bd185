"""Axes and the user's flags, to a reading and the questions that it leaves open.

This is the only room with word lists. A guess decides only if a name is unmistakable, or if a
weaker name and the numbers agree. Otherwise it takes the likeliest reading, and asks.
"""

from typing import NamedTuple

from imbstats.questions import Choice, Question, with_answers
from imbstats.reading.formats import Loaded
from imbstats.reading.guess import exports
from imbstats.reading.guess.design import check_runs, describe_rest, find_keys
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.levels import check_levels, leave_out_derived
from imbstats.reading.guess.naming import name_columns
from imbstats.reading.guess.placing import place_open_axes
from imbstats.reading.guess.standings import ranked_higher
from imbstats.reading.guess.stated import complete_plainly, finished, take_flags
from imbstats.reading.guess.tables import Chosen, choose_tables
from imbstats.reading.guess.titles import hint_in
from imbstats.reading.options import ReadOptions
from imbstats.reading.plan import Reading
from imbstats.reading.scores import Hint

_STEPS = (name_columns, leave_out_derived, find_keys, place_open_axes, describe_rest, check_levels)


class Guess(NamedTuple):
    """The table that is read and how, with the metric and direction that a title gives."""

    chosen: Chosen
    reading: Reading
    questions: list[Question]
    metric: str | None
    hint: Hint | None
    ranked_higher: bool | None


def guess(loaded: Loaded, options: ReadOptions) -> Guess:
    """Flags fill the reading first, and are never overruled."""
    chosen = choose_tables(loaded, options)
    keywords, hint = exports.preset(chosen.records)
    is_own = any(map(options.get, ("plain", "score_column", "method_column", "pattern")))
    draft = Draft(chosen, options if is_own else with_answers(keywords, [Choice(options)]))
    take_flags(draft)
    for step in [complete_plainly] if options.get("plain") else [*_STEPS, check_runs]:
        step(draft)
    spanning = [axis.levels[0] for axis in draft.in_header("ignore") if not axis.levels[1:]]
    corner = [axis.title for axis in draft.in_rows("dataset", "method")[:1]]
    titles = [*spanning, *corner, *chosen.records.titles]
    metric, in_titles = hint_in(titles, chosen.records.remarks)
    questions = [*chosen.questions, *draft.questions]
    return Guess(
        chosen, finished(draft), questions, metric, hint or in_titles, ranked_higher(draft)
    )
