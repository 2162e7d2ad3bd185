"""Names beside the points of a scatter plot, wherever they cover nothing."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from imbstats.array_types import Floats
from imbstats.plots import colours
from imbstats.plots.area import Area, Keywords, line_count

MOST_POINTS = 300
"""Among more, a name could not be told from its neighbours'."""
MOST_VECTOR_POINTS = 2000
"""More are drawn as one picture, which keeps a file small."""
_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
_CORNERS = np.array([[-1], [1]])
_POINT_RADIUS, _CLEARANCE = 3.5, 5.5
"""Points. A name keeps further from other points than from its own."""
_LEADER_LENGTHS = (5, 10, 18, 30)


class PointNames(Artist):
    """Places the names each time it is drawn, so they stay apart at any size and on any scale.

    The first names have the first choice, and one that finds no room is left out. With
    `leaders`, a name may stand further off, at the end of a line; and the highlighted, which must
    come first, go where they cover least.
    """

    zorder = 0  # Before the texts that it moves.

    def __init__(
        self, ax: Axes, area: Area, points: Floats, names: Sequence[str], leaders: bool = False
    ) -> None:
        super().__init__()
        self.set_in_layout(False)
        self._ax, self._points = ax, points
        self._gaps = (0, *_LEADER_LENGTHS) if leaders else (0,)
        self._insisting = len(area.highlight.intersection(names)) if leaders else 0
        self._texts, self._halves = [], []
        line = {"arrowstyle": "-", "color": colours.muted(), "lw": 0.4, "shrinkA": 0, "shrinkB": 3}
        colour = colours.ink() if leaders else colours.muted()
        for name, point in zip(names, points, strict=False):
            bold = name in area.highlight
            text = area.wrap(name, area.width / 3, bold)
            placing: Keywords = {"textcoords": "offset points", "ha": "center", "va": "center"}
            font: Keywords = area.font(text, bold) | {"color": colour}
            arrow = line | {"patchA": None} if leaders else None
            written = ax.annotate(text, point, (0, 0), arrowprops=arrow, **placing, **font)
            written.set_in_layout(False)
            self._texts.append(written)
            height = 1.2 * area.font_size * line_count([text])
            self._halves.append((area.measure(text, bold) / 2, height / 2))

    def draw(self, renderer: RendererBase) -> None:
        to_points = 72 / self._ax.figure.dpi
        spots = self._ax.transData.transform(self._points) * to_points
        frame = self._ax.bbox.get_points() * to_points
        stroked = (line for line in self._ax.lines if line.get_linestyle() != "None")
        lines = [line.get_transform().transform_path(line.get_path()) for line in stroked]
        # Boxes are pairs of corners: first one around each point, then each name that is placed.
        taken = spots[:, None] + _CLEARANCE * _CORNERS
        sides = np.tile(_SIDES, (len(self._gaps), 1))
        reach = np.repeat(self._gaps, len(_SIDES))[:, None] + _POINT_RADIUS
        for place, (text, half) in enumerate(zip(self._texts, np.array(self._halves), strict=True)):
            offsets = sides * (reach + half)
            boxes = (spots[place] + offsets)[:, None] + half * _CORNERS
            others = np.delete(taken, place, axis=0)
            inside = ((boxes[:, 0] > frame[0]) & (boxes[:, 1] < frame[1])).all(axis=1)
            covers = ((boxes[:, :1] < others[:, 1]) & (boxes[:, 1:] > others[:, 0])).all(axis=2)
            free = np.flatnonzero(inside & ~covers.any(axis=1))
            best = next((i for i in free if not _crosses(boxes[i] / to_points, lines)), None)
            if best is None and place < self._insisting and inside.any():
                best = np.where(inside, covers.sum(axis=1), np.inf).argmin()
            text.set_visible(best is not None)
            if best is not None:
                text.xyann = tuple(offsets[best])
                taken = np.concatenate([taken, [boxes[best]]])
                if text.arrow_patch is not None:
                    text.arrow_patch.set_visible(bool(best >= len(_SIDES)))
                    text.arrowprops["relpos"] = (1 - sides[best]) / 2  # type: ignore[index]


def _crosses(box: Floats, lines: Sequence[Path]) -> bool:
    return any(line.intersects_bbox(Bbox(box), filled=False) for line in lines)
