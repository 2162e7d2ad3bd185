"""Drawing a critical-difference diagram: mean ranks run across it, and lines of text down."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import offset_copy

from imbstats.array_types import Floats
from imbstats.plots import colours
from imbstats.plots.area import LEADING, Area, Keywords, line_count
from imbstats.plots.kinds.cd import CdDiagram
from imbstats.plots.legend import Legend

_STEM_GAP, _UNWRAPPED_SIZE = 3.5, 7.0
"""Points."""
_FIRST_BAR, _BAR_GAP = 0.8, 0.42
"""Lines of text."""
_RULER_ROOM = 1.7
"""Font sizes."""
_AGAINST_CONTROL = ("control", "not significant", "differs from it")


def draw(ax: Axes, area: Area, chart: CdDiagram) -> None:
    """An axis across the top, a stem from it to each method's name, and bars across the stems."""
    # Slightly smaller names are better than wrapped ones.
    area = area.shrunk_while(lambda area: line_count(_plan(area, chart).names) > 1, _UNWRAPPED_SIZE)
    area = area.fitted(lambda area: _height(area, chart))
    plan = _plan(area, chart)
    if area.figure is not None:
        # From narrower axes, the layout would keep margins for names that then need none.
        ax.set_position((0.01, 0.01, 0.98, 0.98))
        ax.set_in_layout(True)
    _draw_axis(ax, area, chart)
    ax.set_ylim(plan.depth, 0)
    _draw_stems(ax, area, chart, plan)
    for first, last, y in plan.bars:
        (bar,) = ax.plot(plan.stems[[first, last]], [y, y], "-", color=colours.main())
        bar.set(linewidth=0.28 * area.font_size, solid_capstyle="round", clip_on=False)
    if chart.control is not None:
        _mark_against_control(ax, area, chart, plan.stems)
    if chart.critical_difference is not None:
        _draw_ruler(ax, area, chart.critical_difference)


class _Plan(NamedTuple):
    """Where everything below the axis goes."""

    names: list[str]
    stems: Floats
    """Where each stem passes the bars."""
    bars: list[tuple[int, int, float]]
    """The first and the last method under each, and its depth."""
    paths: Floats
    """k x corners x 2: from the axis to the name."""
    depth: float


def _plan(area: Area, chart: CdDiagram) -> _Plan:
    methods, ranks = chart.shown_methods, chart.ranks
    low, high = _ticks(area, chart)[[0, -1]]
    length = area.width - 2 * area.font_size
    per_point = (high - low) / length
    stems = _spread(ranks, low, high, _STEM_GAP * per_point)
    bars = _stacked(chart.bars)
    bend = max((y for _, _, y in bars), default=_FIRST_BAR) + 0.4

    # Two names fit side by side, with their values, and all the stems between them.
    beside = _value_room(area, chart) + 4
    room = (length - min(_STEM_GAP * len(methods), length / 5)) / 2 - beside
    names = area.wrap_names(methods, max(room, 3 * area.font_size))
    half = (len(methods) + 1) // 2
    left, right = np.split((area.name_widths(methods, names) + beside) * per_point, [half])
    # Below the bars, a stem slants inwards if its name would otherwise leave the figure.
    feet = _spread(stems, low + left.max(), high - right.max(), _STEM_GAP * per_point)
    top = bend + min(3.5, np.abs(feet - stems).max() / per_point / (3.5 * area.font_size))
    ends = np.repeat([feet[0] - 3 * per_point, feet[-1] + 3 * per_point], [half, len(right)])

    # Outer stems turn to their names first, so that none cross.
    heights = np.array([line_count([name]) + (0.2 if "\n" in name else 0) for name in names])
    stacks = heights[:half].cumsum(), heights[: half - 1 : -1].cumsum()[::-1]
    bottoms = top + 0.2 + np.concatenate(stacks)
    rows = bottoms - heights / 2
    across = np.column_stack([ranks, stems, stems, feet, feet, ends])
    down = np.column_stack([np.tile([0, 0.45, bend, top], (len(rows), 1)), rows, rows])
    return _Plan(names, stems, bars, np.stack([across, down], axis=-1), bottoms.max())


def _value_room(area: Area, chart: CdDiagram) -> float:
    return area.measure(f"{chart.ranks.max():.2f}") + 6


def _height(area: Area, chart: CdDiagram) -> float:
    key = 0 if chart.control is None else Legend(_AGAINST_CONTROL, area.width).height(area) + 4
    above = 2.4 if chart.critical_difference is None else 2.4 + _RULER_ROOM
    return area.font_size * (above + LEADING * _plan(area, chart).depth) + 18 + key


