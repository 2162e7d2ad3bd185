"""Axes and the user's flags, to a reading and the questions that it leaves open.

This is the only room with word lists. A guess decides only if a name is unmistakable, or if a
weaker name and the numbers agree. Otherwise it takes the likeliest reading, and asks.
"""

from typing import NamedTuple

from imbstats.questions import Choice, Question, with_answers
from imbstats.reading.formats import Loaded
from imbstats.reading.guess import exports
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.keys import find_keys, name_columns
from imbstats.reading.guess.levels import check_levels, leave_out_derived
from imbstats.reading.guess.placing import place_open_axes
from imbstats.reading.guess.runs import check_runs, describe_rest
from imbstats.reading.guess.stated import complete_plainly, finished, take_flags
from imbstats.reading.guess.tables import choose_tables
from imbstats.reading.guess.titles import hint_in
from imbstats.reading.options import ReadOptions
from imbstats.reading.plan import Reading
from imbstats.reading.records import Records
from imbstats.reading.scores import Hint


class Guess(NamedTuple):
    """The table that is read, and how."""

    records: Records
    reading: Reading
    questions: list[Question]
    name: str
    """What a lone data set or method is called."""
    other_tables: list[str]
    metric: str | None
    """The metric that a title or a file's name gives."""
    hint: Hint | None


def guess(loaded: Loaded, options: ReadOptions) -> Guess:
    """Flags fill the reading first, and are never overruled."""
    chosen = choose_tables(loaded, options)
    keywords, hint = exports.preset(chosen.records)
    is_own = any(map(options.get, ("plain", "score_column", "method_column", "pattern")))
    draft = Draft(chosen, dict(options) if is_own else with_answers(keywords, [Choice(options)]))
    take_flags(draft)
    if options.get("plain"):
        complete_plainly(draft)
    else:
        for step in (
            name_columns,
            leave_out_derived,
            find_keys,
            place_open_axes,
            describe_rest,
            check_levels,
        ):
            step(draft)
        check_runs(draft)
    metric, in_titles = hint_in(draft.titles(), chosen.records.remarks)
    questions = [*chosen.questions, *draft.questions]
    return Guess(
        chosen.records,
        finished(draft),
        questions,
        chosen.name,
        chosen.left_out,
        metric,
        hint or in_titles,
    )
