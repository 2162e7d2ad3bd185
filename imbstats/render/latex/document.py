"""Blocks as a fragment to \\input, or as a whole document."""

import re
from collections.abc import Mapping, Sequence

from imbstats.errors import InputError
from imbstats.render.latex import tables
from imbstats.render.latex.characters import escape, prose
from imbstats.render.model import Block, Figure, Heading, Layout, Paragraph

FRAGMENT_WIDTH = 345
"""Points: the text width of the article class, as narrow as one-column layouts get."""
STANDALONE_WIDTH = 455
FLOATS_PER_FLUSH = 12
"""LaTeX stops with an error when too many floats wait for a page."""
PREAMBLE = rf"""\documentclass[a4paper]{{article}}
\usepackage[textwidth={STANDALONE_WIDTH}pt,vmargin=2.5cm]{{geometry}}
\usepackage{{booktabs,graphicx}}
\begin{{document}}"""


def render(
    blocks: Sequence[Block], figure_files: Mapping[str, str], *, standalone: bool, raw: bool
) -> str:
    """A figure appears only if `figure_files` has a file for it."""
    text_width = STANDALONE_WIDTH if standalone else FRAGMENT_WIDTH
    parts = []
    waiting = 0
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(rf"\subsection*{{\raggedright {escape(block.text, raw)}}}")
        elif isinstance(block, Paragraph):
            parts.append(_paragraph(block, raw))
        else:
            for float_ in _floats(block, figure_files, text_width, raw):
                waiting += 1
                parts.append(float_ + ("" if waiting % FLOATS_PER_FLUSH else "\n\\clearpage"))
    body = "\n\n".join(parts)
    if standalone:
        return f"{PREAMBLE}\n\n{body}\n\n\\end{{document}}\n"
    if figure_files:
        needs = r"\usepackage{booktabs,graphicx}, and \graphicspath if it is input from elsewhere"
        return f"% Needs {needs}.\n{body}\n"
    return f"% Needs \\usepackage{{booktabs}}.\n{body}\n"


def _paragraph(paragraph: Paragraph, raw: bool) -> str:
    # Names cannot be hyphenated, so justified lines need the extra stretch.
    return (
        f"\\paragraph{{{paragraph.title}.}}\n"
        f"{{\\tolerance=9999 \\emergencystretch=8em\n{prose(paragraph.text, raw)}\\par}}"
    )


def _floats(
    block: Layout | Figure, figure_files: Mapping[str, str], text_width: float, raw: bool
) -> list[str]:
    if not re.fullmatch(r"[A-Za-z0-9:._/+ -]*", block.label):
        raise InputError(
            f"LaTeX cannot take the label '{block.label}'. Use letters, digits and : . _ - only."
        )
    if isinstance(block, Layout):
        return tables.floats(block, text_width, raw)
    if block.name not in figure_files:
        return []
    # At its natural size, unless that is more than the page has.
    image = rf"\sbox0{{\includegraphics{{{figure_files[block.name]}}}}}"
    shrink = r"\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi"
    flatten = r"\ifdim\ht0>.85\textheight\sbox0{\resizebox{!}{.85\textheight}{\usebox0}}\fi"
    lines = [
        r"\begin{figure*}[!htbp]",
        r"\centering",
        f"{image}%\n{shrink}\n{flatten}\n\\usebox0",
        tables.caption(block.caption, block.label, raw),
        r"\end{figure*}",
    ]
    return ["\n".join(lines)]
