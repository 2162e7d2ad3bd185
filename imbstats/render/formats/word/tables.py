"""A measured table as a native Word table, with rules as booktabs draws them."""

from collections.abc import Sequence

from imbstats.layout import Cell
from imbstats.render.fitting import HANG, Tabular
from imbstats.render.formats.pieces import CellSetter, Piece, name_pieces, title_pieces
from imbstats.render.formats.word.xml import paragraph, runs, twips

_HEAVY, _LIGHT = 8, 4
"""Rules, in eighths of a point."""
_SPACE_ABOVE = '<w:spacing w:before="40"/>'
_SLACK = 1.0
"""Points of each gap that text may take: Word would break a number that is a hair too wide."""


class TableWriter:
    """Writes one tabular as XML."""

    def __init__(self, tabular: Tabular) -> None:
        self.tabular, self.layout, self.setter = tabular, tabular.layout, CellSetter(tabular)
        columns = zip(tabular.widths, tabular.margins, strict=True)
        self.pitches = [twips(width + margin + tabular.gap) for width, margin in columns]
        self.padding = twips(tabular.gap / 2 - _SLACK)
        for outer in (0, -1):  # Padding at the edges would push the table into the page's margins.
            self.pitches[outer] -= self.padding

    def xml(self) -> str:
        rows = [self._spanners()] if self.layout.has_spanners() else []
        rows.append(self._titles())
        count = len(self.pitches)
        for group in self.layout.groups:
            rule = _rule("top", _LIGHT)
            if group.title:
                (title,) = name_pieces(group.title, self.tabular, self.tabular.width)
                content = self._line([title._replace(look="italic")], "left", rule)
                rows.append(_row([self._box(content, 0, count, rule)]))
                rule = ""
            for row in group.rows:
                rows.append(_row([self._cell(j, cell, rule) for j, cell in enumerate(row)]))
                rule = ""
        side = f'w:w="{self.padding}" w:type="dxa"'
        return (
            f'<w:tbl><w:tblPr><w:tblW w:w="{sum(self.pitches)}" w:type="dxa"/>'
            '<w:jc w:val="center"/>'
            f"<w:tblBorders>{_rule('top', _HEAVY)}{_rule('bottom', _HEAVY)}</w:tblBorders>"
            '<w:tblLayout w:type="fixed"/>'
            f"<w:tblCellMar><w:left {side}/><w:right {side}/></w:tblCellMar></w:tblPr><w:tblGrid>"
            + "".join(f'<w:gridCol w:w="{pitch}"/>' for pitch in self.pitches)
            + f"</w:tblGrid>{''.join(rows)}</w:tbl>"
        )

    def _spanners(self) -> str:
        cells = []
        for span in self.layout.spans():
            room = self.tabular.room(span.start, span.length)
            # The rule is the paragraph's, so that it parts from its neighbours.
            rule = f"<w:pBdr>{_rule('bottom', _LIGHT)}</w:pBdr>" if span.text else ""
            text = runs(name_pieces(span.text, self.tabular, room))
            content = self._paragraph(text, f'{rule}{_SPACE_ABOVE}<w:jc w:val="center"/>')
            cells.append(self._box(content, span.start, span.length, low=True))
        return _row(cells, is_header=True)

    def _titles(self) -> str:
        cells = []
        for j, column in enumerate(self.layout.columns):
            text = runs(title_pieces(column, self.tabular, self.tabular.title_room(j)))
            place = '<w:jc w:val="center"/>'
            if not column.is_centred:
                place = f'<w:ind w:right="{twips(self.tabular.margins[j])}"/>'
                place += f'<w:jc w:val="{column.alignment}"/>'
            content = self._paragraph(text, f'<w:spacing w:before="40" w:after="40"/>{place}')
            cells.append(self._box(content, j, 1, low=True))
        return _row(cells, is_header=True)

    def _cell(self, j: int, cell: Cell, rule: str) -> str:
        setter, setting, column = self.setter, self.tabular.setting, self.layout.columns[j]
        deviation, after = setter.deviation(j, cell), setter.room_after(j)
        mark = [m if m.is_raised else Piece(f"\xa0{m.text}") for m in setter.mark(cell)]
        line = [*setter.body(j, cell), *([] if setting.stacked else deviation), *mark]
        if column.is_centred and not cell.keeps_in_line:
            content = self._line(line, "center", rule)
        elif column.kind == "number" and (after or self.tabular.margins[j]):
            # Indented from the left, digits stay in line whatever follows them.
            width = setting.font.number_width(cell.text, setter.compact)
            indent = max(0, self.tabular.widths[j] - after - width)
            content = self._line(line, "left", rule, f'w:left="{twips(indent)}"')
        else:
            hanging = f'w:left="{twips(HANG)}" w:hanging="{twips(HANG)}"'
            hanging = hanging if column.alignment == "left" else ""
            content = self._line(line, column.alignment, rule, hanging)
        if setting.stacked and deviation:
            low = f'<w:spacing w:line="{twips(setting.line - 1)}" w:lineRule="exact"/>'
            text = runs(deviation, setting.small.points)
            low += f'<w:ind w:right="{twips(self.tabular.margins[j])}"/>'
            content += self._paragraph(text, f'{low}<w:jc w:val="right"/>')
        return self._box(content, j, 1, rule)

    def _line(self, pieces: Sequence[Piece], alignment: str, rule: str, indent: str = "") -> str:
        properties = (_SPACE_ABOVE if rule else "") + (f"<w:ind {indent}/>" if indent else "")
        text = runs(pieces, self.tabular.setting.small.points)
        return self._paragraph(text, f'{properties}<w:jc w:val="{alignment}"/>')

    def _paragraph(self, content: str, properties: str) -> str:
        return paragraph(content, f"TableText{self.tabular.setting.font.points}", properties)

    def _box(self, content: str, start: int, length: int, rule: str = "", low: bool = False) -> str:
        stop = start + length
        properties = f'<w:tcW w:w="{sum(self.pitches[start:stop])}" w:type="dxa"/>'
        if length > 1:
            properties += f'<w:gridSpan w:val="{length}"/>'
        if rule:
            properties += f"<w:tcBorders>{rule}</w:tcBorders>"
        is_outer = {"left": start == 0, "right": stop == len(self.pitches)}
        flush = "".join(f'<w:{side} w:w="0" w:type="dxa"/>' for side in is_outer if is_outer[side])
        if flush:
            properties += f"<w:tcMar>{flush}</w:tcMar>"
        if low:
            properties += '<w:vAlign w:val="bottom"/>'
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content}</w:tc>"


def _row(cells: Sequence[str], is_header: bool = False) -> str:
    properties = "<w:cantSplit/><w:tblHeader/>" if is_header else "<w:cantSplit/>"
    return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(cells)}</w:tr>"


def _rule(side: str, eighths: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:space="0" w:color="auto"/>'
