"""A leaderboard's aggregates, with their intervals."""

from collections.abc import Sequence

import numpy as np

from imbstats.analysis import IN_UNITS, Leaderboard
from imbstats.layout import numbers
from imbstats.plots.chart import note_of, with_direction
from imbstats.plots.intervals import IntervalPanel, IntervalRows
from imbstats.prose import leaderboard, wording
from imbstats.tables import by_method


class LeaderboardChart(IntervalRows):
    """A panel for each metric and aggregate. The first orders the methods."""

    def __init__(self, boards: Sequence[Leaderboard], highlight: frozenset[str]) -> None:
        methods = list(dict.fromkeys(b.panel.methods[j] for b in boards for j in b.order))
        panels, sentences = [], []
        for board in boards:
            for name, found in board.aggregates.items():
                label = _label(board, name, with_metric=len(boards) > 1)
                estimate, low, high = (
                    by_method(board.panel, values, methods)
                    for values in (found.estimate, found.low, found.high)
                )
                panels.append(IntervalPanel(label, estimate, low, high))
            sentences += [*leaderboard.legend(board), *leaderboard.bootstrap_sentences(board)]
        super().__init__(methods, highlight, panels)
        if any(np.isfinite(panel.low).any() for panel in panels):
            level = numbers.confidence(boards[0].resampling.alpha)
            sentences.insert(0, f"Lines are {level} intervals.")
        self.note = note_of([board.panel for board in boards], *dict.fromkeys(sentences))


def _label(board: Leaderboard, name: str, with_metric: bool) -> str:
    label, metric = leaderboard.TITLES[name], wording.metric_name(board.panel)
    if name in IN_UNITS:
        label += f" normalised {metric}" if board.references else f" {metric}"
    elif with_metric:
        label += f" on {metric}"
    return with_direction(label, board.panel, rises=False) if board.smaller_leads(name) else label
