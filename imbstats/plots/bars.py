"""Which methods the bars of a critical-difference diagram join."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from imbstats.array_types import Mask


@dataclass(frozen=True)
class Bars:
    """The bars of a diagram, and what they leave out. Methods are positions in rank order."""

    spans: tuple[tuple[int, int], ...]
    """The first and last method under each bar."""
    unshown: tuple[tuple[int, int], ...]
    """Tested pairs that do not differ and share no bar."""


def cd_bars(differs: Mask, control: int | None = None) -> Bars:
    """Find the longest runs of neighbouring methods in which no pair differs.

    Parameters
    ----------
    differs
        The symmetric k x k matrix of decisions, with the methods in rank order.
    control
        The one method that the others were tested against. There are then no bars, since they
        would join pairs that were never tested, and each unshown pair starts with the control.

    Examples
    --------
    The outer two do not differ, but a bar between them would join the first two as well.

    >>> differs = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 0]], dtype=bool)
    >>> cd_bars(differs)
    Bars(spans=((1, 2),), unshown=((0, 2),))
    """
    if control is not None:
        alike = np.flatnonzero(~differs[control]).tolist()
        return Bars((), tuple((control, other) for other in alike if other != control))
    count = len(differs)
    positions = np.arange(count)
    later = positions > positions[:, None]
    last_alike = np.where(differs & later, positions, count).min(axis=1) - 1
    # A bar ends where the first of the methods under it meets one that it differs from.
    reach = np.minimum.accumulate(last_alike[::-1])[::-1]
    starts = np.flatnonzero((reach > positions) & (np.diff(reach, prepend=-1) > 0))
    unshown = np.argwhere(~differs & (positions > reach[:, None]))
    return Bars(
        spans=tuple((int(start), int(reach[start])) for start in starts),
        unshown=tuple((first, second) for first, second in unshown.tolist()),
    )
