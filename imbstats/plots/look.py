"""The size and type that a caller asks of a figure. This module does not import matplotlib."""

from dataclasses import dataclass

from imbstats.plots.specs import Spec
from imbstats.templates import POINTS_PER_INCH, Template, Typeface


@dataclass(frozen=True, kw_only=True)
class Look:
    """What is left as None comes from matplotlib's settings."""

    width: float | None = None
    """Inches."""
    height: float | None = None
    """Inches. By default, what the figure's content needs."""
    font: Typeface | None = None
    """The typeface of the page that the figure goes on."""
    font_size: float | None = None
    """Points. Text is made smaller only where it would not fit."""

    @classmethod
    def on(cls, template: Template, spec: Spec) -> "Look":
        """At the figure's final width on a paper's page, and in its typeface."""
        width = template.figure_width(spec.least_width * POINTS_PER_INCH) / POINTS_PER_INCH
        return cls(width=width, font=template.typeface, font_size=template.figure_points)
