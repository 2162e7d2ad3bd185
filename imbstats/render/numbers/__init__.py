"""A report's numbers, as macros and data for an author's own prose."""

from imbstats.render.numbers.output import Numbers

__all__ = ["Numbers"]
