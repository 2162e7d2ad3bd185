"""Blocks as a fragment to \\input, or as a whole document."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from imbstats.errors import InputError
from imbstats.layout.model import Block, Figure, Heading, Layout, Paragraph, one_line
from imbstats.render.latex import tables
from imbstats.render.latex.characters import escape, prose

FRAGMENT_WIDTH = 345
"""Points: the text width of the article class, as narrow as one-column layouts get."""
STANDALONE_WIDTH = 455
NARROWEST_PAGE, WIDEST_PAGE = tables.COLUMN_WIDTH, 580
FLOATS_PER_FLUSH = 12
"""LaTeX stops with an error when too many floats wait for a page."""
PREAMBLE = r"""\documentclass[a4paper]{{article}}
\usepackage[textwidth={text_width:g}pt,vmargin=2.5cm]{{geometry}}
\usepackage{{booktabs,graphicx}}
\begin{{document}}"""


def render(
    blocks: Sequence[Block],
    figure_files: Mapping[str, str],
    *,
    standalone: bool,
    raw: bool,
    text_width: float | None,
) -> str:
    """A figure appears only if `figure_files` has a file for it."""
    text_width = _checked_width(text_width, standalone)
    parts = []
    waiting = 0
    labels: list[str] = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(rf"\subsection*{{\raggedright {escape(block.text, raw)}}}")
        elif isinstance(block, Paragraph):
            is_comment = block.role == "record" and not standalone
            parts.append(_comment(block) if is_comment else _paragraph(block, labels, raw))
            labels = []
        else:
            floats = _floats(block, figure_files, text_width, raw)
            labels += [block.label] if floats else []
            for float_ in floats:
                waiting += 1
                parts.append(float_ + ("" if waiting % FLOATS_PER_FLUSH else "\n\\clearpage"))
    body = "\n\n".join(parts)
    if standalone:
        return f"{PREAMBLE.format(text_width=text_width)}\n\n{body}\n\n\\end{{document}}\n"
    if figure_files:
        needs = r"\usepackage{booktabs,graphicx}, and \graphicspath if it is input from elsewhere"
        return f"% Needs {needs}.\n{body}\n"
    return f"% Needs \\usepackage{{booktabs}}.\n{body}\n"


def _checked_width(points: float | None, standalone: bool) -> float:
    if points is None:
        return STANDALONE_WIDTH if standalone else FRAGMENT_WIDTH
    if not NARROWEST_PAGE <= points <= WIDEST_PAGE:
        raise InputError(
            f"--text-width takes points, from {NARROWEST_PAGE} to {WIDEST_PAGE}. In your paper, "
            r"\the\textwidth prints them."
        )
    return points


def _comment(paragraph: Paragraph) -> str:
    text = one_line(f"{paragraph.title} {paragraph.text}")
    return textwrap.fill(
        text, 100, initial_indent="% ", subsequent_indent="% ", break_on_hyphens=False
    )


def _pointers(labels: Sequence[str]) -> str:
    """A sentence that points to the tables and figures with these labels."""
    pointers = []
    for noun, prefix in (("Table", "tab:"), ("Figure", "fig:")):
        own = [rf"\ref{{{label}}}" for label in labels if label.startswith(prefix)]
        if own:
            pointers.append(f"{noun}s~{own[0]}--{own[-1]}" if own[1:] else f"{noun}~{own[0]}")
    return f" See {' and '.join(pointers)}."


def _paragraph(paragraph: Paragraph, labels: Sequence[str], raw: bool) -> str:
    text = prose(paragraph.text, raw)
    if paragraph.role == "findings":
        text += _pointers(labels)
    # Names cannot be hyphenated, so justified lines need the extra stretch.
    return (
        f"\\paragraph{{{paragraph.title}.}}\n"
        f"{{\\tolerance=9999 \\emergencystretch=8em\n{text}\\par}}"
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
