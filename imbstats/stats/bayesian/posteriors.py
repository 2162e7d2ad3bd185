"""Bayesian comparisons with a region of practical equivalence, the rope."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import special

from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, check_choice
from imbstats.stats.arrays import PairError, batches, check_draws, check_share, two_columns
from imbstats.stats.bayesian import signed_rank
from imbstats.stats.choices import BAYES_KINDS, DRAWS, BayesName
from imbstats.stats.differences import PairedScores
from imbstats.stats.paired.sign import count_outcomes
from imbstats.stats.paired.t_tests import mean_differences

MOST_POSTERIOR_DRAWS = 10_000_000


@dataclass(frozen=True, eq=False)
class BayesPairs:
    """The probabilities that the first method is better, equivalent or worse, per pair."""

    p_better: Floats
    p_equivalent: Floats
    p_worse: Floats


def bayes_pairs(
    scores: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    rope: float,
    kind: BayesName = "signed-rank",
    draws: int = DRAWS,
    seed: int = 0,
    relative: bool = False,
) -> BayesPairs:
    """How probable it is that a win, a practical tie or a loss is the likeliest outcome.

    Parameters
    ----------
    scores, first, second
        As in `wilcoxon_pairs`. Only the sign test takes failed runs.
    rope : float
        The largest difference that does not matter, in the units of the scores. With 0,
        equivalence has probability 0.
    kind : {"signed-rank", "sign"}
        The sign test is integrated numerically, and uses neither `draws` nor `seed`.
    draws, seed : int
        Of the posterior sample. A pair's result depends neither on the order of the data sets
        nor on the other pairs.
    relative : bool
        Use (a - b) / (|a| + |b|) instead of a - b. `rope` is then a share: with 0.05, a score up
        to 1.05 times another is equivalent to it.

    Examples
    --------
    >>> table = [[0.9, 0.8]] * 6 + [[0.7, 0.7]] * 2 + [[0.5, 0.6]]
    >>> bayes_pairs(table, [0], [1], rope=0.01, kind="sign").p_better.round(2)
    array([0.85])
    """
    rope = scaled_rope(rope, relative)
    _check_options(kind, draws, seed)
    paired = _with_shared_scores(scores, first, second, relative)
    if kind == "sign":
        return BayesPairs(*_largest_part(_sign_posterior(paired, rope)).T)
    return BayesPairs(*signed_rank.probabilities(paired, rope, draws, seed).T)


def bayes_draws(
    x: ArrayLike,
    y: ArrayLike,
    *,
    rope: float,
    kind: BayesName = "signed-rank",
    draws: int = DRAWS,
    seed: int = 0,
    relative: bool = False,
) -> Floats:
    """Sample the posterior of one pair: rows of (x better, equivalent, y better) that sum to 1.

    Parameters
    ----------
    x, y : array_like
        One score per data set; higher is better.
    rope, kind, draws, seed, relative
        As in `bayes_pairs`, whose signed-rank probabilities come from these very draws.

    Examples
    --------
    >>> bayes_draws([0.9, 0.8, 0.7], [0.7, 0.8, 0.6], rope=0.01, draws=100).shape
    (100, 3)
    """
    rope = scaled_rope(rope, relative)
    _check_options(kind, draws, seed)
    paired = _with_shared_scores(two_columns(x, y), [0], [1], relative)
    if kind == "signed-rank":
        return signed_rank.sample(paired, rope, draws, seed)
    parts = np.random.default_rng(seed).standard_gamma(_sign_posterior(paired, rope), (draws, 3))
    shares: Floats = parts / parts.sum(axis=1, keepdims=True)
    return shares


def correlated_t_pairs(
    folds: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    test_fraction: float,
    rope: float,
    seeds: ArrayLike | None = None,
) -> BayesPairs:
    """Where the mean difference on one data set lies: above, inside or below the rope.

    Parameters
    ----------
    folds, first, second, test_fraction, seeds
        As in `corrected_t_pairs`, whose mean and scale give the posterior t distribution.
    rope : float
        The largest difference that does not matter, in the units of the scores.

    Examples
    --------
    >>> folds = [[0.9, 0.8], [0.8, 0.8], [0.9, 0.7], [0.7, 0.6], [0.8, 0.7]]
    >>> correlated_t_pairs(folds, [0], [1], test_fraction=0.2, rope=0.01).p_better.round(2)
    array([0.93])
    """
    rope = scaled_rope(rope, relative=False)
    check_share("test_fraction", test_fraction)
    means = mean_differences(PairedScores(folds, first, second), test_fraction, seeds)
    varies = means.scale > 0
    scale = np.where(varies, means.scale, 1.0)

    def beyond_rope(mean: Floats) -> Floats:
        certain = mean > rope + means.slack
        return np.where(varies, special.stdtr(means.df, (mean - rope) / scale), certain)

    better, worse = beyond_rope(means.mean_difference), beyond_rope(-means.mean_difference)
    inside = np.where(varies & (rope == 0), 0.0, np.maximum(1 - (better + worse), 0))
    return BayesPairs(better, inside, worse)


def bayes_winners(posterior: BayesPairs, pvalue: ArrayLike, alpha: float = 0.05) -> Ints:
    """Whom to mark as the winner: 1 the first method, -1 the second, 0 neither.

    A posterior of 0.95 alone marks one of two equal methods in 10 to 20% of tables. So the
    two-sided test of the same kind, whose `pvalue` is given, must agree.

    Examples
    --------
    >>> from imbstats.stats import wilcoxon_pairs
    >>> table = [[d, 0] for d in range(1, 7)]
    >>> tests = wilcoxon_pairs(table, [0], [1])
    >>> bayes_winners(bayes_pairs(table, [0], [1], rope=0.1), tests.pvalue)
    array([1])
    """
    check_share("alpha", alpha)
    side = (posterior.p_better >= 1 - alpha).astype(np.int64) - (posterior.p_worse >= 1 - alpha)
    return np.where(np.asarray(pvalue) <= alpha, side, 0)


def scaled_rope(rope: float, relative: bool) -> float:
    """The rope as a difference. On a relative scale, that of 1 + rope from 1."""
    if not 0 <= rope < math.inf:
        raise InputError(f"rope must be 0 or more, in the units of the scores, not {rope}.")
    return rope / (2 + rope) if relative else rope


def _check_options(kind: str, draws: int, seed: int) -> None:
    check_choice("kind of Bayesian test", kind, BAYES_KINDS)
    check_draws(draws, seed, fewest=1, most=MOST_POSTERIOR_DRAWS)


def _with_shared_scores(
    scores: ArrayLike, first: ArrayLike, second: ArrayLike, relative: bool
) -> PairedScores:
    """Refuse a pair with no data, which the prior alone would call equivalent."""
    paired = PairedScores(scores, first, second, relative)
    present = (~np.isnan(paired.values)).astype(float)
    apart = (present @ present.T)[paired.first, paired.second] == 0
    if apart.any():
        raise PairError(
            "No data set has a score for both methods. Leave one of them out.", int(apart.argmax())
        )
    return paired


def _sign_posterior(paired: PairedScores, rope: float) -> Ints:
    """Dirichlet parameters, pairs x 3. The prior is one observation inside the rope."""
    counts = count_outcomes(paired, rope).T
    counts[:, 1] = counts[:, 1] + 1 if rope else 0
    # With no rope and only ties, nothing favours either side.
    counts[~counts.any(axis=1)] = 1, 0, 1
    return counts


def _largest_part(shapes: Ints) -> Floats:
    """The chance that each part of a Dirichlet vector is the largest.

    The parts are independent gamma variables up to a common factor. The square root of one has a
    deviation of about 1/2 whatever its shape, so one window holds the largest.
    """
    distinct, back = np.unique(shapes, axis=0, return_inverse=True)
    nodes, weights = np.polynomial.legendre.leggauss(64)
    chances = np.empty(distinct.shape)
    for batch in batches(len(distinct), 3 * len(nodes)):
        present = distinct[batch, :, None] > 0
        shape = np.maximum(distinct[batch, :, None], 1.0)
        root = np.maximum(np.sqrt(shape.max(axis=1, keepdims=True)), 4.5) + 4.5 * nodes
        density = present * np.exp(
            (2 * shape - 1) * np.log(root) - root**2 - special.gammaln(shape)
        )
        below = np.where(present, special.gammainc(shape, root**2), 1.0)
        chances[batch] = (density * (below[:, [1, 0, 0]] * below[:, [2, 2, 1]])) @ weights
    chances /= chances.sum(axis=1, keepdims=True)
    return chances[back.ravel()]
