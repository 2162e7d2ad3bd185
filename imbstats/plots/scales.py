"""Numeric axes: their limits and ticks, and the frame that they make around a plot."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from imbstats.array_types import Floats
from imbstats.plots.sheet import GRID, LEADING, MUTED, RULE, SMALL_SIZE, Sheet

TICK = 3.0
TICK_LABEL_HEIGHT = TICK + 1 + SMALL_SIZE * LEADING
_LOGARITHMIC_RATIO = 1000


@dataclass(frozen=True)
class Scale:
    """An interval of values with its ticks."""

    low: float
    high: float
    ticks: Floats
    linear_below: float | None = None
    """If set, the scale is logarithmic, except that it passes through zero below this size."""

    def fraction(self, values: ArrayLike) -> Floats:
        """Where values lie, from 0 at `low` to 1 at `high`."""
        low, high = self._warp([self.low, self.high])
        return np.asarray((self._warp(values) - low) / (high - low))

    def within(self, low: float, high: float) -> Scale:
        """The part of the scale from `low` to `high`."""
        slack = 1e-9 * (high - low)
        ticks = self.ticks[(self.ticks >= low - slack) & (self.ticks <= high + slack)]
        return Scale(low, high, ticks, self.linear_below)

    def _warp(self, values: ArrayLike) -> Floats:
        array = np.asarray(values, dtype=float)
        return array if self.linear_below is None else np.arcsinh(array / self.linear_below)

    @property
    def labels(self) -> list[str]:
        """The ticks as text, with the fewest digits that give each in full."""
        if self.linear_below is not None:
            return [number(tick, ".3g") for tick in self.ticks]
        largest = np.abs(self.ticks).max()
        if largest >= 1e6 or 0 < largest < 1e-3:
            return [number(tick, ".10g") for tick in self.ticks]
        error = 1e-6 * abs(self.high - self.low)
        exact = (d for d in range(15) if np.abs(self.ticks.round(d) - self.ticks).max() <= error)
        decimals = next(exact, 15)
        return [number(tick, f".{decimals}f") for tick in self.ticks]


def number(value: float, form: str) -> str:
    """Format a number with a true minus sign and a short exponent."""
    mantissa, _, exponent = format(value + 0.0, form).partition("e")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")


def linear_scale(low: float, high: float, intervals: int, *, integer: bool = False) -> Scale:
    """The scale with round ends that covers `low` to `high`."""
    if high - low <= 1e-9 * abs(high):
        half = 0.05 * abs(high) or 1.0
        low, high = low - half, high + half
    locator = MaxNLocator(intervals, steps=[1, 2, 5, 10], integer=integer)
    ticks = np.asarray(locator.tick_values(low, high), dtype=float)
    step = ticks[1] - ticks[0]
    ticks = ticks[(ticks > low - 0.999 * step) & (ticks < high + 0.999 * step)]
    ticks[np.abs(ticks) < 1e-9 * step] = 0
    return Scale(ticks[0], ticks[-1], ticks)


def scale_for(values: Floats, intervals: int) -> Scale:
    """A scale for data: logarithmic where a linear one would crowd half of them into a dot."""
    values = values[np.isfinite(values)]
    if not values.size:
        return linear_scale(0, 1, intervals)
    sizes = np.abs(values[values != 0])
    wide = sizes.size and sizes.max() > _LOGARITHMIC_RATIO * sizes.min()
    if not wide or np.median(sizes) > 0.05 * sizes.max():
        return linear_scale(values.min(), values.max(), intervals)
    first, last = int(np.floor(np.log10(sizes.min()))), int(np.ceil(np.log10(sizes.max())))
    signs = [sign for sign in (-1, 1) if (sign * values > 0).any()]
    step = int(np.ceil((last - first) * len(signs) / intervals))
    powers = 10.0 ** np.arange(first, last + step, step)
    zero = [0.0] if values.min() <= 0 <= values.max() else []
    ticks = np.sort(np.concatenate([zero, *(sign * powers for sign in signs)]))
    return Scale(ticks[0], ticks[-1], ticks, linear_below=2 * powers[0] / 10.0**step)


def label_width(sheet: Sheet, scale: Scale) -> float:
    """The width of the widest tick label."""
    return max(sheet.block(label).width for label in scale.labels)


def write_ticks(sheet: Sheet, scale: Scale, places: Floats, y: float) -> None:
    """Label the ticks of a horizontal axis, skipping some evenly if they would touch."""
    closest = np.abs(np.diff(places)).min(initial=np.inf)
    every = max(1, int(np.ceil((label_width(sheet, scale) + 4) / closest)))
    for label, x in zip(scale.labels[::every], places[::every], strict=True):
        sheet.write(sheet.block(label, colour=MUTED), x, y)


@dataclass(frozen=True)
class Frame:
    """A rectangle of the sheet with a scale along each side."""

    left: float
    top: float
    width: float
    height: float
    x: Scale
    y: Scale

    def points(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Where values lie on the sheet, clear of the frame's edges."""
        inset = 5.0
        across = self.left + inset + self.x.fraction(x) * (self.width - 2 * inset)
        down = self.top + inset + (1 - self.y.fraction(y)) * (self.height - 2 * inset)
        return np.column_stack(np.broadcast_arrays(across, down))

    def draw(self, sheet: Sheet) -> None:
        """Draw the grid, the two axes and their tick labels."""
        left, right, bottom = self.left, self.left + self.width, self.top + self.height
        across = self.points(self.x.ticks, self.y.low)[:, 0]
        down = self.points(self.x.low, self.y.ticks)[:, 1]
        sheet.lines([[(left, y), (right, y)] for y in down], GRID, 0.5)
        sheet.lines([[(x, self.top), (x, bottom)] for x in across], GRID, 0.5)
        sheet.lines([[(left, self.top), (left, bottom), (right, bottom)]], RULE, 0.6)
        sheet.lines([[(x, bottom), (x, bottom + TICK)] for x in across], RULE, 0.6)
        sheet.lines([[(left - TICK, y), (left, y)] for y in down], RULE, 0.6)
        write_ticks(sheet, self.x, across, bottom + (TICK_LABEL_HEIGHT + TICK + 1) / 2)
        for label, y in zip(self.y.labels, down, strict=True):
            sheet.write(sheet.block(label, colour=MUTED), left - TICK - 2, y, "right")
