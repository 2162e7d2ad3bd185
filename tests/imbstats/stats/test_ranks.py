"""Rankings, their omnibus tests and their post-hoc tests."""

import dataclasses
import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from scipy import stats as scipy_stats

from imbstats import stats
from imbstats.errors import InputError

kinds = st.sampled_from(stats.RANK_KINDS)
every_kind = pytest.mark.parametrize("kind", stats.RANK_KINDS)


def tables(most_rows, most_columns):
    shape = st.tuples(st.integers(1, most_rows), st.integers(2, most_columns))
    return arrays(np.int64, shape, elements=st.integers(0, 6), fill=st.nothing())


def exact_cells(table, kind):
    """The score of each cell, from exact numbers."""

    def ranks(values):
        return [sum(v < x for v in values) + (values.count(x) + 1) / 2 for x in values]

    rows = [[Fraction(str(x)) for x in row] for row in table.tolist()]
    if kind == "aligned":
        return np.reshape(ranks([sum(r) / len(r) - x for r in rows for x in r]), table.shape)
    within = np.array([ranks([-x for x in row]) for row in rows])
    return within if kind == "friedman" else within * np.c_[ranks([max(r) - min(r) for r in rows])]


def all_column_sums(cells):
    sums = np.zeros((1, cells.shape[1]))
    for row in cells:
        sums = (sums[:, None] + list(itertools.permutations(row))).reshape(-1, len(row))
    return sums


@given(tables(8, 6), kinds, st.sampled_from([0.1, 1 / 391, 100, 1e-40]))
def test_mean_ranks_equal_exact_arithmetic(table, kind, factor):
    n = len(table)
    expected = exact_cells(table, kind).sum(axis=0) / (n * (n + 1) / 2 if kind == "quade" else n)
    assert stats.rank_methods(table * factor, kind).mean_ranks.tolist() == expected.tolist()


@every_kind
def test_wide_magnitudes_rank_as_on_paper(kind):
    table = np.array(
        [[1e-28, 3e-25, 2e-25], [1e8, 1e8, 1e8], [3e-25, 1e-28, 50], [4e-90, 0, 1e-90]]
    )
    expected = exact_cells(table, kind)
    centred = expected - expected.mean(axis=1, keepdims=True)
    assert_allclose(stats.rank_methods(table, kind).cells, centred, atol=1e-12)


@given(tables(8, 5), kinds)
def test_relative_ranks_the_logarithms(table, kind):
    relative = stats.rank_methods(3.0**table, kind, relative=True)
    assert relative.mean_ranks.tolist() == stats.rank_methods(table, kind).mean_ranks.tolist()


def test_failed_runs_rank_last_and_tie():
    ranking = stats.rank_methods([[1, -np.inf, -np.inf], [-np.inf, 2, 3]], "friedman")
    assert ranking.mean_ranks.tolist() == [2, 2.25, 1.75]


@given(tables(3, 4) | tables(5, 3) | tables(10, 2), kinds)
@example(np.array([[0, 0, 1], [1, 0, 0], [1, 0, 2]]), "quade")
def test_exact_permutation_and_variance_equal_enumeration(table, kind):
    cells = exact_cells(table, kind)
    sums = all_column_sums(cells)
    expected = np.mean(np.square(sums).sum(axis=1) >= np.square(cells.sum(axis=0)).sum())
    ranking = stats.rank_methods(table / 10, kind)
    assert_allclose(stats.omnibus(ranking).pvalue, expected)
    error = stats.posthoc_pairs(ranking, [0], [1]).standard_error * ranking.weights[0]
    assert_allclose(error, np.std(sums[:, 0] - sums[:, 1]))


@pytest.mark.parametrize("shape", [(12, 5), (6, 9)])
@every_kind
def test_shuffles_agree_with_scipy_and_ignore_the_order_of_the_table(kind, shape):
    rng = np.random.default_rng(1)
    table = rng.integers(9, size=shape) + np.linspace(0, 2, shape[1]).round()
    ranking = stats.rank_methods(table, kind)
    test = stats.omnibus(ranking)
    assert (test.p_method, test.permutations) == ("permutation", 9999)
    oracle = scipy_stats.permutation_test(
        ranking.cells.T,
        lambda *columns, axis: sum(column.sum(axis=axis) ** 2 for column in columns),
        permutation_type="samples",
        alternative="greater",
        n_resamples=5000,
        random_state=0,
    )
    assert_allclose(test.pvalue, oracle.pvalue, atol=0.03)
    reordered = rng.permutation(rng.permutation(table), axis=1)
    assert stats.omnibus(stats.rank_methods(reordered, kind)).pvalue == test.pvalue
    assert stats.omnibus(ranking, seed=1).pvalue != test.pvalue


