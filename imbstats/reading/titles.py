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
    r"\b(standard|std\.?) err\w*|\berror.(bars?|correct\w+|detection)|\bmae.pre-?train\w*"
    r"|\btime.(adaptation|augmentation|scaling|compute|training|budget|limit)",
    re.IGNORECASE,
)
# A time is the metric only as the subject of a title, not in "Results with equal training time".
_RUNTIME = re.compile(
    r"(^(table \w+\W*)?|in terms of )((the|average|mean|median|total|comparison of) )*"
    r"((train(ing)?|test(ing)?|run(ning)?|execution|comput\w+|cpu|inference|fit(ting)?|prediction"
    r"|processing|solving|wall.clock) times?\b|times? (\((m?s|secs?)\)|\(?in (milli)?seconds))",
    re.IGNORECASE,
)
_ERRORS_IN_FILE = re.compile(r"\berror (rates?|table|values)\b|\d errors?$")
_SCORES = r"(?:values|scores|entries|numbers)"
_SAYS_METRIC = re.compile(rf"(?:all |the )*{_SCORES} are (?:the )?([\w -]+)", re.IGNORECASE)
_SAYS_DIRECTION = re.compile(
    rf"(higher|larger|lower|smaller)( {_SCORES})? (is|are) better", re.IGNORECASE
)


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
    """Only a sentence that opens with what the scores are counts. Footnotes speak of much else."""
    said: dict[bool | None, str] = {}
    for text in (remark for remark in remarks if "rank" not in remark.lower()):
        for sentence in re.split(r"[.;] ", re.sub(r"(?i)^\W*(notes?\W+)?", "", text)):
            if (named := _SAYS_METRIC.match(sentence)) and is_named_metric(named[1]):
                said.setdefault(higher_is_better(named[1]), named[1].strip())
            elif _SAYS_DIRECTION.match(sentence):
                said.setdefault(stated_direction(sentence), "score ↓")
    return "gain or loss" if True in said and False in said else said.get(False)


def _loss_in_file_name(label: str) -> str | None:
    """A word that is only ever a loss: that of RMSE_table2, but not of error_analysis."""
    words = tokens(re.sub(r"(?i)log.loss", "logloss", label))
    losses = [word for word in words if word in _FILE_WORDS]
    losses += ["error"] if _ERRORS_IN_FILE.search(" ".join(words)) else []
    return losses[0] if losses and higher_is_better(label) is False else None
