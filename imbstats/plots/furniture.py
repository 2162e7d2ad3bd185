"""What several kinds of figure share: legends, logarithmic axes and grids of panels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.gridspec import GridSpec
from matplotlib.ticker import FixedLocator, FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from matplotlib.transforms import offset_copy

from imbstats.array_types import Floats
from imbstats.plots.pen import Pen, line_count

MOST_VECTOR_POINTS = 2000
"""More are drawn as one picture, which keeps a file small."""
_WIDE_RATIO = 100
_LINE_SAMPLE, _MARKER_SAMPLE, _SAMPLE_GAP, _COLUMN_GAP = 2.0, 0.7, 0.4, 1.0
"""In a legend, in font sizes."""


def number(value: float, form: str = "g") -> str:
    """A number with a true minus sign and a short exponent."""
    mantissa, _, exponent = format(value + 0.0, form).partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")


def spans_magnitudes(values: Floats) -> bool:
    """Whether a linear axis would crowd half of the values into a dot."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    wide = sizes.size and sizes.max() > _WIDE_RATIO * sizes.min()
    return bool(wide and np.median(sizes) < 0.05 * sizes.max())


def make_logarithmic(axis: Axis, values: Floats) -> None:
    """Use a logarithmic scale, which is linear near zero if the values reach it."""
    values = values[np.isfinite(values)]
    set_scale = axis.axes.set_xscale if axis is axis.axes.xaxis else axis.axes.set_yscale
    if not values.any():
        return
    if values.min() <= 0:
        powers = np.log10(np.abs(values[values != 0]))
        least, step = (
            np.floor(powers.min()),
            np.ceil((np.ptp(powers) + 1) / (2 if values.min() < 0 else 4)),
        )
        set_scale("symlog", linthresh=10**least, linscale=step)
        ticks = 10 ** np.arange(least, powers.max() + 1, step)
        axis.set_major_locator(FixedLocator([*-ticks, 0, *ticks]))
    else:
        set_scale("log")
        ratio = values.max() / values.min()
        steps = LogLocator(
            subs=(1, 2, 5) if ratio < 20 else (1, 3) if ratio < 300 else (1,), numticks=6
        )
        axis.set_major_locator(steps if ratio > 5 else MaxNLocator(4, steps=[1, 2, 5, 10]))
    # The default labels are mathtext, which is slow to load and has a font of its own.
    axis.set_major_formatter(FuncFormatter(lambda value, _: number(value, ".5g")))
    axis.set_minor_formatter(NullFormatter())


@dataclass(frozen=True)
class Key:
    """A legend, which is measured before it is drawn."""

    labels: Sequence[str]
    room: float
    has_lines: bool = False

    def height(self, pen: Pen) -> float:
        texts, columns = self._arranged(pen)
        return pen.size * math.ceil(len(texts) / columns) * (1.1 * line_count(texts) + 0.3)

    def draw(self, ax: Axes, pen: Pen, handles: Sequence[Artist], drop: float | None) -> None:
        """Put it `drop` points below the axes, or in their middle."""
        texts, columns = self._arranged(pen)
        place: dict[str, Any] = {"loc": "center"}
        if drop is not None:
            below = offset_copy(ax.transAxes, ax.figure.figure, y=-drop, units="points")
            place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": below}
        # The texts are set afterwards, since matplotlib drops one that starts with an underscore.
        legend = ax.legend(
            handles,
            [" "] * len(texts),
            ncols=columns,
            fontsize=pen.size,
            handlelength=self._sample,
            handletextpad=_SAMPLE_GAP,
            columnspacing=_COLUMN_GAP,
            labelspacing=0.3,
            borderpad=0,
            borderaxespad=0,
            frameon=False,
            **place,
        )
        for entry, label, text in zip(legend.get_texts(), self.labels, texts, strict=True):
            entry.set(text=text, **pen.font(text, label in pen.highlight))

    @property
    def _sample(self) -> float:
        return _LINE_SAMPLE if self.has_lines else _MARKER_SAMPLE

    def _arranged(self, pen: Pen) -> tuple[list[str], int]:
        """The wrapped labels, and the fewest columns that give the fewest rows."""
        margin = (self._sample + _SAMPLE_GAP + _COLUMN_GAP) * pen.size
        texts = pen.names(self.labels, self.room - margin)
        widths = pen.widths(self.labels, texts) + margin
        for rows in range(1, len(texts)):
            columns = np.array_split(widths, math.ceil(len(texts) / rows))
            if sum(map(np.max, columns)) <= self.room + _COLUMN_GAP * pen.size:
                return texts, len(columns)
        return texts, 1


def split(ax: Axes, pen: Pen, count: int, columns: int, footer: float = 0) -> list[Axes]:
    """Panels in the place of `ax`, which stays as a blank strip, `footer` panels high, below."""
    rows = math.ceil(count / columns)
    place = ax.get_subplotspec()
    if place is None:
        left, bottom, right, top = ax.get_position().extents
        place = GridSpec(1, 1, ax.figure.figure, left, bottom, right, top)[0]
    heights = [1.0] * rows + [footer] * bool(footer)
    is_arranged = pen.figure is not None or ax.figure.get_constrained_layout()
    gaps = {} if is_arranged else {"wspace": 0.35, "hspace": 0.5}
    grid = place.subgridspec(len(heights), columns, height_ratios=heights, **gaps)
    ax.set_subplotspec(grid[-1, :] if footer else grid[0])
    if footer:
        ax.set_axis_off()
    added = [ax.figure.add_subplot(grid[i]) for i in range(0 if footer else 1, count)]
    return added if footer else [ax, *added]