def test_large_tables_are_asymptotic_and_agree_with_scipy():
    table = np.random.default_rng(0).integers(9, size=(24, 13))
    tests = [stats.omnibus(stats.rank_methods(table, kind)) for kind in stats.RANK_KINDS]
    assert [test.p_method for test in tests] == ["chi-square", "F", "F"]
    oracle = scipy_stats.friedmanchisquare(*table.T)
    assert_allclose([tests[1].statistic, tests[1].chi2_pvalue], oracle)
    assert_allclose(tests[1].kendall_w, oracle.statistic / (24 * 12))


def test_two_methods_give_the_sign_and_wilcoxon_tests():
    table = np.random.default_rng(0).integers(20, size=(70, 2))
    friedman, quade = (stats.omnibus(stats.rank_methods(table, x)) for x in ("friedman", "quade"))
    assert_allclose(friedman.pvalue, stats.sign_pairs(table, [0], [1]).pvalue)
    assert_allclose(quade.pvalue, stats.wilcoxon(*table.T, zeros="pratt").pvalue)


@every_kind
@pytest.mark.parametrize(("n", "k"), [(1, 3), (2, 2), (5, 4), (30, 10), (400, 50)])
def test_perfectly_consistent_ranks(kind, n, k):
    table = np.arange(k) * np.arange(1, n + 1)[:, None]
    exact = max(float(Fraction(1, math.factorial(k) ** (n - 1))), stats.SMALLEST_P)
    assert_allclose(stats.omnibus(stats.rank_methods(table, kind)).pvalue, exact, rtol=1e-9)
    friedman = stats.omnibus(stats.rank_methods(table, "friedman"), p_method="asymptotic")
    assert (friedman.f_statistic, friedman.kendall_w) == (math.inf, 1)
    assert_allclose(friedman.f_pvalue, exact, rtol=1e-9)


@every_kind
@pytest.mark.parametrize("tie_correction", [True, False])
@pytest.mark.parametrize("p_method", stats.OMNIBUS_P_METHODS)
def test_all_tied(kind, tie_correction, p_method):
    ranking = stats.rank_methods([[0.1 + 0.2, 0.3, 0.3], [5, 5, 5]], kind)
    test = stats.omnibus(ranking, tie_correction=tie_correction, p_method=p_method)
    assert len(set(ranking.mean_ranks)) == 1
    assert (test.statistic, test.f_statistic, test.kendall_w) == (0, 0, 0)
    assert (test.pvalue, test.chi2_pvalue, test.f_pvalue) == (1, 1, 1)
    pair = stats.posthoc_pairs(ranking, [0], [1])
    assert (pair.statistic[0], pair.pvalue[0], stats.nemenyi(pair.statistic, 3)[0]) == (0, 1, 1)


@given(tables(5, 4), st.booleans(), st.sampled_from(stats.OMNIBUS_P_METHODS))
def test_missing_scores_never_give_nan(table, tie_correction, p_method):
    gappy = np.vstack([np.where(table > 4, np.nan, table), np.zeros(table.shape[1])])
    ranking = stats.rank_methods(gappy, "friedman")
    test = stats.omnibus(ranking, tie_correction=tie_correction, p_method=p_method)
    assert not any(isinstance(x, float) and math.isnan(x) for x in dataclasses.astuple(test))
    assert 0 < test.pvalue <= 1
    assert 0 < stats.posthoc_pairs(ranking, [0], [1]).pvalue[0] <= 1


GAPPY = np.array([[4, 3, 1, 2], [np.nan, 5, 2, 3], [7, np.nan, 1, np.nan], [9, 6, np.nan, 7]])


