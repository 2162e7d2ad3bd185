"""`inspect`: how an input is read, without analysing it."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any, Unpack

from imbstats.errors import InputError
from imbstats.keywords import public
from imbstats.questions import Question
from imbstats.reading import Attempt, ReadOptions, methods_of
from imbstats.render import Inspection
from imbstats.selection import (
    By,
    Fill,
    HigherIsBetter,
    LowerIsBetter,
    Metric,
    Missing,
    Panel,
    Request,
    Split,
    Where,
    keywords_of,
    outlook,
)
from imbstats.tables import corner_layout, roles_layout, roles_of
from imbstats.tidy import stacked
from imbstats.verbs.options import OnlyMethods

COMMAND_EXAMPLE = "results.csv"
# These say nothing about a table's axes, so a reading does not hold them.
_PASSED_ON = ("sheet", "encoding", "average_repeats", "keep")


@public
def inspect(
    scores: Any,
    *,
    methods: OnlyMethods = None,
    metric: Metric = None,
    where: Where = None,
    by: By = None,
    split: Split = None,
    lower_is_better: LowerIsBetter = False,
    higher_is_better: HigherIsBetter = False,
    missing: Missing = "refuse",
    fill: Fill = None,
    **options: Unpack[ReadOptions],
) -> Inspection:
    """How the input is read: each axis's role, what is left out, and the open questions.

    Examples
    --------
    >>> import imbstats
    >>> inspection = imbstats.inspect(imbstats.example())
    >>> inspection.methods[:2], inspection.questions
    (['Base', 'OVO'], [])
    """
    given = {k: v for k, v in locals().items() if v is not None and v is not False}
    given = {k: v for k, v in given.items() if k not in ("scores", "options") and v != "refuse"}
    attempt = Attempt.of(scores, options)
    questions, panels, likeliest = outlook(attempt, given)
    if not questions:
        try:
            panels = Request.of({**given, "scores": attempt}).panels(methods)
        except InputError as error:
            questions = list(error.questions) or [Question("reading", error.message, ())]
    # Its own guesses say which roles are in doubt, unless they are about another table.
    is_same = (
        attempt.guessed
        and likeliest.guessed
        and attempt.guessed.reading.tables == likeliest.guessed.reading.tables
    )
    read, guessed = likeliest.scores, (attempt if is_same else likeliest).guessed
    stated = dict(attempt.options)
    if not any(question.kind == "reading" for question in questions):
        own = keywords_of(ReadOptions, attempt.scores.options)
        stated = attempt.scores.reading.keywords() | {k: own[k] for k in _PASSED_ON if k in own}
    if all(question.kind == "missing" for question in questions):
        given |= _directions(panels, given)
    roles = roles_of(guessed.reading if guessed else read.reading)
    notes = [note for panel in panels for note in panel.notes] * (not questions)
    return Inspection(
        methods=list({m: 0 for p in panels for m in p.methods}) or methods_of(read),
        datasets=list({d: 0 for p in panels for d in p.datasets}) or read.levels("dataset"),
        metrics=read.levels("metric") or [p.metric for p in panels[:1] if p.metric],
        keywords=stated | given,
        questions=questions,
        columns=stacked([roles]),
        layouts=[*([corner_layout(guessed, read.name)] if guessed else []), roles_layout(roles)],
        inputs=read.paths,
        decisions=list(dict.fromkeys([*read.found, *read.notes, *notes])),
    )


def _directions(panels: Sequence[Panel], given: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that state the direction, which a file's name may have given."""
    if not panels or given.keys() & {"lower_is_better", "higher_is_better"}:
        return {}
    names = {True: "higher_is_better", False: "lower_is_better"}
    directions = {bool(higher) for panel in panels for higher in panel.higher_is_better}
    if len(directions) == 1:
        return {names[directions.pop()]: True}
    if panels[1:]:
        own = [p for p in panels if p.higher_is_better.all() or not p.higher_is_better.any()]
        return {
            name: list({f"metric={p.metric}": 0 for p in own if p.higher_is_better[0] == higher})
            for higher, name in names.items()
            if len({p.metric for p in own}) > 1 and higher in {p.higher_is_better[0] for p in own}
        }
    lower = compress(panels[0].datasets, ~panels[0].higher_is_better)
    return {"higher_is_better": True, "lower_is_better": [f"dataset={name}" for name in lower]}