def _draw_stems(ax: Axes, area: Area, chart: CdDiagram, plan: _Plan) -> None:
    marked = [method in chart.highlight for method in chart.shown_methods]
    inks = [colours.accent() if bold else colours.tint(colours.ink(), 0.5) for bold in marked]
    widths = [1.2 if bold else 0.6 for bold in marked]
    ax.add_collection(LineCollection(list(plan.paths), color=inks, lw=widths, clip_on=False))
    value_room = _value_room(area, chart)
    for name, bold, path in zip(plan.names, marked, plan.paths, strict=True):
        side = np.sign(path[-1, 0] - path[-2, 0])
        place: Keywords = {"ha": "right" if side < 0 else "left", "va": "center"}
        place |= {"xy": tuple(path[-1]), "textcoords": "offset points", "annotation_clip": False}
        rank = ax.annotate(f"{path[0, 0]:.2f}", xytext=(2 * side, 0), **place, **area.font())
        rank.set(color=colours.muted(), in_layout=False)
        ax.annotate(name, xytext=(value_room * side, 0), **place, **area.font(name, bold))


def _ticks(area: Area, chart: CdDiagram) -> Floats:
    """Whole numbers, with one at each end of the axis."""
    low, high = chart.limits or (float(chart.ranks.min()), float(chart.ranks.max()))
    high = max(high, low + (chart.critical_difference or 1))
    most = max(2, int(area.width / (area.measure(f"{high:.0f}") + 0.8 * area.font_size)))
    locator = MaxNLocator(most if chart.limits else most // 2, steps=[1, 2, 5, 10], integer=True)
    ticks = np.asarray(locator.tick_values(low, high), dtype=float)
    if chart.limits is None:
        return np.unique(ticks.clip(min=1))
    margin = 0.7 * (high - low) / most
    return np.array([low, *ticks[(ticks > low + margin) & (ticks < high - margin)], np.ceil(high)])


def _draw_axis(ax: Axes, area: Area, chart: CdDiagram) -> None:
    ticks = _ticks(area, chart)
    ax.set(xticks=ticks, xlim=ticks[[0, -1]], yticks=[])
    ax.xaxis.set(ticks_position="top", label_position="top")
    ax.tick_params(which="both", direction="out")
    ax.spines[["left", "right", "bottom"]].set_visible(False)
    ax.spines["top"].set(visible=True, color=colours.ink(), linewidth=0.8)
    ax.patch.set_visible(False)
    ax.grid(False)
    area.label_axis(ax.xaxis, chart.axis_label, area.width)


def _draw_ruler(ax: Axes, area: Area, difference: float) -> None:
    """Between the ticks and the label of the axis."""
    low, high = ax.get_xlim()
    ax.xaxis.labelpad += _RULER_ROOM * area.font_size
    rise = 1.8 * area.font_size + 7
    above = offset_copy(ax.get_xaxis_transform(), ax.figure.figure, y=rise, units="points")
    (ruler,) = ax.plot([low, low + difference], [1, 1], "|-", transform=above)
    ruler.set(color=colours.ink(), linewidth=0.9, markersize=4, clip_on=False)
    is_long = difference > 0.6 * (high - low)
    ax.annotate(
        f"CD = {difference:.2f}",
        (low + difference * (0.5 if is_long else 1), 1),
        (0 if is_long else 4, 0),
        xycoords=above,
        textcoords="offset points",
        ha="center" if is_long else "left",
        va="center",
        bbox={"facecolor": colours.paper(), "edgecolor": "none", "pad": 1},
        **area.font(),
    )


def _spread(places: Floats, left: float, right: float, gap: float) -> Floats:
    """Move stems apart, so that a bar which ends at one method never touches the next."""
    steps = np.arange(len(places)) * min(gap, (right - left) / len(places))
    slack = places - steps
    pushed_right = np.maximum.accumulate(slack)
    pushed_left = np.minimum.accumulate(slack[::-1])[::-1]
    return np.asarray(np.clip((pushed_right + pushed_left) / 2, left, right - steps[-1]) + steps)


def _stacked(spans: Sequence[tuple[int, int]]) -> list[tuple[int, int, float]]:
    """Put each bar on the highest level where a whole method parts it from the bar before."""
    ends: dict[int, int] = {}
    bars = []
    for first, last in spans:
        level = next((level for level, end in ends.items() if end + 1 < first), len(ends))
        ends[level] = last
        bars.append((first, last, _FIRST_BAR + level * _BAR_GAP))
    return bars


def _mark_against_control(ax: Axes, area: Area, chart: CdDiagram, stems: Floats) -> None:
    """Mark each stem with its own verdict: a bar would suggest that all under it were compared."""
    is_control, differs = np.arange(len(stems)) == chart.control, chart.differs[chart.control]
    looks = [
        (is_control, "D", colours.main(), colours.main()),
        (~differs & ~is_control, "o", colours.ink(), colours.paper()),
        (differs, "o", colours.ink(), colours.ink()),
    ]
    handles = []
    for chosen, marker, edge, face in looks:
        (line,) = ax.plot(stems[chosen], np.full(chosen.sum(), _FIRST_BAR), marker, clip_on=False)
        line.set(color=edge, markerfacecolor=face, markersize=_STEM_GAP, markeredgewidth=0.7)
        handles.append(line)
    Legend(_AGAINST_CONTROL, area.width).draw(ax, area, handles, drop=4)
