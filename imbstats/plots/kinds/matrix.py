"""All pairs of methods as a grid, row against column."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import ROUND_DOWN, Context

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import BoundaryNorm, ListedColormap
from matplotlib.transforms import Affine2D, ScaledTranslation, blended_transform_factory

from imbstats.array_types import Floats
from imbstats.plots.furniture import Key, number
from imbstats.plots.pen import LEADING, LEAST_SIZE, LEGIBLE_SIZE, Keywords, Pen, line_count
from imbstats.plots.specs import MOST_METHODS_WITH_NUMBERS, PairMatrix

_SCALE_ROOM = 5.2
"""Font sizes below the grid, for the colour scale and its label."""


def draw(ax: Axes, pen: Pen, spec: PairMatrix) -> None:
    """Shade each cell by the mean difference, mark significance, and add numbers if they fit."""
    methods, part = [spec.methods[i] for i in spec.shown], np.ix_(spec.shown, spec.shown)
    count = len(methods)
    meanings = [f"row significantly {word}" for word in (spec.better, spec.worse)]
    cells = _cell_texts(spec) if count <= MOST_METHODS_WITH_NUMBERS else {}
    # Each column needs a line of text across.
    while 1.1 * pen.size > _grid(pen, methods)[2] and pen.size > LEAST_SIZE:
        pen = pen.sized(pen.size - 0.5)

    def height_with(pen: Pen) -> float:
        names, headers, cell = _grid(pen, methods)
        upright = max(map(pen.measure, headers)) > cell - 3
        top = max(map(pen.measure, headers)) if upright else pen.size * LEADING
        row = max(pen.size * LEADING * line_count(names), min(cell, 2.8 * pen.size))
        key = _SCALE_ROOM * pen.size + Key(meanings, count * cell).height(pen)
        return top + count * row + key + 14

    pen = pen.fitted(height_with)
    names, headers, cell = _grid(pen, methods)
    _shade(ax, pen, spec, count * cell)
    ax.set(xlim=(-0.5, count - 0.5), ylim=(count - 0.5, -0.5), frame_on=False)
    ax.xaxis.set_ticks_position("top")
    ax.tick_params("x", labelrotation=90 * (max(map(pen.measure, headers)) > cell - 3))
    pen.name_ticks(ax.xaxis, methods, headers)
    pen.name_ticks(ax.yaxis, methods, names)

    # The room of a marker is kept beside the first line.
    widths = [max(pen.measure(a) + 1.2 * pen.size, pen.measure(b)) for a, b in cells.values()]
    small = pen.sized(pen.size * min(0.9, (cell - 2) / max(widths, default=np.inf)))
    with_numbers = small.size >= min(LEGIBLE_SIZE, 0.9 * pen.size)
    for (row, column), lines in cells.items() if with_numbers else ():
        text = "\n".join(lines)
        ax.text(column, row, text, ha="center", va="center", in_layout=False, **small.font(text))
    handles = []
    for verdict, marker in ((1, "^"), (-1, "v")):
        rows, columns = np.nonzero(spec.verdict[part] == verdict)
        x, y = (columns - 0.39, rows - 0.2) if with_numbers else (columns, rows)
        face = pen.ink if verdict > 0 else "none"
        style: Keywords = {"markersize": 0.5 * (small if with_numbers else pen).size, "mew": 0.5}
        handles += ax.plot(x, y, marker, color=pen.ink, markerfacecolor=face, **style)
    Key(meanings, count * cell).draw(ax, pen, handles, drop=_SCALE_ROOM * pen.size)


def _grid(pen: Pen, methods: Sequence[str]) -> tuple[list[str], list[str], float]:
    """The labels of the rows and columns, and a cell's width. Long headers give way to numbers."""
    room = 0.36 * pen.width
    names = headers = pen.names(methods, room)
    if line_count(names) > 1:
        headers = [str(place) for place in range(1, len(methods) + 1)]
        room = 0.4 * pen.width
        names = [
            pen.wrap(f"{method} ({tag})", room, method in pen.highlight)
            for method, tag in zip(methods, headers, strict=True)
        ]
    return names, headers, (pen.width - max(map(pen.measure, names)) - 12) / len(methods)


