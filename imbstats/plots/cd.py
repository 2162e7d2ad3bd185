"""The critical-difference diagram."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from imbstats.array_types import Floats
from imbstats.plots.bars import Bars, cd_bars
from imbstats.plots.scales import TICK, Scale, linear_scale, write_ticks
from imbstats.plots.sheet import (
    ACCENT,
    BLUE,
    INK,
    MARGIN,
    MUTED,
    NARROW_WIDTH,
    RULE,
    TEXT_WIDTH,
    Block,
    Sheet,
    Symbol,
    name_size,
)
from imbstats.plots.shortlist import MOST_METHODS, shortlist
from imbstats.plots.specs import CdDiagram

_STEM_GAP = 5.0
_LEVEL_GAP = 5.5
_END_ROOM = 20.0
_LONGEST_LIST_OF_NAMES = 400
_CONTROL = Symbol("D", BLUE, size=4.2)
_ALIKE = Symbol("o", INK, hollow=True, size=4.2)
_DIFFERENT = Symbol("o", INK, size=4.2)


def lay_out(sheet: Sheet, spec: CdDiagram) -> None:
    """An axis, a stem from it to each method's name, and bars across the stems."""
    spec, cut = _shortlisted(spec)
    bars = cd_bars(spec.differs, spec.control)
    unshown = _list_by_name(bars.unshown, spec.methods)
    numbered = len(unshown) > _LONGEST_LIST_OF_NAMES
    if numbered:
        unshown = _list_by_number(bars.unshown)

    names = _arrange_names(sheet, spec, numbered)
    places = _draw_axis(sheet, spec, names.left, names.right)
    axis_y = sheet.height
    stems = _spread(places, names.left, names.right)
    bend_y = axis_y + 5 + min(0.25 * np.abs(stems - places).max(), 16)
    levels = _levels(bars.spans)
    starts = [[(place, axis_y), (x, bend_y)] for place, x in zip(places, stems, strict=True)]
    _draw_stems(sheet, names, starts, bend_y + 4 + _LEVEL_GAP * (max(levels, default=0) + 1))

    if spec.control is None:
        _draw_bars(sheet, bars, levels, stems, bend_y + 4)
        key = _key_to(bars)
        lead_in = "No significant difference, though not joined"
    else:
        _mark_against_control(sheet, spec, spec.control, stems, bend_y + 4.5)
        key = "Only pairs with the control were tested."
        lead_in = "No significant difference"
    sheet.finish(spec.note, key, unshown and f"{lead_in}: {unshown}", cut)


@dataclass(frozen=True)
class _Names:
    """The methods' names and mean ranks, and the ends of the axis that they leave room for."""

    names: list[Block]
    values: list[Block]
    value_room: float
    on_left: int
    left: float
    right: float


def _arrange_names(sheet: Sheet, spec: CdDiagram, numbered: bool) -> _Names:
    """Half of the names go on each side, or all on the left if they are long. Sets the width."""
    count = len(spec.methods)
    size = name_size(spec.methods)
    values = [sheet.block(f"{rank:.2f}", size - 1.5, colour=MUTED) for rank in spec.ranks]
    value_room = max(value.width for value in values) + 8
    least_axis = max(150.0, 3.4 * count)
    outside = MARGIN + value_room + 2
    room = TEXT_WIDTH - least_axis - outside - _END_ROOM
    names = [
        sheet.name(method, size, room, before=f"#{place + 1} " if numbered else "")
        for place, method in enumerate(spec.methods)
    ]
    widths = [name.width + outside for name in names]
    on_left = (count + 1) // 2
    left, right_room = max(widths[:on_left]), max(widths[on_left:], default=_END_ROOM)
    if left + least_axis + right_room > TEXT_WIDTH:
        on_left, left, right_room = count, max(widths), _END_ROOM
    wanted = left + max(least_axis, 7.0 * count) + right_room
    sheet.width = float(np.clip(wanted, NARROW_WIDTH, TEXT_WIDTH))
    return _Names(names, values, value_room, on_left, left, sheet.width - right_room)


def _draw_stems(
    sheet: Sheet, names: _Names, starts: list[list[tuple[float, float]]], top: float
) -> None:
    """Lead each stem down and outwards to its name; outer stems turn first, so none cross."""
    sides = names.names[: names.on_left], names.names[names.on_left :]
    rows = top + np.concatenate([_rows(sides[0]), _rows(sides[1][::-1])[::-1]])
    for i, (name, start, y) in enumerate(zip(names.names, starts, rows, strict=True)):
        on_left = i < names.on_left
        outwards, edge = (-1, names.left) if on_left else (1, names.right)
        stem = [*start, (start[-1][0], y), (edge + 3 * outwards, y)]
        colour, thickness = (ACCENT, 1.2) if name.bold else (RULE, 0.6)
        sheet.lines([stem], colour, thickness)
        sheet.write(names.values[i], edge + outwards * (names.value_room / 2 + 1), y)
        sheet.write(
            name, edge + outwards * (names.value_room + 1), y, "right" if on_left else "left"
        )
        sheet.height = max(sheet.height, y + name.height / 2)


def _key_to(bars: Bars) -> str:
    if bars.spans:
        return "A bar joins methods with no significant difference."
    return "" if bars.unshown else "All pairs shown differ."


