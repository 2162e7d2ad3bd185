"""Undersampling by neighbours. No class is cleaned away."""

import numpy as np

from imblearn_core.arrays import Bools, Floats, Ints
from imblearn_core.copies import find_copies
from imblearn_core.neighbours import HVDM, TIE, NeighbourIndex
from imblearn_core.parameters import Seed, check_count, make_random
from imblearn_core.rows import Rows
from imblearn_core.sampling import keel
from imblearn_core.sampling.base import SelectingSampler
from imblearn_core.sampling.strategy import CLEAN, Strategy, cleanable

_KEEL_VOTERS = 5


class _Cleaner(SelectingSampler):
    _sampling_type = CLEAN

    def _removable(self, rows: Rows) -> Bools:
        of_class = np.zeros(len(rows.labels), dtype=bool)
        of_class[cleanable(rows, self.sampling_strategy)] = True
        return of_class[rows.y]


class NeighbourhoodCleaningRule(_Cleaner):
    """Remove majority rows that their neighbours outvote, or that outvote a minority row.

    The minority is the smallest class. Neighbours are found by HVDM.

    Parameters
    ----------
    sampling_strategy : str, list or callable, default="auto"
        Which classes may lose rows, as in imbalanced-learn; by default all but the smallest.
    n_neighbors : int, default=3
        The number of rows that vote.
    like_keel : bool, default=False
        Whether to follow KEEL: two classes, range-scaled distances, and a class may be lost.

    Attributes
    ----------
    sample_indices_ : ndarray
        The positions of the rows that are kept.

    Examples
    --------
    >>> X = [[0], [1], [2], [3], [4], [20], [21], [22], [23]]
    >>> X, y = NeighbourhoodCleaningRule().fit_resample(X, [0, 0, 0, 0, 0, 1, 0, 1, 1])
    >>> X.ravel().tolist()
    [0, 1, 2, 3, 4, 20, 22, 23]
    """

    def __init__(
        self, *, sampling_strategy: Strategy = "auto", n_neighbors: int = 3, like_keel: bool = False
    ) -> None:
        self.sampling_strategy = sampling_strategy
        self.n_neighbors = n_neighbors
        self.like_keel = like_keel

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        super().check_parameters()
        check_count(self.n_neighbors, "n_neighbors")

    def _select(self, rows: Rows) -> Ints:
        if self._follows_keel(rows):
            return keel.clean_neighbourhoods(rows, self.n_neighbors)
        neighbours, outvoted = find_outvoted(rows, HVDM(rows), self.n_neighbors)
        minority = rows.y == rows.smallest
        unwanted = outvoted.copy()
        unwanted[neighbours[outvoted & minority]] = True
        return survivors(rows.y, unwanted & self._removable(rows))


class TomekLinks(_Cleaner):
    """Remove the majority row of every Tomek link.

    Two rows of different classes are linked if no row is nearer, by HVDM, to either of them.

    Parameters
    ----------
    sampling_strategy : str, list or callable, default="auto"
        Which classes may lose rows, as in imbalanced-learn; by default all but the smallest.
    like_keel : bool, default=False
        Whether to follow KEEL: two classes, range-scaled distances, and a class may be lost.

    Attributes
    ----------
    sample_indices_ : ndarray
        The positions of the rows that are kept.

    Examples
    --------
    >>> X, y = TomekLinks().fit_resample([[0], [2], [7], [8], [12]], [0, 0, 0, 1, 1])
    >>> X.ravel().tolist()
    [0, 2, 8, 12]
    """

    def __init__(self, *, sampling_strategy: Strategy = "auto", like_keel: bool = False) -> None:
        self.sampling_strategy = sampling_strategy
        self.like_keel = like_keel

    def _select(self, rows: Rows) -> Ints:
        if self._follows_keel(rows):
            return keel.unlinked(rows)
        metric = HVDM(rows)
        linked = _in_tomek_link(metric, metric.embed(rows.X), rows.y)
        return survivors(rows.y, linked & self._removable(rows))


