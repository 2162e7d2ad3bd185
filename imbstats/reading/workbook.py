"""The sheets of an xlsx, xls or ods workbook, to tables."""

import io
import re
import zipfile
from dataclasses import replace
from itertools import islice

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.cells import is_score, text_of
from imbstats.reading.conditions import find_name
from imbstats.reading.header import find_table
from imbstats.reading.limits import check_limit
from imbstats.reading.options import ReadOptions, as_names
from imbstats.reading.table import Grid, Table

FEWEST_SCORES = 3
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</c>)')


def sheets_of(
    content: bytes, name: str, label: str, options: ReadOptions, notes: list[str]
) -> list[Table]:
    """The chosen sheets; by default all that hold a table, if they are of one kind."""
    wanted = as_names(options.get("sheet"))
    grids = _grids(content, name, wanted)
    sheets = [sheet for sheet, grid in grids.items() if wanted or _has_scores(grid)]
    if not sheets:
        raise InputError(f"No sheet of {name} holds a table of scores. Check the file.")
    tables = [
        replace(
            find_table(grids[sheet], f"{name}, sheet '{sheet}'", sheet, options, notes),
            row_word="row",
        )
        for sheet in sheets
    ]
    if len(sheets) < len(grids):
        others = listed(sheet for sheet in grids if sheet not in sheets)
        notes.append(f"Sheets without a table of scores are left out: {others}.")
    if len(tables) == 1:
        return [replace(tables[0], label=label, titles=(*tables[0].titles, sheets[0]))]
    headers = {frozenset(column.header for column in table.columns[1:]) for table in tables}
    if not wanted and (len(headers) > 1 or any(map(words.is_summary, sheets))):
        raise InputError(
            f"{name} has tables of different kinds on the sheets {listed(sheets)}. Choose one with "
            f"--sheet '{sheets[0]}', or name several to compare them as a factor."
        )
    return tables


def _has_scores(grid: Grid) -> bool:
    """Whether a sheet holds more numbers than the date or version on a sheet of notes."""
    numbers = (cell for cell in grid.cells.flat if cell != "" and is_score(text_of(cell)))
    return len(list(islice(numbers, FEWEST_SCORES))) == FEWEST_SCORES


def _grids(content: bytes, name: str, wanted: list[str]) -> dict[str, Grid]:
    try:
        _check_size(content, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [find_name("sheet", sheet, book.sheet_names) for sheet in wanted] or [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        grids = {}
        for title in sheets:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            check_limit("cells", sheet.height * sheet.width, name)
            rows = [[_cell(value) for value in row] for row in sheet.to_python()]
            first = sheet.start[0] + 1 if sheet.start else 1
            grids[title] = Grid.of_rows(rows, range(first, first + len(rows)), name)
        return grids
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and calamine each have errors of their own
        raise InputError(
            f"{name} cannot be read as a workbook ({error}). Save it again as xlsx or CSV, "
            "without a password and without stray cells far from the table."
        ) from None


def _cell(value: object) -> str | float:
    """A date or a truth value becomes text, so that it is never taken for a score."""
    return float(value) if type(value) in (int, float) else str(value).strip()  # type: ignore[arg-type]


def _check_size(content: bytes, name: str) -> None:
    """Refuse before calamine unpacks a workbook, or lays out the rectangle up to a stray cell."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        check_limit("bytes", sum(member.file_size for member in members), f"{name}, unpacked,")
        for member in members:
            if member.filename.startswith("xl/worksheets/"):
                last_row, last_column = 0, 0
                with archive.open(member) as stream:
                    while cells := _FILLED_CELL.findall(stream.read(1 << 24)):
                        last_row = int(cells[-1][1])
                        last_column = max(last_column, *map(_column_number, dict(cells)))
                check_limit("cells", last_row * last_column, f"{name}, up to its last cell,")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))
