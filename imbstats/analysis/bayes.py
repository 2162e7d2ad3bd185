"""Bayesian tests of pairs."""

import math

from imbstats import stats
from imbstats.analysis.comparison import naming_pairs
from imbstats.analysis.oriented import oriented, require_magnitudes
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel

DRAWS = 50_000


def checked_rope(rope: float | None) -> float:
    if rope is None or not 0 <= rope < math.inf:
        raise InputError(
            "Give --rope: the largest difference that does not matter, zero or more, in the "
            "metric's units. One point of accuracy is 1 in percent, and 0.01 in fractions."
        )
    return rope


def posterior_over_datasets(
    panel: Panel, pairs: Pairs, rope: float, kind: str, draws: int, seed: int
) -> stats.BayesPairs:
    took_effect("kind", "relative", "absolute")
    if kind == "signed-rank":
        took_effect("draws", "seed")
        require_magnitudes(panel, "The Bayesian signed-rank test", pair_by_pair=True)
    with naming_pairs(panel, pairs):
        return stats.bayes_pairs(
            oriented(panel), pairs.first, pairs.second, rope=rope, kind=kind, draws=draws, seed=seed
        )
