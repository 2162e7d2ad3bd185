"""Which methods the bars of a critical-difference diagram join."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from imbstats.array_types import Mask

LONGEST_LIST = 300
"""Characters: a caption counts the pairs of a longer one."""


@dataclass(frozen=True)
class Bars:
    """The bars of a diagram, and what they leave out. Methods are positions in rank order."""

    spans: tuple[tuple[int, int], ...]
    """The first and last method under each bar."""
    unjoined: tuple[tuple[int, int], ...]
    """Pairs that do not differ and share no bar."""


def cd_bars(differs: Mask) -> Bars:
    """Find the longest runs of neighbouring methods in which no pair differs.

    Parameters
    ----------
    differs
        The symmetric k x k matrix of decisions, with the methods in rank order.

    Examples
    --------
    The outer two do not differ, but a bar between them would join the first two as well.

    >>> differs = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 0]], dtype=bool)
    >>> cd_bars(differs)
    Bars(spans=((1, 2),), unjoined=((0, 2),))
    """
    count = len(differs)
    positions = np.arange(count)
    later = positions > positions[:, None]
    last_alike = np.where(differs & later, positions, count).min(axis=1) - 1
    # A bar ends where the first of the methods under it meets one that it differs from.
    reach = np.minimum.accumulate(last_alike[::-1])[::-1]
    starts = np.flatnonzero((reach > positions) & (np.diff(reach, prepend=-1) > 0))
    unjoined = np.argwhere(~differs & (positions > reach[:, None]))
    return Bars(
        spans=tuple((int(start), int(reach[start])) for start in starts),
        unjoined=tuple((first, second) for first, second in unjoined.tolist()),
    )


def unjoined_sentence(bars: Bars, names: Sequence[str]) -> str:
    """Without it, the lack of a bar would pass for a significant difference."""
    pairs = "; ".join(
        f"{names[first]} vs {', '.join(names[second] for _, second in group)}"
        for first, group in groupby(bars.unjoined, key=lambda pair: pair[0])
    )
    if len(pairs) > LONGEST_LIST:
        count = len(bars.unjoined)
        return f"Of the pairs that no bar joins, {count} show no significant difference either."
    return pairs and f"No significant difference, though not joined: {pairs}."
