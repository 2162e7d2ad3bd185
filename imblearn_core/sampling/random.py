"""Random over- and undersampling."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length, validate_data

from imblearn_core.arrays import Ints
from imblearn_core.columns import as_given
from imblearn_core.parameters import Seed, make_random
from imblearn_core.rows import Rows
from imblearn_core.sampling import keel
from imblearn_core.sampling.base import SelectingSampler
from imblearn_core.sampling.strategy import OVER, UNDER, Strategy, quotas, shortfalls


class _RandomSampler(SelectingSampler):
    """A sampler that looks at the classes alone, so the columns may hold anything."""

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

    def _read(self, X: Any, y: Any, sample_weight: Any = None) -> Rows:
        self.check_parameters()
        table = X if isinstance(X, pd.DataFrame) or sparse.issparse(X) else as_given(X)
        rows = Rows.from_classes(y)
        check_consistent_length(table, rows.y)
        validate_data(self, X, skip_check_array=True)
        return rows

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        return tags


class RandomOverSampler(_RandomSampler):
    """Append random copies of rows until every class is as large as the largest.

    Parameters
    ----------
    sampling_strategy : str, float, dict or callable, default="auto"
        Which classes grow, and to what size, as in imbalanced-learn.
    random_state : int, RandomState or None, default=None
        Fixes the result.
    like_keel : bool, default=False
        Whether to behave as KEEL does, on two classes: the last row is never drawn.

    Attributes
    ----------
    sample_indices_ : ndarray
        The position in the input of each row of the result.

    Examples
    --------
    >>> X, y = RandomOverSampler().fit_resample([[1], [2], [3], [9]], [0, 0, 0, 1])
    >>> X.ravel().tolist(), y.tolist()
    ([1, 2, 3, 9, 9, 9], [0, 0, 0, 1, 1, 1])
    """

    _sampling_type = OVER

    def _select(self, rows: Rows) -> Ints:
        random = make_random(self.random_state)
        if self._follows_keel(rows):
            return keel.oversample(rows, random)
        lacking = shortfalls(rows, self.sampling_strategy)
        copies = [random.choice(rows.of_class(code), count) for code, count in lacking]
        return np.concatenate([np.arange(len(rows)), *copies])


class RandomUnderSampler(_RandomSampler):
    """Drop random rows until every class is as small as the smallest. The rest keep their order.

    Parameters
    ----------
    sampling_strategy : str, float, dict or callable, default="auto"
        Which classes shrink, and to what size, as in imbalanced-learn.
    random_state : int, RandomState or None, default=None
        Fixes the result.
    like_keel : bool, default=False
        Whether to behave as KEEL does, on two classes: the last row is never drawn.

    Attributes
    ----------
    sample_indices_ : ndarray
        The position in the input of each row of the result.

    Examples
    --------
    >>> X, y = RandomUnderSampler(random_state=0).fit_resample([[1], [2], [3], [9]], [0, 0, 0, 1])
    >>> X.ravel().tolist(), y.tolist()
    ([3, 9], [0, 1])
    """

    _sampling_type = UNDER

    def _select(self, rows: Rows) -> Ints:
        random = make_random(self.random_state)
        if self._follows_keel(rows):
            return keel.undersample(rows, random)
        sizes = quotas(rows, self.sampling_strategy)
        kept = [
            random.choice(rows.of_class(code), sizes[code], replace=False)
            if code in sizes
            else rows.of_class(code)
            for code in rows.present.tolist()
        ]
        return np.sort(np.concatenate(kept))
