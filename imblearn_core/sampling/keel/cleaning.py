"""KEEL's undersampling by neighbours, which it finds by range-scaled Euclidean distance."""

import numpy as np
from numpy.random import RandomState

from imblearn_core.arrays import Bools, Floats, Ints
from imblearn_core.jit import compiled
from imblearn_core.neighbours import MISSING, RangeMetric, admit
from imblearn_core.rows import Rows
from imblearn_core.sampling.keel.draws import pick, swapped


def is_blind(rows: Rows) -> bool:
    """Tell whether KEEL finds no neighbours: it scales a column of one nominal value to 0 / 0."""
    return bool((rows.columns.sizes == 1).any())


def usable(k: int, rows: Rows) -> int:
    """Limit a number of neighbours to the other rows that the minority has."""
    return min(k, int(rows.counts[rows.smallest]) - 1)


def misclassified(rows: Rows, neighbours: Ints) -> Bools:
    """Tell which rows lose their neighbours' vote. A tie, or no vote, goes to the first class."""
    second = rows.y == rows.present[1]
    lead = np.where(neighbours == MISSING, 0, np.where(second[neighbours], 1, -1)).sum(axis=1)
    wrong: Bools = (lead > 0) != second
    return wrong


def unlinked(rows: Rows) -> Ints:
    """Keep all but the majority rows whose nearest row is of the minority, or the reverse."""
    if is_blind(rows):
        nearest: Ints = np.zeros(len(rows), dtype=np.intp)
    else:
        metric = RangeMetric(rows)
        index = metric.index(metric.embed(rows.X))
        nearest = index.nearest_others(np.arange(len(rows)), 1)[0][:, 0]
    linked = rows.y[nearest] != rows.y
    linked[nearest[linked]] = True
    return np.flatnonzero(~linked | (rows.y == rows.smallest))


def clean_neighbourhoods(rows: Rows, k: int) -> Ints:
    """Apply the neighbourhood cleaning rule. Where KEEL stops with an error, all rows stay."""
    neighbours = np.full((len(rows), usable(k, rows)), MISSING)
    if not is_blind(rows):
        metric = RangeMetric(rows)
        points = metric.embed(rows.X)
        neighbours, _ = metric.index(points).nearest_unequal(points, usable(k, rows))
    unwanted, minority = misclassified(rows, neighbours), rows.y == rows.smallest
    voters = neighbours[unwanted & minority]
    if (voters == MISSING).any():
        return np.arange(len(rows))
    unwanted[voters] = True
    return np.flatnonzero(~unwanted | minority)


def select_one_side(rows: Rows, k: int, random: RandomState) -> Ints:
    """After Tomek links, keep each majority row that the rows kept before it misclassify."""
    survivors = unlinked(rows)
    minority, n = rows.y[survivors] == rows.smallest, len(survivors)
    if minority.all():
        return survivors
    majority = np.flatnonzero(~minority)
    start = majority[majority.searchsorted(pick(random.random_sample(1), n)[0]) % len(majority)]
    everyone = np.arange(n)
    order = swapped(everyone, everyone + pick(random.random_sample(n), n - everyone))
    # KEEL asks for the class at each position before the shuffle, so it passes over some rows.
    visits = order[~minority & ~minority[order] & (order != start)]
    k, minority_first = 0 if is_blind(rows) else usable(k, rows), rows.smallest == rows.present[0]
    metric = RangeMetric(rows)
    points, members = metric.embed(rows.X.take(survivors, axis=0)), np.flatnonzero(minority)
    near, distances = metric.index(points[members]).nearest_unequal(points[visits], k)
    found = np.where(near == MISSING, n, members[near])
    added = _condense(points, minority, start, visits, found, distances, minority_first)
    return survivors[np.sort(np.concatenate([members, added]))]


@compiled
def _condense(
    points: Floats,
    minority: Bools,
    start: int,
    visits: Ints,
    found: Ints,
    distances: Floats,
    minority_wins_ties: bool,
) -> Ints:
    """List the majority rows that are kept. `found` starts as each visit's nearest minority."""
    kept, n_kept = np.full(len(visits) + 1, start), 1
    columns = np.empty((points.shape[1], len(kept)))
    columns[:, 0] = points[start]
    for visit, row in enumerate(visits):
        squares = np.zeros(n_kept if found.shape[1] else 0)
        for i, value in enumerate(points[row]):
            for slot in range(len(squares)):
                difference = columns[i, slot] - value
                squares[slot] += 1.0 if np.isnan(difference) else difference * difference
        for slot, square in enumerate(squares):
            if 0 < square < 2 * distances[visit, -1]:
                admit(found, distances, visit, kept[slot], square)
        lead = 0
        for voter in found[visit]:
            if voter < len(points):
                lead += 1 if minority[voter] else -1
        if lead > 0 or (lead == 0 and minority_wins_ties):
            kept[n_kept], columns[:, n_kept] = row, points[row]
            n_kept += 1
    return kept[:n_kept]
