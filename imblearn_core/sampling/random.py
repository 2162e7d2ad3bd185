"""Random over- and undersampling."""

import numpy as np

from imblearn_core.arrays import Ints
from imblearn_core.parameters import Seed, make_random
from imblearn_core.rows import Rows
from imblearn_core.sampling.base import SelectingSampler, shortfalls


class RandomOverSampler(SelectingSampler):
    """Append random copies of rows until every class is as large as the largest.

    Parameters
    ----------
    random_state : int, RandomState or None, default=None
        Fixes the result.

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

    def __init__(self, *, random_state: Seed = None) -> None:
        self.random_state = random_state

    def _select(self, rows: Rows) -> Ints:
        random = make_random(self.random_state)
        copies = [random.choice(rows.of_class(code), count) for code, count in shortfalls(rows)]
        return np.concatenate([np.arange(len(rows)), *copies])


class RandomUnderSampler(SelectingSampler):
    """Drop random rows until every class is as small as the smallest. The rest keep their order.

    Parameters
    ----------
    random_state : int, RandomState or None, default=None
        Fixes the result.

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

    def __init__(self, *, random_state: Seed = None) -> None:
        self.random_state = random_state

    def _select(self, rows: Rows) -> Ints:
        random, size = make_random(self.random_state), rows.counts[rows.smallest]
        kept = [
            random.choice(rows.of_class(code), size, replace=False)
            for code in rows.present
            if code != rows.smallest
        ]
        return np.sort(np.concatenate([rows.of_class(rows.smallest), *kept]))
