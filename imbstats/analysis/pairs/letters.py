"""Decisions on all pairs as letters: two methods share one exactly if they do not differ."""

from string import ascii_lowercase

import numpy as np

from imbstats.array_types import Ints, Mask

MOST_LETTERS = 10
"""More are harder to read than the decisions themselves."""


def letters(differs: Mask, order: Ints) -> list[str] | None:
    """Each method's letters, with "a" for the first in order, or None if it takes too many.

    >>> letters(np.array([[0, 0, 1], [0, 0, 0], [1, 0, 0]], dtype=bool), np.arange(3))
    ['a', 'ab', 'b']
    """
    alike = ~differs[np.ix_(order, order)]
    uncovered = alike.copy()
    groups: list[list[int]] = []
    while uncovered.any():
        if len(groups) == MOST_LETTERS:
            return None
        group = list(dict.fromkeys(np.argwhere(uncovered)[0].tolist()))
        for other in np.flatnonzero(alike[group].all(axis=0)).tolist():
            if other not in group and alike[other, group].all():
                group.append(other)
        uncovered[np.ix_(group, group)] = False
        groups.append(sorted(group))
    named = list(zip(ascii_lowercase, sorted(groups), strict=False))
    places = np.argsort(order).tolist()
    return ["".join(letter for letter, group in named if place in group) for place in places]
