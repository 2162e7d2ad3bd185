"""Markdown with Quarto's captions and cross-references, whether or not a label is given."""

from imbstats.render import markdown
from imbstats.render.document import Document


def render(document: Document) -> str:
    return markdown.render(document, for_quarto=True)
