"""Which of the scores that were read an analysis looks at: metric, split, filter and groups."""

from dataclasses import replace

import numpy as np

from imbstats.errors import InputError, listed
from imbstats.keywords import Names, as_names
from imbstats.questions import Choice, Question, refusal
from imbstats.reading import (
    Scores,
    find_name,
    methods_of,
    metrics,
    words,
)
from imbstats.selection.arranging import panel_of, with_training
from imbstats.selection.conditions import Conditions, parse_conditions
from imbstats.selection.direction import Direction, Directions
from imbstats.selection.panel import Panel

MOST_LEVELS = 12


def select(
    scores: Scores,
    *,
    metric: Names = None,
    where: Conditions = None,
    by: Names = None,
    split: str | None = None,
    lower_is_better: Direction = None,
    higher_is_better: Direction = None,
) -> list[Panel]:
    """One panel for each metric and `by` group, with folds averaged and the direction settled.

    >>> from imbstats.reading import read_results
    >>> scores = read_results({"A": {"iris": 4, "wine": 2}, "B": {"iris": 5, "wine": 3}})
    >>> (panel,) = select(scores, metric="error")
    >>> panel.methods, panel.notes
    (('A', 'B'), ('Lower error is better.',))
    """
    levels = {name: labels.names for name, labels in scores.labels.items()}
    conditions = parse_conditions(where, "--where", levels)
    columns = ["dataset", *scores.factors, *scores.attributes, "metric"]
    groupers = [find_name("column for --by", name, columns) for name in as_names(by)]
    named = conditions.pop("metric", [])
    wanted = _metrics(scores, as_names(metric) or named, "metric" in groupers)
    wanted_splits = as_names(split) or list(dict.fromkeys(conditions.get("split", [])))
    conditions.pop("split", None)
    if len(wanted_splits) > 1:
        raise InputError("Train is never ranked against test. Choose one with --split.")
    directions = Directions(scores, [n for n, _ in wanted], lower_is_better, higher_is_better)

    panels, known = [], scores.levels("metric")
    for name, named_split in wanted:
        if question := scores.unread.get(name if name in known else next(iter(known), "")):
            raise refusal(scores.name, [question])
        of_metric = scores.where({"metric": [name]} if name in known else {})
        chosen = _split(of_metric, wanted_splits[0] if wanted_splits else named_split)
        # A score that names no split counts for every split but training.
        in_split = {"split": [chosen] if chosen == "train" else [chosen, ""]} if chosen else {}
        whole, shown = of_metric.where(in_split), name or scores.implied_metric
        for group, grouped in _groups(of_metric.where(conditions), groupers):
            tested = whole if grouped is of_metric else grouped.where(in_split)
            if not len(tested.values):
                continue
            _check_conditions(tested)
            if shown and (len(wanted) > 1 or "metric" in groupers):
                group = {"metric": shown, **group}
            higher, sentence, is_assumed = directions.of(name, tested, whole)
            is_refuted = not name and scores.hint and scores.hint.higher != higher[0]
            notes = (sentence, *_split_note(scores, chosen))
            panel = panel_of(tested, None if is_refuted else shown, group, higher, notes)
            panel = replace(panel, direction_assumed=is_assumed)
            if chosen != "train" and "train" in grouped.levels("split"):
                panel = with_training(panel, tested, grouped.where({"split": ["train"]}))
            panels.append(panel)
    if not panels:
        asked = as_names(where)
        if all(conditions.values()):
            asked = [f"{name}={','.join(levels)}" for name, levels in conditions.items()]
        raise InputError(f"No scores in {scores.name} have {listed(asked)}. Loosen --where.")
    return panels


def _metrics(
    scores: Scores, wanted: list[str], all_of_them: bool
) -> list[tuple[str | None, str | None]]:
    """Each metric to analyse, with the split if its name gave one."""
    known = scores.levels("metric")
    names_it = wanted and len(known) == 1 and metrics.is_generic(known[0]) and wanted != known
    if not known or names_it:
        if len(wanted) > 1:
            raise InputError(f"{scores.name} holds one metric, so --metric takes one name for it.")
        return [(wanted[0] if wanted else None, None)]
    if wanted:
        names = [part for name in wanted for part in ([name] if name in known else name.split(","))]
        return list(dict.fromkeys(_find_metric(name, scores) for name in names))
    if len(known) > 1 and not all_of_them:
        raise refusal(scores.name, [_which_metric(scores)])
    return [(name, None) for name in known]


