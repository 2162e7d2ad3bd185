"""The critical-difference diagram. Across it runs the mean rank, and down it, lines of text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import offset_copy

from imbstats.array_types import Floats
from imbstats.plots.furniture import Key
from imbstats.plots.pen import LEADING, Keywords, Pen, line_count
from imbstats.plots.specs import CdDiagram

_STEM_GAP, _UNWRAPPED_SIZE = 3.5, 7.0
"""Points."""
_FIRST_BAR, _BAR_GAP = 0.8, 0.42
"""Lines of text."""
_RULER_ROOM = 1.3
"""Font sizes."""
_AGAINST_CONTROL = ("control", "not significant", "differs from it")


def draw(ax: Axes, pen: Pen, spec: CdDiagram) -> None:
    """An axis across the top, a stem from it to each method's name, and bars across the stems."""
    # Slightly smaller names are better than wrapped ones.
    while pen.size > _UNWRAPPED_SIZE and line_count(_plan(pen, spec).names) > 1:
        pen = pen.sized(pen.size - 0.5)
    pen = pen.fitted(lambda pen: _height(pen, spec))
    plan = _plan(pen, spec)
    if pen.figure is not None:
        # From narrower axes, the layout would keep margins for names that then need none.
        ax.set_position((0.01, 0.01, 0.98, 0.98))
        ax.set_in_layout(True)
    _draw_axis(ax, pen, spec)
    ax.set_ylim(plan.depth, 0)
    _draw_stems(ax, pen, spec, plan)
    for first, last, y in plan.bars:
        bar: Keywords = {"linewidth": 0.28 * pen.size, "solid_capstyle": "round", "clip_on": False}
        ax.plot(plan.stems[[first, last]], [y, y], "-", color=pen.main, **bar)
    if spec.control is not None:
        _mark_against_control(ax, pen, spec, spec.control, plan.stems)
    if spec.critical_difference is not None:
        _draw_ruler(ax, pen, spec.critical_difference)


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


def _plan(pen: Pen, spec: CdDiagram) -> _Plan:
    methods, ranks = [spec.methods[i] for i in spec.shown], spec.ranks[spec.shown]
    low, high = _ticks(pen, spec)[[0, -1]]
    length = pen.width - 2 * pen.size
    per_point = (high - low) / length
    stems = _spread(ranks, low, high, _STEM_GAP * per_point)
    bars = _stacked(spec.bars.spans if spec.control is None else ())
    bend = max((y for _, _, y in bars), default=_FIRST_BAR) + 0.4

    # Two names fit side by side, with their values, and all the stems between them.
    beside = _value_room(pen, spec) + 4
    room = (length - min(_STEM_GAP * len(methods), length / 5)) / 2 - beside
    names = pen.names(methods, max(room, 3 * pen.size))
    half = (len(methods) + 1) // 2
    left, right = np.split((pen.widths(methods, names) + beside) * per_point, [half])
    # Below the bars, a stem slants inwards if its name would otherwise leave the figure.
    feet = _spread(stems, low + left.max(), high - right.max(), _STEM_GAP * per_point)
    top = bend + min(3.5, np.abs(feet - stems).max() / per_point / (3.5 * pen.size))
    ends = np.repeat([feet[0] - 3 * per_point, feet[-1] + 3 * per_point], [half, len(right)])

    # Outer stems turn to their names first, so that none cross.
    heights = np.array([line_count([name]) + 0.2 * ("\n" in name) for name in names])
    foot_of = (
        top
        + 0.2
        + np.concatenate([heights[:half].cumsum(), heights[: half - 1 : -1].cumsum()[::-1]])
    )
    rows = foot_of - heights / 2
    across = np.column_stack([ranks, stems, stems, feet, feet, ends])
    down = np.column_stack([np.tile([0, 0.45, bend, top], (len(rows), 1)), rows, rows])
    return _Plan(names, stems, bars, np.stack([across, down], axis=-1), foot_of.max())


def _value_room(pen: Pen, spec: CdDiagram) -> float:
    return pen.measure(f"{spec.ranks[spec.shown].max():.2f}") + 6


def _height(pen: Pen, spec: CdDiagram) -> float:
    key = 0 if spec.control is None else Key(_AGAINST_CONTROL, pen.width).height(pen) + 4
    above = 2.4 if spec.critical_difference is None else 2.4 + _RULER_ROOM
    return pen.size * (above + LEADING * _plan(pen, spec).depth) + 18 + key


