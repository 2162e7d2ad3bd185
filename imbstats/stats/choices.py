"""The choices that the statistics offer, and how many draws they make unless told.

The verbs' keywords are declared from these, so this module imports no statistic.
"""

from typing import Literal, get_args

ZeroRule = Literal["demsar", "drop", "pratt", "split"]
AlternativeName = Literal["two-sided", "greater", "less"]
PMethodName = Literal["auto", "exact", "normal", "keel"]
OmnibusPMethodName = Literal["auto", "asymptotic", "permutation"]
RankName = Literal["aligned", "friedman", "quade"]
VarianceName = Literal["calibrated", "classic"]
BayesName = Literal["signed-rank", "sign"]
ResampleName = Literal["datasets", "runs"]
AdjustmentName = Literal[
    "holm", "bonferroni", "hochberg", "hommel", "holland", "rom", "finner", "li", "shaffer",
    "bergmann-hommel", "benjamini-hochberg", "benjamini-yekutieli", "none",
]  # fmt: skip
AggregateName = Literal[
    "mean", "median", "iqm", "optimality-gap", "rank", "win-rate", "elo", "skill", "improvability",
    "solved",
]  # fmt: skip

ZERO_RULES = get_args(ZeroRule)
ALTERNATIVES = get_args(AlternativeName)
P_METHODS = get_args(PMethodName)
OMNIBUS_P_METHODS = get_args(OmnibusPMethodName)
RANK_KINDS = get_args(RankName)
VARIANCES = get_args(VarianceName)
BAYES_KINDS = get_args(BayesName)
RESAMPLED = get_args(ResampleName)
ADJUSTMENTS = get_args(AdjustmentName)
AGGREGATES = get_args(AggregateName)

DRAWS = 50_000
"""From a posterior."""
RESAMPLES = 10_000
"""Of a bootstrap."""
STUDIES = 4_000
"""Simulated, to find a test's power."""
