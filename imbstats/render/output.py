"""The ways out that a table and a report share."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from imbstats.errors import check_choice
from imbstats.layout.model import Block, Figure, Heading, Layout
from imbstats.render import files, records
from imbstats.render.terminal import abridged
from imbstats.tidy import Tidy

if TYPE_CHECKING:
    import pandas as pd

SUFFIXES = {
    ".txt": "text",
    ".md": "markdown",
    ".tex": "latex",
    ".html": "html",
    ".csv": "csv",
    ".json": "json",
}
FORMATS = tuple(SUFFIXES.values())
FIGURE_FORMATS = {"latex": "pdf", "markdown": "svg"}


class Style(TypedDict, total=False):
    """Keywords of every method that writes a table or a report."""

    caption: str | None
    """A table's caption, or a report's title."""
    label: str | None
    """A table's LaTeX label or HTML id; in a report, their common prefix."""
    standalone: bool
    """A whole LaTeX document or HTML page instead of a fragment."""
    raw_latex: bool
    r"""Keep $math$ and \commands{} in names and captions as LaTeX."""
    width: int
    """The characters that a line of a text table may take."""
    text_width: float
    """The points that a LaTeX table may take: the paper's text width."""


class Output(ABC):
    """A result that can be written in every format."""

    columns: Tidy
    inputs: tuple[Path, ...]
    decisions: Sequence[str]
    """Direction, split and missing scores: what every note says, and CSV has no place for."""

    @cached_property
    def data(self) -> pd.DataFrame:
        """One row per result, unrounded."""
        import pandas as pd

        return pd.DataFrame(self.columns)

    @abstractmethod
    def blocks(self, caption: str | None = None, label: str | None = None) -> list[Block]:
        """What is printed, in order."""

    @abstractmethod
    def content(self) -> dict[str, Any]:
        """What JSON holds."""

    def terminal_blocks(self, caption: str | None = None) -> list[Block]:
        """What plain text shows, unless it is saved."""
        return abridged(self.blocks(caption))

    def to_text(self, **style: Unpack[Style]) -> str:
        """Plain text, for a terminal."""
        return self.render("text", **style)

    def to_markdown(self, **style: Unpack[Style]) -> str:
        """Markdown. Figures need files, so only `save` includes them."""
        return self.render("markdown", **style)

    def to_latex(self, **style: Unpack[Style]) -> str:
        """LaTeX that needs only booktabs. Figures need files, so only `save` includes them."""
        return self.render("latex", **style)

    def to_html(self, **style: Unpack[Style]) -> str:
        """Self-contained HTML, with figures inline."""
        return self.render("html", **style)

    def to_csv(self) -> str:
        """`data`, unrounded."""
        return records.to_csv(self.data)

    def to_json(self) -> str:
        """The unrounded data with captions and notes."""
        return records.to_json(self.content())

    def render(self, format: str = "text", **style: Unpack[Style]) -> str:
        """The result in a format given by name: text, markdown, latex, html, csv or json."""
        return self._render(format, style, {}, for_terminal=format == "text")

    def save(
        self, path: str | PathLike[str], format: str | None = None, **style: Unpack[Style]
    ) -> None:
        """Write a file in the format of its suffix, and beside it any figures that it needs.

        A failure leaves earlier files as they were, and an input file is never overwritten.
        """
        path = Path(path)
        format = format or files.format_of(path, SUFFIXES)
        if format == "html":
            style["standalone"] = True
        figures = self._figures() if format in FIGURE_FORMATS else []
        # LaTeX cannot include a file whose name has characters such as % or #.
        stem = re.sub(r"[^\w-]", "-", path.stem)
        names = {each.name: f"{stem}-{each.name}.{FIGURE_FORMATS[format]}" for each in figures}
        contents = {path: self._render(format, style, names).encode()}
        for figure in figures:
            contents[path.parent / names[figure.name]] = figure.to_bytes(FIGURE_FORMATS[format])
        files.write_all(contents, self.inputs)

    def _figures(self) -> list[Figure]:
        return [block for block in self.blocks() if isinstance(block, Figure)]

    def _render(
        self, format: str, style: Style, figure_files: Mapping[str, str], for_terminal: bool = False
    ) -> str:
        # Each renderer is imported on use: the command's time is mostly import time.
        check_choice("format", format, FORMATS)
        for keyword in style:
            check_choice("option", keyword, list(Style.__annotations__))
        if format in ("csv", "json"):
            return self.to_csv() if format == "csv" else self.to_json()
        caption, label = style.get("caption"), style.get("label")
        blocks = self.terminal_blocks(caption) if for_terminal else self.blocks(caption, label)
        standalone = style.get("standalone", False)
        if format == "text":
            from imbstats.render import text

            return text.render(blocks, style.get("width", 80))
        if format == "markdown":
            from imbstats.render import markdown

            return markdown.render(blocks, figure_files)
        if format == "latex":
            from imbstats.render.latex import document

            raw = style.get("raw_latex", False)
            return document.render(
                blocks,
                figure_files,
                standalone=standalone,
                raw=raw,
                text_width=style.get("text_width"),
            )
        from imbstats.render import html

        fragment = html.render(blocks)
        return html.page(fragment, _title(blocks)) if standalone else fragment

    def __repr__(self) -> str:
        return self.to_text().rstrip("\n")

    def _repr_html_(self) -> str:
        return self.to_html()


def _title(blocks: list[Block]) -> str:
    first = next(block for block in blocks if isinstance(block, Heading | Layout))
    return first.text if isinstance(first, Heading) else first.caption