def _draw_stems(ax: Axes, pen: Pen, spec: CdDiagram, plan: _Plan) -> None:
    bold = [spec.methods[i] in pen.highlight for i in spec.shown]
    colours = [pen.accent if own else pen.tint(pen.ink, 0.5) for own in bold]
    widths = [1.2 if own else 0.6 for own in bold]
    ax.add_collection(LineCollection(list(plan.paths), color=colours, lw=widths, clip_on=False))
    for name, own, path in zip(plan.names, bold, plan.paths, strict=True):
        side = np.sign(path[-1, 0] - path[-2, 0])
        place: Keywords = {"ha": "right" if side < 0 else "left", "va": "center"}
        place |= {"xy": tuple(path[-1]), "textcoords": "offset points", "annotation_clip": False}
        rank = f"{path[0, 0]:.2f}"
        ax.annotate(
            rank, xytext=(2 * side, 0), color=pen.muted, in_layout=False, **place, **pen.font()
        )
        ax.annotate(name, xytext=(_value_room(pen, spec) * side, 0), **place, **pen.font(name, own))


def _ticks(pen: Pen, spec: CdDiagram) -> Floats:
    """Whole numbers, with one at each end of the axis."""
    low, high = spec.limits or (spec.ranks[spec.shown].min(), spec.ranks[spec.shown].max())
    high = max(high, low + (spec.critical_difference or 1))
    most = max(2, int(pen.width / (pen.measure(f"{high:.0f}") + 0.8 * pen.size)))
    locator = MaxNLocator(most if spec.limits else most // 2, steps=[1, 2, 5, 10], integer=True)
    ticks = np.asarray(locator.tick_values(low, high), dtype=float)
    if spec.limits is None:
        return np.unique(ticks.clip(min=1))
    margin = 0.7 * (high - low) / most
    return np.array([low, *ticks[(ticks > low + margin) & (ticks < high - margin)], np.ceil(high)])


def _draw_axis(ax: Axes, pen: Pen, spec: CdDiagram) -> None:
    ticks = _ticks(pen, spec)
    ax.set(xticks=ticks, xlim=ticks[[0, -1]], yticks=[])
    ax.xaxis.set(ticks_position="top", label_position="top")
    ax.tick_params(which="both", direction="out")
    ax.spines[["left", "right", "bottom"]].set_visible(False)
    ax.spines["top"].set(visible=True, color=pen.ink, linewidth=0.8)
    ax.patch.set_visible(False)
    ax.grid(False)
    pen.label(ax.xaxis, spec.axis_label, pen.width)


def _draw_ruler(ax: Axes, pen: Pen, difference: float) -> None:
    """Between the ticks and the label of the axis."""
    low, high = ax.get_xlim()
    ax.xaxis.labelpad += _RULER_ROOM * pen.size
    rise = 1.8 * pen.size + 7
    above = offset_copy(ax.get_xaxis_transform(), ax.figure.figure, y=rise, units="points")
    line: Keywords = {"color": pen.ink, "linewidth": 0.9, "markersize": 4, "clip_on": False}
    ax.plot([low, low + difference], [1, 1], "|-", transform=above, **line)
    is_long = difference > 0.6 * (high - low)
    ax.annotate(
        f"CD = {difference:.2f}",
        (low + difference * (0.5 if is_long else 1), 1),
        (0 if is_long else 4, 0),
        xycoords=above,
        textcoords="offset points",
        ha="center" if is_long else "left",
        va="center",
        bbox={"facecolor": pen.tint(pen.ink, 0), "edgecolor": "none", "pad": 1},
        **pen.font(),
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


def _mark_against_control(ax: Axes, pen: Pen, spec: CdDiagram, control: int, stems: Floats) -> None:
    """Mark each stem with its own verdict: a bar would suggest that all under it were compared."""
    is_control, differs = np.equal(spec.shown, control), spec.differs[control, spec.shown]
    looks = [
        (is_control, "D", pen.main, pen.main),
        (~differs & ~is_control, "o", pen.ink, pen.tint(pen.ink, 0)),
        (differs, "o", pen.ink, pen.ink),
    ]
    handles = []
    for own, marker, edge, face in looks:
        style: Keywords = {
            "color": edge,
            "markerfacecolor": face,
            "markersize": _STEM_GAP,
            "mew": 0.7,
        }
        handles += ax.plot(
            stems[own], np.full(own.sum(), _FIRST_BAR), marker, clip_on=False, **style
        )
    Key(_AGAINST_CONTROL, pen.width).draw(ax, pen, handles, drop=4)
