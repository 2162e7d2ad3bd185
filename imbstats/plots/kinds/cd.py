"""The critical-difference diagram: which methods its bars join, and what its caption says."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
lazy from matplotlib.axes import Axes

from imbstats import stats
from imbstats.analysis import Comparison, best_first, critical_difference
from imbstats.array_types import Mask
from imbstats.errors import InputError
from imbstats.plots.chart import Chart, note_of
from imbstats.plots.kinds.ranks import beaten_leader_sentence, rank_label
from imbstats.prose import wording
lazy from imbstats.plots.area import Area
lazy from imbstats.plots.kinds import cd_drawing

LONGEST_LIST = 300
"""Characters: a caption counts the pairs of a longer one."""
Places = list[tuple[int, int]]
"""Pairs of methods, by their places in rank order."""


def can_draw_cd(comparison: Comparison) -> bool:
    """In any other family, the lack of a bar would pass for a difference that was never tested."""
    return comparison.covers_all_pairs or comparison.pairs.sole_control() is not None


class CdDiagram(Chart):
    """Methods in order on an axis of mean ranks, with bars over those that do not differ."""

    def __init__(
        self, comparison: Comparison, ranking: stats.Ranking, highlight: frozenset[str]
    ) -> None:
        if not can_draw_cd(comparison):
            raise InputError(
                "A diagram shows all pairs, or one control against the rest, but this --control "
                "matches several methods. Name all its factors, or hold the others with --by."
            )
        panel = comparison.panel
        order = best_first(panel, ranking.mean_ranks)
        control = None
        if not comparison.covers_all_pairs:
            control = order.tolist().index(comparison.pairs.sole_control())
        super().__init__((panel.methods[j] for j in order), highlight, control)
        self.control = None if control is None else self.shown.index(control)
        shown = order[self.shown]
        self.ranks, self.axis_label = ranking.mean_ranks[shown], rank_label(panel, ranking)
        self.limits = None if ranking.kind == "aligned" else (1, len(order))
        self.differs = comparison.verdicts[np.ix_(shown, shown)] != 0
        self.critical_difference = critical_difference(comparison)
        if control is None:
            self.bars, unjoined = cd_bars(self.differs)
            self.symbols = bar_sentences(self.bars, unjoined, self.shown_methods)
        else:
            self.bars, self.symbols = [], ["Only pairs with the control were tested."]
        self.note = note_of([panel], wording.figure_note(comparison))
        self.caveat = beaten_leader_sentence(comparison, order)
        self.least_inches = 0.95 + 0.05 * len(shown) + 2 * self.name_inches

    def draw(self, ax: Axes, area: Area) -> None:
        cd_drawing.draw(ax, area, self)


def cd_bars(differs: Mask) -> tuple[Places, Places]:
    """Find the longest runs of neighbouring methods in which no pair differs.

    From the k x k decisions in rank order, it gives the first and last method under each bar, and
    the pairs that do not differ but share no bar. Here the outer two do not differ, but a bar
    between them would join the first two as well:

    >>> cd_bars(np.array([[0, 1, 0], [1, 0, 0], [0, 0, 0]], dtype=bool))
    ([(1, 2)], [(0, 2)])
    """
    count = len(differs)
    positions = np.arange(count)
    later = positions > positions[:, None]
    last_alike = np.where(differs & later, positions, count).min(axis=1) - 1
    # A bar ends where the first of the methods under it meets one that it differs from.
    reach = np.minimum.accumulate(last_alike[::-1])[::-1]
    starts = np.flatnonzero((reach > positions) & (np.diff(reach, prepend=-1) > 0))
    unjoined = np.argwhere(~differs & (positions > reach[:, None]))
    bars = [(int(start), int(reach[start])) for start in starts]
    return bars, [(first, second) for first, second in unjoined.tolist()]


def bar_sentences(bars: Places, unjoined: Places, names: Sequence[str]) -> list[str]:
    """Unjoined pairs are named, or the lack of a bar would pass for a significant difference."""
    if not bars and not unjoined:
        return ["All pairs shown differ significantly."]
    sentences = ["A bar joins methods with no significant difference."] if bars else []
    pairs = "; ".join(
        f"{names[first]} vs {', '.join(names[second] for _, second in group)}"
        for first, group in groupby(unjoined, key=lambda pair: pair[0])
    )
    if len(pairs) > LONGEST_LIST:
        others = f"Of the pairs that no bar joins, {len(unjoined)}"
        sentences.append(f"{others} show no significant difference either.")
    elif pairs:
        sentences.append(f"No significant difference, though not joined: {pairs}.")
    return sentences
