r"""A table or a report as a fragment to \input, or as a whole document."""

import textwrap
from collections.abc import Sequence
from itertools import takewhile

from imbstats.layout import Block, Figure, Heading, Layout, Paragraph, Pointer
from imbstats.render.document import Document
from imbstats.render.formats.latex.characters import escape, prose
from imbstats.render.formats.latex.floats import figure_float, table_floats
from imbstats.render.formats.latex.pandoc import plain_meanings
lazy from imbstats.render.formats.latex.citations import bibliography_name, cited_prose

FLOATS_PER_FLUSH = 16
"""LaTeX stops with an error when too many floats wait for a page."""
SECTIONS = ("section", "subsection", "subsubsection")


def render(document: Document) -> str:
    blocks = document.blocks
    closing = [b for b in blocks if isinstance(b, Paragraph) and b.role in ("references", "record")]
    blocks = [block for block in blocks if block not in closing]
    main = list(takewhile(lambda block: getattr(block, "role", "") != "appendix", blocks))
    parts = _parts(main, document, in_appendix=False)
    appendix = _parts(blocks[len(main) :], document, in_appendix=True)
    if document.standalone:
        return _whole(document, [*parts, *_closing(closing, document), *appendix])
    if appendix:
        opening = "% Remove this wrapping to put the appendix elsewhere.\n\\AtEndDocument{"
        parts += [opening, *appendix, "}"]
    body = "\n\n".join([*parts, *map(_comment, closing)])
    return f"% Needs {_needs(document, body)}.\n{plain_meanings(body)}{body}\n"


def _parts(blocks: Sequence[Block], document: Document, in_appendix: bool) -> list[str]:
    parts = []
    waiting = 0
    for block in blocks:
        floats = []
        if isinstance(block, Heading):
            parts.append(_heading(block, document))
        elif isinstance(block, Paragraph):
            parts.append(_paragraph(block, document))
        elif isinstance(block, Layout):
            floats = table_floats(block, document, in_appendix)
        elif isinstance(block, Figure):
            floats = [figure_float(block, document, in_appendix)]
        for each in floats:
            waiting += 1
            parts.append(each + ("" if waiting % FLOATS_PER_FLUSH else "\n\\clearpage"))
    return parts


def _heading(heading: Heading, document: Document) -> str:
    """Only a known class's headings are numbered."""
    text = escape(heading.text, document.raw_latex)
    if heading.role == "appendix":
        return rf"\onecolumn\raggedbottom\section*{{{text}}}"
    command = SECTIONS[document.depth_of(heading)]
    source = rf"\{command}{'' if document.style.get('template') else '*'}{{{text}}}"
    # No float may stand above the findings in their column.
    return source + r"\suppressfloats[t]" if heading.role == "title" else source


def _paragraph(paragraph: Paragraph, document: Document) -> str:
    """Without its title: classes disagree on how one is set, and a paper reads well without."""
    template, raw = document.template, document.raw_latex

    def refer(pointer: Pointer) -> str:
        noun = template.figure_word if pointer.noun == "Figure" else pointer.noun
        return rf"{noun}~\ref{{{pointer.label}}}"

    if document.style.get("bib"):
        text = cited_prose(paragraph.text, template.cite_command, raw)
    else:
        text = prose(paragraph.text, raw)
    # Names cannot be hyphenated, so justified lines need the extra stretch.
    stretch = r"\sloppy\setlength{\emergencystretch}{8em}"
    return f"{{{stretch}%\n{(text + paragraph.guide(refer)).strip()}\\par}}"


def _comment(paragraph: Paragraph) -> str:
    lines = textwrap.wrap(paragraph.as_comment, 98, break_on_hyphens=False)
    return "\n".join(f"% {line}" for line in lines)


def _closing(paragraphs: Sequence[Paragraph], document: Document) -> list[str]:
    """The references of a whole document. Its record has flags, which no reader should see."""
    parts = []
    for paragraph in paragraphs:
        if paragraph.role == "record":
            parts.append(_comment(paragraph))
        elif document.style.get("bib"):
            style = rf"\bibliographystyle{{{document.template.bibliography_style}}}"
            parts.append(style + _bibliography(document))
        else:
            entries = "\n\n".join(
                rf"\noindent\hangindent1em {escape(line)}" for line in paragraph.text.split("\n")
            )
            parts.append(f"\\section*{{References}}\n{{\\footnotesize\\sloppy\n{entries}\\par}}")
    return parts


def _bibliography(document: Document) -> str:
    name = bibliography_name(document.style.get("bib") or True).with_suffix("")
    return rf"\bibliography{{{name.as_posix()}}}"


def _whole(document: Document, parts: Sequence[str]) -> str:
    body = "\n\n".join(parts)
    return (
        f"{document.template.preamble}\n\\usepackage{{booktabs,graphicx}}\n{plain_meanings(body)}"
        f"\\begin{{document}}\n{document.template.opening}\n{body}\n\n\\end{{document}}\n"
    )


def _needs(document: Document, body: str) -> str:
    has_graphics = document.figure_files or r"\rotatebox" in body or r"\resizebox" in body
    needs = r"\usepackage{booktabs,graphicx}" if has_graphics else r"\usepackage{booktabs}"
    if document.style.get("bib") and document.result.is_report:
        needs += f" and {_bibliography(document)}"
    if document.figure_files:
        needs += r", and \graphicspath if it is input from elsewhere"
    return needs
