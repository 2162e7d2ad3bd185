import csv
import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats as scipy_stats

import imbstats
from imbstats import stats
from imbstats.errors import InputError

paired = st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8)), min_size=1, max_size=10)
zero_rules = st.sampled_from(stats.ZERO_RULES)


def read(path):
    with path.open() as file:
        header, *rows = csv.reader(file)
    return header[1:], np.array([row[1:] for row in rows], dtype=float)


def by_enumeration(differences, zeros):
    """R+, R-, n and the three p-values, from whole-number differences and all sign flips."""
    d = [value for value in differences if value]
    count = len(differences) - len(d)
    d = np.array(d + [0] * {"drop": 0, "demsar": count - count % 2}.get(zeros, count))
    ranks = scipy_stats.rankdata(np.abs(d)) if len(d) else d
    won, lost = ranks[d > 0].sum(), ranks[d < 0].sum()
    shared = 0 if zeros == "pratt" else ranks[d == 0].sum() / 2
    sums = np.array([sum(flip) for flip in itertools.product(*[(0, r) for r in ranks[d != 0]])])
    greater, less = (sums >= won).mean(), (sums <= won).mean()
    p = {"greater": greater, "less": less, "two-sided": min(1, 2 * min(greater, less))}
    return won + shared, lost + shared, len(d), p


@given(paired, zero_rules, st.sampled_from(stats.ALTERNATIVES))
def test_equals_enumeration(rows, zeros, alternative):
    x, y = np.array(rows).T
    r_plus, r_minus, n, p = by_enumeration((x - y).tolist(), zeros)
    result = stats.wilcoxon(x / 10, y / 10, zeros=zeros, alternative=alternative)
    assert (result.r_plus, result.r_minus, result.n) == (r_plus, r_minus, n)
    assert (result.wins, result.ties, result.losses) == (sum(x > y), sum(x == y), sum(x < y))
    assert result.pvalue == p[alternative]
    assert not result.approximate


@given(paired, zero_rules, st.randoms(), st.sampled_from([100, 1 / 391, 1e-30, 3e40]))
def test_order_scale_and_direction_change_nothing(rows, zeros, random, factor):
    x, y = np.array(rows).T / 10
    expected = stats.wilcoxon(x, y, zeros=zeros)
    order = random.sample(range(len(x)), len(x))
    assert stats.wilcoxon(x[order] * factor, y[order] * factor, zeros=zeros) == expected
    assert stats.wilcoxon(-(1 - x), -(1 - y), zeros=zeros) == expected
    swapped = stats.wilcoxon(y, x, zeros=zeros)
    assert (swapped.r_minus, swapped.pvalue) == (expected.r_plus, expected.pvalue)
    assert swapped.rank_biserial == -expected.rank_biserial


@pytest.mark.parametrize(
    ("name", "r_plus", "r_minus", "p"),
    [
        ("decimal_ties", 31, 5, 0.0859375),
        ("ratio_ties", 29, 7, 0.1640625),
        ("wide_magnitudes", 6, 22, 0.21875),
        ("equal_differences", 1372.5, 457.5, 0.000134514),
        ("straight_wins", 5050, 0, 1.57772e-30),
        ("median_misleads", 44, 1, 0.0078125),
    ],
)
def test_cases(cases, name, r_plus, r_minus, p):
    result = stats.wilcoxon(*read(cases / f"{name}.csv")[1].T[:2])
    assert (result.r_plus, result.r_minus) == (r_plus, r_minus)
    assert_allclose(result.pvalue, p, rtol=5e-6)


def test_a_large_tied_row_does_not_tie_the_tiny_rows():
    result = stats.wilcoxon([1e8, 1e-28, 3e-25], [1e8, 0, 6e-25], zeros="drop")
    assert (result.r_plus, result.r_minus, result.ties) == (1, 2, 1)


def test_twelve_digits_differ():
    assert stats.wilcoxon([0.999999999999], [0.999999999998]).wins == 1


