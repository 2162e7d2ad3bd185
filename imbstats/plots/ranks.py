"""Mean ranks as horizontal bars."""

from __future__ import annotations

import numpy as np

from imbstats.plots.scales import TICK, TICK_LABEL_HEIGHT, linear_scale, write_ticks
from imbstats.plots.sheet import (
    ACCENT,
    LEADING,
    MARGIN,
    MUTED,
    NARROW_WIDTH,
    RULE,
    TEXT_WIDTH,
    Sheet,
    name_size,
)
from imbstats.plots.shortlist import shortlist
from imbstats.plots.specs import RankBars

_BAR_COLOUR = "#8fb8d6"
_LEAST_BAR_ROOM = 190.0


def lay_out(sheet: Sheet, spec: RankBars) -> None:
    """One row per method: its name, a bar from zero, and the value."""
    shown, cut = shortlist(spec.methods, spec.highlight)
    size, padding = name_size(spec.methods), 3.5 if len(shown) <= 25 else 1.0
    names = [sheet.name(spec.methods[i], size, TEXT_WIDTH - _LEAST_BAR_ROOM) for i in shown]
    values = [sheet.block(f"{spec.ranks[i]:.2f}", colour=MUTED) for i in shown]
    left = MARGIN + max(name.width for name in names) + 6
    sheet.width = float(np.clip(left + _LEAST_BAR_ROOM, NARROW_WIDTH, TEXT_WIDTH))

    longest = spec.ranks[shown].max()
    value_room = values[np.argmax(spec.ranks[shown])].width + 5
    per_rank = (sheet.width - MARGIN - value_room - left) / longest
    edges = sheet.height + np.cumsum([0, *(name.height + padding for name in names)])
    top, bottom = edges[0], edges[-1] + 2
    half = 0.36 * (size * LEADING + padding)
    for i, name, value, y in zip(shown, names, values, (edges[:-1] + edges[1:]) / 2, strict=True):
        end = left + spec.ranks[i] * per_rank
        sheet.box(left, y - half, end, y + half, ACCENT if name.bold else _BAR_COLOUR)
        sheet.write(name, left - 5, y, "right")
        sheet.write(value, end + 3, y, "left")

    scale = linear_scale(0, longest, 6).within(0, longest)
    ticks = left + scale.ticks * per_rank
    sheet.lines([[(left, top), (left, bottom), (left + longest * per_rank, bottom)]], RULE, 0.6)
    sheet.lines([[(x, bottom), (x, bottom + TICK)] for x in ticks], RULE, 0.6)
    write_ticks(sheet, scale, ticks, bottom + 9)
    sheet.height = bottom + TICK_LABEL_HEIGHT + 2
    room = sheet.width - MARGIN - left
    sheet.paragraph(sheet.block(spec.axis_label, room=room), left + room / 2)
    sheet.finish(spec.note, cut)