def _which_metric(scores: Scores) -> Question:
    """The likeliest metric is a well-known gain with few gaps."""
    known = scores.levels("metric")
    kinds = {
        name: metrics.kind_of_metric(name) or metrics.METRICS.get(words.tokens(name + " _ 0")[0])
        for name in known
    }
    order = ("share_gain", "generic", "gain", "share_loss", "loss", "either", "cost")
    ranked = [name for kind in order for name in known if kinds[name] == kind]
    ranked += [name for name in known if kinds[name] not in order]
    choices = [Choice({"metric": name}) for name in ranked]
    choices.append(Choice({"by": ["metric"]}, "each in turn"))
    if not any(kinds.values()) or len(methods_of(scores)) < 2 or words.is_series(known):
        axes = [axis for axis, role in scores.reading.roles.items() if role == "metric"]
        roles = ("method", "dataset", "fold")
        choices += [Choice({"role": [f"{axis}={role}"]}) for axis in axes[:1] for role in roles]
    text = f"Which of the {len(known)} metrics is compared?"
    if not methods_of(scores)[1:]:
        text += " They are of only one method; to compare, give a file for each method."
    return Question("metric", text, tuple(choices))


def _check_conditions(scores: Scores) -> None:
    """Scores under different conditions are neither mixed nor ranked against each other."""
    for name, axis in scores.conditions.items():
        if len(levels := scores.levels(name)) > 1:
            choices = [Choice({"by": [name]}, "one comparison for each")]
            choices += [Choice({"role": [f"{axis}={r}"]}) for r in ("dataset", "method", "run")]
            choices += [Choice({"where": [f"{name}={level}"]}) for level in levels[:MOST_LEVELS]]
            text = (
                f"Each method has scores for several '{name}': {listed(levels, 5)}. What are they?"
            )
            raise refusal(scores.name, [Question("reading", text, tuple(choices))])


def _find_metric(name: str, scores: Scores) -> tuple[str, str | None]:
    """A metric by its own name or by its column's, such as 'metrics.val_acc' or 'acc_mean'."""
    known = scores.levels("metric")
    if name in known:
        return name, None
    parts = [word for word in words.tokens(name) if word not in ("metrics", "summary")]
    split = next(filter(None, map(words.split_of, parts)), None)
    readings: list[tuple[list[str], str | None]] = [
        (parts, None),
        ([word for word in parts if words.statistic_of(word) != "centre"], None),
    ]
    if split in scores.levels("split"):
        readings += [
            ([w for w in tokens if not words.split_of(w)], split) for tokens, _ in readings
        ]
    for tokens, named_split in readings:
        alike = [metric for metric in known if list(words.tokens(metric)) == tokens]
        if len(alike) == 1:
            return alike[0], named_split
    return find_name("metric", name, known), None


def _split(scores: Scores, wanted: str | None) -> str | None:
    """The split that was asked for; by default the furthest from training that the metric has."""
    known = list(filter(None, scores.levels("split")))
    if wanted is None:
        return next((name for name in ("test", "validation", *known) if name in known), None)
    if not known and words.split_of(wanted) == "test":
        return None
    if not known:
        raise InputError(f"{scores.name} does not tell train from test scores. Leave out --split.")
    return find_name("split", words.split_of(wanted) or wanted, known)


def _split_note(scores: Scores, split: str | None) -> list[str]:
    if split is None or scores.levels("split") == ["test"]:
        return []
    return [f"Only the {'training' if split == 'train' else split} scores are compared."]


def _groups(scores: Scores, by: list[str]) -> list[tuple[dict[str, str], Scores]]:
    columns = [column for column in by if column != "metric"]
    if not columns or not len(scores.values):
        return [({}, scores)]
    groups = scores.groups(columns)
    members = np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])
    return [
        ({column: scores.labels[column].at(rows[0]) for column in columns}, scores.at(rows))
        for rows in members
    ]
