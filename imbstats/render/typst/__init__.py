"""Typst."""

from imbstats.render.typst.document import render

__all__ = ["render"]
