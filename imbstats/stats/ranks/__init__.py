"""All methods at once: mean ranks, omnibus tests and post-hoc tests."""

from imbstats.stats.ranks.anova import Anova, repeated_measures_anova
from imbstats.stats.ranks.omnibus_tests import OMNIBUS_P_METHODS, Omnibus, omnibus
from imbstats.stats.ranks.posthoc import (
    VARIANCES,
    PosthocPairs,
    critical_difference,
    nemenyi,
    posthoc_pairs,
)
from imbstats.stats.ranks.ranking import RANK_KINDS, Ranking, rank_methods

__all__ = [
    "OMNIBUS_P_METHODS",
    "RANK_KINDS",
    "VARIANCES",
    "Anova",
    "Omnibus",
    "PosthocPairs",
    "Ranking",
    "critical_difference",
    "nemenyi",
    "omnibus",
    "posthoc_pairs",
    "rank_methods",
    "repeated_measures_anova",
]
