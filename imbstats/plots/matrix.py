"""All pairs of methods as a grid, row against column."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from decimal import ROUND_DOWN, Context

import numpy as np

from imbstats.array_types import Floats
from imbstats.plots.scales import number
from imbstats.plots.sheet import (
    GRID,
    INK,
    MARGIN,
    MUTED,
    NARROW_WIDTH,
    SMALL_SIZE,
    TEXT_WIDTH,
    Block,
    Sheet,
    Symbol,
)
from imbstats.plots.shortlist import shortlist
from imbstats.plots.specs import PairMatrix

# From much worse to much better; all are light enough to carry black text.
_SHADES = ("#eda566", "#f5c79e", "#fbe7d4", "#f5f5f5", "#dcebf5", "#b0d2e9", "#7fb5da")
_BETTER = Symbol("^", INK, size=3.6)
_WORSE = Symbol("v", INK, hollow=True, size=3.6)
_MOST_METHODS_WITH_NUMBERS = 16
_LEAST_SIZE = 5.5
_WIDEST_HEADER = 80.0

_CellTexts = dict[tuple[int, int], tuple[str, str]]
"""The mean difference and the wins/ties/losses, by row and column."""


def lay_out(sheet: Sheet, spec: PairMatrix) -> None:
    """Shade each cell by the mean difference, mark significance, and add numbers if they fit."""
    spec, cut = _shortlisted(spec)
    count = len(spec.methods)
    with_numbers = count <= _MOST_METHODS_WITH_NUMBERS
    names, headers = _names_and_headers(sheet, spec.methods, with_numbers)
    left = MARGIN + max(name.width for name in names) + 5
    width = min((TEXT_WIDTH - MARGIN - left) / count, 62.0)

    cells = _cell_texts(spec) if with_numbers else {}
    # Beside a difference there is a marker; a record has its line to itself.
    ems = [
        max(sheet.block(a, 1).width + 1.5, sheet.block(b, 1).width + 0.6) for a, b in cells.values()
    ]
    size = float(np.clip(width / max(ems, default=1), _LEAST_SIZE, SMALL_SIZE))
    width = max(width, size * max(ems, default=0), names[0].size * 1.2)
    height = max(3.4 * size if cells else width, *(name.height for name in names))
    sheet.width = max(left + count * width + MARGIN, NARROW_WIDTH)
    left += (sheet.width - MARGIN - left - count * width) / 2

    across = left + width * (np.arange(count) + 0.5)
    _write_headers(sheet, headers, across, width)
    down = sheet.height + height * (np.arange(count) + 0.5)
    sheet.height += count * height
    for name, y in zip(names, down, strict=True):
        sheet.write(name, left - 4, y, "right")

    centres = np.stack(np.meshgrid(across, down), axis=-1)
    limits = _shade(sheet, spec, centres, np.array([width, height]) / 2 - (0.5 if cells else 0.25))
    _fill_cells(sheet, spec, cells, centres, size)

    _draw_key(sheet, spec.metric, limits)
    content = (
        "A cell gives the mean difference in the row's favour, and the row's wins/ties/losses."
        if cells
        else f"Cells hold numbers only up to {_MOST_METHODS_WITH_NUMBERS} methods."
    )
    sheet.finish(spec.note, content, cut)


def _shortlisted(spec: PairMatrix) -> tuple[PairMatrix, str]:
    shown, cut = shortlist(spec.methods, spec.highlight)
    part = np.ix_(shown, shown)
    return replace(
        spec,
        methods=tuple(spec.methods[i] for i in shown),
        mean_difference=spec.mean_difference[part],
        wins=spec.wins[part],
        ties=spec.ties[part],
        verdict=spec.verdict[part],
    ), cut


def _names_and_headers(
    sheet: Sheet, methods: Sequence[str], with_numbers: bool
) -> tuple[list[Block], list[Block]]:
    """The labels of the rows and of the columns. Long names give way to numbers in the columns."""
    size = SMALL_SIZE if len(methods) <= 10 else 7.0 if with_numbers else 6.0
    room = 90.0 if with_numbers and len(methods) > 6 else 140.0
    headers = [sheet.name(method, size, np.inf) for method in methods]
    if max(header.width for header in headers) <= _WIDEST_HEADER:
        return [sheet.name(method, size, room) for method in methods], headers
    tags = [f"#{place}" for place in range(1, len(methods) + 1)]
    tagged = zip(methods, tags, strict=True)
    names = [sheet.name(method, size, room, after=f" {tag}") for method, tag in tagged]
    return names, [sheet.block(tag, size) for tag in tags]


def _fill_cells(
    sheet: Sheet, spec: PairMatrix, cells: _CellTexts, centres: Floats, size: float
) -> None:
    """A marker of significance stands before a cell's difference, or else in its centre."""
    marks = centres.copy()
    for (row, column), (difference, record) in cells.items():
        x, y = centres[row, column]
        shift = 0.5 * size if spec.verdict[row, column] else 0
        block = sheet.block(difference, size)
        sheet.write(block, x + shift, y - 0.65 * size)
        sheet.write(sheet.block(record, size, colour="#404040"), x, y + 0.65 * size)
        marks[row, column] = (x - block.width / 2 - 0.1 * size, y - 0.67 * size)
    for verdict, symbol in ((1, _BETTER), (-1, _WORSE)):
        sheet.markers(marks[spec.verdict == verdict], replace(symbol, size=0.55 * size))


