"""Whether higher or lower scores are better."""

from collections.abc import Iterator, Sequence
from itertools import combinations, filterfalse

import numpy as np
import pandas as pd

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError, listed
from imbstats.reading import Scores, metrics, words
from imbstats.reading.conditions import Conditions, parse_conditions
from imbstats.reading.scores import MEASURE
from imbstats.reading.table import count_of, first_rows, is_constant_within

Direction = bool | Conditions

MOST_GROUPS_CHECKED = 12
# Two groups are clearly opposed if each agrees within itself and their mean ranks run contrary.
LEAST_CONCORDANCE = 0.4
OPPOSED_CORRELATION = -0.7
_SIGNS = {True: 1, False: -1, None: 0}


class Directions:
    """The direction of each score: from a flag, the file, or its metric's name; else higher."""

    def __init__(
        self, scores: Scores, names: Sequence[str | None], lower: Direction, higher: Direction
    ) -> None:
        if lower is True and higher is True:
            raise InputError("--lower-is-better and --higher-is-better contradict. Give only one.")
        self.scores = scores
        self.overall = True if higher is True else False if lower is True else None
        named = [*scores.levels("metric"), *filter(None, names), *scores.levels(MEASURE)]
        columns = ("dataset", *scores.attributes, *scores.factors)
        levels = {name: scores.labels[name].names for name in columns}
        levels["metric"] = list(dict.fromkeys(named))
        self.lower, self.higher = (
            parse_conditions(given, flag, levels) if given and given is not True else {}
            for given, flag in ((lower, "--lower-is-better"), (higher, "--higher-is-better"))
        )

    def of(self, metric: str | None, scores: Scores) -> tuple[Mask, str]:
        """The direction of each data set of these scores, and the sentence that says so."""
        signs = self._signs(metric, scores)
        if not signs.all():
            _check_unambiguous(metric, scores, signs)
        return signs >= 0, _sentence(metric, signs, scores)

    def check_groups(self, metric: str | None, scores: Scores) -> None:
        """Refuse groups of data sets that rank the methods in opposite orders, unless settled."""
        columns = [n for n in scores.attributes if 1 < len(scores.levels(n)) <= MOST_GROUPS_CHECKED]
        if not columns or (self.lower | self.higher).keys() & set(scores.factors):
            return
        signs = self._signs(metric, scores)
        if signs.all():
            return
        datasets, methods = scores.groups(["dataset"]), scores.groups(scores.factors)
        oriented = pd.Series(scores.values * np.where(signs < 0, -1, 1)[datasets])
        ranks = oriented.groupby([datasets, methods]).mean().unstack().rank(axis=1)
        centred = ranks.sub(ranks.mean(axis=1), axis=0).fillna(0).to_numpy()
        for column in columns:
            codes, names = scores.labels[column].codes[first_rows(datasets)], scores.levels(column)
            orders = {code: _order(centred[codes == code]) for code in range(len(names))}
            clear = {code: order for code, order in orders.items() if order is not None}
            for a, b in combinations(clear, 2):
                is_open = not signs[(codes == a) | (codes == b)].all()
                if is_open and clear[a] @ clear[b] < OPPOSED_CORRELATION:
                    one, other = f"{column}={names[a]}", f"{column}={names[b]}"
                    raise InputError(
                        f"The data sets with {one} and those with {other} rank the methods in "
                        "opposite orders, as if they held different metrics. If so, add "
                        f"--lower-is-better {one} or --lower-is-better {other}. If one direction "
                        "holds for all, add --higher-is-better or --lower-is-better."
                    )

    def _signs(self, metric: str | None, scores: Scores) -> Ints:
        """For each data set, 1 where higher is better, -1 where lower is, and 0 where unknown."""
        overall = self.overall
        if overall is None and metric:
            overall = scores.maximised or metrics.higher_is_better(metric)
        datasets = scores.labels["dataset"].names
        signs = np.full(len(datasets), _SIGNS[overall])
        if overall is None and MEASURE in scores.attributes:
            measures = scores.labels[MEASURE].of_rows(first_rows(scores.groups(["dataset"])))
            signs[:] = [_SIGNS[metrics.higher_is_better(name)] for name in measures]
        elif overall is None and metric in scores.levels("metric") and words.is_generic(metric):
            repeated = _repeated_metrics(self.scores, metric)
            signs[:] = [repeated.get(name, 0) for name in datasets]
        # What is written beside a data set is not about every metric, such as its time.
        if self.overall is None and (overall is None or not self.scores.levels("metric")[1:]):
            for written in _written_signs(scores):
                signs = np.where(written, written, signs)
        if self.lower or self.higher:
            lower, higher = (_covered(own, metric, scores) for own in (self.lower, self.higher))
            if (lower & higher).any():
                both = datasets[np.argmax(lower & higher)]
                raise InputError(
                    f"--lower-is-better and --higher-is-better both cover {both}. Narrow one."
                )
            signs[lower], signs[higher] = -1, 1
        return signs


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


