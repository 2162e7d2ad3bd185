"""All pairs of methods as a grid, row against column."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Context

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import BoundaryNorm, ListedColormap
from matplotlib.transforms import Affine2D, ScaledTranslation, blended_transform_factory

from imbstats import stats
from imbstats.analysis import Comparison, best_first, is_relative, oriented
from imbstats.array_types import Floats
from imbstats.plots import colours
from imbstats.plots.area import LEADING, LEGIBLE_SIZE, SMALL_SIZE, Area, line_count
from imbstats.plots.axes import number
from imbstats.plots.chart import Chart, note_of
from imbstats.plots.kinds.ranks import beaten_leader_sentence
from imbstats.plots.legend import Legend
from imbstats.prose import wording
from imbstats.selection import Panel

MOST_METHODS_WITH_NUMBERS = 16
_RATIO = "Geometric mean ratio of"
_SCALE_ROOM = 5.2
"""Font sizes below the grid, for the colour scale and its label."""


class PairMatrix(Chart):
    """Each cell speaks for its row: shade for the mean difference, a marker for significance."""

    def __init__(
        self, comparison: Comparison, ranking: stats.Ranking, highlight: frozenset[str]
    ) -> None:
        panel, pairs = comparison.panel, comparison.pairs
        order = best_first(panel, ranking.mean_ranks)
        super().__init__((panel.methods[j] for j in order), highlight)
        cells = np.ix_(order[self.shown], order[self.shown])
        counts = stats.sign_pairs(oriented(panel), pairs.first, pairs.second)
        self.wins = comparison.square(counts.wins, counts.losses)[cells]
        self.ties = comparison.square(counts.ties, counts.ties)[cells]
        self.verdicts = comparison.verdicts[cells]
        quantity, differences = _differences(panel)
        self.differences, self.are_logarithms = differences[cells], quantity == _RATIO
        self.scale_label = f"{quantity} {wording.metric_name(panel)}, in the row's favour"
        terms = wording.terms(panel)
        self.meanings = [f"row significantly {word}" for word in (terms.better, terms.worse)]
        self.note = note_of([panel], wording.figure_note(comparison))
        self.caveat = beaten_leader_sentence(comparison, order)
        self.has_numbers = len(self.shown) <= MOST_METHODS_WITH_NUMBERS
        if self.has_numbers:
            self.symbols = [
                "Where there is room, a cell gives its value and the row's wins/ties/losses."
            ]
        cell_inches = 0.42 if self.has_numbers else 0.1
        self.least_inches = max(3.0, self.name_inches + cell_inches * len(self.shown))

    def draw(self, ax: Axes, area: Area) -> None:
        methods, count = self.shown_methods, len(self.shown)
        # Each column needs a line of text across, for which slightly smaller type is worthwhile.
        area = area.shrunk_while(lambda a: _grid(a, methods)[2] < 1.1 * a.font_size, SMALL_SIZE)
        area = area.fitted(self._height)
        names, headers, cell = _grid(area, methods)
        self._shade(ax, area, count * cell)
        ax.set(xlim=(-0.5, count - 0.5), ylim=(count - 0.5, -0.5), frame_on=False)
        ax.xaxis.set_ticks_position("top")
        ax.tick_params("x", labelrotation=90 if _are_upright(area, headers, cell) else 0)
        area.name_ticks(ax.xaxis, methods, headers)
        area.name_ticks(ax.yaxis, methods, names)

        number_size = self._write_numbers(ax, area, cell) if self.has_numbers else None
        handles = []
        for verdict, marker, face in ((1, "^", colours.ink()), (-1, "v", "none")):
            rows, columns = np.nonzero(self.verdicts == verdict)
            x, y = (columns - 0.39, rows - 0.2) if number_size else (columns, rows)
            size = min(0.5 * (number_size or area.font_size), 0.65 * cell)
            handles += ax.plot(x, y, marker, color=colours.ink(), mfc=face, ms=size, mew=0.5)
        Legend(self.meanings, count * cell).draw(ax, area, handles, _SCALE_ROOM * area.font_size)

    def _height(self, area: Area) -> float:
        """Where the height is given, rows give way before the type does."""
        names, _, cell = _grid(area, self.shown_methods)
        roomy = 0 if area.height else min(cell, 2.8 * area.font_size)
        row = max(area.font_size * LEADING * line_count(names), roomy)
        return self._frame_height(area) + len(names) * row

    def _frame_height(self, area: Area) -> float:
        """What the headers, the scale and the legend take."""
        _, headers, cell = _grid(area, self.shown_methods)
        is_upright = _are_upright(area, headers, cell)
        top = max(map(area.measure, headers)) if is_upright else area.font_size * LEADING
        legend = Legend(self.meanings, len(headers) * cell).height(area)
        return top + _SCALE_ROOM * area.font_size + legend + 14

    def _write_numbers(self, ax: Axes, area: Area, cell_width: float) -> float | None:
        """Write each difference above its wins/ties/losses, and give their size, if they fit."""
        form, texts = _number_form(self.differences), {}
        for (i, j), difference in np.ndenumerate(self.differences):
            if i != j:
                counts = f"{self.wins[i, j]}/{self.ties[i, j]}/{self.wins[j, i]}"
                texts[i, j] = self._printed(difference, form), counts
        marker_room = 1.2 * area.font_size  # Beside the first line.
        widest = max(max(area.measure(a) + marker_room, area.measure(b)) for a, b in texts.values())
        row_height = ((area.height or 0) - self._frame_height(area)) / len(self.shown)
        size = min(area.font_size * min(0.9, (cell_width - 2) / widest), row_height / 2.4)
        small = area.with_font_size(size)
        if small.font_size < min(LEGIBLE_SIZE, 0.9 * area.font_size):
            return None
        for (row, column), lines in texts.items():
            text = "\n".join(lines)
            font = small.font(text)
            ax.text(column, row, text, ha="center", va="center", in_layout=False, **font)
        return small.font_size

    def _printed(self, difference: float, form: str = "g") -> str:
        if not np.isfinite(difference):
            return "n/a"
        if self.are_logarithms:
            return number(np.exp(difference), ".3g" if difference > -1 else ".2g")
        return number(difference, f"+{form}" if difference else form)

    def _shade(self, ax: Axes, area: Area, grid_width: float) -> None:
        """Fill the cells, and put the scale below them."""
        mesh, limits = _fill_cells(ax, self.differences)
        size, ticks = area.font_size, [self._printed(limit) for limit in limits]
        label_width = area.with_font_size(area.size_of("axes.labelsize")).measure(self.scale_label)
        needed = max(label_width, (len(ticks) + 1) * (max(map(area.measure, ticks)) + 5))
        # It reaches under the names if it must, and only then does its type shrink.
        width = min(max(needed, 0.9 * grid_width), area.width - 14)
        share = width / grid_width
        left = min(0.5 - share / 2, 1 - share)
        # Across, the scale follows the grid; down, it is measured in points from the grid's foot.
        points = Affine2D().scale(1 / 72) + ax.figure.dpi_scale_trans
        foot = ScaledTranslation(0, 0, ax.transAxes)  # type: ignore[arg-type]
        below = blended_transform_factory(ax.transAxes, points + foot)
        strip = ax.inset_axes((left, -1.3 * size, share, 0.7 * size), transform=below)
        scale = ax.figure.colorbar(
            mesh, strip, orientation="horizontal", extendrect=True, extendfrac="auto"
        )
        scale.outline.set_visible(False)
        scale.set_ticks(limits, labels=ticks)
        strip.tick_params(which="both", length=0)
        small = area.with_font_size(size * min(1, width / needed))
        small.label_axis(strip.xaxis, self.scale_label, np.inf)


def _differences(panel: Panel) -> tuple[str, Floats]:
    """What the cells hold on the panel's scale, and their values."""
    scores = oriented(panel)
    if not is_relative(panel):
        return "Mean difference in", _mean_differences(scores)
    if not (panel.values <= 0).any():
        return _RATIO, _mean_differences(np.sign(scores) * np.log(np.abs(scores)))
    rows = []
    for method in scores.T[..., np.newaxis]:
        with np.errstate(invalid="ignore"):
            shares = (method - scores) / (np.abs(method) + np.abs(scores))
            shared = ~np.isnan(method) & ~np.isnan(scores)
            total = np.where(shared & (method != scores), shares, 0).sum(axis=0)
            rows.append(total / shared.sum(axis=0))
    return "Mean (a − b)/(|a| + |b|) of", np.array(rows)


