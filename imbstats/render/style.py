"""The keywords of every method that writes a table or a report."""

from typing import Annotated, Literal, TypedDict

from imbstats.keywords import Help, Names
from imbstats.templates import TemplateName

PRINT = "formats that people read"
Force = Annotated[
    bool, Help("replace files that imbstats did not write, or that were edited", serves="files")
]


class Style(TypedDict, total=False):
    """How a result is set. None of it changes a number."""

    template: Annotated[
        TemplateName | None,
        Help("set the page for this kind of paper", common=True, serves="typeset formats"),
    ]
    caption: Annotated[
        str | None, Help("a table's caption, or a report's title", "TEXT", serves=PRINT)
    ]
    label: Annotated[
        str | None,
        Help("a table's label, or the prefix of a report's", "KEY", serves="formats with links"),
    ]
    notes: Annotated[
        Literal["full", "short", "none"] | None,
        Help(
            "a table's note is full (it names the test), short (only symbols; the default in a "
            "report) or none",
            "LEVEL",
            serves=PRINT,
        ),
    ]
    columns: Annotated[
        Names, Help("print only these columns, in this order", serves=f"CSV and {PRINT}")
    ]
    only: Annotated[
        Names,
        Help(
            "print only these parts of a report, such as findings, figure, metrics or summary",
            "PART",
            serves=PRINT,
        ),
    ]
    noun: Annotated[
        Names, Help("your word for a data set, such as problem or task", "WORD", serves=PRINT)
    ]
    bib: Annotated[
        bool | str | None,
        Help(
            r"cite with \cite, and write the sources to FILE (default imbstats.bib)",
            "FILE",
            serves="a report in a LaTeX file",
        ),
    ]
    standalone: Annotated[
        bool, Help("a whole document or page instead of a fragment", serves="LaTeX and HTML")
    ]
    raw_latex: Annotated[
        bool, Help(r"keep $math$ and \commands{} in names and captions", serves="LaTeX")
    ]
    width: Annotated[
        int, Help("characters in a line (default: the terminal's, or 80)", "COUNT", serves="text")
    ]
    text_width: Annotated[
        float | None,
        Help(r"your paper's \textwidth, if not the template's", "POINTS", serves="typeset formats"),
    ]
    force: Force
