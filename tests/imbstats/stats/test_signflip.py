"""The fast tails against plain convolution, on the tie patterns that make a distribution lumpy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats as scipy_stats

from imbstats.stats.flips import lower_tail
from imbstats.stats.flips.inversion import inverted_tail

GROUP_SIZES = {
    "untied": [1] * 101,
    "one tie": [1] * 99 + [2],
    "all equal": [120],
    "two groups": [70, 33],
    "three groups": [80, 41, 9],
    "equal groups": [30] * 5,
    "pairs": [2] * 55,
    "tapering": [40, 31, 22, 12, 6, 3, 1, 1],
    "one large group": [1] * 5 + [110] + [1] * 4,
}


def doubled_ranks(sizes, zeros):
    return np.repeat(2 * np.cumsum(sizes) - sizes + 1, sizes) + 2 * zeros


def convolved(weights):
    mass = np.ones(1)
    for weight in weights:
        mass = (np.pad(mass, (0, weight)) + np.pad(mass, (weight, 0))) / 2
    return mass


def tails(weights, bounds, exact):
    return lower_tail(np.tile(weights, (len(bounds), 1)), bounds, exact=exact)[0]


@pytest.mark.parametrize("zeros", [0, 7, 300])
@pytest.mark.parametrize("sizes", GROUP_SIZES.values(), ids=GROUP_SIZES)
def test_within_half_a_percent_down_to_1e_12(sizes, zeros):
    weights = doubled_ranks(sizes, zeros)
    mass = convolved(weights)
    possible = np.flatnonzero(mass)
    below = np.cumsum(mass)[possible]
    at = np.searchsorted(below, [*np.geomspace(5e-13, 0.4, 40), 0.49, 0.5, 0.9])
    assert_allclose(tails(weights, possible[at], exact=False), below[at], rtol=0.005)
    at = np.r_[0, 1, at[::8], len(possible) - 1]
    assert_allclose(tails(weights, possible[at], exact=True), below[at], rtol=1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_exact_for_unlike_rows_together(seed):
    rng = np.random.default_rng(seed)
    weights = np.zeros((30, 100), dtype=np.int64)
    for row in weights:
        values = rng.integers(rng.choice([1, 2, 4, 6, 12, 500]), size=rng.integers(1, 101))
        sizes = np.unique(values, return_counts=True)[1]
        row[-len(values) :] = doubled_ranks(sizes, rng.choice([0, 3, 90]))
    bounds = (weights.sum(axis=1) * rng.random(30)).astype(np.int64)
    expected = [convolved(w)[: b + 1].sum() for w, b in zip(weights, bounds, strict=True)]
    tail, approximate = lower_tail(weights, bounds, exact=False)
    assert_allclose(tail, expected, rtol=1e-12)
    assert not approximate.any()


def test_exact_where_the_counts_would_overflow():
    weights = np.repeat(np.arange(1, 13), 200)
    bounds = np.array([1200, 5000, 7000, 7790])
    assert_allclose(tails(weights, bounds, True), np.cumsum(convolved(weights))[bounds], rtol=1e-11)


@pytest.mark.parametrize("sizes", [(60_000, 40_000), (40_000, 19_999)])
def test_two_huge_groups(sizes):
    weights = doubled_ranks(sizes, zeros=0)
    small, large = weights[0], weights[-1]
    taken = np.arange(sizes[1] + 1)
    chance = scipy_stats.binom.pmf(taken, sizes[1], 0.5)
    bounds = np.array(
        [small * (sizes[0] // 2) + large * (sizes[1] // 2 - m) for m in (9, 200, 500)]
    )
    expected = [
        chance @ scipy_stats.binom.cdf((bound - large * taken) // small, sizes[0], 0.5)
        for bound in bounds
    ]
    assert_allclose(tails(weights, bounds, exact=False), expected, rtol=0.005)


def random_ranks(rng, n, levels, zeros):
    sizes = np.unique((np.abs(rng.normal(size=n)) * levels).round(), return_counts=True)[1]
    return doubled_ranks(sizes, zeros)


@pytest.mark.parametrize(("n", "levels"), [(50, 1e6), (60, 300), (85, 300), (100, 30), (100, 8)])
def test_inversion_is_exact_to_nine_digits_wherever_it_says_so(n, levels):
    rng = np.random.default_rng(n)
    weights = np.array([random_ranks(rng, n, levels, rng.choice([0, 2, 9])) for _ in range(20)])
    rows = np.repeat(np.arange(20), 30)
    bounds = (weights.sum(axis=1)[rows] * rng.uniform(0, 0.5, 600)).astype(np.int64)
    cumulative = [np.cumsum(convolved(row)) for row in weights]
    expected = np.array([cumulative[row][bound] for row, bound in zip(rows, bounds, strict=True)])
    tail, settled = inverted_tail(weights, rows, bounds)
    assert_allclose(tail[settled], expected[settled], rtol=1e-9)
    assert settled[expected > 1e-6].mean() > 0.8 or n < 85 or levels < 30
    assert_allclose(lower_tail(weights, bounds, exact=True, rows=rows)[0], expected, rtol=1e-9)


@pytest.mark.parametrize("zeros", [0, 150])
@pytest.mark.parametrize("sizes", [[1] * 300, [1] * 298 + [2], [2] * 150, [3] * 99 + [1], [9] * 33])
def test_bins_stay_within_half_a_percent(sizes, zeros):
    weights = doubled_ranks(sizes, zeros)
    below = np.cumsum(convolved(weights))
    at = np.searchsorted(below, np.geomspace(1e-12, 0.49, 40))
    assert_allclose(tails(weights, at, exact=False), below[at], rtol=0.005)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("bound", [0, 3, 500, 9000])
def test_a_few_small_weights_beside_one_large_group(bound):
    weights = doubled_ranks([1] * 10 + [2, 1, 167], zeros=0)
    expected = convolved(weights)[: bound + 1].sum()
    assert_allclose(tails(weights, np.array([bound]), exact=False), expected, rtol=0.005)
