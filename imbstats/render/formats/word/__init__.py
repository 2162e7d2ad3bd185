"""Word."""

from imbstats.render.formats.word.document import render

__all__ = ["render"]
