"""A measured table as a booktabs tabular."""

from collections.abc import Sequence

from imbstats.layout import Cell, Column
from imbstats.render.fitting import HANG, STACKED_PULL, Setting, Tabular
from imbstats.render.formats.latex.characters import escape, number

RAGGED = {"l": r"\raggedright", "r": r"\raggedleft", "c": r"\centering"}
EMPHASIS = {"bold": r"\textbf{{{}}}", "underline": r"\underline{{{}}}"}
MARKS = {"+": r"\,$+$", "−": r"\,$-$", "≈": r"\,$\approx$"}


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
        self.compact = tabular.layout.is_compact()
        self.has_centred = any(column.is_centred for column in self.columns)
        # Pandoc rejects @{} in a \multicolumn. So where there is one, the gaps are spelled out.
        has_titles = tabular.layout.has_spanners() or any(g.title for g in tabular.layout.groups)
        self.is_plain = not (self.has_centred or has_titles or any(tabular.margins))

    def source(self) -> str:
        tabular, count = self.tabular, len(self.columns)
        has_spanners = tabular.layout.has_spanners()
        lines = [rf"\setlength{{\tabcolsep}}{{{tabular.gap / 2 if self.is_plain else 0:g}pt}}%"]
        if has_spanners:
            lines.append(rf"\setlength{{\cmidrulekern}}{{{tabular.gap:g}pt}}%")
        if self.has_centred:
            lines.append(rf"\def\centred#1{{{self._over(0, 1, '#1')}}}%")
        lines += [rf"\begin{{tabular}}{{{self._preamble()}}}", r"\toprule"]
        lines += self._spanners() if has_spanners else []
        lines.append(_row([self._title(j, column) for j, column in enumerate(self.columns)]))
        for group in tabular.layout.groups:
            lines.append(r"\midrule")
            if group.title:
                title = self._text(group.title, tabular.room(0, count), "l", "t")
                lines.append(_row([rf"\multicolumn{{{count}}}{{l}}{{\itshape {title}}}"]))
            lines += map(self._body_row, group.rows)
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])

    def _preamble(self) -> str:
        """Marks hang into a margin of their own, so that they leave the digits in line."""
        letters = [column.alignment[0] for column in self.columns]
        if self.is_plain:
            return f"@{{}}{''.join(letters)}@{{}}"
        margins = enumerate(self.tabular.margins)
        spaces = [margin + self.tabular.gap_after(j) for j, margin in margins]
        return "".join(
            rf"{letter}@{{\hspace{{{space:.1f}pt}}}}"
            for letter, space in zip(letters, spaces, strict=True)
        )

    def _over(self, start: int, stop: int, text: str) -> str:
        gap = self.tabular.gap_after(stop - 1)
        space = rf"\hspace*{{{gap:g}pt}}" if gap else ""
        return rf"\multicolumn{{{stop - start}}}{{c}}{{{text}{space}}}"

    def _spanners(self) -> list[str]:
        cells, rules = [], []
        for text, start, stop in self.tabular.layout.spans():
            if not text:
                cells += [""] * (stop - start)
                continue
            room = self.tabular.room(start, stop - start)
            cells.append(self._over(start, stop, self._text(text, room, "c", "b")))
            trim = "r" if self.tabular.gap_after(stop - 1) else " "
            rules.append(rf"\cmidrule({trim}){{{start + 1}-{stop}}}")
        return [_row(cells), "".join(rules)]

    def _title(self, j: int, column: Column) -> str:
        if column.is_centred:
            return self._centred(j, self._text(column.title, self.tabular.title_room(j), "c", "b"))
        room, alignment = self.tabular.widths[j], column.alignment[0]
        return column.latex or self._text(column.title, room, alignment, "b")

    def _centred(self, j: int, text: str) -> str:
        is_last = j == len(self.columns) - 1
        return text and (self._over(j, j + 1, text) if is_last else rf"\centred{{{text}}}")

    def _body_row(self, row: Sequence[Cell]) -> str:
        cells = [self._cell(j, cell) for j, cell in enumerate(row)]
        if not self.tabular.is_stacked(row):
            return _row(cells)
        below = [
            self._centred(j, _deviation(self.columns[j].beside(cell.deviation)))
            for j, cell in enumerate(row)
        ]
        after = ""
        if self.tabular.lines(row[0].text, self.tabular.widths[0], HANG) == 2:
            cells[0], after = rf"\smash{{{cells[0]}}}", f"[{STACKED_PULL}pt]"
        return f"{_row(cells)}[-{STACKED_PULL}pt]\n{_row(below)}{after}"

    def _cell(self, j: int, cell: Cell) -> str:
        column = self.columns[j]
        if column.kind == "number":
            text = number(cell.text, self.compact)
        else:
            text = self._text(cell.text, self.tabular.widths[j], column.alignment[0], "t")
        if cell.emphasis == "bold" and "$" in text and column.kind == "number" and not self.compact:
            text = rf"\boldmath {text}"
        if cell.emphasis:
            text = EMPHASIS[cell.emphasis].format(text)
        if column.is_centred and not cell.keeps_in_line:
            return self._centred(j, text)
        if column.is_centred and not self.tabular.setting.stacked:
            room = _deviation(column.deviation_of(cell) or column.deviation_room, r"\,")
            text += room if cell.deviation else rf"\phantom{{{room}}}"
        return text + _mark(cell.mark)

    def _text(self, text: str, room: float, alignment: str, anchor: str) -> str:
        if self.tabular.lines(text, room) == 1:
            return escape(text, self.raw)
        hang = rf"\setlength{{\hangindent}}{{{HANG}pt}}" if anchor == "t" else ""
        content = rf"{RAGGED[alignment]}{hang}\strut {escape(text, self.raw, wrapped=True)}\strut"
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
