"""The probability of improvement: the chance that a run of one method beats a run of another."""

from dataclasses import asdict, dataclass

import numpy as np

from imbstats.analysis.benchmarking.resampling import (
    Resampling,
    has_runs,
    in_name_order,
    oriented_runs,
)
from imbstats.keywords import took_effect
from imbstats.selection import Pairs, Panel, check_family
from imbstats.stats import benchmarking

MOST_DUELS = 3_000_000_000
"""Of two runs. Fifty resamples of one cost about as much as deciding it."""


@dataclass(frozen=True, eq=False)
class Improvement:
    """For each pair of a family, the probability and its interval."""

    panel: Panel
    resampling: Resampling
    found: benchmarking.Intervals


def find_improvement(panel: Panel, pairs: Pairs, resampling: Resampling) -> Improvement:
    took_effect("resample")
    resampling = resampling.settled(panel)
    runs, place = in_name_order(panel, oriented_runs(panel))
    if has_runs(panel):
        each = runs.shape[2] ** 2 * (resampling.draws // 50 if resampling.resample == "runs" else 1)
        check_family(len(pairs), len(runs), MOST_DUELS // max(each, resampling.draws // 50, 1))
    first, second = place[pairs.first], place[pairs.second]
    found = benchmarking.improvement_pairs(runs, first, second, **asdict(resampling))
    if has_runs(panel) and np.isfinite(found.low).any():
        took_effect("draws", "seed")
    return Improvement(panel, resampling, found)
