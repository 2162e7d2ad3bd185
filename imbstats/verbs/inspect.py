"""`inspect`: how an input is read, without analysing it."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from imbstats.errors import InputError
from imbstats.keywords import declared, public, without_defaults
from imbstats.questions import Question
from imbstats.reading import Attempt, ReadOptions, methods_of
from imbstats.render import Inspection
from imbstats.selection import Panel, Request, outlook
from imbstats.tables import corner_layout, roles_layout, roles_of
from imbstats.tidy import stacked
from imbstats.verbs import shared

COMMAND_EXAMPLE = "results.csv"
# These say nothing about a table's axes, so a reading does not hold them.
_PASSED_ON = ("sheet", "encoding", "average_repeats", "keep")


@public
def inspect(
    scores: Any,
    *,
    methods: shared.OnlyMethods = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    split: shared.Split = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    fill: shared.Fill = None,
    **options: Unpack[ReadOptions],
) -> Inspection:
    """Show how the input is read, without analysing it.

    It gives each axis's role, what is left out, and the open questions.

    Examples
    --------
    >>> import imbstats
    >>> inspection = imbstats.inspect(imbstats.example())
    >>> inspection.methods[:2], inspection.questions
    (['Base', 'OVO'], [])
    """
    given = without_defaults(locals(), declared(inspect))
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
        used = attempt.scores.options
        stated = attempt.scores.reading.keywords() | {k: used[k] for k in _PASSED_ON if k in used}
    if all(question.kind == "missing" for question in questions):
        given |= _directions(panels, given)
    roles = roles_of(guessed.reading if guessed else read.reading)
    notes = [] if questions else [note for panel in panels for note in panel.notes]
    datasets = dict.fromkeys(name for panel in panels for name in panel.datasets)
    return Inspection(
        methods=list(dict.fromkeys(m for p in panels for m in p.methods)) or methods_of(read),
        datasets=list(datasets) or read.levels("dataset"),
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
    if len(panels) > 1:
        one_way = [panel for panel in panels if not panel.has_both_directions]
        if len({panel.metric for panel in one_way}) < 2:
            return {}
        found = {}
        for higher, name in names.items():
            metrics = (f"metric={p.metric}" for p in one_way if p.higher_is_better[0] == higher)
            if conditions := list(dict.fromkeys(metrics)):
                found[name] = conditions
        return found
    lower = panels[0].datasets_at(~panels[0].higher_is_better)
    return {"higher_is_better": True, "lower_is_better": [f"dataset={name}" for name in lower]}
