"""A measured table as a Typst table, with rules as booktabs draws them."""

from imbstats.layout import Cell
from imbstats.render.fitting import HANG, Tabular
from imbstats.render.formats.pieces import CellSetter, Piece, name_pieces, title_pieces
from imbstats.render.formats.typst.markup import markup


def table(tabular: Tabular) -> str:
    """A block of code whose value is the table."""
    layout, setting, setter = tabular.layout, tabular.setting, CellSetter(tabular)
    count, half = len(layout.columns), tabular.gap / 2
    # Marks hang into a margin of their own, so that they leave the digits in line.
    insets = [
        f"(left: {half if j else 0:g}pt, right: {margin + tabular.gap_after(j) / 2:.1f}pt, y: pad),"
        for j, margin in enumerate(tabular.margins)
    ]
    titles = [_title(tabular, j) for j in range(count)]
    lines = [
        f"columns: {count}, stroke: none, fill: none,",
        f"align: ({' '.join(column.alignment + ',' for column in layout.columns)}),",
        f"inset: ({' '.join(insets)}),",
        "table.header(",
        "  table.hline(stroke: 0.8pt), skip,",
        *(_spanners(tabular) if layout.has_spanners() else []),
        "  " + " ".join(titles) + " skip,",
        "),",
    ]
    for group in layout.groups:
        lines.append("table.hline(stroke: 0.4pt), skip,")
        if group.title:
            (title,) = name_pieces(group.title, tabular, tabular.width)
            text = _wrapped([title._replace(look="italic")], group.title, tabular, tabular.width)
            lines.append(f"table.cell(colspan: {count}, align: left)[{text}],")
        for row in group.rows:
            lines.append(" ".join(_cell(setter, *each) for each in enumerate(row)))
        lines.append("skip,")
    rows = "\n    ".join([*lines, "table.hline(stroke: 0.8pt),"])
    points = setting.font.points
    return f"""{{
  set text({points}pt, top-edge: 0.72em, bottom-edge: -0.2em)
  set text(hyphenate: false, number-width: "tabular")
  set par(justify: false, leading: 0.1em)
  let small(body) = text({setting.small.points}pt, body)
  let pad = {(setting.line - 0.92 * points) / 2:.2f}pt
  let skip = table.cell(colspan: {count}, inset: 1pt)[]
  table(
    {rows}
  )
}}"""


def _title(tabular: Tabular, j: int) -> str:
    column, room = tabular.layout.columns[j], tabular.title_room(j)
    text = _wrapped(title_pieces(column, tabular, room), column.title, tabular, room)
    if column.is_centred:
        return f"table.cell(align: center + bottom, inset: {_even_inset(tabular, j)})[{text}],"
    return f"table.cell(align: bottom)[{text}],"


def _even_inset(tabular: Tabular, j: int) -> str:
    """What is centred on a column may take the margin of its marks."""
    return f"(right: {tabular.gap_after(j) / 2:g}pt)"


def _spanners(tabular: Tabular) -> list[str]:
    cells = []
    for span in tabular.layout.spans():
        room = tabular.room(span.start, span.length)
        text = _wrapped(name_pieces(span.text, tabular, room), span.text, tabular, room)
        # The rule is drawn within the cell, so that it parts from its neighbours.
        rule = "#place(bottom, dy: 1pt, line(length: 100%, stroke: 0.3pt))" if span.text else ""
        inset = f"(x: {tabular.gap / 2:g}pt, top: pad, bottom: 2.5pt)"
        cells.append(
            f"  table.cell(colspan: {span.length}, align: center + bottom, inset: {inset})"
            f"[{text}{rule}],"
        )
    return cells


def _wrapped(pieces: list[Piece], text: str, tabular: Tabular, room: float, hang: int = 0) -> str:
    if tabular.lines(text, room) == 1:
        return markup(pieces)
    return f"#block(width: {1.04 * room:.1f}pt, par(hanging-indent: {hang}pt)[{markup(pieces)}])"


def _cell(setter: CellSetter, j: int, cell: Cell) -> str:
    if setter.tabular.layout.columns[j].is_centred and not cell.keeps_in_line:
        text = markup([*setter.body(j, cell), *setter.mark(cell)])
        return f"table.cell(align: center, inset: {_even_inset(setter.tabular, j)})[{text}],"
    return f"[{_content(setter, j, cell)}],"


def _content(setter: CellSetter, j: int, cell: Cell) -> str:
    tabular, body = setter.tabular, setter.body(j, cell)
    if mark := markup(setter.mark(cell)):
        mark = f"#box(width: 0pt, align(left, box(width: 3em)[#h(0.5pt){mark}]))"
    if tabular.layout.columns[j].kind != "number":
        return _wrapped(body, cell.text, tabular, tabular.widths[j], HANG) + mark
    deviation = markup(setter.deviation(j, cell))
    if tabular.setting.stacked:
        return markup(body) + mark + (deviation and f" \\ {deviation}")
    if setter.room_after(j):
        deviation = f"#box(width: {setter.room_after(j):.1f}pt, align(left)[#h(1pt){deviation}])"
    return markup(body) + deviation + mark
