"""What was taken for the methods and the data sets, and what was left out, in a few lines."""

from collections import defaultdict

from imbstats.errors import listed
from imbstats.reading.axes import COLUMNS, ROWS
from imbstats.reading.guess import Guess
from imbstats.reading.labels import Labels
from imbstats.reading.scores import Scores

NAMES_SHOWN = 3


def methods_of(scores: Scores) -> list[str]:
    """Each method's levels of the factors that vary."""
    factors = [scores.labels[name] for name in scores.factors]
    return Labels.joined([own for own in factors if own.names[1:]] or factors).names


def counted(names: list[str], noun: str) -> str:
    """Such as '5 methods (A, B, C, ...)'."""
    shown = [name if len(name) <= 30 else f"{name[:27]}..." for name in names[: NAMES_SHOWN + 1]]
    shown[NAMES_SHOWN:] = ["..."] if names[NAMES_SHOWN + 1 :] else shown[NAMES_SHOWN:]
    return f"{len(names):,} {noun}{'s' * (len(names) != 1)} ({', '.join(shown)})"


def extent(scores: Scores) -> str:
    datasets = scores.labels["dataset"].names
    return f"{counted(methods_of(scores), 'method')} on {counted(datasets, 'data set')}"


def found_in(scores: Scores, guessed: Guess) -> tuple[str, ...]:
    """The lines that every result shows."""
    reading = guessed.reading
    columns = {field.title for field in guessed.chosen.records.fields if field.position}
    unused = [
        a for a, role in reading.roles.items() if role == "ignore" and a not in reading.patterns
    ]
    numeric = {field.title for field in guessed.chosen.records.fields if field.is_numeric}
    is_wide = any(a.startswith(COLUMNS) and role == "method" for a, role in reading.roles.items())
    facts = [
        a for a, role in reading.roles.items() if role == "attribute" and a in numeric and is_wide
    ]
    left_out = {
        "column": [
            name.removeprefix("column ")
            for name in (*reading.ignored_columns, *filter(columns.__contains__, unused))
        ],
        "row": [level or "one without a name" for _, level in reading.ignored_rows],
        "line": [f"'{remark[:30]}'" for remark in guessed.chosen.records.remarks],
        "table": [name[:30].removeprefix("table ") for name in guessed.chosen.left_out],
    }
    parts = [
        f"the {noun}{'s' * bool(names[1:])} {listed(names, 8)}"
        for noun, names in left_out.items()
        if names
    ]
    lines = [f"Found {extent(scores)}.", *[f"Left out {'; '.join(parts)}."] * bool(parts)]
    return (*lines, *[f"Taken as facts about the data sets: {listed(facts, 8)}."] * bool(facts))


def notes_on(scores: Scores, guessed: Guess) -> tuple[str, ...]:
    """The decisions that change a number, beside those that `found_in` tells."""
    reading, axes = guessed.reading, defaultdict(list)
    for axis, role in reading.roles.items():
        axes[role].append(axis)
    notes = list(scores.notes)
    if reading.roles.get(ROWS) == "run":
        notes.append("Rows that no column tells apart are averaged as runs.")
    if axes["step"] == [ROWS]:
        notes.append("Of rows that no column tells apart, the last counts.")
    elif axes["step"]:
        notes.append(f"Only the last {axes['step'][0]} of each curve counts.")
    if axes["statistic"] and reading.statistics:
        notes.append(f"The score is the {reading.statistics[0]} (--statistic names another).")
    if axes["status"] and scores.failures and any(scores.failures.names):
        words = listed(filter(None, scores.failures.names))
        notes.append(f"Runs whose {axes['status'][0]} is {words} have no score.")
    if scores.implied_metric:
        notes.append(f"A title or name gives the metric: {scores.implied_metric}.")
    return tuple(notes)
