"""The nulls of calibration.py's second table: scales, independent runs, folds and posteriors.

Each design simulates `count` tables of one size, and yields which of them each test rejects.
"""

import itertools

import numpy as np

from imbstats import stats

ALPHA = 0.05
BAYES_DRAWS = 2_000


def neighbours(count):
    """The pairs of `count` tables of two methods that stand side by side."""
    return np.arange(0, 2 * count, 2), np.arange(1, 2 * count, 2)


def scales(size, count, rng):
    """Losses whose scale spans six decades, on whichever scale the default rule picks."""
    n, k = size
    pairs = np.triu_indices(k, 1)
    losses = 10 ** rng.uniform(-3, 3, (count, n, 1)) * rng.lognormal(0, 0.3, (count, n, k))
    solved = losses * (rng.random(losses.shape) < 0.7)

    def wilcoxon(table):
        test = stats.wilcoxon_pairs(table, *pairs, relative=stats.scales_differ(table))
        return stats.adjust(test.pvalue).min() <= ALPHA

    def omnibus(table):
        ranking = stats.rank_methods(table, relative=stats.scales_differ(table))
        return stats.omnibus(ranking, seed=int(rng.integers(2**31))).pvalue <= ALPHA

    yield "Relative Wilcoxon + Holm", list(map(wilcoxon, -losses))
    yield "Relative Wilcoxon + Holm, 30% zeros", list(map(wilcoxon, -solved))
    yield "Relative omnibus, aligned", list(map(omnibus, -losses))
    ratio = stats.hodges_lehmann_pairs(
        -np.hstack(losses[:, :, :2]), *neighbours(count), relative=True
    )
    yield "Relative Hodges-Lehmann interval", (ratio.low > 0) | (ratio.high < 0)


def runs(size, count, rng):
    """Skewed errors of two equal optimisers, with these numbers of runs."""
    errors = rng.lognormal(0, 1, (count, max(size), 2))
    solved = np.where(errors < 1, 0, np.where(errors > 4, np.inf, errors.round()))
    for name, table in (("Rank-sum", errors), ("Rank-sum, ties and failed runs", solved)):
        table[:, min(size) :, 0] = np.nan
        yield name, stats.rank_sum_pairs(-table, [0], [1]).pvalue[:, 0] <= ALPHA


def folds(size, count, rng):
    """Cross-validation of two nearest-mean classifiers, each on features that are equally good."""
    k, repeats = size
    labels = rng.choice([-1.0, 1.0], (count, 1, 200, 1))
    # Features times labels: a row is classified rightly where its product with the mean is > 0.
    rows = labels * (0.3 * labels + rng.normal(size=(count, 2, 200, 5)))

    def accuracies(rows):
        parts = rows.reshape(count, 2, k, -1, 5)
        means = (rows.sum(axis=2, keepdims=True) - parts.sum(axis=3)) / (200 - 200 // k)
        means += rng.normal(0, 0.01, (count, 2, 1, 5))  # The seed starts the model elsewhere.
        return (np.vecdot(parts, means[:, :, :, None]) > 0).mean(axis=3).reshape(-1, k).T

    def pvalues(table, seeds=None):
        test = stats.corrected_t_pairs(table, *neighbours(count), test_fraction=1 / k, seeds=seeds)
        return test.pvalue

    fixed = np.vstack([accuracies(rows) for _ in range(repeats)])
    redrawn = np.vstack([accuracies(rng.permutation(rows, axis=2)) for _ in range(repeats)])
    seeds = np.repeat(np.arange(repeats), k)
    yield "Corrected t, one cross-validation", pvalues(fixed[:k]) <= ALPHA
    yield "Corrected t, repeated cross-validation", pvalues(redrawn) <= ALPHA
    yield "Corrected t, seeds on fixed folds", pvalues(fixed, seeds) <= ALPHA
    yield "Corrected t, seeds that redraw the folds", pvalues(redrawn, seeds) <= ALPHA
    yield "Corrected t, fixed folds declared to be repeats", pvalues(fixed) <= ALPHA
    posterior = stats.correlated_t_pairs(
        fixed, *neighbours(count), test_fraction=1 / k, rope=0, seeds=seeds
    )
    pvalue = pvalues(fixed, seeds)
    yield "Correlated t mark, seeds on fixed folds", stats.bayes_winners(posterior, pvalue) != 0


def posteriors(n, count, rng):
    """Two equal methods and a rope of 0, which marks most readily."""
    table, pairs = rng.normal(size=(n, 2 * count)), neighbours(count)
    for kind, test in (("signed-rank", stats.wilcoxon_pairs), ("sign", stats.sign_pairs)):
        seed = int(rng.integers(2**31))
        found = stats.bayes_pairs(table, *pairs, rope=0, kind=kind, draws=BAYES_DRAWS, seed=seed)
        yield f"Bayesian {kind} mark", stats.bayes_winners(found, test(table, *pairs).pvalue) != 0
        yield f"Bayesian {kind}, posterior alone", np.maximum(found.p_better, found.p_worse) >= 0.95


DESIGNS = {
    scales: tuple(itertools.product((5, 10, 24, 100), (2, 6))),
    runs: ((3, 3), (5, 5), (10, 10), (10, 30), (30, 30), (51, 51), (150, 150)),
    folds: tuple(itertools.product((5, 10), (3, 10))),
    posteriors: (3, 6, 8, 10, 24, 100),
}
NOT_DEFAULTS = (
    "Corrected t, fixed folds declared to be repeats",
    "Bayesian signed-rank, posterior alone",
    "Bayesian sign, posterior alone",
)
