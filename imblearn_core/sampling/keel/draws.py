"""KEEL's random choices, none of which ever falls on the last candidate."""

import numpy as np
import pandas as pd
from numpy.random import RandomState

from imblearn_core.arrays import Floats, Ints
from imblearn_core.jit import compiled
from imblearn_core.rows import Rows


def pick(uniform: Floats, count: int | Ints) -> Ints:
    """Turn uniform numbers into positions among `count` candidates."""
    return ((count - 1) * uniform).astype(np.intp)


@compiled
def swapped(items: Ints, partners: Ints) -> Ints:
    """Shuffle by swapping each position in turn with its partner."""
    items = items.copy()
    for i, partner in enumerate(partners):
        items[i], items[partner] = items[partner], items[i]
    return items


def oversample(rows: Rows, random: RandomState) -> Ints:
    """Choose all rows, and copies of minority rows."""
    minority = rows.of_class(rows.smallest)
    uniform = random.random_sample(len(rows) - 2 * len(minority))
    return np.concatenate([np.arange(len(rows)), minority[pick(uniform, len(minority))]])


def undersample(rows: Rows, random: RandomState) -> Ints:
    """Choose the minority rows, and then as many others."""
    minority, majority = rows.of_class(rows.smallest), np.flatnonzero(rows.y != rows.smallest)
    if len(minority) == len(majority):  # KEEL would wait for the last row for ever
        return np.arange(len(rows))
    drawn = minority[:0]
    while len(drawn) < len(minority):
        more = pick(random.random_sample(len(majority)), len(majority))
        drawn = pd.unique(np.concatenate([drawn, more]))
    return np.concatenate([minority, majority[drawn[: len(minority)]]])
