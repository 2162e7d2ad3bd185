"""The tables of a LaTeX, Markdown or HTML document, each with its headings."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import escape
from html.parser import HTMLParser

from imbstats.reading.formats.grid import Grid
from imbstats.reading.formats.markup import ARGUMENT, LAYOUT, OPTIONAL, plain_latex, plain_markdown
from imbstats.reading.formats.spelling import text_of

_ENVIRONMENT = r"(?:tabular[x*y]?|longtable|tblr|tabu|NiceTabular)"
# A width may stand before the columns' formats.
_BEGIN = re.compile(
    rf"\\begin\{{{_ENVIRONMENT}\}}(?:(?<=[x*y]\}})\s*{ARGUMENT}| *to[^{{\n]*)?"
    rf"\s*{OPTIONAL}\s*(?:{ARGUMENT})?{OPTIONAL}"
)
_END = re.compile(rf"\\end\{{{_ENVIRONMENT}\}}")
_LINE_BREAKS = re.compile(
    rf"\\begin\{{tabular\}}{OPTIONAL}{ARGUMENT}([^&]*?)\\end\{{tabular\}}"
    rf"|\\(?:makecell|shortstack|thead){OPTIONAL}({ARGUMENT})"
)
_ROW_END = re.compile(r"\\\\\*?(?:\[-?[\d.]+\w\w\])?|\\tabularnewline")
_SPAN = re.compile(rf"\s*\\multicolumn\s*\{{(\d{{1,3}})\}}\s*{ARGUMENT}")
_CAPTION = re.compile(rf"\\caption\*?{OPTIONAL}({ARGUMENT})")
_SECTION = re.compile(rf"\\(?:sub)*section\*?({ARGUMENT})")
_LATER_PAGES = re.compile(r"(?s)\\endfirsthead.*\\end(lastfoot|foot|head)")
_RULE = re.compile(r"[\s|:+=]*[-=─━═][-\s|:+=─-╿]*|[─-╿\s]+")
_WIDEST_SPAN = 1000


def grids_of_latex(text: str, origin: str) -> Iterator[Grid]:
    text = re.sub(r"(?<!\\)%.*", "", text)
    text = _LINE_BREAKS.sub(lambda m: _ROW_END.sub(r"\\newline ", m[1] or m[2] or ""), text)
    section, line = "", 1
    for piece in re.split(r"(?=\\begin\{(?:sideways)?table)|(?<=\\end\{table\})", text):
        starts = [found.end() for found in _BEGIN.finditer(piece)]
        for start in starts or ([] if _BEGIN.search(text) else [0]):
            end = _END.search(piece, start)
            stop = end.start() if end else len(piece)
            section = [section, *_SECTION.findall(piece, 0, start)][-1]
            captions = _CAPTION.findall(piece, 0, stop)[-1:] or _CAPTION.findall(piece)[:1]
            named = (text_of(plain_latex(heading)) for heading in (section, *captions) if heading)
            rows, lines = _latex_rows(piece[start:stop], line + piece.count("\n", 0, start))
            yield Grid.of(rows, lines, origin, headings=tuple(named), form="markup")
        section = [section, *_SECTION.findall(piece)][-1]
        line += piece.count("\n")


def _latex_rows(body: str, line: int) -> tuple[list[list[str]], list[int]]:
    rows, lines = [], []
    for source in _ROW_END.split(_LATER_PAGES.sub(lambda m: "\n" * m[0].count("\n"), body)):
        row = []
        for cell in re.split(r"(?<!\\)&", re.sub(LAYOUT, "", source)):
            row.append(plain_latex(_SPAN.sub("", cell)))
            if span := _SPAN.search(cell):
                row += [""] * (int(span[1]) - 1)
        rows.append(row)
        lines.append(line + source.partition("&")[0].count("\n"))
        line += source.count("\n")
    return rows, lines


def grids_of_markdown(text: str, origin: str) -> list[Grid]:
    """Tables drawn with pipes, and those in HTML, in the document's order."""
    page = _Page(origin)
    rows: dict[int, list[str]] = {}
    is_code, has_html = False, "<table" in text.lower()
    for number, line in enumerate(map(str.strip, [*text.split("\n"), ""]), 1):
        if _RULE.fullmatch(line):
            continue
        line = re.sub("[│┃║]", "|", line)
        if "|" in line and not page.depth and "<td" not in line:
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            rows[number] = list(map(plain_markdown, cells))
            continue
        page.add_table(list(rows.values()), list(rows))
        rows = {}
        is_code ^= line.startswith("```")
        if not is_code and not page.depth and (heading := re.match(r"(#+) *(.*?)[ #]*$", line)):
            page.add_heading(len(heading[1]), heading[2])
        elif has_html and (page.depth or page.cell is not None or "<" in line):
            page.line = number
            page.feed(line + " ")
        elif line and not line.startswith("```"):
            page.lead_in, page.footer = line, page.footer or line
    page.add_heading(0, "")
    return page.grids


