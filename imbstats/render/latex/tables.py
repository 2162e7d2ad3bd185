"""A table as one or more booktabs floats."""

import math
from collections.abc import Sequence

from imbstats.layout.model import Cell, Layout
from imbstats.render.latex.characters import escape, number, prose, width
from imbstats.render.latex.fitting import SMALLER, Grid, Size, fit

COLUMN_WIDTH = 220
"""Points. A wider table spans both columns of a two-column page."""
CAPTION_EM = 12
ALIGNMENTS = {"stub": "l", "text": "l", "number": "r", "symbol": "c"}
RAGGED = {"l": r"\raggedright", "r": r"\raggedleft", "c": r"\centering"}
EMPHASIS = {"bold": r"\textbf{{{}}}", "underline": r"\underline{{{}}}"}


def floats(layout: Layout, text_width: float, raw: bool) -> list[str]:
    """The first float has the caption and the label, and the last the note."""
    note = layout.note()
    note_lines = math.ceil(width(note) * SMALLER.em / COLUMN_WIDTH)
    caption_lines = math.ceil(width(layout.caption) * CAPTION_EM / COLUMN_WIDTH) + 1
    stacks = fit(layout, text_width, note_lines * SMALLER.line + caption_lines * CAPTION_EM)
    widest = max(grid.width for stack in stacks for grid in stack)
    environment = "table*" if widest > COLUMN_WIDTH else "table"
    result = []
    for stack in stacks:
        lines = [rf"\begin{{{environment}}}[!htbp]", r"\centering\frenchspacing"]
        if stack is stacks[0]:
            lines.append(caption(layout.caption, layout.label, raw) + r"\smallskip")
        else:
            lines.append(r"\tablename~\thetable{} (continued)\par\smallskip")
        lines.append(_table_type(stack[0].size))
        lines.append("\n\\par\\medskip\n".join(_tabular(grid, raw) for grid in stack))
        if stack is stacks[-1] and note:
            lines.append(_note(prose(note, raw), max(widest, COLUMN_WIDTH)))
        result.append("\n".join([*lines, rf"\end{{{environment}}}"]))
    return result


def caption(text: str, label: str, raw: bool) -> str:
    return rf"\caption{{{prose(text, raw)}}}" + (rf"\label{{{label}}}" if label else "")


def _font_size(size: Size) -> str:
    return rf"\fontsize{{{size.points}}}{{{size.line}}}\selectfont"


def _table_type(size: Size) -> str:
    return (
        rf"{_font_size(size)}\setlength{{\tabcolsep}}{{{size.padding}pt}}"
        r"\def\bfdefault{b}% bold digits as wide as the others"
    )


def _note(text: str, points: float) -> str:
    size = _font_size(SMALLER)
    return f"\\par\\smallskip\n\\parbox{{{points:.0f}pt}}{{{size}\\raggedright\n{text}\\par}}"


def _tabular(grid: Grid, raw: bool) -> str:
    columns = grid.layout.columns
    alignments = "".join(ALIGNMENTS[column.kind] for column in columns)
    lines = [rf"\begin{{tabular}}{{{alignments}}}", r"\toprule"]
    if grid.layout.has_spanners():
        lines += _spanners(grid, raw)
    titles = [
        column.latex or _text(grid, column.title, grid.room(j), alignments[j], "b", raw)
        for j, column in enumerate(columns)
    ]
    lines.append(_row(titles))
    for group in grid.layout.groups:
        lines.append(r"\midrule")
        if group.title:
            title = _text(grid, group.title, grid.room(0, len(columns)), "l", "t", raw)
            lines.append(_row([rf"\multicolumn{{{len(columns)}}}{{l}}{{\itshape {title}}}"]))
        lines += [
            _row([_cell(grid, j, cell, raw) for j, cell in enumerate(row)]) for row in group.rows
        ]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


def _spanners(grid: Grid, raw: bool) -> list[str]:
    cells, rules = [], []
    for span in grid.layout.spans():
        text = _text(grid, span.text, grid.room(span.start, span.length), "c", "b", raw)
        cells.append(rf"\multicolumn{{{span.length}}}{{c}}{{{text}}}")
        if span.text:
            rules.append(rf"\cmidrule(lr){{{span.start + 1}-{span.stop}}}")
    return [_row(cells), "".join(rules)]


def _row(cells: Sequence[str]) -> str:
    line = " & ".join(cells)
    # booktabs' rules would take a leading parenthesis for their own argument.
    return ("{}" if line.startswith("(") else "") + line + r" \\"


def _cell(grid: Grid, j: int, cell: Cell, raw: bool) -> str:
    column = grid.layout.columns[j]
    if column.kind == "number":
        text = number(cell.text)
    else:
        text = _text(grid, cell.text, grid.text_rooms[j], ALIGNMENTS[column.kind], "t", raw)
    if cell.emphasis == "bold" and "$" in text:
        text = rf"\boldmath {text}"
    if cell.emphasis:
        text = EMPHASIS[cell.emphasis].format(text)
    if cell.deviation:
        text += _deviation(column.deviation_of(cell))
    elif column.widest_deviation and text:
        text += rf"\phantom{{{_deviation(column.deviation_room)}}}"
    return text + (rf"\rlap{{{escape(cell.mark)}}}" if cell.mark else "")


def _deviation(text: str) -> str:
    """Thin spaces bind it to its own score, and not to the next column's."""
    return number(text).replace(" ", r"\,")


def _text(grid: Grid, text: str, room: float, alignment: str, anchor: str, raw: bool) -> str:
    escaped = escape(text, raw)
    if grid.lines(text, room) == 1:
        return escaped
    return rf"\parbox[{anchor}]{{{room:.0f}pt}}{{{RAGGED[alignment]}\strut {escaped}\strut}}"
