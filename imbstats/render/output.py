"""The ways out that a table and a report share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Unpack

lazy import pandas as pd

from imbstats.errors import InputError, check_choice
from imbstats.keywords import as_names, public, took_effect
from imbstats.layout import Block, Figure
from imbstats.render import seals
from imbstats.render.document import Document
from imbstats.render.files import format_of, is_stream, write_all
from imbstats.render.formats import FORMATS, Format
from imbstats.render.style import Style
from imbstats.tidy import Tidy
lazy from imbstats.render.formats import html
lazy from imbstats.render.formats.latex.citations import bibliography, bibliography_name


class Output(ABC):
    """A result that can be written in every format."""

    is_report: ClassVar[bool] = False
    formats: ClassVar[Mapping[str, Format]] = FORMATS
    columns: Tidy
    inputs: tuple[Path, ...]
    decisions: Sequence[str]
    """Direction, split and missing scores: what a full note says, and CSV has no place for."""
    found: Sequence[str]
    """What was read from the input, which a prompt or a notebook shows above the result."""

    @cached_property
    def data(self) -> pd.DataFrame:
        """One row per result, unrounded."""
        return pd.DataFrame(self.columns)

    @abstractmethod
    def blocks(self, caption: str | None = None, label: str | None = None) -> list[Block]:
        """What is printed, in order."""

    @abstractmethod
    def content(self) -> dict[str, Any]:
        """What JSON holds."""

    def brief(self) -> Output:
        """What is worth a terminal's room."""
        return self

    def only(self, names: Sequence[str]) -> Output:
        raise InputError("--only picks parts of a report, and this is one table. Leave it out.")

    @classmethod
    def suffixes(cls) -> dict[str, str]:
        """The name of the format that each suffix stands for."""
        return {suffix: each.name for each in cls.formats.values() for suffix in each.suffixes}

    @classmethod
    def format_named(cls, name: str) -> Format:
        check_choice("format", name, list(cls.formats))
        return cls.formats[name]

    @public
    def to_text(self, **style: Unpack[Style]) -> str:
        """Plain text."""
        return self.render("text", **style)

    @public
    def to_markdown(self, **style: Unpack[Style]) -> str:
        """Markdown. Only `save` includes the figures."""
        return self.render("markdown", **style)

    @public
    def to_latex(self, **style: Unpack[Style]) -> str:
        """LaTeX. Only `save` includes the figures."""
        return self.render("latex", **style)

    @public
    def to_html(self, **style: Unpack[Style]) -> str:
        """Self-contained HTML, with figures inline."""
        return self.render("html", **style)

    @public
    def to_csv(self, **style: Unpack[Style]) -> str:
        """`data`, unrounded. Of the keywords, only `columns` has an effect."""
        return self.render("csv", **style)

    def to_json(self) -> str:
        """The unrounded data with captions and notes."""
        return self.render("json")

    @public
    def render(self, format: str = "text", **style: Unpack[Style]) -> str:
        """The result as text, in a format given by name."""
        kind = self.format_named(format)
        if kind.is_binary:
            raise InputError(f"The format {format} is not text. Save it as a file.")
        return str(kind.render(self._document(kind, style)))

    def on_screen(self, **style: Unpack[Style]) -> str:
        """Plain text for a terminal: without the background, and with long tables cut short."""
        shown = self._chosen(style) if style.get("only") else self.brief()
        return str(FORMATS["text"].render(Document(shown, style, on_screen=True)))

    @public
    def save(
        self, path: str | PathLike[str], format: str | None = None, **style: Unpack[Style]
    ) -> list[Path]:
        """Write a file in the format of its suffix, with any figures beside it, and list them.

        A report replaces only what imbstats wrote and nobody has changed. A failure leaves earlier
        files as they were, and an input file is never overwritten.
        """
        contents = self.files(path, format, **style)
        return write_all(contents, self.inputs, style.get("force", False))

    @public
    def files(
        self, path: str | PathLike[str], format: str | None = None, **style: Unpack[Style]
    ) -> dict[Path, bytes]:
        """What `save` would write, without writing it."""
        path = Path(path)
        kind = self.format_named(format or format_of(path, self.suffixes()))
        if kind.name == "html":
            style["standalone"] = True
        is_file = not is_stream(path)
        names = self._chosen(style)._figure_files(path, kind) if is_file else {}
        document = self._document(kind, style, names)
        rendered = kind.render(document)
        content = rendered if isinstance(rendered, bytes) else rendered.encode(errors="replace")
        if self.is_report and kind.seal and is_file:
            content = seals.sealed(content, kind.seal)
        beside = _companions(document, path, kind) if is_file else {}
        if path in beside:
            raise InputError(f"--bib names '{path}', the output itself. Name another file.")
        return {path: content, **beside}

    def _document(
        self, kind: Format, style: Style, figure_files: Mapping[str, str] | None = None
    ) -> Document:
        # In Python one set of keywords may serve several formats. The command is stricter.
        took_effect(*style)
        return Document(
            self._chosen(style), style, figure_files or {}, holds_figures=kind.figures == "inline"
        )

    def _chosen(self, style: Style) -> Output:
        return self.only(names) if (names := as_names(style.get("only"))) else self

    def _figure_files(self, path: Path, kind: Format) -> dict[str, str]:
        if kind.figures in ("", "inline"):
            return {}
        figures = (block for block in self.blocks() if isinstance(block, Figure))
        return {each.name: f"{_stem(path)}-{each.name}.{kind.figures}" for each in figures}

    def __repr__(self) -> str:
        return "\n\n".join(["\n".join(self.found), self.on_screen()]).strip("\n")

    def _repr_html_(self) -> str:
        document = Document(self, {}, holds_figures=True, on_screen=True)
        return html.aside(self.found) + html.render(document)


def _stem(path: Path) -> str:
    """What opens the names of a report's figures, and of no other report's."""
    stem = path.stem if path.suffix in (".tex", ".md") else f"{path.stem}-{path.suffix[1:]}"
    # LaTeX cannot include a file whose name has characters such as % or #.
    safe = re.sub(r"[^\w-]", "-", stem)
    return safe if safe == stem else f"{safe}-{seals.checksum(stem)[:4]}"


def _companions(document: Document, path: Path, kind: Format) -> dict[Path, bytes]:
    """The figures and the bibliography that go beside a file."""
    contents = {}
    for block in document.blocks if document.figure_files else ():
        if isinstance(block, Figure):
            drawn = document.drawn(block, kind.figures)
            name = document.figure_files[block.name]
            contents[path.parent / name] = seals.sealed_figure(drawn, kind.figures, path.name)
    if (bib := document.style.get("bib")) and "bib" in kind.takes and document.result.is_report:
        contents[path.parent / bibliography_name(bib)] = seals.sealed(bibliography(), seals.in_tex)
    return contents
