import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats as scipy_stats

from imbstats import stats
from imbstats.errors import InputError

POINTS = np.random.default_rng(0).integers(70, 78, size=(14, 4)) + np.array([0, 1, 2, 0])
TABLE = POINTS / 100
every_kind = pytest.mark.parametrize("kind", stats.BAYES_KINDS)


def bayes(table, first=(0,), second=(1,), **options):
    result = stats.bayes_pairs(table, first, second, **options)
    return np.column_stack([result.p_better, result.p_equivalent, result.p_worse])


def largest(draws):
    return np.bincount(draws.argmax(axis=1), minlength=3) / len(draws)


@pytest.mark.parametrize("rope", [0, 1, 1.25, 2])
@pytest.mark.parametrize("pair", [(0, 1), (2, 0), (0, 3)])
def test_signed_rank_follows_its_definition(rope, pair):
    d = np.append(POINTS[:, pair[0]] - POINTS[:, pair[1]], 0)
    weights = np.random.default_rng(1).dirichlet([1] * 14 + [0.5], 50_000)
    win, loss = (
        ((weights @ np.heaviside(sums - 2 * rope, 0.5)) * weights).sum(axis=1)
        for sums in (np.add.outer(d, d), -np.add.outer(d, d))
    )
    expected = np.column_stack([win, 1 - win - loss, loss])
    assert_allclose(bayes(TABLE[:, pair], rope=rope / 100)[0], largest(expected), atol=0.012)
    draws = stats.bayes_draws(*TABLE[:, pair].T, rope=rope / 100)
    assert_allclose(draws.mean(axis=0), expected.mean(axis=0), atol=0.004)


@pytest.mark.parametrize("counts", [(3, 0, 1), (0, 8, 6), (40, 35, 38), (30_000, 29_900, 10)])
def test_sign_integral_agrees_with_sampling(counts):
    table = np.repeat([[0.8, 0.7], [0.71, 0.7], [0.7, 0.8]], counts, axis=0)
    gammas = np.random.default_rng(0).standard_gamma(np.add(counts, [0, 1, 0]), (200_000, 3))
    found = bayes(table, rope=0.01, kind="sign")[0]
    assert_allclose(found, largest(gammas), atol=0.004)
    assert_allclose(largest(stats.bayes_draws(*table.T, rope=0.01, kind="sign")), found, atol=0.01)


def test_sign_without_a_rope_is_a_beta_tail():
    table = np.repeat([[1, 0], [1, 1], [0, 1], [0, -np.inf]], [6, 5, 3, 1], axis=0)
    worse = scipy_stats.beta.cdf(0.5, 7, 3)
    assert_allclose(bayes(table, rope=0, kind="sign")[0], [1 - worse, 0, worse], atol=1e-9)


@every_kind
def test_a_pair_depends_only_on_its_own_differences(kind):
    table = TABLE.copy()
    table[:2, 3] = np.nan
    options = {"rope": 0.01, "kind": kind, "draws": 3000}
    first, second = np.triu_indices(4, 1)
    together = bayes(table, first, second, **options)
    assert_allclose(together.sum(axis=1), 1)
    assert_allclose(bayes(table[::-1], second, first, **options)[:, ::-1], together, atol=1e-12)
    assert_allclose(bayes(table[2:, [0, 3]], **options)[0], together[2], atol=1e-12)
    assert_array_equal(bayes(table * 100, first, second, **options | {"rope": 1}), together)


def test_the_figure_shows_the_draws_that_were_counted():
    draws = stats.bayes_draws(*TABLE.T[:2], rope=0.01, draws=2000, seed=5)
    assert_allclose(draws.sum(axis=1), 1)
    assert_allclose(largest(draws), bayes(TABLE, rope=0.01, draws=2000, seed=5)[0])
    assert not np.array_equal(draws, stats.bayes_draws(*TABLE.T[:2], rope=0.01, draws=2000))


@every_kind
def test_identical_methods(kind):
    assert_allclose(bayes(np.ones((6, 2)), rope=0.1, kind=kind), [[0, 1, 0]])
    assert_allclose(bayes(np.ones((6, 2)), rope=0, kind=kind), [[0.5, 0, 0.5]])


def test_correlated_t_is_a_t_distribution():
    test = stats.corrected_t_pairs(TABLE, [0], [1], test_fraction=0.1)
    edges = scipy_stats.t.cdf([-0.01, 0.01], 13, test.mean_difference, test.scale)
    result = stats.correlated_t_pairs(TABLE, [0], [1], test_fraction=0.1, rope=0.01)
    assert_allclose(
        np.r_[result.p_worse, result.p_equivalent, result.p_better], np.diff([0, *edges, 1])
    )


def test_correlated_t_without_noise_is_certain():
    folds = [[0.8, 0.7, 0.6, 0.8], [0.3, 0.2, 0.1, 0.3]]
    result = stats.correlated_t_pairs(folds, [0, 0, 0], [1, 2, 3], test_fraction=0.5, rope=0.1)
    assert (result.p_better.tolist(), result.p_equivalent.tolist()) == ([0, 1, 0], [1, 0, 1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rope": -1}, "rope must be 0 or more"),
        ({"rope": np.nan}, "rope must be 0 or more"),
        ({"rope": 1, "draws": 0}, "draws must be a whole number"),
        ({"rope": 1, "draws": 10**9}, "at most"),
        ({"rope": 1, "seed": -1}, "seed must be a whole number"),
        ({"rope": 1, "kind": "signed"}, "Did you mean"),
        ({"rope": 1}, "with fill"),
    ],
)
def test_refuses(options, message):
    with pytest.raises(InputError, match=message):
        bayes([[1, -np.inf]], **options)


@every_kind
def test_a_pair_without_shared_data_gets_no_verdict(kind):
    with pytest.raises(stats.PairError, match="No data set") as refusal:
        bayes([[1, 2, np.nan], [np.nan, 3, 4]], [0, 0], [1, 2], rope=1, kind=kind)
    assert refusal.value.pair == 1


@pytest.mark.parametrize("counts", [(9, 12, 6), (215, 600, 190), (2900, 9300, 2800)])
def test_equal_differences_share_one_weight(counts):
    values, rope = np.array([1.0, 0, -1, 0]), 0.1
    weights = np.random.default_rng(1).dirichlet([*counts, 0.5], 50_000)
    sums = values[:, None] + values
    regions = [sums > 2 * rope, abs(sums) < 2 * rope, sums < -2 * rope]
    expected = np.array([((weights @ region) * weights).sum(axis=1) for region in regions]).T
    for sign in (1, -1):
        x = sign * np.repeat(values[:3], counts)
        draws = stats.bayes_draws(x, 0 * x, rope=rope)[:, ::sign]
        np.testing.assert_allclose(draws.mean(axis=0), expected.mean(axis=0), rtol=0.01)
        np.testing.assert_allclose(draws.std(axis=0), expected.std(axis=0), rtol=0.02)
