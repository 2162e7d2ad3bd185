"""How large the differences of a comparison are."""

from dataclasses import dataclass

import numpy as np

from imbstats import stats
from imbstats.analysis.inputs import is_relative, oriented
from imbstats.analysis.pairs.comparison import Comparison, naming_pairs
from imbstats.array_types import Floats, Ints
from imbstats.selection import check_family

MOST_ESTIMATED = 50_000_000
"""Pairs times data sets. An estimate costs some twenty times as much as a test."""


@dataclass(frozen=True, eq=False)
class Effects:
    """Hodges-Lehmann differences, or ratios on a relative scale, with their intervals.

    A pair has NaN if it needs the size of a failed run, or the ratio of a zero.
    """

    estimate: Floats
    ci_low: Floats
    ci_high: Floats


def estimate_effects(comparison: Comparison, rows: Ints) -> Effects:
    """The effects of these rows of the family."""
    panel, pairs = comparison.panel, comparison.pairs.take(rows)
    check_family(len(pairs), len(panel.datasets), MOST_ESTIMATED)
    with naming_pairs(panel, pairs):
        shift = stats.hodges_lehmann_pairs(
            oriented(panel),
            pairs.first,
            pairs.second,
            alpha=comparison.procedure.alpha,
            relative=is_relative(panel),
        )
    bounds = shift.estimate, shift.low, shift.high
    return Effects(*(np.exp(bounds) if panel.relative else bounds))