def _mean_differences(scores: Floats) -> Floats:
    """Row minus column over the data sets that both have; NaN where either has a failed run."""
    present = np.isfinite(scores)
    sums = np.where(present, scores, 0).T @ present
    shared = present.T.astype(float) @ present
    failed = np.isinf(scores).sum(axis=0) > 0
    usable = (shared > 0) & ~failed & ~failed[:, np.newaxis]
    # Equal means differ by the rounding of their sums, which would be printed as 3.7e-17.
    differences = np.where(np.isclose(sums, sums.T, rtol=1e-13, atol=0), 0, sums - sums.T)
    return np.where(usable, differences / np.maximum(shared, 1), np.nan)


def _grid(area: Area, methods: Sequence[str]) -> tuple[list[str], list[str], float]:
    """The labels of the rows and columns, and a cell's width.

    Where the names are too long or too many, columns are numbered: all, or each second or fifth.
    """

    def cell_width(names: Sequence[str]) -> float:
        return (area.width - max(map(area.measure, names)) - 12) / len(methods)

    names = area.wrap_names(methods, 0.36 * area.width)
    is_crowded = area.font_size <= SMALL_SIZE and cell_width(names) < 1.1 * area.font_size
    if line_count(names) == 1 and not is_crowded:
        return names, names, cell_width(names)
    names = [
        area.wrap(f"{method} ({place})", 0.4 * area.width, method in area.highlight)
        for place, method in enumerate(methods, 1)
    ]
    cell, needed = cell_width(names), area.measure(str(len(methods))) + 3
    step = next((step for step in (1, 2, 5) if step * cell >= needed), 10)
    return names, ["" if place % step else str(place) for place in range(1, len(names) + 1)], cell


