"""The keywords that state how a table is read. A guess never overrules one."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypedDict

from imbstats.keywords import Help, Names

ROLES = (
    "dataset", "method", "metric", "split", "fold", "repeat", "seed", "run", "condition", "step",
    "statistic", "attribute", "status", "ignore",
)  # fmt: skip
RESAMPLES = ("repeat", "seed", "run", "fold")


class ReadOptions(TypedDict, total=False):
    """Keywords of `read_results`. Each is a flag of the same name."""

    role: Annotated[
        Names | Mapping[str, str],
        Help(
            f"what a column holds, or 'columns', 'rows', 'file' or 'table': {', '.join(ROLES)}",
            "AXIS=ROLE",
        ),
    ]
    plain: Annotated[
        bool, Help("guess nothing: unless roles say otherwise, rows are data sets, columns methods")
    ]
    transpose: Annotated[bool, Help("the rows are methods and the columns data sets")]
    layout: Annotated[
        Literal["wide", "long"] | None,
        Help("the columns of scores are methods (wide) or metrics (long)", "LAYOUT"),
    ]
    dataset_column: Annotated[Names, Help("columns that name the data sets")]
    method_column: Annotated[Names, Help("columns that name the methods")]
    fold_column: Annotated[Names, Help("columns that name the folds")]
    repeat_column: Annotated[Names, Help("columns that name the repeats")]
    score_column: Annotated[Names, Help("the only columns that hold scores")]
    ignore_column: Annotated[Names, Help("columns to leave out")]
    ignore_row: Annotated[Names, Help("rows to leave out, by their name", "[COLUMN=]NAME")]
    keep: Annotated[Names, Help("rows or columns that hold scores, whatever they look like")]
    table: Annotated[Names, Help("the tables of a file to read, by number or heading")]
    sheet: Annotated[Names, Help("the sheets of a workbook to read")]
    header: Annotated[
        int | str | None, Help("the header's rows, as in 2 or 2-3; 0 if there is none", "ROWS")
    ]
    pattern: Annotated[
        Names,
        Help("splits names into parts, as in '{classifier}_{scheme}'", "[AXIS=]PATTERN"),
    ]
    statistic: Annotated[Names, Help("which of mean, median, best, ... is the score")]
    average_repeats: Annotated[
        bool, Help("average the runs that each method has, even if they differ in number")
    ]
    missing_mark: Annotated[Names, Help("further texts that stand for a missing score", "TEXT")]
    cell: Annotated[
        str | None, Help("where a cell has its score, as in '{score}/{spread} *'", "PATTERN")
    ]
    decimal: Annotated[
        Literal[".", ","] | None, Help("the decimal mark, where 1,234 leaves it open", "MARK")
    ]
    encoding: Annotated[str | None, Help("for text that is not UTF-8, UTF-16 or Windows-1252")]
