"""KEEL's SMOTE and its variants.

They stop with an error where a row lacks the neighbour that was drawn. The paper's program went on
with the rows as they were, and so do these functions.
"""

from dataclasses import replace

import numpy as np
from numpy.random import RandomState

from imblearn_core.arrays import Floats, Ints
from imblearn_core.neighbours import HVDM, MISSING, RangeMetric
from imblearn_core.rows import Rows
from imblearn_core.sampling.keel.cleaning import is_blind, misclassified, usable
from imblearn_core.sampling.keel.draws import pick, swapped

_Draw = tuple[Ints, Ints, Floats]
"""For each new row its two parents, and its further uniform numbers."""


def smote(rows: Rows, k: int, random: RandomState) -> Rows:
    """Blend with one gap per row, and toss a coin for each nominal value."""
    nominal = rows.columns.nominal
    drawn = _draw(rows, _inflated_hvdm(rows), k, random, 1 + len(nominal))
    if drawn is None:
        return rows
    first, second, uniform = drawn
    gaps = uniform[:, :1].repeat(rows.X.shape[1], axis=1)
    gaps[:, nominal] = uniform[:, 1:]
    return rows.extend([_blend(rows, first, second, gaps)])


def safe_level_smote(rows: Rows, k: int, random: RandomState) -> Rows:
    """Copy the minority rows in turn: KEEL counts every minority neighbour as wholly unsafe."""
    drawn = _draw(rows, _inflated_hvdm(rows), k, random, 1)
    return rows if drawn is None else rows.extend([rows.take(drawn[0])])


def smote_enn(rows: Rows, k: int, n_voters: int, random: RandomState) -> Rows:
    """Blend with a gap per column, and drop the rows that their unequal neighbours outvote."""
    metric = RangeMetric(rows)
    drawn = None if is_blind(rows) else _draw(rows, metric, k, random, rows.X.shape[1])
    if drawn is None:
        return rows
    new = _blend(rows, *drawn)
    grown, (least, most) = rows.extend([new]), rows.ranges
    # To scale a new row, KEEL adds each column's minimum where it should subtract it. In a
    # constant column that gives infinity, and new rows then neither have neighbours nor are any.
    is_lost = ((least == most) & (least != 0)).any()
    points = metric.embed(rows.X if is_lost else np.concatenate([rows.X, new.X + 2 * least]))
    neighbours = np.full((len(grown), n_voters), MISSING)
    neighbours[: len(points)], _ = metric.index(points).nearest_unequal(points, n_voters)
    return grown.take(np.flatnonzero(~misclassified(grown, neighbours)))


def _inflated_hvdm(rows: Rows) -> HVDM:
    return HVDM(rows, squared=False, times_deviation=True)


def _draw(
    rows: Rows, metric: HVDM | RangeMetric, k: int, random: RandomState, n_numbers: int
) -> _Draw | None:
    """Go round the shuffled minority, with a random neighbour each time; None if one is missing."""
    members, k = rows.of_class(rows.smallest), usable(k, rows)
    if not k:
        return None
    n, points = len(members), metric.embed(rows.X.take(members, axis=0))
    neighbours, _ = metric.index(points).nearest_unequal(points, k)
    order = swapped(np.arange(n), pick(random.random_sample(n), n))
    uniform = random.random_sample((len(rows) - 2 * n, 1 + n_numbers))
    first = order[np.arange(len(uniform)) % n]
    second = neighbours[first, pick(uniform[:, 0], k)]
    return None if (second == MISSING).any() else (members[first], members[second], uniform[:, 1:])


def _blend(rows: Rows, first: Ints, second: Ints, gaps: Floats) -> Rows:
    start, end = rows.X.take(first, axis=0), rows.X.take(second, axis=0)
    start, end = np.where(np.isnan(start), end, start), np.where(np.isnan(end), start, end)
    between = start + gaps * (end - start)
    between = np.where(rows.columns.whole, np.floor(between + 0.5), between)
    X = np.where(rows.columns.sizes > 0, np.where(gaps < 0.5, start, end), between)
    return replace(rows.take(first), X=X)
