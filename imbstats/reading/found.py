"""What was taken for the methods and the data sets, and what was left out, in a few lines."""

from imbstats.errors import listed
from imbstats.reading.axes import COLUMNS, ROWS
from imbstats.reading.guess import Chosen
from imbstats.reading.labels import Labels
from imbstats.reading.scores import Scores


def methods_of(scores: Scores) -> list[str]:
    """Each method's levels of the factors that vary."""
    factors = [scores.labels[name] for name in scores.factors]
    return Labels.joined([factor for factor in factors if factor.names[1:]] or factors).names


def extent(scores: Scores) -> str:
    """Such as '5 methods (A, B, C, ...) on 1 data set (iris)'."""

    def counted(names: list[str], noun: str) -> str:
        shown = [*names[:3], "..."] if names[4:] else names
        short = ", ".join(name if len(name) <= 30 else f"{name[:27]}..." for name in shown)
        return f"{len(names):,} {noun}{'s' if names[1:] else ''} ({short})"

    datasets = scores.labels["dataset"].names
    return f"{counted(methods_of(scores), 'method')} on {counted(datasets, 'data set')}"


def found_in(scores: Scores, chosen: Chosen) -> tuple[str, ...]:
    """The lines that every result shows."""
    reading, columns = scores.reading, [field for field in chosen.records.fields if field.position]
    roles = {field.title: reading.roles.get(field.title) for field in columns}
    unused = [a for a, role in roles.items() if role == "ignore" and a not in reading.patterns]
    left_out = {
        "column": [name.removeprefix("column ") for name in (*reading.ignored_columns, *unused)],
        "row": [level or "one without a name" for _, level in reading.ignored_rows],
        "line": [f"'{remark[:30]}'" for remark in chosen.records.remarks],
        "table": [name[:30] for name in chosen.left_out],
    }
    lines = [f"Found {extent(scores)}."]
    if parts := [f"the {k}{'s' if v[1:] else ''} {listed(v, 8)}" for k, v in left_out.items() if v]:
        lines.append(f"Left out {'; '.join(parts)}.")
    facts = [f.title for f in columns if roles[f.title] == "attribute" and f.is_numeric]
    if facts and any(a.startswith(COLUMNS) and r == "method" for a, r in reading.roles.items()):
        lines.append(f"Taken as facts about the data sets: {listed(facts, 8)}.")
    return tuple(lines)


def notes_on(scores: Scores) -> tuple[str, ...]:
    """The decisions that change a number, beside those that `found_in` tells."""
    reading, notes = scores.reading, list(scores.notes)
    axes = {role: axis for axis, role in reversed(list(reading.roles.items()))}
    if reading.roles.get(ROWS) == "run":
        notes.append("Rows that no column tells apart are averaged as runs.")
    if axes.get("step") == ROWS:
        notes.append("Of rows that no column tells apart, the last counts.")
    elif "step" in axes:
        notes.append(f"Only the last {axes['step']} of each curve counts.")
    if reading.statistics:
        notes.append(f"The score is the {reading.statistics[0]} (--statistic names another).")
    if (
        "status" in axes
        and scores.failures
        and (words := listed(filter(None, scores.failures.names)))
    ):
        notes.append(f"Runs whose {axes['status']} is {words} have no score.")
    if scores.implied_metric:
        notes.append(f"A title or name gives the metric: {scores.implied_metric}.")
    return tuple(notes)
