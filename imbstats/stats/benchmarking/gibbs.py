"""The posterior of the hierarchical test, sampled by many short Gibbs chains at once.

A data set's fold differences are normal, with mean d_i, deviation sigma_i and correlation rho.
The d_i follow Student's t with centre d_0, scale s_0 and nu degrees of freedom, which is a normal
distribution whose precision each data set multiplies by a gamma variable.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import special

from imbstats.array_types import Floats, Mask

CHAINS = 100
WARM_UP = 100
WIDEST = 1000
"""The uniform priors of the scales reach this many times the observed ones."""
CONVERGED = 1.05
MOST_ROUNDS = 4


@dataclass(frozen=True, eq=False)
class FoldDifferences:
    """All that the model needs of one pair's differences; one entry per data set."""

    means: Floats
    variances: Floats
    """Of the folds, above zero."""
    counts: Floats
    correlations: Floats
    largest: float
    """The size of the largest difference on any fold."""


def sample_regions(
    folds: FoldDifferences, rope: float, draws: int, seed: int
) -> tuple[Floats, float]:
    """Draws x 3 chances that a next data set is above, in or below the rope, and split R-hat.

    Chains that disagree run again from where they are, for twice as long.
    """
    unit = float(np.sqrt(folds.variances).mean())
    chains = _Chains(folds, unit, np.random.default_rng(seed))
    chains.run(WARM_UP)
    length = max(-(-draws // CHAINS), WARM_UP)
    for attempt in range(MOST_ROUNDS):
        trace = chains.run(length * 2**attempt)[:, :: 2**attempt]
        r_hat = max(_split_r_hat(chains) for chains in trace)
        if r_hat <= CONVERGED:
            break
    centre, scale, nu = trace.reshape(3, -1)[:, -draws:]
    above = special.stdtr(nu, (centre - rope / unit) / scale)
    below = special.stdtr(nu, (-centre - rope / unit) / scale)
    inside = (1 - above - below).clip(0) * (rope > 0)
    return np.column_stack([above, inside, below]), r_hat


class _Chains:
    """Each parameter has a column per chain, and a row per data set where it has one."""

    def __init__(self, folds: FoldDifferences, unit: float, rng: np.random.Generator) -> None:
        self.rng = rng
        counts, rho = folds.counts[:, None], folds.correlations[:, None]
        variances = folds.variances[:, None] / unit**2
        self.means = folds.means[:, None] / unit
        self.mean_share = (1 + (counts - 1) * rho) / counts
        self.squares = variances * (counts - 1) / (1 - rho)
        self.shape = (counts - 1) / 2
        self.size = len(counts), CHAINS
        self.largest = max(folds.largest / unit, 1e-9)
        spread = float(self.means.std())
        self.widest = WIDEST * (spread if spread > 1e-9 else 1.0)
        self.noise = np.broadcast_to(variances * self.mean_share, self.size)
        """The variance of each data set's observed mean."""
        self.weights = np.ones(self.size)
        self.centre = np.zeros(CHAINS)
        self.scale = self.widest / WIDEST * np.exp(rng.uniform(-2, 1, CHAINS))
        self.log_nu = rng.uniform(0, 4, CHAINS)
        """The logarithm of nu - 1."""

    def run(self, length: int) -> Floats:
        """3 x length x chains values of d_0, s_0 and nu."""
        trace = np.empty((3, length, CHAINS))
        for step in range(length):
            # The d_i are integrated out of these two steps, or a small s_0 would trap them all.
            self._draw_centre()
            self._draw_scale()
            self._draw_datasets()
            trace[:, step] = self.centre, self.scale, 1 + np.exp(self.log_nu)
        return trace

    def _draw_centre(self) -> None:
        precisions = 1 / (self.noise + self.scale**2 / self.weights)
        total = precisions.sum(axis=0)
        mean, deviation = self.means[:, 0] @ precisions / total, total**-0.5
        low, high = (special.ndtr((end * self.largest - mean) / deviation) for end in (-1, 1))
        inside = low + (high - low) * self.rng.random(CHAINS)
        self.centre = mean + deviation * special.ndtri(inside.clip(1e-15, 1 - 1e-15))

    def _draw_scale(self) -> None:
        squares = (self.means - self.centre) ** 2
        # Short steps suit a well-known scale, and long ones a scale that may be near zero.
        stride = np.where(self.rng.random(CHAINS) < 0.6, 1.7 / np.sqrt(len(squares)), 1.5)
        proposed = self.scale * np.exp(stride * self.rng.standard_normal(CHAINS))
        old, new = (self.noise + scale**2 / self.weights for scale in (self.scale, proposed))
        change = np.log(old / new) + squares * (1 / old - 1 / new)
        gain = np.log(proposed / self.scale) + change.sum(axis=0) / 2
        self.scale = np.where(self._accepts(gain) & (proposed < self.widest), proposed, self.scale)

    def _draw_datasets(self) -> None:
        """The d_i, then nu without the weights, then the weights and the sigma_i."""
        pull = self.weights / self.scale**2
        variance = 1 / (pull + 1 / self.noise)
        offsets = variance * (self.means - self.centre) / self.noise
        offsets += np.sqrt(variance) * self.rng.standard_normal(self.size)
        distances = (offsets / self.scale) ** 2
        proposed = self.log_nu + 1.8 * self.rng.standard_normal(CHAINS)
        gain = _nu_density(proposed, distances) - _nu_density(self.log_nu, distances)
        self.log_nu = np.where(self._accepts(gain), proposed, self.log_nu)
        nu = 1 + np.exp(self.log_nu)
        self.weights = 2 * self.rng.standard_gamma((nu + 1) / 2, self.size) / (nu + distances)
        squares = self.squares + (self.means - self.centre - offsets) ** 2 / self.mean_share
        variances = squares / (2 * self.rng.standard_gamma(self.shape, self.size))
        self.noise = np.minimum(variances, WIDEST**2) * self.mean_share

    def _accepts(self, gain: Floats) -> Mask:
        return np.asarray(gain > -self.rng.standard_exponential(CHAINS))


def _nu_density(log_nu: Floats, distances: Floats) -> Floats:
    """The logarithm of the posterior density of log(nu - 1), up to a constant."""
    nu = 1 + np.exp(log_nu)
    each = special.gammaln((nu + 1) / 2) - special.gammaln(nu / 2) - np.log(nu) / 2
    prior = np.interp(log_nu, *_nu_prior(), left=-np.inf, right=-np.inf)
    tails = (nu + 1) / 2 * np.log(1 + distances / nu).sum(axis=0)
    return np.asarray(prior + len(distances) * each - tails)


@cache
def _nu_prior() -> tuple[Floats, Floats]:
    """nu - 1 is Gamma(a, b), with a uniform on (1, 2) and b on (0.01, 0.1): both integrate out."""
    grid = np.linspace(-10, 7.5, 351)
    nodes, weights = np.polynomial.legendre.leggauss(8)
    shape, excess = 1.5 + nodes[:, None] / 2, np.exp(grid)
    mass = special.gammainc(shape + 1, 0.1 * excess) - special.gammainc(shape + 1, 0.01 * excess)
    return grid, np.log(weights @ (shape * mass) / excess)


def _split_r_hat(trace: Floats) -> float:
    """Gelman and Rubin's ratio on the ranks of half chains, which heavy tails do not upset."""
    ranks = np.empty(trace.size)
    ranks[np.argsort(trace, axis=None)] = np.arange(trace.size)
    half = len(trace) // 2
    halves = ranks.reshape(trace.shape)[: 2 * half].reshape(2, half, -1)
    within = halves.var(axis=1, ddof=1).mean()
    return float(np.sqrt((half - 1) / half + halves.mean(axis=1).var(ddof=1) / within))
