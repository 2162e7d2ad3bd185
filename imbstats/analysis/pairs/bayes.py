"""Bayesian tests of pairs."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from imbstats import stats
from imbstats.analysis.inputs import is_relative, oriented, oriented_folds, require_magnitudes
from imbstats.analysis.pairs.comparison import naming_pairs
from imbstats.analysis.size_options import require_reachable, require_unit
from imbstats.analysis.within_datasets.design import seeds_of, share_tested
from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection import Pairs, Panel, check_family, without_scale
from imbstats.stats import benchmarking

MOST_DRAWN = {"signed-rank": 50_000_000_000, "hierarchical": 1_000_000_000}
"""Pairs times data sets times draws, in about a minute."""
FEWEST_MARKED = 6
"""On fewer data sets the prior decides too much for any outcome to be marked."""
BayesianKind = Literal[stats.BayesName, "hierarchical"]


@dataclass(frozen=True)
class BayesianTest:
    """Which test is made, and what it takes for equivalent."""

    rope: float
    """In the metric's units or, on a relative scale, a share."""
    kind: BayesianKind = "signed-rank"
    alpha: float = 0.05
    draws: int = stats.DRAWS
    seed: int = 0
    folds: int | None = None
    test_fraction: float | None = None


@dataclass(frozen=True, eq=False)
class Posterior:
    """A family of pairs with the probabilities of their outcomes."""

    panel: Panel
    pairs: Pairs
    test: BayesianTest
    probabilities: Floats
    """3 x pairs: better, equivalent, worse. NaN where a failed run's score would be needed."""
    marked: Mask
    """3 x pairs: the outcomes that count as shown."""
    correlations: Floats | None = None
    """Between each data set's folds, for a test that uses them."""
    unsettled: Ints | None = None
    """The pairs whose chains did not converge, for a test that has chains."""


def checked_rope(rope: float | None) -> float:
    if rope is None or not 0 <= rope < math.inf:
        raise InputError(
            "Give --rope: the largest difference that does not matter, zero or more, in the "
            "metric's units. One point of accuracy is 1 in percent, and 0.01 in fractions."
        )
    return rope


def on_scale_of_rope(panel: Panel, rope: float, kind: str, asked_relative: bool) -> Panel:
    """A rope is a share only under --relative. The sign test adds nothing up, so any will do."""
    if kind == "sign" and not asked_relative:
        return without_scale(panel)
    require_unit(panel, "--rope", rope, asked_relative)
    return panel


def find_posterior(panel: Panel, pairs: Pairs, test: BayesianTest) -> Posterior:
    """The test of this kind over the data sets, or the correlated t test on the folds of one."""
    require_reachable(panel, "--rope", test.rope)
    table = oriented(panel) if len(panel.datasets) > 1 else oriented_folds(panel, 0)
    needs_sizes = test.kind != "sign" or len(panel.datasets) == 1
    failed = np.asarray(np.isinf(table).any(axis=0)) & needs_sizes
    rows = np.flatnonzero(~failed[pairs.first] & ~failed[pairs.second])
    if not len(rows):
        require_magnitudes(panel, "This Bayesian test")
    with naming_pairs(panel, usable := pairs.take(rows)):
        if len(panel.datasets) == 1:
            found = _on_folds(panel, usable, test)
        else:
            found = _over_datasets(panel, usable, test)
    probabilities = np.full((3, len(pairs)), np.nan)
    marked = np.zeros(probabilities.shape, dtype=bool)
    probabilities[:, rows], marked[:, rows] = found.probabilities, found.marked
    unsettled = None if found.unsettled is None else rows[found.unsettled]
    return Posterior(panel, pairs, test, probabilities, marked, found.correlations, unsettled)


def _over_datasets(panel: Panel, pairs: Pairs, test: BayesianTest) -> Posterior:
    took_effect("kind")
    if test.kind != "sign":  # That one is integrated, and not sampled.
        took_effect("draws", "seed")
    _check_size(panel, pairs, test)
    scores, relative = (oriented(panel), pairs.first, pairs.second), is_relative(panel)
    correlations = unsettled = None
    found: stats.BayesPairs
    if test.kind == "hierarchical":
        correlations = _correlations(panel, test)
        datasets = range(len(panel.datasets))
        found = benchmarking.hierarchical_pairs(
            [oriented_folds(panel, i).T for i in datasets],
            pairs.first,
            pairs.second,
            rope=test.rope,
            test_fraction=correlations,
            seeds=[seeds_of(panel, i) for i in datasets],
            relative=relative,
            draws=test.draws,
            seed=test.seed,
        )
        unsettled = np.flatnonzero(~found.converged)
    else:
        found = stats.bayes_pairs(
            *scores,
            rope=test.rope,
            kind=test.kind,
            draws=test.draws,
            seed=test.seed,
            relative=relative,
        )
    if test.kind == "sign":
        pvalue = stats.sign_pairs(*scores).pvalue
    else:
        pvalue = stats.wilcoxon_pairs(*scores, relative=relative).pvalue
    posterior = _marked(panel, pairs, test, found, pvalue)
    posterior.marked[:, pairs.shared_datasets(panel) < FEWEST_MARKED] = False
    if unsettled is not None:
        posterior.marked[:, unsettled] = False
    return replace(posterior, correlations=correlations, unsettled=unsettled)


def _check_size(panel: Panel, pairs: Pairs, test: BayesianTest) -> None:
    datasets = len(panel.datasets)
    check_family(len(pairs), datasets)
    if test.kind in MOST_DRAWN:
        # The signed-rank test takes equal differences together, and these have few values.
        if test.kind == "signed-rank" and datasets > 1_000:
            datasets = min(datasets, 80 * len(np.unique(panel.values)))
        check_family(len(pairs), datasets, MOST_DRAWN[test.kind] // max(test.draws, 10_000))


def _correlations(panel: Panel, test: BayesianTest) -> Floats:
    resampled = test.folds is not None or test.test_fraction is not None
    if panel.folds is None or (panel.design == "runs" and not resampled):
        have = "one score for each data set" if panel.folds is None else "independent runs"
        raise InputError(
            "The hierarchical test needs the score of each fold of a cross-validation, and this "
            f"table has {have}. Add the folds (a column named 'fold'), or leave out --kind."
        )
    count = len(panel.datasets)
    return np.array([share_tested(panel, i, test.folds, test.test_fraction) for i in range(count)])


def _on_folds(panel: Panel, pairs: Pairs, test: BayesianTest) -> Posterior:
    fraction = share_tested(panel, 0, test.folds, test.test_fraction)
    scores, seeds = (oriented_folds(panel, 0), pairs.first, pairs.second), seeds_of(panel, 0)
    found = stats.correlated_t_pairs(*scores, test_fraction=fraction, rope=test.rope, seeds=seeds)
    pvalue = stats.corrected_t_pairs(*scores, test_fraction=fraction, seeds=seeds).pvalue
    return replace(_marked(panel, pairs, test, found, pvalue), correlations=np.array([fraction]))


def _marked(
    panel: Panel, pairs: Pairs, test: BayesianTest, found: stats.BayesPairs, pvalue: Floats
) -> Posterior:
    winners = stats.bayes_winners(found, pvalue, test.alpha)
    marked = np.array([winners > 0, found.p_equivalent >= 1 - test.alpha, winners < 0])
    probabilities = np.array([found.p_better, found.p_equivalent, found.p_worse])
    return Posterior(panel, pairs, test, probabilities, marked)