def _shortlisted(spec: CdDiagram) -> tuple[CdDiagram, str]:
    control = set() if spec.control is None else {spec.methods[spec.control]}
    keep = control | spec.highlight
    shown, cut = shortlist(spec.methods, keep if len(keep) <= MOST_METHODS else control)
    return replace(
        spec,
        methods=tuple(spec.methods[i] for i in shown),
        ranks=spec.ranks[shown],
        differs=spec.differs[np.ix_(shown, shown)],
        control=None if spec.control is None else shown.index(spec.control),
    ), cut


def _list_by_name(pairs: Sequence[tuple[int, int]], names: Sequence[str]) -> str:
    return "; ".join(
        f"{names[first]} vs {', '.join(names[second] for _, second in group)}"
        for first, group in groupby(pairs, key=lambda pair: pair[0])
    )


def _list_by_number(pairs: Sequence[tuple[int, int]]) -> str:
    entries = []
    for first, group in groupby(pairs, key=lambda pair: pair[0]):
        others = np.array([second + 1 for _, second in group])
        runs = np.split(others, np.flatnonzero(np.diff(others) > 1) + 1)
        ranges = (f"#{run[0]}–{run[-1]}" if len(run) > 1 else f"#{run[0]}" for run in runs)
        entries.append(f"#{first + 1} vs {', '.join(ranges)}")
    return "; ".join(entries)


def _draw_axis(sheet: Sheet, spec: CdDiagram, left: float, right: float) -> Floats:
    """Draw the axis with its title and ruler, and return the methods' places on it."""
    difference = spec.critical_difference
    low = spec.ranks.min()
    scale = linear_scale(low, max(spec.ranks.max(), low + (difference or 0)), 7, integer=True)
    if scale.low < 1 <= low:  # No rank is below 1.
        scale = Scale(1, scale.high, np.array([1, *scale.ticks[scale.ticks > 1]]))
    middle = (left + right) / 2
    room = 2 * (min(middle, sheet.width - middle) - MARGIN)
    sheet.paragraph(sheet.block(spec.axis_label, room=room), middle)
    if difference is not None:
        end = left + (right - left) * difference / (scale.high - scale.low)
        sheet.height += 1
        sheet.paragraph(sheet.block(f"CD = {difference:.2f}"), (left + end) / 2)
        y = sheet.height + 2
        ends = [[(x, y - 2), (x, y + 2)] for x in (left, end)]
        sheet.lines([[(left, y), (end, y)], *ends], INK, 0.8)
        sheet.height = y + 2
    y = sheet.height = sheet.height + 16
    ticks = left + (right - left) * scale.fraction(scale.ticks)
    sheet.lines([[(left, y), (right, y)], *([(x, y - TICK), (x, y)] for x in ticks)], INK, 0.8)
    write_ticks(sheet, scale, ticks, y - TICK - 6)
    return left + (right - left) * scale.fraction(spec.ranks)


def _spread(places: Floats, left: float, right: float) -> Floats:
    """Move stems apart, so that a bar which ends at one method never touches the next."""
    steps = np.arange(len(places)) * min(_STEM_GAP, (right - left) / len(places))
    slack = places - steps
    pushed_right = np.maximum.accumulate(slack)
    pushed_left = np.minimum.accumulate(slack[::-1])[::-1]
    return np.asarray(np.clip((pushed_right + pushed_left) / 2, left, right - steps[-1]) + steps)


def _levels(spans: Sequence[tuple[int, int]]) -> list[int]:
    """Give each bar the highest level on which a whole method parts it from the bar before."""
    ends: dict[int, int] = {}
    levels = []
    for first, last in spans:
        level = next((level for level, end in ends.items() if end + 1 < first), len(ends))
        ends[level] = last
        levels.append(level)
    return levels


def _rows(names: Sequence[Block]) -> Floats:
    heights = np.array([name.height + (1 if len(name.lines) == 1 else 4) for name in names])
    return np.asarray(np.cumsum(heights) - heights / 2)


def _draw_bars(sheet: Sheet, bars: Bars, levels: list[int], stems: Floats, top: float) -> None:
    for (first, last), level in zip(bars.spans, levels, strict=True):
        y = top + level * _LEVEL_GAP
        sheet.box(stems[first] - 1.4, y - 1.4, stems[last] + 1.4, y + 1.4, BLUE)


def _mark_against_control(
    sheet: Sheet, spec: CdDiagram, control: int, stems: Floats, y: float
) -> None:
    """Mark each stem with its own verdict: a bar would suggest that all under it were compared."""
    is_control = np.arange(len(stems)) == control
    differs = spec.differs[control]
    size = min(_CONTROL.size, 0.8 * np.diff(stems).min(initial=np.inf))
    groups = [
        (_CONTROL, "control", is_control),
        (_ALIKE, "no significant difference from it", ~differs & ~is_control),
        (_DIFFERENT, "differs from it", differs),
    ]
    for symbol, _, members in groups:
        sheet.markers([(x, y) for x in stems[members]], replace(symbol, size=size))
    sheet.legend([(symbol, sheet.block(meaning)) for symbol, meaning, _ in groups])
