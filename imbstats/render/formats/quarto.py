"""Markdown with Quarto's captions and cross-references, whether or not a label is given."""

from imbstats.render.document import Document
from imbstats.render.formats import markdown


def render(document: Document) -> str:
    return markdown.render(document, for_quarto=True)
