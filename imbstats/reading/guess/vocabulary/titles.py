"""What titles, footnotes and file names say about scores that have no name."""

import re
from collections.abc import Sequence

from imbstats.reading.guess.vocabulary import metrics
from imbstats.reading.guess.vocabulary.metrics import (
    ASIDE,
    METRICS,
    higher_is_better,
    stated_direction,
)
from imbstats.reading.guess.vocabulary.words import LISTS, SPLITS, tokens
from imbstats.reading.scores import Hint

_NO_SCORES = re.compile(r"(?i)\b(standard|std\.?) err\w*|error.bars?|[↑↓]")
_RUNTIME = re.compile(r"(?i)\b(train(ing)?|run(ning)?|execution|comput\w+|cpu|inference).times?\b")
_PER_SECOND = re.compile(r"(?i)(per |/ ?)(s|sec|second)\b")
_BETTER = r"(?:the )?(?:high|low|small|larg)er (?:values |scores )?(?:is|are|the) better"
_SAYS = re.compile(rf"(?i)(\W*notes?\W+|)\W*((values|scores|entries) are |{_BETTER})")


def hint_in(titles: Sequence[str], remarks: Sequence[str]) -> tuple[str | None, Hint | None]:
    """The metric that the first telling title names, and what follows for the direction.

    >>> hint_in(["results", "Table 2: RMSE of all methods"], [])[0]
    'RMSE'
    """
    said = [m.string.removeprefix(m[1]) for m in map(_SAYS.match, remarks) if m]
    if len({stated_direction(remark) for remark in said} - {None}) > 1:
        return None, Hint("A heading", None)
    for title in [*titles, *said]:
        source = f"'{title[:60]}'"
        is_metric = metrics.kind_of_metric(title) not in (None, "generic", "either")
        if is_metric and not ASIDE.search(title.partition("(")[0].replace("@", "")):
            return title, Hint(source, higher_is_better(title), is_sure=True)
        text = _PER_SECOND.sub(" throughput", _RUNTIME.sub("runtime", _NO_SCORES.sub("", title)))
        clauses = [ASIDE.split(clause)[0] for clause in re.split(r"[,;)]|\. ", text)]
        named = next(filter(None, map(_metrics_in, [*clauses, text])), [])
        directions = {higher_is_better(word) for word in named}
        if stated := metrics.STATED.search(text):
            directions = {higher_is_better(w) for w in _metrics_in(text[: stated.start()])}
            directions = {stated_direction(text)} | (directions if " and " in text else set())
        elif named and named[0] in LISTS["weak_in_titles"] and not _is_about(named[0], clauses):
            return None, Hint(source, None)
        if directions:
            higher = directions.pop() if len(directions) == 1 else None
            is_named = named and higher_is_better(named[0]) == higher
            metric = _as_spelled(named[0], title) if is_named else None
            return metric, Hint(source, higher, is_sure=bool(stated) and higher is not None)
    for remark in (remark for remark in remarks if "rank" not in tokens(remark)):
        if match := re.search(_BETTER, remark, re.IGNORECASE):
            return None, Hint(
                f"'{remark[:60]}'", stated_direction(match[0])
            )  # it may be about something else
    return None, None


def _is_about(metric: str, clauses: list[str]) -> bool:
    """Whether a title is about a metric, and does not just mention it as 'error analysis' does."""
    text = " of ".join(" ".join(tokens(clause)) for clause in clauses)
    before, found, after = f" {text} of ".partition(f" {metric} ")
    following = after.partition(" ")[0].rstrip("0123456789")
    known = {"", *METRICS, *SPLITS, *LISTS["in_metrics"], *LISTS["after_metrics"]}
    return bool(found) and following in known and "without" not in before


def _as_spelled(word: str, title: str) -> str:
    """A metric's word in lower case, unless the title has it in capitals."""
    word = word.replace("errors", "error")
    spelled = re.search(re.escape(word), title, re.IGNORECASE)
    return spelled[0] if spelled and spelled[0][1:].isupper() else word


def _metrics_in(text: str) -> list[str]:
    """The words that name a metric. A time or a cost in a title may be anything."""
    kinds = ("share_gain", "gain", "share_loss", "loss", "either")
    words = [word for word in tokens(text) if METRICS.get(word) in kinds or word == "runtime"]
    if words == ["loss"] and {"test", "log", "validation", "val"}.isdisjoint(tokens(text)):
        return []  # papers compare loss functions too
    if {"neg", "negative", "reduction", "skill"} & set(tokens(text)):
        return ["objective"] * bool(words)
    return [word for word in words if len(word) > 2 or word == "f1"]
