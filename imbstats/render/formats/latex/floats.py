"""Tables and figures as floats, with their captions and notes."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from imbstats.errors import InputError
from imbstats.layout import Figure, Layout
from imbstats.render.document import Document
from imbstats.render.fitting import LINES, NOTE_POINTS, fit, note_width
from imbstats.render.formats.latex.characters import prose
from imbstats.render.formats.latex.pandoc import for_pandoc
from imbstats.render.formats.latex.tables import Typesetter, font_size, type_of

SHRUNK = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
"""Scales its argument, but only on a page that is too narrow for it."""
HEADING_HEIGHT = 40
"""Points. The heading of the appendix must not stand alone on its page."""


def table_floats(layout: Layout, document: Document, in_appendix: bool) -> list[str]:
    """The first float has the caption and the label, and the last the note."""
    template, raw = document.template, document.raw_latex
    if in_appendix:
        template = replace(template, text_height=template.text_height - HEADING_HEIGHT)
    # Turning needs graphicx, which a table without a template must do without.
    may_turn = bool(document.style.get("template") or document.standalone or document.figure_files)
    stacks, is_turned = fit(layout, template, may_turn)
    widest = max(tabular.width for stack in stacks for tabular in stack)
    is_wide = (is_turned or widest > template.column_width) and not in_appendix
    floats = []
    for stack in stacks:
        lines = [r"\centering\frenchspacing"]
        if stack is stacks[0]:
            lines.append(_caption(layout, raw) + ("" if template.two_columns else r"\medskip"))
        else:
            lines.append(r"{\footnotesize\tablename~\thetable{} (continued)\par}\smallskip")
        if layout.has_spanners():
            lines.append(for_pandoc(r"\def\cmidrule(#1)#2{}"))
        lines.append(type_of(stack[0].setting))
        body = ["\n\\par\\medskip\n".join(Typesetter(each, raw).source() for each in stack)]
        if stack is stacks[-1] and (note := layout.note()):
            body.append(_note(prose(note, raw), note_width(widest)))
        may_overflow = widest > template.sure_width and not (is_turned or document.standalone)
        lines += _shrinking(body, widest) if may_overflow else body
        if is_turned:
            page = rf"\begin{{minipage}}{{{template.text_height - 0.5:g}pt}}"  # Scaling rounds.
            lines = [rf"\centering{SHRUNK}{{\rotatebox{{90}}{{{page}", *lines, r"\end{minipage}}}"]
        place = "p" if is_turned else _place(document, in_appendix)
        floats.append(_float("table", is_wide, place, lines))
    return floats


def figure_float(figure: Figure, document: Document, in_appendix: bool) -> str:
    template = document.template
    width = figure.chart.width_on(template)
    bounds = rf"width={width:g}pt,height=0.85\textheight,keepaspectratio"  # A caption must fit too.
    lines = [
        r"\centering",
        rf"\includegraphics[{bounds}]{{{document.figure_files[figure.name]}}}",
        _caption(figure, document.raw_latex),
    ]
    is_wide = width > template.column_width and not in_appendix
    return _float("figure", is_wide, _place(document, in_appendix), lines)


def _shrinking(lines: Sequence[str], width: float) -> list[str]:
    page = rf"\begin{{minipage}}{{{math.ceil(width)}pt}}\centering"
    return [f"{SHRUNK}{{{page}", *lines, r"\end{minipage}}"]


def _place(document: Document, in_appendix: bool) -> str:
    """Journals want floats at the top of a page. A ! would let one pass the findings."""
    return "tp" if document.template.two_columns and not in_appendix else "!htbp"


def _float(kind: str, is_wide: bool, place: str, lines: Sequence[str]) -> str:
    if is_wide:
        # Before version 3, pandoc loses the caption of a starred float.
        lines = [for_pandoc(rf"\begin{{{kind}}}"), *lines, for_pandoc(rf"\end{{{kind}}}")]
    name = f"{kind}*" if is_wide else kind
    return "\n".join([rf"\begin{{{name}}}[{place}]", *lines, rf"\end{{{name}}}"])


def _caption(block: Layout | Figure, raw: bool) -> str:
    if not re.fullmatch(r"[A-Za-z0-9:._/+ -]*", block.label):
        raise InputError(
            f"LaTeX cannot take the label '{block.label}'. Use letters, digits and : . _ - only."
        )
    label = block.label and rf"\label{{{block.label}}}"
    return rf"\caption{{{prose(block.caption, raw)}}}{label}"


def _note(text: str, points: float) -> str:
    size = font_size(NOTE_POINTS, LINES[NOTE_POINTS])
    return f"\\par\\smallskip\n\\parbox{{{int(points)}pt}}{{{size}\\raggedright\n{text}\\par}}"
