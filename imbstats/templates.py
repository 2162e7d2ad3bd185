"""The pages of the document classes that papers are written in. Lengths are TeX points."""

from dataclasses import dataclass, replace
from typing import Literal

from imbstats.errors import InputError, check_choice

TemplateName = Literal["article", "ieee", "elsevier", "acm", "llncs", "neurips"]
Typeface = Literal["computer-modern", "times", "libertine"]

POINTS_PER_INCH = 72.27
NARROWEST_PAGE, WIDEST_PAGE = 220, 580


@dataclass(frozen=True)
class Template:
    """A class's page. Where its options change the page, this is the smallest."""

    preamble: str
    """What opens a standalone LaTeX document."""
    text_width: float
    text_height: float
    column_width: float
    """Anything wider spans the page, also where two columns are only an option of the class."""
    shortfall: float = 0
    """How much narrower a rare option makes the page. A table that needs the room shrinks there."""
    two_columns: bool = False
    typeface: Typeface = "computer-modern"
    table_points: int = 9
    """The largest type of a table."""
    figure_word: str = "Figure"
    cite_command: str = "cite"
    bibliography_style: str = "plain"
    opening: str = ""
    """What a standalone document needs before its first heading."""

    @property
    def sure_width(self) -> float:
        return self.text_width - self.shortfall


def _one_column(width: float, height: float) -> str:
    size = f"textwidth={width:g}pt,textheight={height:g}pt,centering"
    return rf"\documentclass[a4paper]{{article}}\usepackage[{size}]{{geometry}}"


TEMPLATES: dict[str, Template] = {
    "article": Template(r"\documentclass{article}", 345, 548, 220),
    "ieee": Template(
        r"\documentclass[journal]{IEEEtran}",
        516,
        672,
        252,
        two_columns=True,
        typeface="times",
        table_points=8,
        figure_word="Fig.",
        bibliography_style="IEEEtran",
    ),
    "elsevier": Template(
        r"\documentclass[preprint,12pt]{elsarticle}",
        384,
        548,
        252,
        shortfall=39,
        cite_command="citep",
        bibliography_style="elsarticle-num",
    ),
    "acm": Template(
        r"\documentclass[sigconf,nonacm,balance=false]{acmart}",
        506,
        626,
        241,
        two_columns=True,
        typeface="libertine",
        table_points=8,
        bibliography_style="ACM-Reference-Format",
        opening=r"\pagestyle{plain}\twocolumn",
    ),
    "llncs": Template(
        r"\documentclass{llncs}", 347, 549, 347, figure_word="Fig.", bibliography_style="splncs04"
    ),
    # The style file changes its name every year, so a standalone document copies its page.
    "neurips": Template(
        _one_column(397.5, 650) + r"\usepackage{times}\usepackage[round]{natbib}",
        397,
        650,
        397,
        typeface="times",
        cite_command="citep",
        bibliography_style="plainnat",
    ),
}


def template_of(
    name: str | None, text_width: float | None = None, standalone: bool = False
) -> Template:
    """The page that the options describe. Without a name it is article's, or A4 if standalone.

    >>> template_of("ieee").column_width, template_of("ieee", text_width=412).column_width
    (252, 200.0)
    """
    if text_width is not None and not NARROWEST_PAGE <= text_width <= WIDEST_PAGE:
        raise InputError(
            f"--text-width takes points, from {NARROWEST_PAGE} to {WIDEST_PAGE}. In your paper, "
            r"\the\textwidth prints them."
        )
    if name is None and standalone:
        width = text_width or 455
        return Template(_one_column(width, 700), width, 700, width)
    check_choice("template", name or "article", list(TEMPLATES))
    template = TEMPLATES[name or "article"]
    if text_width is None:
        return template
    column_width = min(template.column_width, text_width)
    if template.two_columns:
        gutter = template.text_width - 2 * template.column_width
        column_width = (text_width - gutter) / 2
    preamble = template.preamble + rf"\setlength{{\textwidth}}{{{text_width:g}pt}}"
    return replace(
        template, text_width=text_width, shortfall=0, column_width=column_width, preamble=preamble
    )
