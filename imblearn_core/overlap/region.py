"""Estimate which rows lie where both classes occur.

Neighbours by distance alone fail beyond a few inputs: those that say nothing about the class
decide who is near, and nearly every row seems to lie in the overlap. So rows are put in order of
a cross-validated score, and neighbours in that order are pooled.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy
from sklearn.isotonic import IsotonicRegression

from imblearn_core.arrays import Bools, Floats

Dominant = Literal["positive", "negative", "unclear", "no overlap"]

# A class is present in a pool if it has a tenth of its rows, or a quarter of its overall share.
_PRESENT_SHARE, _PRESENT_PART_OF_PRIOR = 0.1, 0.25
_NEGLIGIBLE_SHARE = 0.05
# Half of the 95% point of chi-squared with one degree of freedom.
_LEAST_LIKELIHOOD_GAIN = 1.92
# Wide, because it allows for the chance in the counts but not for that in the region itself.
_STANDARD_ERRORS = 2.58


@dataclass(frozen=True)
class Region:
    """The estimated overlap region.

    Attributes
    ----------
    rows : ndarray of bool
        Whether each row lies in it.
    positives, negatives : int
        The rows of each class in it.
    positive_share, negative_share : float
        The same as a share of each class.
    ordered_by : str
        The score that defined the neighbours.
    """

    rows: Bools
    positives: int
    negatives: int
    positive_share: float
    negative_share: float
    ordered_by: str

    @property
    def imbalance(self) -> float:
        """Negatives for each positive in the region; NaN if it is empty."""
        return self.negatives / self.positives if self.positives else math.nan

    @property
    def dominant(self) -> Dominant:
        """The class that has more rows in the region, by more than chance would explain."""
        if max(self.positive_share, self.negative_share) < _NEGLIGIBLE_SHARE:
            return "no overlap"
        lead = self.positives - self.negatives
        if abs(lead) <= _STANDARD_ERRORS * math.sqrt(self.positives + self.negatives):
            return "unclear"
        return "positive" if lead > 0 else "negative"


def find_region(positive: Bools, scores: Mapping[str, Floats]) -> Region:
    """Pool neighbours along the score that separates the classes best, and keep the mixed pools.

    A poor score mixes the classes where they are not mixed, so the best is the least misleading.
    """
    pooled = {name: _pool(score, positive) for name, score in scores.items()}
    best = min(pooled, key=lambda name: np.mean((pooled[name] - positive) ** 2))
    prior = positive.mean()
    rows = _is_present(pooled[best], prior) & _is_present(1 - pooled[best], 1 - prior)
    return Region(
        rows,
        positives=int(rows[positive].sum()),
        negatives=int(rows[~positive].sum()),
        positive_share=float(rows[positive].mean()),
        negative_share=float(rows[~positive].mean()),
        ordered_by=best,
    )


def _pool(score: Floats, positive: Bools) -> Floats:
    """The share of positives in each row's pool.

    Isotonic regression sizes the pools, and unlike a fixed number of neighbours it does not blur
    a clean boundary. Pools that chance would explain, such as a short run of one class at either
    end, are then merged.
    """
    fitted = IsotonicRegression().fit_transform(score, positive)
    pools = np.unique(fitted.round(12), return_inverse=True)[1]
    while True:
        hits, sizes = np.bincount(pools, weights=positive), np.bincount(pools)
        apart = _log_likelihood(hits, sizes)
        merged = _log_likelihood(hits[:-1] + hits[1:], sizes[:-1] + sizes[1:])
        gains = apart[:-1] + apart[1:] - merged
        if (gains >= _LEAST_LIKELIHOOD_GAIN).all():
            return np.asarray(hits / sizes)[pools]
        pools -= pools > gains.argmin()


def _log_likelihood(hits: NDArray[Any], sizes: NDArray[Any]) -> Floats:
    return np.asarray(xlogy(hits, hits / sizes) + xlogy(sizes - hits, 1 - hits / sizes))


def _is_present(share: Floats, prior: float) -> Bools:
    return share >= min(_PRESENT_SHARE, _PRESENT_PART_OF_PRIOR * prior) - 1e-12
