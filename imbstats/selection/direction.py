"""Whether higher or lower scores are better: stated, confirmed, assumed, or asked."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from imbstats.array_types import Ints, Mask
from imbstats.errors import InputError, listed
from imbstats.questions import Choice, Question, refusal
from imbstats.reading import (
    Scores,
    checks,
    count_of,
    first_rows,
    is_constant_within,
    metrics,
)
from imbstats.selection.conditions import Conditions, parse_conditions
from imbstats.selection.evidence import bold_direction, opposed_groups

Direction = bool | Conditions
_SIGNS = {True: 1, False: -1, None: 0}
_KEYWORDS = {True: "higher_is_better", False: "lower_is_better"}


class Settled(NamedTuple):
    """The direction of each data set, and the sentence that says so."""

    higher: Mask
    sentence: str
    is_assumed: bool


class Directions:
    """The direction of each score: from a flag, the file, its metric's name, or its looks."""

    def __init__(
        self, scores: Scores, names: Sequence[str | None], lower: Direction, higher: Direction
    ) -> None:
        if lower is True and higher is True:
            raise InputError("--lower-is-better and --higher-is-better contradict. Give only one.")
        self.scores, self.measure = scores, _measure(scores)
        self.has_several_metrics = len(scores.levels("metric")) > 1
        self.overall = True if higher is True else False if lower is True else None
        named = [*scores.levels("metric"), *filter(None, names), *scores.levels(self.measure)]
        columns = ("dataset", *scores.attributes, *scores.factors)
        levels = {name: scores.labels[name].names for name in columns}
        levels["metric"] = list(dict.fromkeys(named))
        self.lower, self.higher = (
            parse_conditions(given, flag, levels) if given and given is not True else {}
            for given, flag in ((lower, "--lower-is-better"), (higher, "--higher-is-better"))
        )

    def of(self, metric: str | None, scores: Scores, whole: Scores) -> Settled:
        """The direction of some of a metric's scores. The `whole` of them is the evidence.

        The metric is None unless a column or a flag names it.
        """
        stated, signs = self._stated(metric, scores), self._written(metric, scores)
        if not stated.all() and signs.all() and len(set(signs.tolist())) == 1:
            self._confirm(metric, bool(signs[0] > 0), whole)
        signs, is_assumed = np.where(stated, stated, signs), False
        if not signs.all():
            self._check_groups(metric, whole)
            is_rest = bool(self.lower.keys() - {"metric"})
            higher, is_assumed = (True, False) if is_rest else self._by_looks(metric, whole)
            signs = np.where(signs, signs, _SIGNS[higher])
        is_implied = self.scores.hint and self.scores.hint.higher == (signs[0] > 0)
        name = metric or (self.scores.implied_metric if is_implied else None)
        return Settled(signs > 0, _sentence(name, signs > 0, scores, is_assumed), is_assumed)

    def _stated(self, metric: str | None, scores: Scores) -> Ints:
        """For each data set, 1 where flags make higher better, -1 where lower, and else 0."""
        datasets = scores.labels["dataset"].names
        signs = np.full(len(datasets), _SIGNS[self.overall])
        if self.lower or self.higher:
            name = metric or self.scores.implied_metric
            lower, higher = (
                self._covered(side, name, scores) for side in (self.lower, self.higher)
            )
            if (lower & higher).any():
                both = datasets[np.argmax(lower & higher)]
                raise InputError(
                    f"--lower-is-better and --higher-is-better both cover {both}. Narrow one."
                )
            signs[lower], signs[higher] = -1, 1
        return signs

    def _covered(
        self, conditions: dict[str, list[str]], metric: str | None, scores: Scores
    ) -> Mask:
        """The data sets that meet any of the conditions."""
        rows = np.full(len(scores.values), metric in conditions.get("metric", []))
        for name, levels in conditions.items():
            if labels := scores.labels.get(self.measure if name == "metric" else name):
                rows |= labels.among(levels)
        datasets = scores.groups(["dataset"])
        if not is_constant_within(rows, datasets):
            raise InputError(
                "Methods with opposite directions cannot be compared on one data set. "
                "Part them with --by or --where."
            )
        return rows[first_rows(datasets)]

    def _written(self, metric: str | None, scores: Scores) -> Ints:
        """The signs that the metric's name gives, or what is written beside each data set."""
        datasets, hint = scores.labels["dataset"].names, self.scores.hint
        if self.overall is not None or (hint and hint.is_final):
            return np.full(len(datasets), _SIGNS[hint.higher if hint else None])
        overall = metrics.higher_is_better(metric) if metric else None
        signs = np.full(len(datasets), _SIGNS[overall])
        if overall is None and self.measure:
            measures = scores.labels[self.measure].of_rows(first_rows(scores.groups(["dataset"])))
            signs[:] = [_SIGNS[metrics.higher_is_better(name)] for name in measures]
        elif metric and self.has_several_metrics and metrics.is_generic(metric):
            repeated = _repeated_metrics(self.scores, metric)
            signs[:] = [repeated.get(name, 0) for name in datasets]
        elif not metric and (endings := metrics.directions_in_endings(datasets)):
            signs[:] = [_SIGNS[higher] for higher in endings]
        # What is written beside a data set is not about every metric, such as its time.
        if overall is None or not self.has_several_metrics:
            for written in _written_signs(scores):
                signs = np.where(written, written, signs)
        return signs

    def _confirm(self, metric: str | None, higher: bool, scores: Scores) -> None:
        """Ask if the numbers contradict what a name says."""
        lowest, highest = np.fmin.reduce(scores.values), np.fmax.reduce(scores.values)
        is_never_positive = lowest < 0 and highest <= 0
        if not higher and is_never_positive and not metrics.may_be_negative(metric or ""):
            raise self._ask(metric, "It is never positive, like scikit-learn's negated loss.", True)
        if bold_direction(scores) == (not higher):
            raise self._ask(metric, "Its name and the scores in bold disagree.", not higher)
        if scores.ranked_higher == (not higher):
            raise self._ask(metric, "Its name and the table's ranks or wins disagree.", not higher)

    def _by_looks(self, metric: str | None, scores: Scores) -> tuple[bool, bool]:
        """The direction without a telling name, and whether it is only assumed."""
        hint = None if self.has_several_metrics else self.scores.hint
        is_accuracy, bold = checks.looks_like_accuracy(scores.values), bold_direction(scores)
        if two_way := list(
            filter(metrics.is_two_way, [metric or "", *scores.levels(self.measure)])
        ):
            raise self._ask(metric, f"'{two_way[0]}' can name a gain or a loss.", is_accuracy)
        if hint and hint.higher is None:
            raise self._ask(metric, f"{hint.source} leaves it open.", is_accuracy)
        said = hint.higher if hint else bold
        if hint and said is not None:
            self._confirm(metric, said, scores)
        # Some rank the best method last, so ranks only confirm or contradict other signs.
        ranked = scores.ranked_higher
        if ranked is not None and ranked != (is_accuracy if said is None else said):
            text = f"The table's ranks or wins favour {'high' if ranked else 'low'} scores."
            raise self._ask(metric, text, ranked)
        is_confirmed = ranked is False or (hint and (hint.is_sure or bold is False))
        if said is False and is_accuracy and not is_confirmed:
            source = hint.source if hint else "Bold type"
            raise self._ask(
                metric, f"{source} suggests a loss, but they look like accuracies.", True
            )
        if said is None and not is_accuracy:
            low, high = np.fmin.reduce(scores.values), np.fmax.reduce(scores.values)
            text = f"The scores run from {low:g} to {high:g}, and nothing says what they are."
            raise self._ask(metric, text, bool(high <= 0) and ranked is None)
        return said is not False, said is None and ranked is None

    def _check_groups(self, metric: str | None, scores: Scores) -> None:
        """Ask about groups of data sets that rank the methods in opposite orders."""
        if not scores.attributes or (self.lower | self.higher).keys() & set(scores.factors):
            return
        stated = self._stated(metric, scores)
        signs = np.where(stated, stated, self._written(metric, scores))
        if groups := opposed_groups(scores, signs):
            text = (
                f"The data sets with {groups[0]} and those with {groups[1]} rank the methods in "
                "opposite orders, as if they held different metrics. Which way is better?"
            )
            choices = [
                Choice({"lower_is_better": [one], "higher_is_better": [other]})
                for one, other in (groups, groups[::-1])
            ]
            choices += self._choices(metric, True)
            raise refusal(scores.name, [Question("direction", text, tuple(choices))])

    def _choices(self, metric: str | None, likelier: bool) -> list[Choice]:
        which = [f"metric={metric}"] if metric and self.has_several_metrics else True
        return [
            Choice(
                {_KEYWORDS[higher]: which}, f"the {'highest' if higher else 'lowest'} score wins"
            )
            for higher in (likelier, not likelier)
        ]

    def _ask(self, metric: str | None, why: str, likelier: bool) -> InputError:
        subject = f"Is higher or lower {metric}" if metric else "Are higher or lower scores"
        choices = tuple(self._choices(metric, likelier))
        return refusal(
            self.scores.name, [Question("direction", f"{subject} better? {why}", choices)]
        )


