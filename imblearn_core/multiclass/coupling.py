"""Class probabilities from those of pairs: the second method of Wu, Lin and Weng (2004)."""

import numpy as np

from imblearn_core.arrays import Floats

_BATCH_CELLS = 2**18
_ROUNDING = 1e-14


def couple(seconds: Floats, n_classes: int) -> Floats:
    """Give each row the probabilities whose ratios come closest to those of the pairs.

    `seconds` has a column per row, and a line per pair in the order of `combinations`. It holds
    the probability of the pair's second class.

    Examples
    --------
    >>> couple(np.array([[3 / 8], [2 / 7], [2 / 5]]), 3).round(6).tolist()
    [[0.5, 0.3, 0.2]]
    """
    if n_classes == 2:
        return np.column_stack([1 - seconds[0], seconds[0]])
    batch = _BATCH_CELLS // n_classes**2 + 1
    starts = range(0, seconds.shape[1], batch)
    return np.concatenate([_solve(seconds[:, i : i + batch].T, n_classes) for i in starts])


def _solve(seconds: Floats, n_classes: int) -> Floats:
    first, second = np.triu_indices(n_classes, 1)
    wins = np.zeros((len(seconds), n_classes, n_classes))
    wins[:, first, second], wins[:, second, first] = 1 - seconds, seconds
    # Adding 1 to the quadratic form changes it by a constant where probabilities sum to 1, and
    # makes it invertible also where the pairs agree exactly.
    form = 1 - wins * wins.transpose(0, 2, 1)
    diagonal = np.arange(n_classes)
    form[:, diagonal, diagonal] += np.einsum("rji,rji->ri", wins, wins)
    solution = np.linalg.solve(form, np.ones((len(seconds), n_classes, 1)))[..., 0]
    solution[solution < _ROUNDING] = 0
    probabilities: Floats = solution / solution.sum(axis=1, keepdims=True)
    return probabilities
