import numpy as np
import pandas as pd
import pytest

import imbstats
from imbstats import stats
from imbstats.stats import benchmarking


@pytest.mark.parametrize(("name", "size"), [("table03", 9), ("table09", 8), ("table14", 9)])
def test_the_papers_tables_leave_the_reference_counts(name, size):
    frame = pd.read_csv(imbstats.example(name), index_col=0, header=[0, 1])
    table = frame.iloc[:24, 1::2].to_numpy(float)
    assert benchmarking.best_set(table).could_be_best.sum() == size


def test_it_agrees_with_one_sided_tests_of_every_ordered_pair():
    table = (np.random.default_rng(0).normal(size=(15, 5)) + np.arange(5) * 0.4).round(1)
    first, second = np.nonzero(~np.eye(5, dtype=bool))
    p = stats.wilcoxon_pairs(table, first, second, alternative="greater").pvalue
    found = benchmarking.best_set(table)
    assert set(np.flatnonzero(~found.could_be_best)) == set(second[p <= 0.05 / 4]) != set()
    assert found.pvalue[0] == pytest.approx(4 * p[second == 0].min())


def test_a_circle_of_wins_is_kept_whole():
    first, second = np.array([0, 1, 2, 0, 1, 2]), np.array([1, 2, 0, 3, 3, 3])
    found = benchmarking.best_set_from_tests(first, second, np.full(6, 1e-9), np.ones(6))
    assert found.could_be_best.tolist() == [True, True, True, False]


def test_the_set_holds_the_best_among_equals():
    tables = np.random.default_rng(1).normal(size=(300, 12, 4))
    assert np.mean([benchmarking.best_set(t).could_be_best[0] for t in tables]) >= 0.93
