"""Word."""

from imbstats.render.word.document import render

__all__ = ["render"]
