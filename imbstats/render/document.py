"""What a format is given: a result's blocks, with every choice made that all formats share."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from imbstats import plots
from imbstats.errors import InputError
from imbstats.keywords import as_names
from imbstats.layout import Block, Figure, Heading, Layout, Paragraph, Pointer
from imbstats.render.choosing import with_chosen_columns
from imbstats.render.nouns import with_noun
from imbstats.render.style import Style
from imbstats.render.terminal import shortened
from imbstats.templates import Template, template_of
lazy from imbstats.render.output import Output


@dataclass(frozen=True)
class Document:
    """A table or a report on its way into one format."""

    result: Output
    style: Style
    figure_files: Mapping[str, str] = field(default_factory=dict)
    """By figure name, the file beside the document."""
    holds_figures: bool = False
    """Whether the format embeds figures. Otherwise only those with a file are among the blocks."""
    on_screen: bool = False

    @property
    def standalone(self) -> bool:
        return self.style.get("standalone", False)

    @property
    def raw_latex(self) -> bool:
        return self.style.get("raw_latex", False)

    @cached_property
    def template(self) -> Template:
        style = self.style
        return template_of(style.get("template"), style.get("text_width"), self.standalone)

    @cached_property
    def blocks(self) -> list[Block]:
        """What is printed, in order. A report's tables and figures have their numbers."""
        blocks = self.result.blocks(self.style.get("caption"), self.style.get("label"))
        level = self.style.get("notes") or ("short" if self._says_how(blocks) else "full")
        blocks = [_with_notes(block, level) for block in blocks if self._is_shown(block)]
        if not blocks:
            raise InputError(
                "This format cannot show a figure here. Save it to a file, or as HTML."
            )
        if forms := as_names(self.style.get("noun")):
            blocks = [with_noun(block, forms) for block in blocks]
        if names := as_names(self.style.get("columns")):
            blocks = with_chosen_columns(blocks, names)
        if self.on_screen:
            blocks = [shortened(block) if isinstance(block, Layout) else block for block in blocks]
        return _with_pointers(_numbered(blocks)) if self.result.is_report else blocks

    @property
    def title(self) -> str:
        first = self.blocks[0]
        if isinstance(first, Paragraph):
            return first.title
        return first.text if isinstance(first, Heading) else first.caption

    def depth_of(self, heading: Heading) -> int:
        """From 0 for a section. A fragment goes inside a section of the paper."""
        return (0 if self.standalone else 1) + (1 if heading.role == "part" else 0)

    def drawn(self, figure: Figure, file_format: str) -> bytes:
        """A figure's file. A PDF goes on a page, so it has its final size and a matching font."""
        is_on_page = file_format == "pdf" or self.style.get("template")
        return plots.figure_bytes(figure.chart, file_format, self.template if is_on_page else None)

    def _is_shown(self, block: Block) -> bool:
        if isinstance(block, Figure):
            return self.holds_figures or block.name in self.figure_files
        return True

    def _says_how(self, blocks: Sequence[Block]) -> bool:
        """Whether a paragraph names the tests, so that no note need do so."""
        role = "findings" if self.on_screen else "background"
        return any(isinstance(block, Paragraph) and block.role == role for block in blocks)


def _with_notes(block: Block, level: str) -> Block:
    if isinstance(block, Figure) and level == "full":
        return replace(block, caption=f"{block.caption} {block.note}".strip())
    if not isinstance(block, Layout) or level == "full":
        return block
    if level == "short":
        return replace(block, notes=())
    return replace(block, notes=(), legend=(), bold_means="", underline_means="")


def _numbered(blocks: Sequence[Block]) -> list[Block]:
    counts: Counter[type] = Counter()
    numbered = []
    for block in blocks:
        if isinstance(block, Layout | Figure):
            counts[type(block)] += 1
            block = replace(block, number=counts[type(block)])
        numbered.append(block)
    return numbered


def _with_pointers(blocks: list[Block]) -> list[Block]:
    """Findings point to what follows them, and the methods paragraph to the appendix."""
    pointers: list[Pointer] = []
    for i, block in reversed(list(enumerate(blocks))):
        if isinstance(block, Layout | Figure) and block.mention:
            pointers.insert(0, Pointer(block.noun, block.number, block.label, block.mention))
        elif isinstance(block, Heading) and block.role == "appendix":
            pointers = [each._replace(in_appendix=True) for each in pointers]
        elif isinstance(block, Paragraph) and block.role in ("findings", "background"):
            blocks[i], pointers = replace(block, pointers=pointers), []
    return blocks