def _cell_texts(spec: PairMatrix) -> dict[tuple[int, int], tuple[str, str]]:
    """The mean difference and the wins/ties/losses, by row and column."""
    form = _number_form(spec.mean_difference)

    def show(difference: float) -> str:
        if spec.ratios:
            return _ratio(difference)
        return number(difference, f"+{form}" if difference else form)

    return {
        (row, column): (
            show(difference) if np.isfinite(difference) else "n/a",
            f"{spec.wins[row, column]}/{spec.ties[row, column]}/{spec.wins[column, row]}",
        )
        for (row, column), difference in np.ndenumerate(spec.mean_difference)
        if row != column
    }


def _ratio(logarithm: float) -> str:
    return number(np.exp(logarithm), ".3g" if logarithm > -1 else ".2g")


def _sizes(differences: Floats) -> Floats:
    return np.asarray(np.abs(differences[np.isfinite(differences) & (differences != 0)]))


def _number_form(differences: Floats) -> str:
    """One format for all cells, which gives a typical difference two digits."""
    sizes = _sizes(differences)
    if not sizes.size:
        return ".0f"
    typical = np.median(sizes)
    if typical < 1e-3 or sizes.max() >= min(1e5, 1e3 * typical):
        return ".1e"
    return f".{max(0, 1 - int(np.floor(np.log10(typical))))}f"


def _shade(ax: Axes, pen: Pen, spec: PairMatrix, room: float) -> None:
    """Fill the cells, and put the scale below them."""
    differences = spec.mean_difference[np.ix_(spec.shown, spec.shown)]
    label = f"{spec.quantity}, in the row's favour"
    sizes = _sizes(differences)
    # Quantiles, since one method far from the rest would leave all other cells blank.
    quantiles = np.quantile(sizes, [0.15, 0.5, 0.8]) if sizes.size else [1]
    one_digit = Context(prec=1, rounding=ROUND_DOWN)
    steps = np.unique([float(one_digit.create_decimal(f"{q:.6g}")) for q in quantiles])
    limits = np.concatenate([-steps[::-1], steps])
    strengths = [0.18, 0.38, 0.6][: len(steps)]
    worse, better = ([pen.tint(c, s) for s in strengths] for c in (pen.accent, pen.main))
    shades = ListedColormap([*worse[::-1], pen.tint(pen.ink, 0.04), *better])
    edges = np.arange(len(differences) + 1) - 0.5
    mesh = ax.pcolormesh(
        edges,
        edges,
        np.where(np.eye(len(differences)), np.nan, differences),
        cmap=shades,
        norm=BoundaryNorm(limits, shades.N, extend="both"),
        edgecolors=pen.tint(pen.ink, 0),
        linewidth=0.4,
    )
    # Across, the scale follows the grid; down, it is measured in points from the grid's foot.
    points = Affine2D().scale(1 / 72) + ax.figure.dpi_scale_trans
    foot = ScaledTranslation(0, 0, ax.transAxes)  # type: ignore[arg-type]
    below = blended_transform_factory(ax.transAxes, points + foot)
    strip = ax.inset_axes((0.05, -1.3 * pen.size, 0.9, 0.7 * pen.size), transform=below)
    scale = ax.figure.colorbar(
        mesh, strip, orientation="horizontal", extendrect=True, extendfrac="auto"
    )
    scale.outline.set_visible(False)
    labels = [_ratio(limit) if spec.ratios else number(limit, "+g") for limit in limits]
    scale.set_ticks(limits.tolist(), labels=labels)
    strip.tick_params(which="both", length=0)
    fits = 0.9 * room / shades.N / (max(map(pen.measure, labels)) + 2)
    pen.sized(
        pen.size
        * min(1, fits, 1.05 * room / pen.sized(pen.size_of("axes.labelsize")).measure(label))
    ).label(strip.xaxis, label, np.inf)
