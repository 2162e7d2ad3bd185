"""SMOTE and its variants."""

import warnings
from dataclasses import replace

import numpy as np

from imblearn_core.arrays import Floats, Ints
from imblearn_core.neighbours import HVDM
from imblearn_core.parameters import Seed, check_count, make_random
from imblearn_core.rows import Rows
from imblearn_core.sampling import keel
from imblearn_core.sampling.base import Sampler
from imblearn_core.sampling.cleaning import find_outvoted, survivors
from imblearn_core.sampling.strategy import OVER, Strategy, shortfalls

_NO_SAFE_ROW = (
    "SafeLevelSMOTE left a class unbalanced: none of its rows has another of them among its "
    "neighbours. Raise k_neighbors, or use SMOTE."
)


class SMOTE(Sampler):
    """Append rows between neighbours of one class, until every class is as large as the largest.

    A new row lies on the line from a random row to one of its nearest of the same class, by HVDM.
    It takes each nominal value from one of the two, more likely from the nearer. A small class
    uses the neighbours it has, and a lone row is copied (Chawla et al., 2002).

    Parameters
    ----------
    sampling_strategy : str, float, dict or callable, default="auto"
        Which classes grow, and to what size, as in imbalanced-learn.
    k_neighbors : int, default=5
        The number of neighbours to choose from.
    random_state : int, RandomState or None, default=None
        Fixes the result.
    like_keel : bool, default=False
        Whether to follow KEEL: two classes, its distances, and no new rows if neighbours lack.

    Examples
    --------
    >>> X = [[1, "a"], [2, "a"], [3, "a"], [10, "b"], [20, "b"]]
    >>> X, y = SMOTE(random_state=0).fit_resample(X, [0, 0, 0, 1, 1])
    >>> round(X[-1, 0], 1), X[-1, 1], y.tolist()
    (15.9, 'b', [0, 0, 0, 1, 1, 1])
    """

    _sampling_type = OVER

    def __init__(
        self,
        *,
        sampling_strategy: Strategy = "auto",
        k_neighbors: int = 5,
        random_state: Seed = None,
        like_keel: bool = False,
    ) -> None:
        self.sampling_strategy = sampling_strategy
        self.k_neighbors = k_neighbors
        self.random_state = random_state
        self.like_keel = like_keel

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        super().check_parameters()
        check_count(self.k_neighbors, "k_neighbors")

    def resample_rows(self, rows: Rows) -> Rows:
        """Resample encoded rows."""
        if self._follows_keel(rows):
            return keel.smote(rows, self.k_neighbors, make_random(self.random_state))
        lacking = shortfalls(rows, self.sampling_strategy)
        return smote(rows, lacking, self.k_neighbors, make_random(self.random_state))


class SMOTEENN(Sampler):
    """Apply `SMOTE`, then remove the rows of any class that their neighbours outvote.

    Both steps measure by the HVDM of the original rows. No class is cleaned away (Batista, Prati
    and Monard, 2004).

    Parameters
    ----------
    sampling_strategy : str, float, dict or callable, default="auto"
        Which classes grow, and to what size, as in imbalanced-learn.
    k_neighbors : int, default=5
        The number of neighbours that SMOTE chooses from.
    n_neighbors : int, default=3
        The number of rows that vote in the cleaning.
    random_state : int, RandomState or None, default=None
        Fixes the result.
    like_keel : bool, default=False
        Whether to follow KEEL: two classes, its distances, and no new rows if neighbours lack.

    Examples
    --------
    >>> X = [[1], [2], [3], [4], [15], [10], [14], [20]]
    >>> X, y = SMOTEENN(random_state=0).fit_resample(X, [0, 0, 0, 0, 0, 1, 1, 1])
    >>> X[y == 0].ravel().tolist()
    [1.0, 2.0, 3.0, 4.0]
    """

    _sampling_type = OVER

    def __init__(
        self,
        *,
        sampling_strategy: Strategy = "auto",
        k_neighbors: int = 5,
        n_neighbors: int = 3,
        random_state: Seed = None,
        like_keel: bool = False,
    ) -> None:
        self.sampling_strategy = sampling_strategy
        self.k_neighbors = k_neighbors
        self.n_neighbors = n_neighbors
        self.random_state = random_state
        self.like_keel = like_keel

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        super().check_parameters()
        check_count(self.k_neighbors, "k_neighbors")
        check_count(self.n_neighbors, "n_neighbors")

    def resample_rows(self, rows: Rows) -> Rows:
        """Resample encoded rows."""
        if self._follows_keel(rows):
            return keel.smote_enn(
                rows, self.k_neighbors, self.n_neighbors, make_random(self.random_state)
            )
        lacking = shortfalls(rows, self.sampling_strategy)
        grown = smote(rows, lacking, self.k_neighbors, make_random(self.random_state))
        _, outvoted = find_outvoted(grown, HVDM(rows), self.n_neighbors)
        return grown.take(survivors(grown.y, outvoted))


