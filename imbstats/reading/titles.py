"""The metric of unnamed scores, as far as a title, a footnote or a file's name gives it."""

import re
from collections.abc import Sequence

from imbstats.reading.metrics import (
    ASIDE,
    DIRECTION_OF,
    STATED,
    directions_of,
    higher_is_better,
    stated_direction,
)
from imbstats.reading.table import Table
from imbstats.reading.words import GAINS, PLAIN_LOSSES, is_named_metric, tokens, word_set

_TITLE_WORDS = GAINS | PLAIN_LOSSES - {"loss"}  # papers compare loss functions too
_FILE_WORDS = PLAIN_LOSSES - word_set("error errors loss runtime runtimes")
_NO_SCORES = re.compile(
    r"\b(standard|std\.?) err\w*|\b(error|mae|mse|time).(bars?|correct\w+|detection|analysis"
    r"|pre-?train\w*|adaptation|augmentation|series|scaling|compute|training|budget|limit)"
    r"|\bat \w+ time|\btime (of |= ?)\d",
    re.IGNORECASE,
)
_RUNTIME = re.compile(
    r"\b(train(ing)?|test(ing)?|run(ning)?|execution|comput\w+|cpu|inference|fit(ting)?|prediction"
    r"|processing|solving|clock) times?\b|\btimes? (\((m?s|secs?)\)|\(?in (milli)?seconds)",
    re.IGNORECASE,
)
_ERRORS_IN_FILE = re.compile(r"\berror (rates?|table|values)\b|\d errors?$")
_ABOUT_SCORES = re.compile(r"\bbetter\b|\b(values|scores|entries|numbers) are\b", re.IGNORECASE)


def implied_metric(tables: Sequence[Table]) -> str | None:
    """The metric that every table's title, corner, name or footnotes speak of."""
    implied = set()
    for table in tables:
        names = [table.label]
        if len(tables) > 1:  # SVM_rmse.csv, kNN_rmse.csv, ...
            names += [word for word in tokens(table.label) if word not in ("loss", "cost")]
        found = [
            *map(_metric_in, table.titles),
            *filter(is_named_metric, [table.columns[0].name, *names]),
        ]
        if not any(True in directions_of(title) for title in table.titles):
            found += [_metric_in_remarks(table.remarks), _loss_in_file_name(table.label)]
        implied.add(next((name for name in found if name and len(name) > 2), None))
    return implied.pop() if len(implied) == 1 else None


def _metric_in(title: str) -> str | None:
    """The loss that a title is about, by its first clause to name a metric.

    >>> _metric_in("Table 2: RMSE of all methods"), _metric_in("Accuracy and standard error")
    ('rmse', None)
    """
    if is_named_metric(title):
        return title
    title = _one_word_metrics(_NO_SCORES.sub("", title))
    if stated := STATED.search(re.sub("[↑↓]", " ", title)):  # in a title, arrows mark scores
        before = tokens(title[: stated.start()])
        # In "accuracy and rank (lower is better)", the remark is not about the scores.
        if "and" not in before or len({*map(DIRECTION_OF.get, before)} - {None}) < 2:
            return None if stated_direction(stated[0]) else "score ↓"
    clauses = re.split(r"(?i)[,;)]|\. |\band\b", title)
    for clause in [*(ASIDE.split(clause)[0] for clause in clauses), title]:
        words = tokens(clause)
        named = {DIRECTION_OF[word]: word for word in reversed(words) if word in _TITLE_WORDS}
        if len(named) > 1:
            return f"{named[True]} or {named[False]}"
        if named:
            return None if {"neg", "reduction", "skill"} & set(words) else named.get(False)
    return None


def _one_word_metrics(text: str) -> str:
    return _RUNTIME.sub("runtime ", re.sub(r"(?i)log.loss", "logloss", text))


def _metric_in_remarks(remarks: Sequence[str]) -> str | None:
    """A footnote or heading counts if it says what the scores are, and not how ranks are read."""
    about = [r for r in remarks if _ABOUT_SCORES.search(r) and not re.search("(?i)rank", r)]
    stated = {stated_direction(match[0]) for text in about for match in STATED.finditer(text)}
    if len(stated) > 1 and not any("↑" in text for text in about):
        return "gain or loss"
    return next(filter(None, map(_metric_in, about)), None)


def _loss_in_file_name(label: str) -> str | None:
    """A word that is only ever a loss: that of RMSE_table2, but not of error_analysis."""
    words = tokens(re.sub(r"(?i)log.loss", "logloss", label))
    losses = [word for word in words if word in _FILE_WORDS]
    losses += ["error"] if _ERRORS_IN_FILE.search(" ".join(words)) else []
    return losses[0] if losses and higher_is_better(label) is False else None
