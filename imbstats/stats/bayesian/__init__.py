"""Bayesian tests of two methods."""

from imbstats.stats.bayesian.posteriors import (
    BAYES_KINDS,
    FEWEST_FOR_BAYES,
    BayesPairs,
    bayes_draws,
    bayes_pairs,
    bayes_winners,
    correlated_t_pairs,
)

__all__ = [
    "BAYES_KINDS",
    "FEWEST_FOR_BAYES",
    "BayesPairs",
    "bayes_draws",
    "bayes_pairs",
    "bayes_winners",
    "correlated_t_pairs",
]
