"""The two families of data sets of García et al. (2007)."""

import math
from typing import Literal

import numpy as np
import pandas as pd

from imblearn_core.datasets import Dataset
from imblearn_core.errors import InputError, unknown
from imblearn_core.parameters import Seed, check_count, make_random

SIDE = 100.0
_EXPERIMENTS = ("I", "II")


def make_overlap(
    overlap: float,
    *,
    experiment: Literal["I", "II"] = "I",
    n_samples: int = 500,
    imbalance: float = 4.0,
    n_features: int = 2,
    random_state: Seed = None,
) -> Dataset:
    """Draw two uniform classes in a cube of side 100. Only the first input tells them apart.

    Parameters
    ----------
    overlap : float
        The share of the negatives' range that the positives cover, from 0 to 1.
    experiment : {"I", "II"}
        In I the positives lie in [50, 100], and the negatives in an interval as long that slides
        into it, so the overlap is as imbalanced as the whole. In II the negatives lie in
        [0, 100] and the positives at its upper end, so the overlap holds `overlap * imbalance`
        negatives for each positive.
    n_samples : int
        The rows of both classes together.
    imbalance : float
        Negatives for each positive.
    n_features : int
        The number of inputs.
    random_state : int or RandomState, optional
        With one seed, all overlaps place the same draws in their ranges.

    Returns
    -------
    Dataset
        Shuffled rows of the classes ``negative`` and ``positive``.

    Examples
    --------
    >>> data = make_overlap(0.15, experiment="II", random_state=0)
    >>> data.counts.to_dict()
    {'negative': 400, 'positive': 100}
    >>> bool(data.X.x1[data.y == "positive"].between(85, 100).all())
    True
    """
    check_count(n_features, "n_features")
    negative_range, positive_range = _ranges(overlap, experiment)
    random = make_random(random_state)
    n_positive = _count_positives(n_samples, imbalance)
    positive = random.permutation(n_samples) < n_positive
    # Column by column, so that further inputs leave the first ones as they were.
    draws = random.random_sample((n_features, n_samples)).T
    low, high = np.where(positive[:, None], positive_range, negative_range).T
    X = np.column_stack([low + (high - low) * draws[:, 0], SIDE * draws[:, 1:]])
    return Dataset(
        f"{experiment}-{100 * overlap:g}",
        pd.DataFrame(X, columns=[f"x{number + 1}" for number in range(n_features)]),
        pd.Series(np.where(positive, "positive", "negative"), name="class"),
        attributes={"experiment": experiment, "overlap": float(overlap)},
    )


def _ranges(overlap: float, experiment: str) -> tuple[tuple[float, float], tuple[float, float]]:
    """Where the negatives and the positives lie on the first input."""
    if experiment not in _EXPERIMENTS:
        raise unknown("experiment", experiment, _EXPERIMENTS)
    if not 0 <= overlap <= 1:
        raise InputError(f"overlap is a share from 0 to 1, such as 0.4 for 40%; got {overlap!r}.")
    if experiment == "I":
        return (overlap * SIDE / 2, (1 + overlap) * SIDE / 2), (SIDE / 2, SIDE)
    if overlap == 0:
        raise InputError("in experiment II the overlap is the positives' range, so cannot be 0.")
    return (0, SIDE), ((1 - overlap) * SIDE, SIDE)


def _count_positives(n_samples: int, imbalance: float) -> int:
    check_count(n_samples, "n_samples")
    if not 1 <= imbalance < math.inf:
        raise InputError(f"imbalance is negatives per positive, 1 or more; got {imbalance!r}.")
    if n_samples < 1 + imbalance:
        raise InputError(f"{n_samples} rows hold no positive at an imbalance of {imbalance:g}.")
    return round(n_samples / (1 + imbalance))
