"""The sheets of an xlsx, xls or ods workbook, to grids."""

import io
import re
import zipfile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from imbstats.errors import InputError
from imbstats.reading.formats.cells import LARGEST_EXACT
from imbstats.reading.formats.grid import Grid
from imbstats.reading.formats.spelling import find_name
from imbstats.reading.limits import check_limit

_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</c>)')


def grids_of_workbook(content: bytes, name: str, wanted: list[str]) -> list[Grid]:
    """The sheets that are named; by default all that are visible."""
    try:
        _check_size(content, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [find_name("sheet", sheet, book.sheet_names) for sheet in wanted] or [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        grids = []
        for title in sheets:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            check_limit("cells", sheet.height * sheet.width, name)
            rows = [[_cell(value) for value in row] for row in sheet.to_python()]
            first = sheet.start[0] + 1 if sheet.start else 1
            lines, origin = range(first, first + len(rows)), f"{name}, sheet '{title}'"
            grids.append(Grid.of(rows, lines, origin, headings=(title,), form="sheet"))
        return grids
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and calamine each have errors of their own
        raise InputError(
            f"{name} cannot be read as a workbook ({error}). Save it again as xlsx or CSV, "
            "without a password and without stray cells far from the table."
        ) from None


def _cell(value: object) -> str | float:
    """A date or a truth value becomes text, as in a CSV file."""
    if type(value) is float or (type(value) is int and abs(value) < LARGEST_EXACT):
        return float(value)
    return str(value).strip()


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
