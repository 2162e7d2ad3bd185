"""Choosing how a table is set, so that it stays whole on one page wherever it can."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from imbstats.layout import Cell, Layout, RowGroup
from imbstats.render.columns import split_columns
from imbstats.render.fitting.measuring import Font
from imbstats.render.fitting.tabular import LINES, Contents, Setting, Tabular
from imbstats.templates import Template

WRAPS = ((math.inf, math.inf), (170, 70), (130, 48), (100, 30), (75, 0), (55, 0))
"""The widest text and the widest title, from loose to tight."""
LEAST_GAPS = {9: 8, 8: 4, 7: 3}
ROOMY_GAP = 5
WIDEST_GAP = 12
NOTE_POINTS = 7
NARROWEST_NOTE = 220
CAPTION_MARGIN = 30
LONGEST_UNCUT = 5
"""Rows of a group that moves to the next piece as a whole."""
SLACK = 1
"""For the rounding of the lengths that are written."""


class Fit(NamedTuple):
    """A table's floats, each a stack of tabulars."""

    floats: list[list[Tabular]]
    is_turned: bool = False


class Place(NamedTuple):
    """Where a table may go, and how it may be set there."""

    across: float
    down: float
    sizes: Sequence[int]
    stacked: bool = False
    least_gap: float = 0


def fit(layout: Layout, template: Template, may_turn: bool) -> Fit:
    """Try in turn a column, the page, deviations below their scores, a turned page, and pieces."""
    contents = [Contents.of(*each) for each in layout.by_column()]
    width, height = template.text_width, template.text_height

    def fitting(place: Place) -> Iterator[Tabular]:
        for setting in _settings(template, place):
            gap = max(LEAST_GAPS[setting.font.points], place.least_gap)
            tabular = Tabular.of(layout, contents, setting, gap)
            if tabular.width <= place.across - SLACK:
                yield _loosened(tabular, place.across)

    page = Place(width, height, range(template.table_points, min(LINES) - 1, -1))
    column = [Place(template.column_width, height, page.sizes[:1])] if template.two_columns else []
    has_deviations = any(each.is_centred for each in layout.columns)
    stacked = [page._replace(stacked=True)] if has_deviations else []
    upright = [page, *stacked]
    turned = [each._replace(across=height, down=width) for each in upright if may_turn]
    # Stacked and crowded too, a table is harder to read than a turned one.
    roomy = [each._replace(least_gap=ROOMY_GAP) for each in stacked]
    for place in [*column, page, *roomy, *turned, *stacked]:
        if len(layout.rows()) * min(LINES.values()) > place.down:
            continue
        for tabular in fitting(place):
            frame = _frame_height(layout, template, tabular.width, place.across)
            if tabular.height + frame <= place.down:
                return Fit([[tabular]], is_turned=place.across > width)
    whole = next((each for place in upright for each in fitting(place)), None)
    blocks = [whole] if whole else _column_blocks(layout, contents, template)
    frame = _frame_height(layout, template, blocks[0].width, template.column_width)
    return Fit(_dealt(blocks, max(height - frame, height / 3)))


def _settings(template: Template, place: Place) -> Iterator[Setting]:
    """A few wrapped names are better than smaller type, and smaller type than many."""
    for wraps in (WRAPS[:4], WRAPS[4:]):
        for points, (text, title) in product(place.sizes, wraps):
            yield Setting(Font(template.typeface == "times", points), text, title, place.stacked)


def _loosened(tabular: Tabular, room: float) -> Tabular:
    """Spare room goes between the columns. A table that nearly fills its room fills it."""
    gap = tabular.gap + (room - SLACK - tabular.width) / max(len(tabular.widths) - 1, 1)
    gap = gap if gap <= 1.75 * WIDEST_GAP else WIDEST_GAP
    return replace(tabular, gap=max(math.floor(gap * 5) / 5, tabular.gap))


def note_width(table_width: float) -> float:
    return max(table_width, NARROWEST_NOTE)


def _frame_height(layout: Layout, template: Template, table_width: float, across: float) -> float:
    """What the caption and the note take."""
    is_times = template.typeface == "times"
    caption = len(Font(is_times, 11).wrap(f"Table 10: {layout.caption}", across))
    note = len(Font(is_times, NOTE_POINTS).wrap(layout.note(), note_width(table_width)))
    return CAPTION_MARGIN + 12 * (caption - 1) + note * LINES[NOTE_POINTS] + 4


def _column_blocks(
    layout: Layout, contents: Sequence[Contents], template: Template
) -> list[Tabular]:
    setting = Setting(Font(template.typeface == "times", 7), *WRAPS[3])
    whole = Tabular.of(layout, contents, setting, ROOMY_GAP)
    pitches = [sum(each) + whole.gap for each in zip(whole.widths, whole.margins, strict=True)]
    blocks = split_columns(layout, pitches, template.text_width - SLACK + whole.gap)
    return [_loosened(whole.with_columns(keep), template.text_width) for keep in blocks]


def _dealt(blocks: Sequence[Tabular], room: float) -> list[list[Tabular]]:
    floats: list[list[Tabular]] = []
    used = math.inf
    for block in blocks:
        for piece in _row_blocks(block, room):
            if used + piece.height > room:
                floats.append([])
                used = 0.0
            floats[-1].append(piece)
            used += piece.height + 8
    return floats


def _row_blocks(tabular: Tabular, room: float) -> Iterator[Tabular]:
    """Cut a long tabular into pieces of about equal height, repeating its header and titles."""
    room -= tabular.header_height()
    total = tabular.height - tabular.header_height()
    if total <= room:
        yield tabular
        return
    target = min(room, total / math.ceil(total / max(room, 1)) + 3 * tabular.setting.line)
    groups: list[RowGroup] = []
    used = 0.0
    for group in tabular.layout.groups:
        rows: list[Sequence[Cell]] = []
        used += tabular.opening_height(group)
        for row in group.rows:
            ahead = group.rows if len(group.rows) <= LONGEST_UNCUT and not rows else [row]
            if used + sum(map(tabular.row_height, ahead)) > target and (rows or groups):
                done = [*groups, RowGroup(group.title, rows)] if rows else groups
                yield replace(tabular, layout=replace(tabular.layout, groups=done))
                groups, rows, used = [], [], tabular.opening_height(group)
            rows.append(row)
            used += tabular.row_height(row)
        groups.append(RowGroup(group.title, rows))
    yield replace(tabular, layout=replace(tabular.layout, groups=groups))
