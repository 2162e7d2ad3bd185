"""Families of tests: adjusted p-values."""

from imbstats.stats.families.adjustments import ADJUSTMENTS, adjust

__all__ = ["ADJUSTMENTS", "adjust"]