@pytest.mark.parametrize(("n", "levels"), [(30, 6), (90, 40), (150, 3), (150, 1000)])
def test_a_pair_is_the_same_alone_and_among_others(n, levels):
    rng = np.random.default_rng(n)
    scores = rng.integers(levels, size=(n, 8)) + np.arange(8) * (levels // 6) * 1.0
    scores[rng.random(scores.shape) < 0.05] = np.nan
    first, second = np.triu_indices(8, 1)
    together = stats.wilcoxon_pairs(scores, first, second)
    for i, pair in enumerate(zip(first, second, strict=True)):
        columns = scores[:, pair]
        alone = stats.wilcoxon(*columns[~np.isnan(columns).any(axis=1)].T)
        assert (alone.r_plus, alone.n, alone.ties) == (
            together.r_plus[i],
            together.n[i],
            together.ties[i],
        )
        assert_allclose(together.pvalue[i], alone.pvalue, rtol=1e-6)


def test_many_batches_keep_the_order_of_the_pairs():
    scores = np.random.default_rng(0).normal(size=(40, 70))
    first, second = np.triu_indices(70, 1)
    result = stats.wilcoxon_pairs(scores, first, second)
    some = slice(None, None, 97)
    oracle = scipy_stats.wilcoxon(scores[:, first[some]], scores[:, second[some]], method="exact")
    assert_allclose(result.pvalue[some], oracle.pvalue, rtol=1e-9)


def test_a_failed_run_loses_with_the_largest_rank_and_two_failures_tie():
    failed = stats.wilcoxon([-np.inf, -np.inf, 5, 9, 4], [-np.inf, 0, -np.inf, 1, 3])
    assert failed == stats.wilcoxon([0, -99, 99, 9, 4], [0, 0, 0, 1, 3])


def test_relative_ranks_ratios_with_ties_as_on_paper():
    result = stats.wilcoxon([0.3, 100, 7e-9, 1], [0.1, 300, 7e-9, 0.5], relative=True)
    assert (result.r_plus, result.r_minus, result.ties) == (3.5, 2.5, 1)


@pytest.mark.parametrize("p_method", ["auto", "exact", "normal"])
@pytest.mark.parametrize("alternative", stats.ALTERNATIVES)
@pytest.mark.parametrize("x", [[1.0, 1.0, 1.0], [np.nan] * 3])
def test_nothing_to_rank_gives_p_of_one(x, alternative, p_method):
    result = stats.wilcoxon(x, [1, 1, 1], alternative=alternative, p_method=p_method)
    assert (result.pvalue, result.rank_biserial) == (1, 0)


@pytest.mark.parametrize("n", [150, 1000, 1100, 20_000])
def test_straight_wins_are_never_zero(n):
    p = stats.wilcoxon(np.arange(1, n + 1), np.zeros(n)).pvalue
    assert_allclose(p, max(float(Fraction(2, 2**n)), stats.SMALLEST_P), rtol=1e-9)


def test_says_when_it_approximates():
    x = np.random.default_rng(0).normal(size=101)
    assert stats.wilcoxon(x, 0 * x).approximate
    assert not stats.wilcoxon(x, 0 * x, p_method="exact").approximate
    assert not stats.wilcoxon(x[1:], 0 * x[1:]).approximate


def paper_table(name):
    return np.loadtxt(imbstats.example(name), delimiter=",", skiprows=2, usecols=range(2, 27, 2))[
        :24
    ]


# R+, R- and p of ROS, SafeL., SMT-ENN, SMOTE and OVO-CS against Base, OVO, Global-CS, Static-SMT.
TABLE_18 = [
    (221, 79, 0.041067), (228, 72, 0.024906), (160, 140, 0.764177), (235, 65, 0.014572),
    (192, 108, 0.224639), (217, 83, 0.053784), (150, 150, 0.988602), (196, 104, 0.183989),
    (124, 176, 1), (165, 111, 0.402924), (103, 197, 1), (140, 160, 1),
    (203, 97, 0.126371), (252, 48, 0.003405), (176, 124, 0.448964), (213, 87, 0.069634),
    (180, 96, 0.196137), (185, 91, 0.148539), (132, 144, 1), (217, 83, 0.053784),
]  # fmt: skip
TABLE_17_R_PLUS = [
    224, 211, 160, 238, 209, 217, 148, 211, 160, 194, 111, 157,
    229, 243, 192, 223, 210, 221, 143, 234,
]  # fmt: skip
PAPER_PAIRS = np.repeat([8, 9, 10, 11, 12], 4), np.tile([0, 1, 2, 3], 5)


def test_table_18_follows_from_table_9():
    result = stats.wilcoxon_pairs(paper_table("table09"), *PAPER_PAIRS, p_method="keel")
    found = np.column_stack([result.r_plus, result.r_minus, result.pvalue])
    assert_allclose(found, TABLE_18, atol=1e-6, rtol=0)


def test_eleven_sums_of_table_17_survive_the_rounding_of_table_3():
    result = stats.wilcoxon_pairs(paper_table("table03"), *PAPER_PAIRS)
    assert (result.r_plus == TABLE_17_R_PLUS).sum() == 11


def test_keel_refuses_the_pair_whose_deviation_is_not_positive():
    scores = np.column_stack([np.zeros(30), np.arange(30), np.ones(30)])
    with pytest.raises(stats.PairError, match="KEEL") as refusal:
        stats.wilcoxon_pairs(scores, [0, 0], [1, 2], p_method="keel")
    assert refusal.value.pair == 1


@pytest.mark.parametrize(
    ("x", "y", "options", "message"),
    [
        ([1, 2], [1], {}, "one score per data set"),
        ([], [], {}, "one score per data set"),
        (["a"], [1], {}, "array of numbers"),
        ([np.inf], [1], {}, "failed run is -inf"),
        ([1], [2], {"zeros": "prat"}, "Did you mean 'pratt'"),
        ([1], [2], {"p_method": "keel", "alternative": "less"}, "no choice of side"),
        (range(1, 4000), [0] * 3999, {"p_method": "exact"}, "up to 3,000"),
    ],
)
def test_refuses(x, y, options, message):
    with pytest.raises(InputError, match=message):
        stats.wilcoxon(x, y, **options)


@pytest.mark.parametrize(("first", "second"), [([0], [2]), ([-1], [0]), ([0.0], [1]), ([0], [])])
def test_refuses_bad_pairs(first, second):
    with pytest.raises(InputError, match="first and second"):
        stats.wilcoxon_pairs([[1, 2]], first, second)


@given(paired, st.sampled_from(stats.ALTERNATIVES))
def test_sign_test_is_binomial(rows, alternative):
    scores = np.array(rows)
    signs = np.sign(scores[:, 0] - scores[:, 1])
    wins, n = int(sum(signs > 0)), int(sum(signs != 0))
    result = stats.sign_pairs(scores * [0.1, 1] / [1, 10], [0], [1], alternative=alternative)
    assert (result.wins[0], result.n[0], result.ties[0]) == (wins, n, len(rows) - n)
    expected = scipy_stats.binomtest(wins, n, alternative=alternative).pvalue if n else 1
    assert_allclose(result.pvalue, expected)
    assert stats.outcomes(scores * [0.1, 1] / [1, 10], [0], [1])[:, 0].tolist() == signs.tolist()


@pytest.mark.parametrize("alternative", ["two-sided", "greater"])
@pytest.mark.parametrize(("comparisons", "alpha"), [(1, 0.05), (78, 0.05), (4, 0.125), (9, 0.01)])
def test_datasets_needed_is_the_first_that_suffices(comparisons, alpha, alternative):
    n = stats.datasets_needed(comparisons, alpha, alternative)
    fewer, enough = (
        stats.wilcoxon([1] * m, [0] * m, alternative=alternative).pvalue for m in (n - 1, n)
    )
    assert enough * comparisons <= alpha < fewer * comparisons
