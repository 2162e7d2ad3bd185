import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import imbstats
from imbstats import stats
from imbstats.stats import benchmarking


@pytest.mark.parametrize(("name", "size"), [("table03", 9), ("table09", 8), ("table14", 9)])
def test_the_papers_tables_leave_the_reference_counts(name, size):
    frame = pd.read_csv(imbstats.example(name), index_col=0, header=[0, 1])
    table = frame.iloc[:24, 1::2].to_numpy(float)
    assert benchmarking.best_set(table).sum() == size


@given(
    st.integers(0, 10_000),
    st.sampled_from([(5, 2), (7, 3), (12, 20), (15, 5), (40, 30)]),
    st.sampled_from(stats.ZERO_RULES),
    st.sampled_from([0.001, 0.05, 0.3]),
)
def test_it_agrees_with_one_sided_tests_of_every_ordered_pair(seed, shape, zeros, alpha):
    rng, k = np.random.default_rng(seed), shape[1]
    table = (rng.normal(size=shape) + rng.normal(0, rng.uniform(0, 2), k)).round(seed % 3)
    table[rng.random(shape) < 0.02] = (np.nan, -np.inf)[seed % 2]
    first, second = np.nonzero(~np.eye(k, dtype=bool))
    p = stats.wilcoxon_pairs(table, first, second, alternative="greater", zeros=zeros).pvalue
    beaten = set(zip(first[p <= alpha / (k - 1)], second[p <= alpha / (k - 1)], strict=True))
    found = benchmarking.best_set(table, alpha=alpha, zeros=zeros)
    out = np.flatnonzero(~found)
    assert set(out) == {loser for _, loser in beaten}


def test_wins_that_run_in_a_circle_leave_its_members():
    meetings = [[2, 1, np.nan, 0], [np.nan, 2, 1, 0], [1, np.nan, 2, 0]]
    table = np.tile(meetings, (10, 1))
    assert benchmarking.best_set(table).tolist() == [True, True, True, False]


def test_a_circle_of_wins_is_kept_whole():
    first, second = np.array([0, 1, 2, 0, 1, 2]), np.array([1, 2, 0, 3, 3, 3])
    found = benchmarking.best_set_from_tests(first, second, np.full(6, 1e-9), np.ones(6))
    assert found.tolist() == [True, True, True, False]


def test_the_set_holds_the_best_among_equals():
    tables = np.random.default_rng(1).normal(size=(300, 12, 4))
    assert np.mean([benchmarking.best_set(t)[0] for t in tables]) >= 0.93