class OneSidedSelection(_Cleaner):
    """Keep the majority rows that 1-NN needs, less those in Tomek links (Kubat and Matwin, 1997).

    The smallest class and one random row of each other class classify all rows by 1-NN under
    HVDM. Those they get wrong join them. The majority rows of Tomek links then leave this set.

    Parameters
    ----------
    sampling_strategy : str, list or callable, default="auto"
        Which classes may lose rows, as in imbalanced-learn; by default all but the smallest.
    random_state : int, RandomState or None, default=None
        Fixes the result.
    like_keel : bool, default=False
        Whether to follow KEEL: two classes, range-scaled distances, and a class may be lost.

    Attributes
    ----------
    sample_indices_ : ndarray
        The positions of the rows that are kept.

    Examples
    --------
    >>> X = [[0], [1], [2], [3], [14], [20], [21]]
    >>> X, y = OneSidedSelection(random_state=1).fit_resample(X, [0, 0, 0, 0, 0, 1, 1])
    >>> X.ravel().tolist()
    [3, 14, 20, 21]
    """

    def __init__(
        self,
        *,
        sampling_strategy: Strategy = "auto",
        random_state: Seed = None,
        like_keel: bool = False,
    ) -> None:
        self.sampling_strategy = sampling_strategy
        self.random_state = random_state
        self.like_keel = like_keel

    def _select(self, rows: Rows) -> Ints:
        if self._follows_keel(rows):
            return keel.select_one_side(rows, _KEEL_VOTERS, make_random(self.random_state))
        random, metric = make_random(self.random_state), HVDM(rows)
        points, removable = metric.embed(rows.X), self._removable(rows)
        kept = ~removable
        for code in np.unique(rows.y[removable]):
            kept[random.choice(rows.of_class(code))] = True
        store, rest = np.flatnonzero(kept), np.flatnonzero(~kept)
        nearest, _ = metric.index(points[store]).nearest(points.take(rest, axis=0), 1)
        kept[rest] = rows.y[store[nearest[:, 0]]] != rows.y[rest]
        condensed = np.flatnonzero(kept)
        y = rows.y[condensed]
        linked = _in_tomek_link(metric, points.take(condensed, axis=0), y)
        return condensed[survivors(y, linked & removable[condensed])]


def find_outvoted(rows: Rows, metric: HVDM, k: int) -> tuple[Ints, Bools]:
    """Give each row's neighbours, and whether another class has more of them than its own."""
    everyone = np.arange(len(rows))
    neighbours, _ = metric.index(metric.embed(rows.X)).nearest_others(everyone, k)
    votes = np.zeros((len(rows.labels), len(rows)), dtype=np.int32)
    for voters in neighbours.T:
        votes[rows.y[voters], everyone] += 1
    return neighbours, votes.max(axis=0) > votes[rows.y, everyone]


def survivors(y: Ints, unwanted: Bools) -> Ints:
    """List the rows that stay. A class whose rows are all unwanted keeps them all."""
    n_wanted = np.bincount(y, weights=~unwanted)
    return np.flatnonzero(~unwanted | (n_wanted[y] == 0))


def _in_tomek_link(metric: HVDM, points: Floats, y: Ints) -> Bools:
    # Copies of a row share its fate, and one further copy tells all that they add to the search.
    first, _ = find_copies(np.column_stack([points, y]))
    last = np.zeros(len(y), dtype=np.intp)
    np.maximum.at(last, first, np.arange(len(y)))
    searched = np.flatnonzero((first == np.arange(len(y))) | (last[first] == np.arange(len(y))))
    index, classes = metric.index(points.take(searched, axis=0)), y[searched]
    # Every link has an end outside the largest class, which is often most of the data.
    ends = np.flatnonzero(classes != np.bincount(classes).argmax())
    linked = np.zeros(len(y), dtype=bool)
    linked[first[searched[_linked_with(index, classes, ends)]]] = True
    return linked[first]


def _linked_with(index: NeighbourIndex, y: Ints, ends: Ints) -> Ints:
    """List both rows of every link that starts at one of `ends`."""
    linked, k = [ends[:0]], 2
    while len(ends):
        neighbours, distances = index.nearest_others(ends, k)
        tied = distances <= distances[:, :1] * TIE
        line, place = np.nonzero(tied & (y[neighbours] != y[ends, None]))
        others, repeats = np.unique(neighbours[line, place], return_inverse=True)
        mutual = distances[line, place] <= index.nearest_others(others, 1)[1][repeats, 0] * TIE
        linked += [ends[line[mutual]], others[repeats[mutual]]]
        # Where the last neighbour ties with the first, more may tie beyond it.
        ends = ends[tied[:, -1] & (k < len(y) - 1)]
        k *= 4
    return np.concatenate(linked)