def _cell_texts(spec: PairMatrix) -> _CellTexts:
    form = _number_form(spec.mean_difference)
    return {
        (row, column): (
            number(difference, f"+{form}" if difference else form)
            if np.isfinite(difference)
            else "n/a",
            f"{spec.wins[row, column]}/{spec.ties[row, column]}/{spec.wins[column, row]}",
        )
        for (row, column), difference in np.ndenumerate(spec.mean_difference)
        if row != column
    }


def _number_form(differences: Floats) -> str:
    """One format for all cells, which gives a typical difference two digits."""
    sizes = np.abs(differences[np.isfinite(differences) & (differences != 0)])
    if not sizes.size:
        return ".0f"
    typical = np.median(sizes)
    if typical < 1e-3 or sizes.max() >= min(1e5, 1e3 * typical):
        return ".1e"
    return f".{max(0, 1 - int(np.floor(np.log10(typical))))}f"


def _write_headers(sheet: Sheet, headers: list[Block], across: Floats, width: float) -> None:
    widest = max(header.width for header in headers)
    upright = widest > width - 3
    sheet.height += (widest if upright else headers[0].height) + 3
    for header, x in zip(headers, across, strict=True):
        if upright:
            sheet.write(header, x, sheet.height - 3, "left", upright=True)
        else:
            sheet.write(header, x, sheet.height - 2 - header.height / 2)


def _shade(sheet: Sheet, spec: PairMatrix, centres: Floats, half: Floats) -> Floats:
    """Fill the cells, and return the differences at which the shade changes."""
    differences = spec.mean_difference
    known = np.isfinite(differences) & ~np.eye(len(differences), dtype=bool)
    sizes = np.abs(differences[known & (differences != 0)])
    # Quantiles, since one method far from the rest would leave all other cells blank.
    quantiles = np.quantile(sizes, [0.15, 0.5, 0.8]) if sizes.size else sizes
    one_digit = Context(prec=1, rounding=ROUND_DOWN)
    steps = np.unique([float(one_digit.create_decimal(f"{q:.6g}")) for q in quantiles])
    shades = np.sign(differences) * np.searchsorted(steps, np.abs(differences), side="right")
    corners = half * [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    for shade, colour in enumerate(_SHADES, start=-3):
        sheet.polygons(centres[known & (shades == shade)][:, None] + corners, colour)
    sheet.lines([[c + corners[0], c + corners[2]] for c in centres.diagonal().T], GRID, 0.6)
    return np.concatenate([-steps[::-1], steps])


def _draw_key(sheet: Sheet, metric: str, limits: Floats) -> None:
    sheet.legend(
        [
            (_BETTER, sheet.block("row significantly better")),
            (_WORSE, sheet.block("row significantly worse")),
        ]
    )
    steps, width, top = len(limits) // 2, 40.0, sheet.height + 4
    if not steps:
        return
    left = (sheet.width - width * (2 * steps + 1)) / 2
    for place, colour in enumerate(_SHADES[3 - steps : 4 + steps]):
        sheet.box(left + place * width, top, left + (place + 1) * width - 0.5, top + 6, colour)
    for place, limit in enumerate(limits, start=1):
        sheet.write(
            sheet.block(number(limit, "+g"), 7, colour=MUTED), left + place * width, top + 12
        )
    sheet.height = top + 18
    title = f"Mean difference in {metric}, in the row's favour"
    sheet.paragraph(sheet.block(title, room=sheet.width - 4 * MARGIN), sheet.width / 2)
