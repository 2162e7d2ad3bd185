"""Typst."""

from imbstats.render.formats.typst.document import render

__all__ = ["render"]
