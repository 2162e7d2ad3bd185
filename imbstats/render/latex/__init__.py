"""LaTeX that compiles whatever the names are, and fits the page."""

from imbstats.render.latex.document import render

__all__ = ["render"]
