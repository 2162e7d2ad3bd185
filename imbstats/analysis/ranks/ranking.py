"""Mean ranks, mean scores, and the methods that can be the best."""

import numpy as np

from imbstats import stats
from imbstats.analysis.inputs import (
    is_relative,
    oriented,
    oriented_folds,
    require_datasets,
    require_magnitudes,
)
from imbstats.array_types import Floats, Ints, Mask
from imbstats.keywords import took_effect
from imbstats.selection import Panel
from imbstats.stats import benchmarking


def has_magnitudes(panel: Panel) -> bool:
    """Whether every difference has a size, as aligned and Quade ranks need."""
    return not panel.missing and (not is_relative(panel) or stats.has_ratios(panel.values))


def rank_panel(panel: Panel, kind: stats.RankName | None) -> stats.Ranking:
    """Friedman ranks need no magnitudes, so they are the default where some are lacking."""
    took_effect("kind", "ranking")
    require_datasets(panel, "Ranking")
    kind = kind or ("aligned" if has_magnitudes(panel) else "friedman")
    if kind == "friedman":
        return stats.rank_methods(oriented(panel), kind)
    require_magnitudes(panel, "Every rank but Friedman's")
    return stats.rank_methods(oriented(panel), kind, relative=is_relative(panel))


def best_first(panel: Panel, mean_ranks: Floats) -> Ints:
    """Ties go by name, so that the order of a file's columns changes nothing."""
    return np.lexsort((np.array(panel.methods), mean_ranks))


def mean_scores(panel: Panel) -> Floats | None:
    """Each method's mean, geometric on a relative scale, and NaN where it lacks a score.

    There are none where opposite directions, or zeros on a relative scale, would mislead.
    """
    if panel.has_both_directions:
        return None
    means: Floats = panel.values.mean(axis=0)
    if is_relative(panel):
        geometric = np.where(np.isnan(means), np.nan, stats.geometric_means(panel.values))
        if (np.isnan(geometric) != np.isnan(means)).any():
            return None
        means = geometric
    return None if np.isnan(means).all() else means


def best_set_alpha(panel: Panel, alpha: float) -> float:
    """Ruling out one of two methods names a winner, on a side that the data pick: test both."""
    return alpha / 2 if len(panel.methods) == 2 else alpha


def best_set(panel: Panel, alpha: float, zeros: stats.ZeroRule = "demsar") -> Mask:
    """The methods that hold the best one with confidence 1 - alpha."""
    return benchmarking.best_set(
        oriented(panel),
        alpha=best_set_alpha(panel, alpha),
        zeros=zeros,
        relative=is_relative(panel),
    )


def is_beaten(panel: Panel, method: int) -> bool:
    """Whether `best_set` rules out this method, from its own tests alone."""
    others = np.delete(np.arange(len(panel.methods)), method)
    if not len(others):
        return False
    itself = np.full_like(others, method)
    tests = stats.wilcoxon_pairs(oriented(panel), itself, others, relative=panel.relative)
    could_be_best = benchmarking.best_set_from_tests(
        itself, others, tests.pvalue, tests.r_plus - tests.r_minus, best_set_alpha(panel, 0.05)
    )
    return not could_be_best[method]


def order_on_one_dataset(panel: Panel) -> Ints:
    """By what the test compares: the means of folds, or the pooled ranks of independent runs."""
    scores = oriented_folds(panel, 0)
    if panel.design != "runs":
        return best_first(panel, -oriented(panel)[0])
    made = ~np.isnan(scores)
    pooled = np.sort(scores[made])
    ranks = np.searchsorted(pooled, scores, "left") + np.searchsorted(pooled, scores, "right")
    return best_first(panel, -(ranks * made).sum(axis=0) / np.maximum(made.sum(axis=0), 1))
