"""The kinds of parameter that many estimators have."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

type Seed = int | np.random.RandomState | None


def make_random(seed: Seed) -> np.random.RandomState:
    """Make a generator as scikit-learn does, but never hand out numpy's global one."""
    return np.random.RandomState() if seed is None else check_random_state(seed)


def check_count(value: Any, name: str) -> None:
    """Refuse a parameter that is not a positive integer."""
    if not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} must be an integer of 1 or more; got {value!r}.")


def check_positive(value: Any, name: str) -> None:
    """Refuse a parameter that is not a positive, finite number."""
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a finite number above 0; got {value!r}.")
