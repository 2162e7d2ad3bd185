"""Rows and columns among the methods, data sets or folds that are none: summaries and sizes."""

from imbstats.reading.guess.levels.settling import check_levels, leave_out_derived
from imbstats.reading.guess.levels.standings import ranked_higher

__all__ = ["check_levels", "leave_out_derived", "ranked_higher"]
