"""Names beside the points of a scatter plot, wherever they cover nothing."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from imbstats.array_types import Floats
from imbstats.plots.pen import Keywords, Pen, line_count

MOST_POINTS = 300
"""Among more, a name could not be told from its neighbours'."""
_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
_POINT_RADIUS = 3.0
_LEADER_LENGTHS = (5, 10, 18, 30)


class PointNames(Artist):
    """Places the names each time it is drawn, so they stay apart at any size and on any scale.

    The first names have the first choice, and one that finds no room is left out. With
    `leaders`, a name may stand further off, at the end of a line.
    """

    zorder = 0  # Before the texts that it moves.

    def __init__(
        self, ax: Axes, pen: Pen, points: Floats, names: Sequence[str], leaders: bool = False
    ) -> None:
        super().__init__()
        self.set_in_layout(False)
        self._ax, self._points = ax, points
        self._gaps = (0, *_LEADER_LENGTHS) if leaders else (0,)
        self._texts, self._halves = [], []
        line = {"arrowstyle": "-", "color": pen.muted, "linewidth": 0.4, "shrinkA": 0, "shrinkB": 3}
        for name, text, point in zip(names, pen.names(names, pen.width / 3), points, strict=False):
            bold = name in pen.highlight
            placing: Keywords = {"textcoords": "offset points", "ha": "center", "va": "center"}
            font: Keywords = pen.font(text, bold) | {"color": pen.ink if leaders else pen.muted}
            arrow = line | {"patchA": None} if leaders else None
            written = ax.annotate(text, point, (0, 0), arrowprops=arrow, **placing, **font)
            written.set_in_layout(False)
            self._texts.append(written)
            self._halves.append((pen.measure(text, bold) / 2, 0.6 * pen.size * line_count([text])))

    def draw(self, renderer: RendererBase) -> None:
        to_points = 72 / self._ax.figure.dpi
        spots = self._ax.transData.transform(self._points) * to_points
        frame = self._ax.bbox.get_points() * to_points
        taken = np.stack([spots - _POINT_RADIUS, spots + _POINT_RADIUS], axis=1)
        stroked = (line for line in self._ax.lines if line.get_linestyle() != "None")
        lines = [line.get_transform().transform_path(line.get_path()) for line in stroked]
        for text, spot, half in zip(self._texts, spots, np.array(self._halves), strict=False):
            reach = _POINT_RADIUS + 0.5 + np.array(self._gaps)[:, None, None]
            ends = (_SIDES * reach).reshape(-1, 2)
            offsets = ends + np.tile(_SIDES, (len(self._gaps), 1)) * half
            low, high = (spot + offsets - half)[:, None], (spot + offsets + half)[:, None]
            inside = ((low > frame[0]) & (high < frame[1])).all(axis=(1, 2))
            covers = ((low < taken[:, 1]) & (high > taken[:, 0])).all(axis=2).any(axis=1)
            boxes = np.concatenate([low, high], axis=1)
            free = np.flatnonzero(inside & ~covers)
            best = next((i for i in free if not _crosses(boxes[i] / to_points, lines)), None)
            text.set_visible(best is not None)
            if best is not None:
                text.xyann = tuple(offsets[best])
                taken = np.concatenate([taken, [boxes[best]]])
                if text.arrow_patch is not None:
                    text.arrow_patch.set_visible(bool(best >= len(_SIDES)))
                    text.arrowprops["relpos"] = (1 - np.sign(ends[best])) / 2  # type: ignore[index]


def _crosses(box: Floats, lines: Sequence[Path]) -> bool:
    return any(line.intersects_bbox(Bbox(box), filled=False) for line in lines)
