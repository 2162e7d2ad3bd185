"""What the axes of several figures share: logarithmic scales, and grids of panels."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.gridspec import GridSpec
from matplotlib.ticker import FixedLocator, FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from imbstats.array_types import Floats
from imbstats.plots.area import Area

_WIDE_RATIO = 100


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
        least = np.floor(powers.min())
        step = np.ceil((np.ptp(powers) + 1) / (2 if values.min() < 0 else 4))
        set_scale("symlog", linthresh=10**least, linscale=step)
        ticks = 10 ** np.arange(least, powers.max() + 1, step)
        axis.set_major_locator(FixedLocator([*-ticks, 0, *ticks]))
    else:
        set_scale("log")
        ratio = values.max() / values.min()
        multiples = (1, 2, 5) if ratio < 20 else (1, 3) if ratio < 300 else (1,)
        steps = LogLocator(subs=multiples, numticks=6)
        axis.set_major_locator(steps if ratio > 5 else MaxNLocator(4, steps=[1, 2, 5, 10]))
    # The default labels are mathtext, which is slow to load and has a font of its own.
    axis.set_major_formatter(FuncFormatter(lambda value, _: number(value, ".5g")))
    axis.set_minor_formatter(NullFormatter())


def split(ax: Axes, area: Area, count: int, columns: int, footer: float = 0) -> list[Axes]:
    """Panels in the place of `ax`, which stays as a blank strip, `footer` panels high, below."""
    if count == 1:
        return [ax]
    rows = math.ceil(count / columns)
    place = ax.get_subplotspec()
    if place is None:
        left, bottom, right, top = ax.get_position().extents
        place = GridSpec(1, 1, ax.figure.figure, left, bottom, right, top)[0]
    heights = [1.0] * rows + ([footer] if footer else [])
    is_arranged = area.figure is not None or ax.figure.get_constrained_layout()
    gaps = {} if is_arranged else {"wspace": 0.35, "hspace": 0.5}
    grid = place.subgridspec(len(heights), columns, height_ratios=heights, **gaps)
    ax.set_subplotspec(grid[-1, :] if footer else grid[0])
    if footer:
        ax.set_axis_off()
    added = [ax.figure.add_subplot(grid[i]) for i in range(0 if footer else 1, count)]
    return added if footer else [ax, *added]