class _Page(HTMLParser):
    """Follows the headings of a document, and collects its tables."""

    def __init__(self, origin: str) -> None:
        super().__init__()
        self.origin, self.line, self.depth, self.lead_in = origin, 0, 0, ""
        self.grids: list[Grid] = []
        self.footer = "#"  # the first line after a table, which is its own unless another follows
        self.headings: dict[int, str] = {}
        self.rows: list[dict[int, str]] = []
        self.lines: list[int] = []
        self.cell: list[str] | None = None
        self.spans, self.is_in_row = (1, 1), False

    def add_heading(self, level: int, text: str) -> None:
        if self.grids and self.footer != "#":
            self.grids[-1] = replace(self.grids[-1], footer=text_of(plain_markdown(self.footer)))
        self.footer = "#"
        outer = {depth: heading for depth, heading in self.headings.items() if depth < level}
        self.headings, self.lead_in = outer | {level: text_of(plain_markdown(text))}, ""

    def add_table(self, rows: list[list[str]], lines: list[int]) -> None:
        if len(rows) > 1:
            title, self.lead_in, self.footer = text_of(plain_markdown(self.lead_in)), "", ""
            label = [title] if 0 < len(title.split()) <= 6 else []
            known = {"headings": (*self.headings.values(), *label), "titles": (title,)}
            self.grids.append(Grid.of(rows, lines, self.origin, form="markup", **known))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            self.depth, self.rows, self.lines = self.depth + 1, [], []
        elif tag == "tr":
            self._end_cell()
            self.is_in_row = False
        elif re.fullmatch(r"t[dh]|h\d|caption", tag):
            self._end_cell()
            if tag in ("td", "th") and not self.is_in_row:  # <tr> may be left out
                self.lines.append(self.line)
                self.is_in_row = True
            sizes = (dict(attrs).get(name) or "" for name in ("rowspan", "colspan"))
            down, across = (min(int(n), _WIDEST_SPAN) if n.isdecimal() else 1 for n in sizes)
            self.cell, self.spans = [], (down, across)
        elif self.cell is not None and tag in ("b", "strong", "sub", "sup", "br"):
            self.cell.append(f"<{tag}>")

    def handle_data(self, data: str) -> None:
        if self.cell is not None:
            self.cell.append(escape(data))

    def handle_endtag(self, tag: str) -> None:
        if self.cell is not None and re.fullmatch(r"h\d|caption", tag):
            self.add_heading(9 if tag == "caption" else int(tag[1]), "".join(self.cell))
            self.cell = None
        elif self.cell is not None and tag in ("b", "strong", "sub", "sup"):
            self.cell.append(f"</{tag}>")
        elif tag in ("td", "th", "tr", "table"):
            self._end_cell()
            self.is_in_row &= tag in ("td", "th")
        if tag == "table" and self.depth:
            self.depth -= 1
            rows = (self.rows + [{}] * len(self.lines))[: len(self.lines)]
            cells = [[row.get(j, "") for j in range(max(row, default=0) + 1)] for row in rows]
            self.add_table(cells, self.lines)
            self.headings.pop(9, None)
            self.rows, self.lines = [], []

    def _end_cell(self) -> None:
        """Put the cell in its place. The others that it spans stay empty, as in a sheet."""
        if self.cell is not None and self.lines:
            (down, across), top = self.spans, len(self.lines) - 1
            self.rows += [{} for _ in range(top + down - len(self.rows))]
            left = next(j for j in range(len(self.rows[top]) + 1) if j not in self.rows[top])
            for row in self.rows[top : top + down]:
                row.update(dict.fromkeys(range(left, left + across), ""))
            self.rows[top][left] = plain_markdown("".join(self.cell))
        self.cell = None
