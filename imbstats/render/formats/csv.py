"""The unrounded data as CSV."""

import csv
import io
import re
from typing import Any

from imbstats.errors import check_choice
from imbstats.keywords import as_names
from imbstats.render.document import Document
from imbstats.render.records import plain_columns

FORMULA_OPENERS = ("=", "+", "-", "@", "\t", "\r")
NEGATIVE_NUMBER = re.compile(r"-[0-9]*\.?[0-9]+")


def render(document: Document) -> str:
    """A name that a spreadsheet would run as a formula gets a leading apostrophe."""
    columns = plain_columns(document.result.columns, _as_text)
    names = as_names(document.style.get("columns")) or list(columns)
    for name in names:
        check_choice("column", name, list(columns))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_as_text, names))
    writer.writerows(zip(*(columns[name] for name in names), strict=True))
    return text.getvalue()


def _as_text(value: Any) -> Any:
    is_formula = isinstance(value, str) and value.startswith(FORMULA_OPENERS)
    return f"'{value}" if is_formula and not NEGATIVE_NUMBER.fullmatch(value) else value
