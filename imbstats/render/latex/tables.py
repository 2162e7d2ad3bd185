"""A measured table as a booktabs tabular."""

from collections.abc import Sequence

from imbstats.layout.model import Cell, Column
from imbstats.render.latex.characters import escape, number
from imbstats.render.latex.tabular import STACKED_PULL, Setting, Tabular, is_compact

ALIGNMENTS = {"stub": "l", "text": "l", "number": "r", "symbol": "c"}
RAGGED = {"l": r"\raggedright", "r": r"\raggedleft", "c": r"\centering"}
EMPHASIS = {"bold": r"\textbf{{{}}}", "underline": r"\underline{{{}}}"}
MARKS = {"+": "$+$", "−": "$-$", "-": "$-$", "=": "$=$"}


def font_size(points: float, line: float) -> str:
    return rf"\fontsize{{{points:g}}}{{{line:g}}}\selectfont"


def type_of(setting: Setting) -> str:
    """The commands that set a table's type, whatever the document's is."""
    small = font_size(setting.small.points, setting.line)
    return (
        rf"\linespread{{1}}{font_size(setting.font.points, setting.line)}\def\arraystretch{{1}}"
        rf"\def\scriptsize{{{small}}}"
        "%\n"
        r"\def\bfdefault{b}% bold digits as wide as the others"
    )


class Typesetter:
    """Writes one tabular."""

    def __init__(self, tabular: Tabular, raw: bool) -> None:
        self.tabular, self.raw = tabular, raw
        self.columns = tabular.layout.columns
        self.compact = is_compact(tabular.layout)
        self.longest = [
            max((len(cell.text) for cell in cells if cell.deviation), default=0)
            for _, cells in tabular.layout.by_column()
        ]

    def source(self) -> str:
        tabular, count = self.tabular, len(self.columns)
        lines = [
            rf"\setlength{{\tabcolsep}}{{{tabular.gap / 2:g}pt}}%",
            rf"\begin{{tabular}}{{{self._preamble()}}}",
            r"\toprule",
            *(self._spanners() if tabular.layout.has_spanners() else []),
            _row([self._title(j, column) for j, column in enumerate(self.columns)]),
        ]
        for group in tabular.layout.groups:
            lines.append(r"\midrule")
            if group.title:
                title = self._text(group.title, tabular.room(0, count), "l", "t")
                lines.append(_row([rf"\multicolumn{{{count}}}{{@{{}}l@{{}}}}{{\itshape {title}}}"]))
            lines += map(self._body_row, group.rows)
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])

    def _preamble(self) -> str:
        """Marks hang into a margin of their own, so that they leave the digits in line."""
        entries = ["@{}"]
        for j, (column, margin) in enumerate(zip(self.columns, self.tabular.margins, strict=True)):
            is_last = j == len(self.columns) - 1
            after = margin + (0 if is_last else self.tabular.gap / 2)
            before = "" if is_last else r"\hspace{\tabcolsep}"
            space = rf"@{{\hspace{{{after:.1f}pt}}{before}}}" if margin else "@{}" * is_last
            entries.append(ALIGNMENTS[column.kind] + space)
        return "".join(entries)

    def _spanners(self) -> list[str]:
        cells, rules = [], []
        for span in self.tabular.layout.spans():
            if not span.text:
                cells += [""] * span.length
                continue
            is_last = span.stop == len(self.columns)
            text = self._text(span.text, self.tabular.room(span.start, span.length), "c", "b")
            cells.append(rf"\multicolumn{{{span.length}}}{{c{'@{}' * is_last}}}{{{text}}}")
            trim = r"l{\tabcolsep}" + ("" if is_last else r"r{\tabcolsep}")
            rules.append(rf"\cmidrule({trim}){{{span.start + 1}-{span.stop}}}")
        return [_row(cells), "".join(rules)]

    def _title(self, j: int, column: Column) -> str:
        room, alignment = self.tabular.widths[j], ALIGNMENTS[column.kind]
        return column.latex or self._text(column.title, room, alignment, "b")

    def _body_row(self, row: Sequence[Cell]) -> str:
        cells = [self._cell(j, cell) for j, cell in enumerate(row)]
        if not self.tabular.is_stacked(row):
            return _row(cells)
        pull = f"[-{STACKED_PULL}pt]"
        below = [
            _deviation(column.beside(c.deviation))
            for column, c in zip(self.columns, row, strict=True)
        ]
        if self.tabular.lines(row[0].text, self.tabular.widths[0]) == 2:
            cells[0] = rf"\smash{{{cells[0]}}}"
            return f"{_row(cells)}{pull}\n{_row(below)}[{STACKED_PULL}pt]"
        return f"{_row(cells)}{pull}\n{_row(below)}"

    def _cell(self, j: int, cell: Cell) -> str:
        column = self.columns[j]
        if column.kind == "number":
            text = number(cell.text, self.compact)
        else:
            text = self._text(cell.text, self.tabular.widths[j], ALIGNMENTS[column.kind], "t")
        if cell.emphasis == "bold" and "$" in text and column.kind == "number":
            text = rf"\boldmath {text}"
        if cell.emphasis:
            text = EMPHASIS[cell.emphasis].format(text)
        if column.widest_deviation and not self.tabular.setting.stacked:
            if cell.deviation:
                text += _deviation(column.deviation_of(cell), r"\,")
            elif cell.text[-1:].isdigit() and "/" not in text and len(cell.text) <= self.longest[j]:
                room = _deviation(column.deviation_room, r"\,")
                text += rf"\phantom{{{room}}}"
        return text + _mark(cell.mark)

    def _text(self, text: str, room: float, alignment: str, anchor: str) -> str:
        if self.tabular.lines(text, room) == 1:
            return escape(text, self.raw)
        content = rf"{RAGGED[alignment]}\strut {escape(text, self.raw, wrapped=True)}\strut"
        return rf"\parbox[{anchor}]{{{room + 0.05:.1f}pt}}{{{content}}}"


def _row(cells: Sequence[str]) -> str:
    line = " & ".join(cells)
    # booktabs' rules would take a leading parenthesis for their own argument.
    return ("{}" if line.startswith("(") else "") + line + r" \\"


def _deviation(text: str, space: str = "") -> str:
    return text and rf"{{\scriptsize{space or ' '}{number(text.replace(' ', ''), compact=True)}}}"


def _mark(mark: str) -> str:
    if mark.isalpha():
        return rf"\rlap{{\textsuperscript{{{escape(mark)}}}}}"
    return mark and rf"\rlap{{\scriptsize {MARKS.get(mark) or escape(mark)}}}"
