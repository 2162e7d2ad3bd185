"""All the questions that an input leaves open, about its reading and its selection, at once."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from imbstats.errors import InputError, listed
from imbstats.keywords import keywords_of
from imbstats.questions import Choice, Question, with_answers
from imbstats.reading import Attempt, ReadOptions, Scores, is_constant_within
from imbstats.selection.missing import has_fewer_runs, missing_sentence, settle_missing
from imbstats.selection.pairs import choose_methods, choose_pairs
from imbstats.selection.panel import Panel
from imbstats.selection.select import select

MOST_ROUNDS = 30
_POLICIES = {
    "drop": "leaves out the data sets with gaps, or on one data set its folds or runs",
    "worst": "ranks a failed run last",
    "pairwise": "uses what each pair of methods shares",
}


class Outlook(NamedTuple):
    """What is open, and what the likeliest answers give."""

    questions: list[Question]
    panels: Sequence[Panel]
    attempt: Attempt


def outlook(attempt: Attempt, keywords: Mapping[str, Any]) -> Outlook:
    """Answer each question in the likeliest way, to find the next."""
    questions: list[Question] = []
    for _ in range(MOST_ROUNDS):
        try:
            if fresh := [question for question in attempt.questions if question not in questions]:
                questions += fresh
                attempt = attempt.likeliest
                continue
            panels = select(attempt.scores, **keywords_of(select, keywords))
            compared = [_compared(panel, keywords) for panel in panels]
        except InputError as error:
            if not error.questions and not questions:
                raise
            questions += map(attempt.tried, error.questions)
            if not error.questions or not questions[-1].choices:
                break
            answer = questions[-1].choices[0]
            if about_reading := keywords_of(ReadOptions, answer.keywords):
                if isinstance(attempt.loaded, Scores):
                    break
                attempt = attempt.answered(Choice(about_reading))
            keywords = with_answers(keywords, [answer])
        else:
            if keywords.get("missing") in (None, "refuse"):
                questions += filter(None, [about_missing(attempt.scores, compared)])
            return Outlook(questions, compared, attempt)
    return Outlook(questions, [], attempt)


def _compared(panel: Panel, keywords: Mapping[str, Any]) -> Panel:
    methods, against, control = map(keywords.get, ("methods", "against", "control"))
    if methods and against:
        return choose_pairs(panel, methods, against, control)[0]
    return choose_methods(panel, None if "against" in keywords else methods, 1)


def about_missing(scores: Scores, panels: Sequence[Panel]) -> Question | None:
    """The question about missing scores, with the rules that work for them."""
    incomplete = [panel for panel in panels if not _is_settled(panel, "refuse")]
    if not incomplete:
        return None
    choices = [
        Choice({"missing": policy}, text)
        for policy, text in _POLICIES.items()
        if all(_is_settled(panel, policy) for panel in panels)
    ]
    if has_fewer_runs(incomplete[0]) and _lacks_only_runs(scores):
        choices.insert(0, Choice({"average_repeats": True}, "averages each method's own runs"))
    choices = _without_empty(panels[0]) + choices
    for axis in (axis for axis, role in scores.reading.roles.items() if role == "status"):
        text = "takes the scores that failed runs recorded"
        choices.append(Choice({"role": [f"{axis}=ignore"]}, text))
    return Question("missing", missing_sentence(incomplete[0]), tuple(choices))


def _lacks_only_runs(scores: Scores) -> bool:
    """Whether no run failed, and each run that was made has all the folds of its data set."""
    if scores.options.get("average_repeats") or (scores.failures and any(scores.failures.names)):
        return False
    scored = scores.at(np.flatnonzero(~np.isnan(scores.values)))
    runs = scored.groups([name for name in scored.labels if name != "fold"])
    return is_constant_within(np.bincount(runs)[runs], scored.labels["dataset"].codes)


def _is_settled(panel: Panel, policy: str) -> bool:
    try:
        settle_missing(panel, policy)
    except InputError:
        return False
    return True


def _without_empty(panel: Panel) -> list[Choice]:
    """The choice that leaves out the methods without any score, if one factor names them."""
    cells = panel.values[..., None] if panel.folds is None else panel.folds
    is_empty = np.asarray(np.isnan(cells).all(axis=(0, 2)))
    if not 0 < is_empty.sum() < len(is_empty) - 1:
        return []
    for name, levels in panel.factors.items():
        empty = dict.fromkeys(level for level, gap in zip(levels, is_empty, strict=True) if gap)
        if sum(level in empty for level in levels) == is_empty.sum():
            where = [f"{name}!={level}" for level in empty]
            return [Choice({"where": where}, f"leaves out {listed(empty, 3)}, without any score")]
    return []
