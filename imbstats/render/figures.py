"""A report's figures as files."""

from imbstats.layout import Figure
from imbstats.templates import POINTS_PER_INCH, Template


def drawn(figure: Figure, file_format: str, template: Template | None = None) -> bytes:
    """With a template, at the final size and in the page's typeface."""
    from imbstats.plots import Look, figure_bytes

    look = Look() if template is None else Look.on(template, figure.spec)
    return figure_bytes(figure.spec, file_format, look)


def final_width(figure: Figure, template: Template) -> float:
    """In points."""
    return template.figure_width(figure.spec.least_width * POINTS_PER_INCH)
