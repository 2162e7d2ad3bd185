"""A metric against a numeric factor: a line per method, in a grid of panels."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from imbstats.array_types import Floats
from imbstats.plots.scales import TICK, TICK_LABEL_HEIGHT, Frame, Scale, label_width, scale_for
from imbstats.plots.sheet import ACCENT, BLUE, INK, MARGIN, NAME_SIZE, SMALL_SIZE, Sheet, Symbol
from imbstats.plots.shortlist import shortlist
from imbstats.plots.specs import Profile, ProfilePanel

# Okabe and Ito's colours, without the yellow that white paper swallows.
_COLOURS = (BLUE, ACCENT, "#009e73", INK, "#cc79a7", "#e69f00", "#56b4e9")
_MARKERS = "os^Dv"
_DASHES = ((), (4, 1.5), (1, 1.3), (5, 1.3, 1, 1.3), (2.2, 2.2))
_MOST_MARKERS = 15


def lay_out(sheet: Sheet, spec: Profile) -> None:
    """Panels of one metric share their vertical scale, so that they can be compared by eye."""
    shown, cut = shortlist(spec.methods, spec.highlight)
    methods = [spec.methods[i] for i in shown]
    symbols = _symbols(methods, spec.highlight)
    panels = [replace(panel, y=panel.y[:, shown]) for panel in spec.panels]
    scales = {
        metric: scale_for(np.concatenate([p.y.ravel() for p in panels if p.metric == metric]), 6)
        for metric in {panel.metric for panel in panels}
    }
    columns = min(len(panels), 2 if len(panels) <= 6 else 3)
    for start in range(0, len(panels), columns):
        sheet.height += 8 if start else 0
        _draw_row(sheet, panels[start : start + columns], columns, spec.x_label, scales, symbols)
    room = sheet.width / (1 if len(methods) <= 8 else 2) - 42
    names = [
        sheet.name(method, SMALL_SIZE if len(methods) <= 20 else 7, room) for method in methods
    ]
    sheet.legend(list(zip(symbols, names, strict=True)))
    sheet.finish(spec.note, cut)


def _symbols(methods: list[str], highlight: frozenset[str]) -> list[Symbol]:
    """Fifty symbols that differ in marker, fill or dashes, and so need no colour."""
    own = [method for method in methods if method in highlight]
    others = [method for method in methods if method not in highlight]
    colours = [colour for colour in _COLOURS if not own or colour != ACCENT]
    symbols = {}
    for i, method in enumerate(own + others):
        marker = _MARKERS[i % 5]
        symbol = Symbol(
            marker,
            colours[i % len(colours)],
            hollow=i // 5 % 2 == 1,
            size=3.0 if marker in "sD" else 3.8,
            line_width=0.7 if own or len(methods) > 10 else 1.1,
            dashes=_DASHES[(i + i // 10) % 5],
        )
        if method in highlight:
            symbol = replace(symbol, colour=ACCENT, size=1.4 * symbol.size, line_width=2.0)
        symbols[method] = symbol
    return [symbols[method] for method in methods]


def _x_scale(x: Floats) -> Scale:
    """Ticks at the factor's own levels if they are few, round and evenly spaced."""
    levels = np.unique(x)
    scale = scale_for(levels, 6)
    if scale.linear_below is not None or len(levels) == 1:
        return scale
    steps = np.diff(levels)
    if (
        len(levels) <= 8
        and np.allclose(steps, steps[0])
        and np.allclose(levels, levels.round(3), 1e-9, 0)
    ):
        return Scale(levels[0], levels[-1], levels)
    return scale


def _draw_row(
    sheet: Sheet,
    panels: list[ProfilePanel],
    columns: int,
    x_label: str,
    scales: dict[str, Scale],
    symbols: list[Symbol],
) -> None:
    pitch = (sheet.width - 2 * MARGIN) / columns
    height = {1: 210.0, 2: 118.0, 3: 95.0}[columns]
    metrics = {metric: sheet.block(metric, room=height) for metric in scales}
    metric_room = max(block.height for block in metrics.values())
    indent = metric_room + 3 + max(label_width(sheet, s) for s in scales.values()) + TICK + 2
    x_scales = [_x_scale(panel.x) for panel in panels]
    width = pitch - indent - max(8, *(label_width(sheet, scale) / 2 for scale in x_scales))
    # A title that only repeats the vertical axis is left out.
    titles = {
        column: sheet.block(panel.title, NAME_SIZE, width)
        for column, panel in enumerate(panels)
        if panel.title not in {"", panel.metric}
    }
    top = sheet.height + max((title.height for title in titles.values()), default=0) + 2
    for column, (panel, x_scale) in enumerate(zip(panels, x_scales, strict=True)):
        left = MARGIN + column * pitch
        frame = Frame(left + indent, top, width, height, x_scale, scales[panel.metric])
        frame.draw(sheet)
        _draw_lines(sheet, frame, panel, symbols)
        middle = frame.left + width / 2
        if column in titles:
            sheet.write(titles[column], middle, top - 2 - titles[column].height / 2)
        sheet.write(metrics[panel.metric], left + metric_room / 2, top + height / 2, upright=True)
        sheet.height = top + height + TICK_LABEL_HEIGHT + 1
        sheet.paragraph(sheet.block(x_label, room=width), middle)


def _draw_lines(sheet: Sheet, frame: Frame, panel: ProfilePanel, symbols: list[Symbol]) -> None:
    order = np.argsort(panel.x)
    every = math.ceil(len(order) / _MOST_MARKERS)
    # Highlighted lines are the thick ones, and go on top.
    for i in sorted(range(len(symbols)), key=lambda i: symbols[i].line_width):
        symbol = symbols[i]
        known = np.isfinite(panel.y[order, i])
        points = frame.points(panel.x[order], np.where(known, panel.y[order, i], np.nan))
        sheet.lines([points], symbol.colour, symbol.line_width, symbol.dashes)
        padded = np.pad(known, 1)
        alone = ~padded[:-2] & ~padded[2:]
        # Lines take turns at the markers, so that one line's do not hide another's.
        its_turn = np.arange(len(order)) % every == i % every
        sheet.markers(points[known & (alone | its_turn)], symbol)
