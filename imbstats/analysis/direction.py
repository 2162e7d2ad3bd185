"""Whether higher or lower scores are better, and whether the methods share a unit."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from imbstats.analysis.panel import Floats, Panel
from imbstats.errors import InputError, listed
from imbstats.reading import Scores, words
from imbstats.reading.conditions import Conditions, parse_conditions
from imbstats.reading.scores import MEASURE
from imbstats.reading.table import Ints, Mask, count_of, first_rows, groups_of, is_constant_within

Direction = bool | Conditions | None

MOST_GROUPS_CHECKED = 12
# Two groups are clearly opposed if each agrees within itself and their mean ranks run contrary.
LEAST_CONCORDANCE = 0.4
OPPOSED_CORRELATION = -0.7


class Directions:
    """The direction of each score: from a flag, else from its metric's name, else higher."""

    def __init__(
        self, scores: Scores, metrics: Sequence[str | None], lower: Direction, higher: Direction
    ) -> None:
        if lower is True and higher is True:
            raise InputError("--lower-is-better and --higher-is-better contradict. Give only one.")
        self.scores = scores
        self.overall = True if higher is True else False if lower is True else None
        levels = {n: scores.levels(n) for n in ("dataset", *scores.attributes, *scores.factors)}
        named = [*scores.levels("metric"), *filter(None, metrics), *scores.levels(MEASURE)]
        levels["metric"] = list(dict.fromkeys(named))
        self.conditions = {
            is_higher: {} if isinstance(given, bool) else parse_conditions(given, flag, levels)
            for is_higher, given, flag in (
                (False, lower, "--lower-is-better"),
                (True, higher, "--higher-is-better"),
            )
        }

    def of(self, metric: str | None, rows: Ints) -> tuple[Mask, str]:
        """Each data set's direction, in the order of these rows, and the sentence that says so."""
        higher, _ = self._per_row(metric, rows)
        datasets = groups_of([self._codes("dataset", rows)], len(rows))
        if not is_constant_within(higher, datasets):
            raise InputError(
                "Methods with opposite directions cannot be compared on one data set. "
                "Part them with --by or --where."
            )
        first = first_rows(datasets)
        return higher[first], self._sentence(metric, higher[first], rows[first])

    def check_groups(self, metric: str | None, rows: Ints) -> None:
        """Refuse groups of data sets that rank the methods in opposite orders, unless settled."""
        columns = [
            name
            for name in self.scores.attributes
            if 1 < len(self.scores.levels(name)) <= MOST_GROUPS_CHECKED
        ]
        if not columns or not len(rows):
            return
        higher, settled = self._per_row(metric, rows)
        if settled.all():
            return
        datasets = groups_of([self._codes("dataset", rows)], len(rows))
        methods = groups_of((self._codes(name, rows) for name in self.scores.factors), len(rows))
        oriented = pd.Series(self.scores.data["score"].to_numpy()[rows] * np.where(higher, 1, -1))
        ranks = oriented.groupby([datasets, methods]).mean().unstack().rank(axis=1)
        centred = ranks.sub(ranks.mean(axis=1), axis=0).fillna(0).to_numpy()
        first = first_rows(datasets)
        for column in columns:
            codes = self._codes(column, rows[first])
            orders = {code: _order(centred[codes == code]) for code in np.unique(codes).tolist()}
            clear = {code: order for code, order in orders.items() if order is not None}
            for a, b in combinations(clear, 2):
                is_open = not settled[first][(codes == a) | (codes == b)].all()
                if is_open and clear[a] @ clear[b] < OPPOSED_CORRELATION:
                    one, other = (f"{column}={self.scores.levels(column)[code]}" for code in (a, b))
                    raise InputError(
                        f"The data sets with {one} and those with {other} rank the methods in "
                        "opposite orders, as if they held different metrics. If so, add "
                        f"--lower-is-better {one} or --lower-is-better {other}. If one direction "
                        "holds for all, add --higher-is-better or --lower-is-better."
                    )

    def _codes(self, column: str, rows: Ints) -> Ints:
        return self.scores.data[column].cat.codes.to_numpy()[rows].astype(np.intp)

    def _per_row(self, metric: str | None, rows: Ints) -> tuple[Mask, Mask]:
        """Where higher is better, and where that is known and not just assumed."""
        overall = self.overall
        if overall is None and metric:
            overall = self.scores.maximised or words.higher_is_better(metric)
        signs = (
            self._implied(metric, rows) if overall is None else np.full(len(rows), 2 * overall - 1)
        )
        lower, higher = (
            self._matches(self.conditions[side], metric, rows) for side in (False, True)
        )
        if (lower & higher).any():
            dataset = self.scores.data["dataset"].iloc[rows[np.argmax(lower & higher)]]
            raise InputError(
                f"--lower-is-better and --higher-is-better both cover {dataset}. Narrow one."
            )
        signs[lower], signs[higher] = -1, 1
        return signs >= 0, signs != 0

    def _implied(self, metric: str | None, rows: Ints) -> Ints:
        """1, -1 or 0 (unknown) for a column such as 'result', whose metric varies by data set."""
        scores = self.scores
        if MEASURE in scores.attributes:
            return _signs(scores.levels(MEASURE))[self._codes(MEASURE, rows)]
        signs = np.zeros(len(rows), dtype=np.intp)
        names = scores.levels("metric")
        if len(names) < 2 or not words.is_generic(metric or ""):
            return signs
        # On each data set, such a column repeats one of the named metrics.
        everything = np.arange(len(scores.data))
        keys = scores.data.columns.drop(["metric", "score", "spread"], errors="ignore")
        runs = groups_of((self._codes(name, everything) for name in keys), len(everything))
        metrics, values = self._codes("metric", everything), scores.data["score"].to_numpy()
        datasets = self._codes("dataset", rows)
        present = ~np.isnan(values[rows])
        for code, sign in enumerate(_signs(names)):
            other = np.full(count_of(runs), np.nan)
            other[runs[metrics == code]] = values[metrics == code]
            differs = present & (other[runs[rows]] != values[rows])
            signs[(np.bincount(datasets, differs) == 0)[datasets] & (signs == 0)] = sign
        return signs

    def _matches(self, conditions: dict[str, list[str]], metric: str | None, rows: Ints) -> Mask:
        mask = np.zeros(len(rows), dtype=bool)
        for column, levels in conditions.items():
            if column == "metric":
                mask |= metric in levels
                column = MEASURE
            if column in self.scores.data:
                mask |= self.scores.data[column].isin(levels).to_numpy()[rows]
        return mask

    def _sentence(self, metric: str | None, higher: Mask, rows: Ints) -> str:
        subject = f"{metric} is" if metric and not words.is_generic(metric) else "scores are"
        if higher.all() or not higher.any():
            return f"{'Higher' if higher.all() else 'Lower'} {subject} better."
        for column in (*self.scores.attributes, "dataset"):
            levels = self.scores.data[column].iloc[rows].astype(str).to_numpy()
            lower = dict.fromkeys(levels[~higher])
            if lower.keys().isdisjoint(levels[higher]) and len(lower) <= 3:
                which = listed(lower) if column == "dataset" else f"{column} {listed(lower)}"
                return f"Lower {subject} better for {which}, and higher for the other data sets."
        return f"Lower {subject} better for {listed(lower)}, and higher for the other data sets."


