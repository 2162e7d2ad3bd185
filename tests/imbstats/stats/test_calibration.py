"""A quick run of the simulation in benchmarks/."""

import subprocess
import sys

import pytest

from benchmarks import calibration
from benchmarks import calibration_designs as designs

CELLS = [("normal", 10, 2), ("ties", 5, 3), ("spreads", 24, 4), ("two groups", 24, 8)]
LIMIT = calibration.chance_limit(calibration.BLOCK, len(CELLS) * len(calibration.DEFAULT_TESTS))


@pytest.mark.parametrize(("scenario", "n", "k"), CELLS)
def test_default_tests_hold_their_level(scenario, n, k):
    rates = calibration.false_positive_rates(scenario, n, k, blocks=1)
    assert {t: r for t, r in rates.items() if t in calibration.DEFAULT_TESTS and r > LIMIT} == {}
    if scenario == "two groups":
        assert rates["Wilcoxon + Finner, all pairs"] > LIMIT


def test_pooled_ranks_fail_under_unequal_noise_where_wilcoxon_holds():
    rates = calibration.false_positive_rates("unequal noise", 24, 10, blocks=1)
    assert rates["Wilcoxon, one pair"] < LIMIT < rates["Post-hoc friedman, one pair"]


@pytest.mark.parametrize(
    ("design", "size"),
    [
        (designs.scales, (24, 3)),
        (designs.runs, (10, 30)),
        (designs.folds, (5, 10)),
        (designs.posteriors, 8),
    ],
)
def test_the_defaults_for_scales_runs_folds_and_posteriors_hold_their_level(design, size):
    rates = calibration.design_rates(design, size, blocks=1)
    assert {t: r for t, r in rates.items() if t not in designs.NOT_DEFAULTS and r > LIMIT} == {}
    assert max(rates.values()) > 0.02


def test_a_posterior_alone_marks_too_often_and_no_winner_is_marked_on_five_data_sets():
    rates = calibration.design_rates(designs.posteriors, 5, blocks=1)
    assert rates["Bayesian signed-rank, posterior alone"] > LIMIT
    assert rates["Bayesian signed-rank mark"] == rates["Bayesian sign mark"] == 0


def test_the_default_tests_import_nothing_slow():
    script = """
import sys
from imbstats import stats
table = [[3, 2, 1], [5, 6, 2], [9, 4, 4]]
stats.adjust(stats.wilcoxon_pairs(table, [0], [1]).pvalue)
stats.omnibus(stats.rank_methods(table))
stats.hodges_lehmann_pairs(table, [0], [1])
print(sorted({"scipy.stats", "statsmodels", "pandas"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
