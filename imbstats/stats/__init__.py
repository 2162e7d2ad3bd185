"""The statistics, on plain arrays.

A table of scores has a row per data set and a column per method, and higher is better. -inf is a
failed run and NaN a missing score. Functions named `*_pairs` take the column indices `first` and
`second`, and return one array entry per pair. A p-value is never 0 or NaN.
"""

from imbstats.stats.adjustments import ADJUSTMENTS, adjust
from imbstats.stats.arrays import PairError
from imbstats.stats.bayes import (
    BAYES_KINDS,
    BayesPairs,
    bayes_draws,
    bayes_pairs,
    correlated_t_pairs,
)
from imbstats.stats.effects import HodgesLehmannPairs, contrast_estimates, hodges_lehmann_pairs
from imbstats.stats.omnibus_tests import OMNIBUS_P_METHODS, Omnibus, omnibus
from imbstats.stats.parametric import (
    Anova,
    PairedTPairs,
    TPairs,
    corrected_t_pairs,
    paired_t_pairs,
    repeated_measures_anova,
)
from imbstats.stats.posthoc import (
    VARIANCES,
    PosthocPairs,
    critical_difference,
    nemenyi,
    posthoc_pairs,
)
from imbstats.stats.ranking import RANK_KINDS, Ranking, rank_methods
from imbstats.stats.sign import SignPairs, datasets_needed, outcomes, sign_pairs
from imbstats.stats.signed_rank import (
    P_METHODS,
    ZERO_RULES,
    Wilcoxon,
    WilcoxonPairs,
    wilcoxon,
    wilcoxon_pairs,
)
from imbstats.stats.tails import ALTERNATIVES, SMALLEST_P

__all__ = [
    "ADJUSTMENTS",
    "ALTERNATIVES",
    "BAYES_KINDS",
    "OMNIBUS_P_METHODS",
    "P_METHODS",
    "RANK_KINDS",
    "SMALLEST_P",
    "VARIANCES",
    "ZERO_RULES",
    "Anova",
    "BayesPairs",
    "HodgesLehmannPairs",
    "Omnibus",
    "PairError",
    "PairedTPairs",
    "PosthocPairs",
    "Ranking",
    "SignPairs",
    "TPairs",
    "Wilcoxon",
    "WilcoxonPairs",
    "adjust",
    "bayes_draws",
    "bayes_pairs",
    "contrast_estimates",
    "corrected_t_pairs",
    "correlated_t_pairs",
    "critical_difference",
    "datasets_needed",
    "hodges_lehmann_pairs",
    "nemenyi",
    "omnibus",
    "outcomes",
    "paired_t_pairs",
    "posthoc_pairs",
    "rank_methods",
    "repeated_measures_anova",
    "sign_pairs",
    "wilcoxon",
    "wilcoxon_pairs",
]
