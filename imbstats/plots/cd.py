"""The critical-difference diagram."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from imbstats.plots.bars import Bars, cd_bars
from imbstats.plots.scales import TICK, Scale, linear_scale, write_ticks
from imbstats.plots.sheet import (
    ACCENT,
    BLUE,
    INK,
    MARGIN,
    MUTED,
    NAME_SIZE,
    NARROW_WIDTH,
    PALE_BLUE,
    RULE,
    SMALL_SIZE,
    TEXT_WIDTH,
    Block,
    Sheet,
    Symbol,
)
from imbstats.plots.shortlist import MOST_METHODS, shortlist
from imbstats.plots.specs import CdDiagram, Floats

_STEM_GAP = 5.0
_LEVEL_GAP = 5.5
_LONGEST_LIST_OF_NAMES = 400
_CONTROL = Symbol("D", INK, size=4.2)
_ALIKE = Symbol("o", INK, hollow=True, size=4.2)
_DIFFERENT = Symbol("o", INK, size=4.2)


def lay_out(sheet: Sheet, spec: CdDiagram) -> None:
    """An axis, a stem from it for each method, bars across the stems, and names on both sides."""
    spec, cut = _shortlisted(spec)
    count = len(spec.methods)
    bars = cd_bars(spec.differs, spec.control)
    unshown = _list_pairs(bars.unshown, spec.methods)
    numbered = len(unshown) > _LONGEST_LIST_OF_NAMES
    if numbered:
        unshown = _list_pairs(bars.unshown, [f"#{place + 1}" for place in range(count)])

    size = NAME_SIZE if count <= 25 else SMALL_SIZE
    values = [sheet.block(f"{rank:.2f}", size - 1.5, colour=MUTED) for rank in spec.ranks]
    value_room = max(value.width for value in values) + 8
    least_axis = max(140.0, 3.4 * count)
    name_room = (TEXT_WIDTH - least_axis) / 2 - MARGIN - value_room
    names = [
        sheet.name(method, size, name_room, f"#{place + 1} {{}}" if numbered else "{}")
        for place, method in enumerate(spec.methods)
    ]
    half = (count + 1) // 2
    left, right_room = (
        MARGIN + value_room + max((name.width for name in side), default=0) + 2
        for side in (names[:half], names[half:])
    )
    wanted = left + right_room + max(least_axis, 7.0 * count)
    sheet.width = float(np.clip(wanted, NARROW_WIDTH, TEXT_WIDTH))
    right = sheet.width - right_room

    places = _draw_axis(sheet, spec, left, right)
    axis_y = sheet.height
    stems = _spread(places, left, right)
    bend_y = axis_y + 5 + min(0.25 * np.abs(stems - places).max(), 16)
    levels = _levels(bars.spans)
    first_row = bend_y + 4 + _LEVEL_GAP * (max(levels, default=0) + 1)
    rows = np.concatenate([_rows(names[:half]), _rows(names[half:][::-1])[::-1]]) + first_row
    if spec.control is not None:
        for first, last in bars.spans:
            sheet.box(stems[first] - 2.4, bend_y, stems[last] + 2.4, bend_y + 9, PALE_BLUE)
    for i, (name, value) in enumerate(zip(names, values, strict=True)):
        outwards, edge = (-1, left) if i < half else (1, right)
        x, y = stems[i], rows[i]
        stem = [(places[i], axis_y), (x, bend_y), (x, y), (edge + 3 * outwards, y)]
        sheet.lines([stem], *((ACCENT, 1.2) if name.bold else (RULE, 0.6)))
        sheet.write(value, edge + outwards * (value_room / 2 + 1), y)
        sheet.write(name, edge + outwards * (value_room + 1), y, "right" if i < half else "left")
    sheet.height = max(y + name.height / 2 for y, name in zip(rows, names, strict=True))

    if spec.control is None:
        _draw_bars(sheet, bars, levels, stems, bend_y + 4)
        key = "A bar joins methods with no significant difference." if bars.spans else ""
    else:
        _mark_against_control(sheet, spec, spec.control, stems, bend_y + 4.5)
        key = "The other methods were not tested against each other." if count > 2 else ""
    also = f"No significant difference either, though not joined: {unshown}." if unshown else ""
    sheet.finish(spec.note, key, also, cut)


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


def _list_pairs(pairs: Sequence[tuple[int, int]], names: Sequence[str]) -> str:
    return "; ".join(
        f"{names[first]} vs {', '.join(names[second] for _, second in group)}"
        for first, group in groupby(pairs, key=lambda pair: pair[0])
    )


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
    heights = np.array([name.height + 1.5 for name in names])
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
