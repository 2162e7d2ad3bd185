"""LaTeX that compiles whatever the names are, and fits the page."""

from imbstats.render.formats.latex.document import render

__all__ = ["render"]
