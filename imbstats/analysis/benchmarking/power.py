"""How many data sets a comparison needs."""

import math
from dataclasses import dataclass

from imbstats.analysis.inputs import is_relative, oriented
from imbstats.analysis.pairs.comparison import naming_pairs
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection import Pairs, Panel, check_family
from imbstats.stats import STUDIES, benchmarking

MOST_GAINS = 1_000_000
"""Pairs times data sets."""


@dataclass(frozen=True)
class Goal:
    """The difference that a study should find, and how surely."""

    effect: float
    """In the metric's units or, on a relative scale, a share."""
    power: float = 0.8
    alpha: float = 0.05
    adjust: str = "holm"
    draws: int = STUDIES
    seed: int = 0


@dataclass(frozen=True, eq=False)
class StudyPlan:
    """The data sets that each pair of a family needs."""

    panel: Panel
    pairs: Pairs
    goal: Goal
    level: float
    """Of one test: the strictest that the family's adjustment asks for."""
    found: benchmarking.PowerPairs


def checked_effect(effect: float | None) -> float:
    if effect is None or not 0 < effect < math.inf:
        raise InputError(
            "Give --effect: the smallest difference worth finding, above 0, in the metric's "
            "units. One point of accuracy is 1 in percent, and 0.01 in fractions."
        )
    return effect


def plan_study(panel: Panel, pairs: Pairs, goal: Goal) -> StudyPlan:
    took_effect("draws", "seed")
    check_family(len(pairs), len(panel.datasets), MOST_GAINS)
    level = goal.alpha / (1 if goal.adjust == "none" else len(pairs))
    relative = is_relative(panel)
    with naming_pairs(panel, pairs):
        found = benchmarking.power_pairs(
            oriented(panel),
            pairs.first,
            pairs.second,
            effect=math.log1p(goal.effect) if relative else goal.effect,
            alpha=level,
            power=goal.power,
            relative=relative,
            draws=goal.draws,
            seed=goal.seed,
        )
    return StudyPlan(panel, pairs, goal, level, found)