def _measure(scores: Scores) -> str:
    """The attribute that names each data set's own metric; '' if there is none."""
    return next((n for n in scores.attributes if metrics.names_metrics(n, scores.levels(n))), "")


def _written_signs(scores: Scores) -> Iterator[Ints]:
    """The signs that the data sets' names give, and then those of a column such as 'direction'."""
    datasets = scores.labels["dataset"]
    names = "".join(datasets.names)
    if any(mark in names for mark in "↑↓)]"):
        yield np.array([_SIGNS[metrics.direction_in_dataset(name)] for name in datasets.names])
    for column in filter(metrics.is_direction, scores.attributes):
        levels = scores.levels(column)
        unread = [
            cell for cell in levels if cell and not metrics.written_directions(column, [cell])
        ]
        if 0 < 2 * len(unread) <= len(list(filter(None, levels))):
            raise InputError(
                f"'{unread[0]}' under '{column}' is no direction, as the other cells are. Correct "
                "it, or add --higher-is-better or --lower-is-better."
            )
        if written := metrics.written_directions(column, levels):
            signs = np.array([_SIGNS[higher] for higher in written])[scores.labels[column].codes]
            if not is_constant_within(signs, datasets.codes):
                raise InputError(
                    f"'{column}' gives one data set several directions. Correct it, or add "
                    "--higher-is-better or --lower-is-better."
                )
            yield signs[first_rows(datasets.codes)]


