"""The one list of formats. A new one is a line here and a module with `render(document)`."""

from importlib import import_module
from typing import NamedTuple

from imbstats.render import seals
lazy from imbstats.render.document import Document

PRINTED = ("caption", "notes", "columns", "only", "noun")
PAGED = (*PRINTED, "label", "template", "text_width", "standalone")


class Format(NamedTuple):
    """How a result becomes one kind of file."""

    name: str
    """Also the name of its module in this folder."""
    suffixes: tuple[str, ...]
    seal: seals.Placement | None
    takes: tuple[str, ...]
    """The keywords of `Style` that have an effect in it."""
    figures: str = ""
    """"pdf" or "svg" if figures are files beside it, "inline" if it holds them."""
    is_binary: bool = False
    module: str = ""
    """Its module under `render`, if not the one of its name."""

    def render(self, document: Document) -> str | bytes:
        # Imported on use, since the command's time is mostly import time.
        module = import_module(f"imbstats.render.{self.module or 'formats.' + self.name}")
        rendered: str | bytes = module.render(document)
        return rendered


FORMATS: dict[str, Format] = {
    each.name: each
    for each in (
        Format("text", (".txt",), seals.last_line(b"\n%s"), (*PRINTED, "width")),
        Format("markdown", (".md",), seals.in_markup, (*PRINTED, "label"), "svg"),
        Format("quarto", (".qmd",), seals.in_markup, (*PRINTED, "label"), "svg"),
        Format("latex", (".tex",), seals.in_tex, (*PAGED, "raw_latex", "bib"), "pdf"),
        Format("typst", (".typ",), seals.last_line(b"// %s"), PAGED, "pdf"),
        Format(
            "word",
            (".docx",),
            seals.in_zip,
            (*PRINTED, "template", "text_width"),
            "inline",
            is_binary=True,
        ),
        Format("html", (".html",), seals.in_markup, (*PRINTED, "label", "standalone"), "inline"),
        Format("csv", (".csv",), None, ("columns",)),
        Format("json", (".json",), seals.in_json, ()),
    )
}
