"""What the scores themselves show about their direction."""

from itertools import combinations

import numpy as np

from imbstats.array_types import Floats, Ints
from imbstats.reading import Scores, checks, count_of, first_rows

MOST_GROUPS_CHECKED, MOST_DATASETS_CHECKED, FEWEST_BOLD = 12, 2000, 2
# Two groups are clearly opposed if each agrees within itself and their mean ranks run contrary.
LEAST_CONCORDANCE = 0.4
OPPOSED_CORRELATION = -0.7


def bold_direction(scores: Scores) -> bool | None:
    """Whether the scores in bold are the highest of their data sets; None if they show nothing."""
    if scores.bold is None or not scores.bold.any():
        return None
    datasets, extremes = scores.labels["dataset"].codes, []
    for extreme in (np.fmax, np.fmin):
        of_dataset = np.full(count_of(datasets), np.nan)
        extreme.at(of_dataset, datasets, scores.values)
        extremes.append(of_dataset[datasets] == scores.values)
    highest, lowest = (
        int((scores.bold & one & ~other).sum()) for one, other in (extremes, extremes[::-1])
    )
    if max(highest, lowest) < max(FEWEST_BOLD, 4 * min(highest, lowest)):
        return None
    return highest > lowest


def opposed_groups(scores: Scores, signs: Ints) -> tuple[str, str] | None:
    """Two levels of an attribute whose data sets rank the methods in opposite orders.

    `signs` has each data set's direction, or 0 where it is open.
    """
    columns = [n for n in scores.attributes if 1 < len(scores.levels(n)) <= MOST_GROUPS_CHECKED]
    if not columns or signs.all():
        return None
    datasets, methods = scores.groups(["dataset"]), scores.groups(scores.factors)
    signs, width = signs[:MOST_DATASETS_CHECKED], count_of(methods)
    rows = (datasets < len(signs)) & ~np.isnan(scores.values)
    cells = (datasets * width + methods)[rows]
    sums, counts = (np.bincount(cells, w, len(signs) * width) for w in (scores.values[rows], None))
    means = (sums / np.where(counts, counts, np.nan)).reshape(-1, width)
    centred = np.nan_to_num([checks.ranks(row) - 0.5 for row in means])
    centred[signs < 0] *= -1
    for column in columns:
        codes = scores.labels[column].codes[first_rows(datasets)[: len(signs)]]
        names = scores.levels(column)
        orders = {code: _order(centred[codes == code]) for code in range(len(names))}
        clear = {code: order for code, order in orders.items() if order is not None}
        for a, b in combinations(clear, 2):
            is_open = not signs[(codes == a) | (codes == b)].all()
            if is_open and clear[a] @ clear[b] < OPPOSED_CORRELATION:
                return f"{column}={names[b]}", f"{column}={names[a]}"
    return None


def _order(centred: Floats) -> Floats | None:
    """A group's mean ranks as a unit vector, if its data sets agree on them beyond chance."""
    datasets, freedom = len(centred), centred.shape[1] - 1
    sums, total = centred.sum(axis=0), (centred**2).sum()
    if not total:
        return None
    friedman = freedom * (sums @ sums) / total
    least = max(freedom + 2 * np.sqrt(2 * freedom), LEAST_CONCORDANCE * datasets * freedom)
    return sums / np.linalg.norm(sums) if friedman >= least else None
