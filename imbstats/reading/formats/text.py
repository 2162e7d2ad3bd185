"""Text to grids of cells: delimited, aligned with spaces, ARFF, or a document with tables."""

import re
from collections import Counter

from imbstats.errors import InputError
from imbstats.reading.formats.delimited import grid_of_delimited, sketch
from imbstats.reading.formats.grid import Grid, header_without_corner
from imbstats.reading.formats.spelling import is_missing, is_score
lazy from imbstats.reading.formats.documents import grids_of_latex, grids_of_markdown
lazy from imbstats.reading.formats.nested import grids_of_json

_SEPARATORS = "\t;|,"
# Tables are looked for this far into a document.
_SEARCHED = 300_000
# JSON may stand under comments, or in a Markdown fence.
_JSON = re.compile(r'\s*(?=\{\s*["}]|\[\s*[\[{\]])|(\s*(#|//|```).*\n)+\s*(?=(\[\s*)?\{\s*")')
# These are compiled only for the files that need them.
_LATEX = r"\\begin\{(tabu|longtable|tblr|NiceTab)|\n[^|\n&]*&[^|\n]*\\\\"
_MARKDOWN = r"\n *[|│].*[|│] *\n|-- *:?\||\|:?--|<(t[dh]|T[DH])[ >]"
_RULE = r"[-=_+─━ ]*|# A tibble.*|(<\w+> *)+"  # or the size and types that R prints
# A ± part, a bracket or a mark belongs to the score before it.
_WORD = r'"[^"]*"|\S+(?: ?(?:±|\+/-) *\S+| \([^\s()]*\)| [*†‡•%]+(?!\S))*'


def grids_of_text(text: str, origin: str) -> list[Grid]:
    """Split text into cells, by whatever separates them."""
    text = _plain(text)
    if not text or text.isspace():
        raise InputError(f"{origin} is empty. It needs a header and a row for each data set.")
    if json := _JSON.match(text):
        blanked = "\n" * json[0].count("\n") + text[json.end() :].rstrip("`\n ")
        return grids_of_json(blanked, origin)
    start = "\n" + text[:_SEARCHED]
    if (is_arff := re.search(r"\n@(?i:relation)\b", start)) or text.startswith("Key_Dataset,"):
        text = _arff_as_csv(text, origin) if is_arff else text  # Weka quotes both alike
        return [grid_of_delimited(text.replace("\\'", "''"), ",", "'", origin)]
    is_latex = "\\" in start and re.search(_LATEX, start)
    is_markdown = any(mark in start for mark in "|│<") and re.search(_MARKDOWN, start)
    if is_latex or is_markdown:
        if not is_markdown or (is_latex and "\\begin{tab" in start):
            return list(grids_of_latex(text, origin))
        return grids_of_markdown(text, origin)
    lines = sketch(text)
    if not (separator := _separator([line[:500] for line in lines if line])):
        return [_aligned(text, origin)]
    if separator == "\t" and _is_padded(lines):
        text = re.sub(r"\t+", "\t", text)
    return [grid_of_delimited(text, separator, '"', origin)]


