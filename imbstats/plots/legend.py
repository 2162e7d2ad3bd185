"""A legend that can be measured before it is drawn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from imbstats.plots.area import Area, Keywords, line_count

_SAMPLE_GAP, _COLUMN_GAP = 0.4, 1.0
"""Font sizes."""


@dataclass(frozen=True)
class Legend:
    """Its labels wrap, and fill as many columns as `room` holds."""

    labels: Sequence[str]
    room: float
    sample_length: float = 0.7
    """In font sizes. A line needs more than a marker."""

    def height(self, area: Area) -> float:
        texts, columns = self._arranged(area)
        return area.font_size * math.ceil(len(texts) / columns) * (1.1 * line_count(texts) + 0.3)

    def draw(self, ax: Axes, area: Area, handles: Sequence[Artist], drop: float | None) -> None:
        """Put it `drop` points below the axes, or in their middle."""
        texts, columns = self._arranged(area)
        place: Keywords = {"loc": "center"}
        if drop is not None:
            below = offset_copy(ax.transAxes, ax.figure.figure, y=-drop, units="points")
            place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
        # The texts are set afterwards, since matplotlib drops one that starts with an underscore.
        legend = ax.legend(
            handles,
            [" "] * len(texts),
            ncols=columns,
            fontsize=area.font_size,
            handlelength=self.sample_length,
            handletextpad=_SAMPLE_GAP,
            columnspacing=_COLUMN_GAP,
            labelspacing=0.3,
            borderpad=0,
            borderaxespad=0,
            frameon=False,
            **place,
        )
        for entry, label, text in zip(legend.get_texts(), self.labels, texts, strict=True):
            entry.set(text=text, **area.font(text, label in area.highlight))

    def _arranged(self, area: Area) -> tuple[list[str], int]:
        """The wrapped labels, and the fewest columns that give the fewest rows."""
        margin = (self.sample_length + _SAMPLE_GAP + _COLUMN_GAP) * area.font_size
        texts = area.wrap_names(self.labels, self.room - margin)
        widths = area.name_widths(self.labels, texts) + margin
        for rows in range(1, len(texts)):
            columns = np.array_split(widths, math.ceil(len(texts) / rows))
            if sum(map(np.max, columns)) <= self.room + _COLUMN_GAP * area.font_size:
                return texts, len(columns)
        return texts, 1
