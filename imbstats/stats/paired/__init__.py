"""Two methods on the same data sets or folds: tests, and the sizes of their differences."""

from imbstats.stats.paired.effects import (
    HodgesLehmannPairs,
    contrast_estimates,
    critical_rank_sum,
    hodges_lehmann_pairs,
)
from imbstats.stats.paired.leave_one_out import wilcoxon_without_each
from imbstats.stats.paired.sign import (
    SignPairs,
    binomial_tail,
    count_outcomes,
    datasets_needed,
    outcomes,
    sign_pairs,
)
from imbstats.stats.paired.signed_ranks import ZERO_RULES
from imbstats.stats.paired.t_tests import (
    PairedTPairs,
    TPairs,
    corrected_t_pairs,
    mean_differences,
    normality_pvalues,
    paired_t_pairs,
)
from imbstats.stats.paired.wilcoxon_test import (
    P_METHODS,
    Wilcoxon,
    WilcoxonPairs,
    wilcoxon,
    wilcoxon_pairs,
)

__all__ = [
    "P_METHODS",
    "ZERO_RULES",
    "HodgesLehmannPairs",
    "PairedTPairs",
    "SignPairs",
    "TPairs",
    "Wilcoxon",
    "WilcoxonPairs",
    "binomial_tail",
    "contrast_estimates",
    "corrected_t_pairs",
    "count_outcomes",
    "critical_rank_sum",
    "datasets_needed",
    "hodges_lehmann_pairs",
    "mean_differences",
    "normality_pvalues",
    "outcomes",
    "paired_t_pairs",
    "sign_pairs",
    "wilcoxon",
    "wilcoxon_pairs",
    "wilcoxon_without_each",
]