class SafeLevelSMOTE(Sampler):
    """Apply SMOTE, but place each new row nearer to the safer of its two parents.

    A row's safe level is the number of its `k_neighbors` nearest rows that share its class. Two
    rows of level 0 make nothing, and the other pairs make up for them. A class that has only such
    pairs stays as it is, with a warning; a lone row is copied (Bunkhumpornpat et al., 2009).

    Parameters
    ----------
    sampling_strategy : str, float, dict or callable, default="auto"
        Which classes grow, and to what size, as in imbalanced-learn.
    k_neighbors : int, default=5
        The number of neighbours, both to choose from and to count.
    random_state : int, RandomState or None, default=None
        Fixes the result.
    like_keel : bool, default=False
        Whether to follow KEEL: two classes, its distances, and no new rows if neighbours lack.

    Examples
    --------
    The row at 2 lies among the other class, so no new row comes near it.

    >>> X = [[0], [1], [1.5], [2.5], [3], [4], [2], [20], [21]]
    >>> X, y = SafeLevelSMOTE(k_neighbors=2, random_state=0).fit_resample(X, [0] * 6 + [1] * 3)
    >>> len(X), bool(X[9:].min() >= 20)
    (12, True)
    """

    _sampling_type = OVER

    def __init__(
        self,
        *,
        sampling_strategy: Strategy = "auto",
        k_neighbors: int = 5,
        random_state: Seed = None,
        like_keel: bool = False,
    ) -> None:
        self.sampling_strategy = sampling_strategy
        self.k_neighbors = k_neighbors
        self.random_state = random_state
        self.like_keel = like_keel

    def check_parameters(self) -> None:
        """Raise an error for a parameter out of range."""
        super().check_parameters()
        check_count(self.k_neighbors, "k_neighbors")

    def resample_rows(self, rows: Rows) -> Rows:
        """Resample encoded rows."""
        if self._follows_keel(rows):
            return keel.safe_level_smote(rows, self.k_neighbors, make_random(self.random_state))
        random, metric = make_random(self.random_state), HVDM(rows)
        index, levels = metric.index(metric.embed(rows.X)), np.zeros(len(rows))
        additions = []
        for code, count in shortfalls(rows, self.sampling_strategy):
            members = rows.of_class(code)
            around, _ = index.nearest_others(members, self.k_neighbors)
            levels[members] = (rows.y[around] == code).sum(axis=1)
            pairs = _parent_pairs(rows, metric, members, self.k_neighbors)
            if len(members) > 1:
                pairs = pairs[levels[pairs].any(axis=1)]
            if len(pairs):
                parents = pairs[random.randint(len(pairs), size=count)]
                gaps = _safe_gaps(levels[parents], random.uniform(size=count))
                additions.append(_blend(rows, parents, gaps, random))
            else:
                warnings.warn(_NO_SAFE_ROW, stacklevel=2)
        return rows.extend(additions)


def smote(rows: Rows, orders: list[tuple[int, int]], k: int, random: np.random.RandomState) -> Rows:
    """Append synthetic rows for each order of (class, count), all made from the original rows."""
    metric, additions = HVDM(rows), []
    for code, count in orders:
        pairs = _parent_pairs(rows, metric, rows.of_class(code), k)
        parents = pairs.take(random.randint(len(pairs), size=count), axis=0)
        additions.append(_blend(rows, parents, random.uniform(size=count), random))
    return rows.extend(additions)


def _parent_pairs(rows: Rows, metric: HVDM, members: Ints, k: int) -> Ints:
    """Pair each row of a class with each of its neighbours there, and a lone row with itself."""
    if len(members) == 1:
        return np.column_stack([members, members])
    index = metric.index(metric.embed(rows.X.take(members, axis=0)))
    neighbours, _ = index.nearest_others(np.arange(len(members)), k)
    return np.column_stack([members.repeat(neighbours.shape[1]), members[neighbours.ravel()]])


def _safe_gaps(levels: Floats, uniform: Floats) -> Floats:
    """Squeeze gaps toward the safer parent, by the ratio of the two safe levels."""
    own, other = levels.T
    width = np.minimum(own, other) / np.maximum(np.maximum(own, other), 1)
    gaps: Floats = np.where(own >= other, uniform * width, 1 - uniform * width)
    return gaps


def _blend(rows: Rows, parents: Ints, gaps: Floats, random: np.random.RandomState) -> Rows:
    """Make a row at each gap, from 0 at the first parent to 1 at the second."""
    start, end = rows.X.take(parents[:, 0], axis=0), rows.X.take(parents[:, 1], axis=0)
    blend: Floats = start + gaps[:, None] * (end - start)
    blend[gaps == 1] = end[gaps == 1]  # an exact copy, which the sum misses by rounding
    # Nothing lies between nominal values, or between a number and an unknown one.
    line, column = np.nonzero(np.isnan(blend) | (rows.columns.sizes > 0))
    from_end = random.uniform(size=len(line)) < gaps[line]
    blend[line, column] = np.where(from_end, end[line, column], start[line, column])
    weight = None
    if rows.weight is not None:
        weight = (1 - gaps) * rows.weight[parents[:, 0]] + gaps * rows.weight[parents[:, 1]]
    return replace(rows, X=blend, y=rows.y[parents[:, 0]], weight=weight)