def _check_unambiguous(metric: str | None, scores: Scores, signs: Ints) -> None:
    """Refuse a name such as 'error_f1' on the data sets whose direction is still open."""
    names = {metric or ""}
    if MEASURE in scores.attributes:
        open_rows = first_rows(scores.groups(["dataset"]))[signs == 0]
        names.update(scores.labels[MEASURE].of_rows(open_rows))
    for name in sorted(names):
        if len(metrics.directions_of(name)) > 1:
            raise InputError(
                f"'{name}' names both a gain and a loss. Say which it is with --higher-is-better "
                "or --lower-is-better."
            )


def _repeated_metrics(scores: Scores, metric: str) -> dict[str, int]:
    """The sign of the named metric that a column such as 'result' repeats on each data set."""
    runs = scores.groups([name for name in scores.labels if name != "metric"])
    named, datasets = scores.labels["metric"], scores.labels["dataset"]
    own = named.among([metric]) & ~np.isnan(scores.values)
    signs: dict[str, int] = {}
    for name in named.names:
        if sign := _SIGNS[metrics.higher_is_better(name)]:
            other, rows = np.full(count_of(runs), np.nan), named.among([name])
            other[runs[rows]] = scores.values[rows]
            differing = datasets.codes[own & (other[runs] != scores.values)]
            for code in np.setdiff1d(datasets.codes, differing).tolist():
                signs.setdefault(datasets.names[code], sign)
    return signs


def _covered(conditions: dict[str, list[str]], metric: str | None, scores: Scores) -> Mask:
    """The data sets that meet any of the conditions."""
    rows = np.full(len(scores.values), metric in conditions.get("metric", []))
    for name, levels in conditions.items():
        if labels := scores.labels.get(MEASURE if name == "metric" else name):
            rows |= labels.among(levels)
    datasets = scores.groups(["dataset"])
    if not is_constant_within(rows, datasets):
        raise InputError(
            "Methods with opposite directions cannot be compared on one data set. "
            "Part them with --by or --where."
        )
    return rows[first_rows(datasets)]


def _sentence(metric: str | None, signs: Ints, scores: Scores) -> str:
    higher = signs >= 0
    subject = f"{metric} is" if metric and not words.is_generic(metric) else "scores are"
    if higher.all():
        is_assumed = subject != "scores are" and not signs.all()
        return f"Higher {subject} {'taken to be ' * is_assumed}better."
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


def _order(centred: Floats) -> Floats | None:
    """A group's mean ranks as a unit vector, if its data sets agree on them beyond chance."""
    datasets, freedom = len(centred), centred.shape[1] - 1
    sums, total = centred.sum(axis=0), (centred**2).sum()
    if not total:
        return None
    friedman = freedom * (sums @ sums) / total
    least = max(freedom + 2 * np.sqrt(2 * freedom), LEAST_CONCORDANCE * datasets * freedom)
    return sums / np.linalg.norm(sums) if friedman >= least else None