def _are_upright(area: Area, headers: Sequence[str], cell: float) -> bool:
    return all(headers) and max(map(area.measure, headers)) > cell - 3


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


def _fill_cells(ax: Axes, differences: Floats) -> tuple[QuadMesh, list[float]]:
    """The shaded cells, and the differences at which the shade changes."""
    sizes = _sizes(differences)
    # Quantiles, since one method far from the rest would leave all other cells blank.
    quantiles = np.quantile(sizes, [0.15, 0.5, 0.8]) if sizes.size else [1]
    one_digit = Context(prec=1, rounding=ROUND_DOWN)
    steps = np.unique([float(one_digit.create_decimal(f"{q:.6g}")) for q in quantiles])
    limits = [*-steps[::-1], *steps]
    strengths = [0.18, 0.38, 0.6][: len(steps)]
    worse = [colours.tint(colours.accent(), strength) for strength in reversed(strengths)]
    better = [colours.tint(colours.main(), strength) for strength in strengths]
    shades = ListedColormap([*worse, colours.tint(colours.ink(), 0.04), *better])
    places = np.arange(len(differences))
    mesh = ax.pcolormesh(
        places,
        places,
        np.where(np.eye(len(differences)), np.nan, differences),
        shading="nearest",
        cmap=shades,
        norm=BoundaryNorm(limits, shades.N, extend="both"),
        edgecolors=colours.paper(),
        linewidth=0.4,
    )
    return mesh, limits
