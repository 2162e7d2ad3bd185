"""How large the differences are: pair by pair, or as contrasts that add up."""

from dataclasses import dataclass

import numpy as np

from imbstats import stats
from imbstats.analysis.inputs import is_relative, oriented, require_datasets, require_magnitudes
from imbstats.analysis.pairs.comparison import Comparison, naming_pairs
from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError
from imbstats.selection import Panel, check_family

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


def estimate_contrasts(panel: Panel) -> Floats:
    """How much, or how many times, better the row is than the column.

    A method with a failed run, or with a zero on a relative scale, gets NaN.
    """
    require_datasets(panel, "Contrast estimation")
    datasets, methods = panel.values.shape
    check_family(methods * (methods - 1) // 2, datasets)
    if panel.missing == "pairwise":
        require_magnitudes(panel, "Contrast estimation")
    matrix = stats.contrast_estimates(oriented(panel), relative=is_relative(panel))
    if np.isnan(matrix[~np.eye(methods, dtype=bool)]).all():
        require_magnitudes(panel, "Contrast estimation")
        raise InputError(
            "On a relative scale contrasts are ratios, and zeros or mixed signs leave none. Leave "
            "out those data sets with --where, or take plain differences with --absolute."
        )
    return np.exp(matrix) if panel.relative else matrix
