"""A report's figures as files."""

from imbstats.layout.model import Figure
from imbstats.templates import Template


def drawn(figure: Figure, file_format: str, template: Template | None = None) -> bytes:
    from imbstats.plots.drawing import figure_bytes

    return figure_bytes(figure.spec, file_format)


def final_width(figure: Figure, template: Template) -> float:
    """In points."""
    return template.figure_width(0)