def check_comparable(panel: Panel) -> None:
    """Refuse methods whose scores are fractions beside others in percent."""
    is_proportion = words.is_proportion(panel.metric or "")
    sizes = np.abs(panel.values)
    largest = np.fmax.reduce(sizes, axis=0, initial=0)
    small, large = (largest > 0) & (largest <= 1), largest > 1
    if is_proportion is False or not small.any() or not large.any() or largest.max() > 100:
        return
    typical = pd.DataFrame(sizes[:, large]).median(axis=1).to_numpy()
    # A failed or trivial method scores little too, but does not follow the others at a hundredth.
    loose = is_proportion or panel.higher_is_better.all()
    low, high, share = (30, 300, 0.5) if loose else (50, 200, 0.8)
    suspects = []
    for j in np.flatnonzero(small):
        both = (sizes[:, j] > 0) & (typical > 0)
        near = (typical[both] > low * sizes[both, j]) & (typical[both] < high * sizes[both, j])
        if both.any() and near.mean() >= share:
            suspects.append(panel.methods[j])
    if suspects:
        others = [panel.methods[j] for j in np.flatnonzero(large)]
        raise InputError(
            f"The scores of {listed(suspects, 5)} look like fractions (at most 1), but those of "
            f"{listed(others, 5)} like percentages. Put them in one unit. If the sizes are real, "
            "give the metric a name that says so, such as time, cost or reward (--metric names "
            "an unnamed one)."
        )


def _signs(metrics: Sequence[str]) -> Ints:
    signs = {True: 1, False: -1, None: 0}
    return np.array([signs[words.higher_is_better(name)] for name in metrics], dtype=np.intp)


def _order(centred: Floats) -> Floats | None:
    """A group's mean ranks as a unit vector, if its data sets agree on them beyond chance."""
    datasets, freedom = len(centred), centred.shape[1] - 1
    sums, total = centred.sum(axis=0), (centred**2).sum()
    if not total:
        return None
    friedman = freedom * (sums @ sums) / total
    least = max(freedom + 2 * np.sqrt(2 * freedom), LEAST_CONCORDANCE * datasets * freedom)
    return sums / np.linalg.norm(sums) if friedman >= least else None