def _plain(text: str) -> str:
    """Text with one kind of line end, and without the colours of a terminal."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if ".. list-table::" in text[:_SEARCHED]:  # reStructuredText gives each cell a line
        text = re.sub(r"\n +-(?= |\n)", " |", re.sub(r"(?m)^ +\* -(?= |$)", "| ", text))
        text = re.sub(r"(?m)^\|.*", r"\g<0> |", re.sub(r" <http[^>]*>`_+| \[#\w*\]_", "", text))
    return re.sub(r"\x1b\[[\d;]*m", "", text) if "\x1b" in text else text


def _separator(lines: list[str]) -> str | None:
    """The separator that gives the most rows of scores of one length; None for spaces."""

    def fit(rows: list[list[str]]) -> int:
        lengths = Counter(len(row) for row in rows if len(row) > 1 and any(map(is_score, row[:50])))
        return max(lengths.values(), default=0)

    splits = {mark: [line.split(mark) for line in lines if mark in line] for mark in _SEPARATORS}
    fits = {separator: fit(rows) for separator, rows in splits.items()}
    best = max(splits, key=lambda separator: fits[separator] and len(splits[separator]))
    for separator in _SEPARATORS[:-1]:
        if fits[separator] >= max(1, 0.8 * fits[best]):
            return separator
    # A decimal comma splits the rows evenly too, but not the header.
    if fits[best] and not all(any(map(is_score, row)) for row in splits[best]):
        return best
    if fit([re.findall(_WORD, line) for line in lines]) >= max(fits[best], 1):
        return None
    return best if fits[best] else max(_SEPARATORS, key="".join(lines).count)


def _is_padded(lines: list[str]) -> bool:
    """Whether runs of tabs only line the columns up, and stand for no empty cells."""
    filled = [[bool(cell.strip()) for cell in line.rstrip().split("\t")] for line in lines]
    rows = [row for row in filled if sum(row) > 1]
    is_uneven = len(set(map(tuple, rows))) > 1
    return is_uneven and len(set(map(sum, rows))) == 1 and all(row[0] for row in rows)


def _arff_as_csv(text: str, origin: str) -> str:
    """Put the attributes' names on the line of @data, so that rows keep their line numbers."""
    data = re.search(r"^@data\b.*", text, re.IGNORECASE | re.MULTILINE)
    if data is None:
        raise InputError(f"{origin} is an ARFF file without @data. Save it again.")
    declarations = text[: data.start()]
    names = re.findall(r"^@attribute\s+('[^']*'|\S+)", declarations, re.IGNORECASE | re.MULTILINE)
    rows = re.sub(r"(?m)^%.*", "", text[data.end() :])
    return "\n" * declarations.count("\n") + ",".join(names).replace('"', "") + rows


def _aligned(text: str, origin: str) -> Grid:
    numbered = {i: line.strip() for i, line in enumerate(text.split("\n"), 1)}
    numbered = {i: line for i, line in numbered.items() if not re.fullmatch(_RULE, line)}
    lines = list(numbered.values())
    # Wide gaps let names hold spaces; they are the separator if they part all the scores.
    rows = [re.split(r"\s{2,}", re.sub(r"\s*±\s*", "±", line)) for line in lines]
    if any(" " in cell and _holds_several(cell) for row in rows for cell in row):
        rows = [[word.strip('"') for word in re.findall(_WORD, line)] for line in lines]
    scored = [i for i, row in enumerate(rows) if len(row) > 1 and _is_value(row[-1])]
    _check_indents(
        [
            line
            for line in text[:_SEARCHED].split("\n")
            if _is_value(line.rpartition(" ")[2] or "x")
        ],
        origin,
    )
    width = min(Counter(len(rows[i]) for i in scored).most_common(1), default=(0, 0))[0]
    if scored and not any(is_score(rows[i][1]) for i in scored if len(rows[i]) == width):
        width = max(min(len(rows[i]) for i in scored), len(rows[scored[0] - 1]))
    for i in scored:
        extra = len(rows[i]) - width
        if extra < 0 or any(map(is_score, rows[i][1 : extra + 1])):
            raise InputError(
                f"{origin}, line {list(numbered)[i]}: {len(rows[i])} cells where the table has "
                f"{width}, and spaces do not show which is which. Write NA for a missing score, "
                "and put quotes around a name with spaces."
            )
        rows[i][: extra + 1] = [" ".join(rows[i][: extra + 1])]
    start = max(scored[0] - 1, 0) if scored else 0
    if start and len(rows[start]) == 1 and len(rows[start - 1]) == width - 1 > 1:
        rows[start - 1].insert(0, rows[start].pop())  # pandas prints the index's name below.
    while start and len(rows[start]) not in (width, width - 1):
        start -= 1
    if (header := header_without_corner(rows[start:])) is not None:
        rows[start + header].insert(0, "")
    return Grid.of(rows[start:], list(numbered)[start:], origin, titles=tuple(lines[:start]))


def _check_indents(lines: list[str], origin: str) -> None:
    """Refuse a printed index, whose outer names stand only once, before those of the next."""
    indents = [len(line) - len(line.lstrip()) for line in lines]
    inner = [line[max(indents) - 1 :][:2] for line in lines]
    if 0 in indents and max(indents) and all(re.fullmatch(r" [^\W\d]", start) for start in inner):
        raise InputError(
            f"{origin}: some rows leave out their first name, and spaces do not show which cell "
            "is which. Write it in each row, or save the table as CSV."
        )


def _is_value(cell: str) -> bool:
    return is_score(cell) or is_missing(cell)


def _holds_several(cell: str) -> bool:
    words = re.findall(_WORD, cell)
    return len(words) > 1 and _is_value(words[-1]) and (_is_value(words[-2]) or "." in words[-1])