def skillings_mack(table):
    """As Skillings and Mack define it, for untied scores."""
    seen = ~np.isnan(table)
    counts = seen.sum(axis=1, keepdims=True)
    ranks = (table[:, :, None] >= table[:, None, :]).sum(axis=2)
    sums = (seen * np.sqrt(12 / (counts + 1)) * (ranks - (counts + 1) / 2)).sum(axis=0)
    together = seen.T @ (1 * seen)
    covariance = np.diag(together.sum(axis=1)) - together
    return sums[1:] @ np.linalg.solve(covariance[1:, 1:], sums[1:])


def test_skillings_mack_equals_its_definition_and_its_enumeration():
    def arrangements(row):
        for order in itertools.permutations(row[~np.isnan(row)]):
            shuffled = row.copy()
            shuffled[~np.isnan(row)] = order
            yield shuffled

    ranking = stats.rank_methods(GAPPY, "friedman")
    test = stats.omnibus(ranking)
    assert (test.name, test.df) == ("Skillings-Mack", 3)
    assert_allclose(test.statistic, skillings_mack(GAPPY))
    shuffles = [np.array(rows) for rows in itertools.product(*map(arrangements, GAPPY))]
    exact = np.mean([skillings_mack(table) >= test.statistic - 1e-9 for table in shuffles])
    assert_allclose(test.pvalue, exact, atol=0.004)
    gaps = [np.diff(stats.rank_methods(table, "friedman").mean_ranks[:2]) for table in shuffles]
    assert_allclose(stats.posthoc_pairs(ranking, [0], [1]).standard_error, np.std(gaps))


def test_a_data_set_with_one_score_changes_nothing():
    table = np.random.default_rng(0).integers(5, size=(30, 4))
    whole = stats.rank_methods(table, "friedman")
    padded = stats.rank_methods(np.vstack([table, [1, np.nan, np.nan, np.nan]]), "friedman")
    assert_allclose(padded.mean_ranks, whole.mean_ranks)
    assert_allclose(stats.omnibus(padded).statistic, stats.omnibus(whole).statistic)


@pytest.mark.parametrize("k", [2, 5, 100, 1000])
def test_nemenyi_is_the_studentized_range(k):
    z = np.array([0.3, 1.5, 3.0, 4.5])
    expected = scipy_stats.studentized_range.sf(z * 2**0.5, k, np.inf)
    assert_allclose(stats.nemenyi(z, k), expected, rtol=1e-6)
    many = np.linspace(0, 12, 3000)
    assert_allclose(stats.nemenyi(many, k)[::53], stats.nemenyi(many[::53], k), rtol=1e-6)
    # So far out, two pairs hardly ever exceed the bound together.
    assert_allclose(stats.nemenyi([30], k), k * (k - 1) * scipy_stats.norm.sf(30), rtol=1e-6)
    assert stats.nemenyi([1e3], k) == stats.SMALLEST_P
    for alpha in (1e-4, 0.05, 0.9):
        assert_allclose(stats.nemenyi([stats.critical_difference(1, k, alpha)], k), alpha)


def test_one_sided_posthoc_follows_the_first_method():
    ranking = stats.rank_methods([[3, 2, 1]] * 8, "friedman")
    greater = stats.posthoc_pairs(ranking, [0, 1], [1, 0], alternative="greater")
    assert_allclose(greater.pvalue, scipy_stats.norm.sf([2, -2]))


@pytest.mark.parametrize(
    ("table", "kind", "message"),
    [
        ([[1, np.nan], [1, 2]], "aligned", "needs a score on every data set"),
        ([[1, -np.inf]], "quade", "with fill"),
        ([[1, 2, np.nan]], "friedman", "number 3 shares no data set"),
        ([[1], [2]], "friedman", "at least two methods"),
        ([[1, 2]], "freidman", "Did you mean 'friedman'"),
    ],
)
def test_refuses(table, kind, message):
    with pytest.raises(InputError, match=message):
        stats.rank_methods(table, kind)


def test_refuses_to_shuffle_a_huge_table():
    ranking = stats.rank_methods(np.random.default_rng(0).random((1001, 100)), "friedman")
    with pytest.raises(InputError, match="up to 100,000 scores"):
        stats.omnibus(ranking, p_method="permutation")