def _repeated_metrics(scores: Scores, metric: str) -> dict[str, int]:
    """The sign of the named metric that a column such as 'result' repeats on each data set."""
    runs = scores.groups([name for name in scores.labels if name != "metric"])
    named, datasets = scores.labels["metric"], scores.labels["dataset"]
    scored = named.among([metric]) & ~np.isnan(scores.values)
    signs: dict[str, int] = {}
    for name in named.names:
        if sign := _SIGNS[metrics.higher_is_better(name)]:
            other, rows = np.full(count_of(runs), np.nan), named.among([name])
            other[runs[rows]] = scores.values[rows]
            differing = datasets.codes[scored & (other[runs] != scores.values)]
            for code in np.setdiff1d(datasets.codes, differing).tolist():
                signs.setdefault(datasets.names[code], sign)
    return signs


def _sentence(metric: str | None, higher: Mask, scores: Scores, is_assumed: bool) -> str:
    is_named = metric and not metrics.is_generic(metric) and metric not in "↑↓"
    subject = f"{metric} is" if is_named else "scores are"
    if higher.all():
        return f"Higher {subject} ranked first." if is_assumed else f"Higher {subject} better."
    if not higher.any():
        return f"Lower {subject} better."
    first = first_rows(scores.groups(["dataset"]))
    which = listed(scores.labels["dataset"].of_rows(first[~higher]))
    for column in filterfalse(metrics.is_direction, reversed(scores.attributes)):
        lower = dict.fromkeys(scores.labels[column].of_rows(first[~higher]))
        if len(lower) <= 3 and lower.keys().isdisjoint(
            scores.labels[column].of_rows(first[higher])
        ):
            which = f"{column} {listed(lower)}"
    return f"Lower {subject} better for {which}, and higher for the other data sets."
