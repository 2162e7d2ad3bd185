import runpy
from pathlib import Path

import numpy as np
import pytest

from imbstats import InputError
from imbstats.stats.benchmarking import hierarchical_pairs


def chances(found):
    return np.array([found.p_better, found.p_equivalent, found.p_worse]).T


def test_it_agrees_with_baycomp_in_either_order(peer):
    reference = peer("baycomp_hierarchical")
    folds = np.stack([reference["table"]["x"], reference["table"]["y"]], axis=1)
    found = hierarchical_pairs(folds, [0, 1], [1, 0], rope=0.01, test_fraction=0.1)
    assert chances(found)[0] == pytest.approx(reference["probs"], abs=0.015)
    assert chances(found)[0].tolist() == chances(found)[1, ::-1].tolist()
    assert found.converged.all()


@pytest.mark.parametrize(("gain", "region"), [(0.0, 1), (0.002, 1), (0.05, 0), (-0.05, 2)])
def test_folds_without_variance_keep_their_difference(gain, region):
    base = np.random.default_rng(0).uniform(0.6, 0.9, (8, 5)).round(3)
    folds = np.stack([base + gain, base], axis=1)
    found = hierarchical_pairs(folds, [0], [1], rope=0.01, test_fraction=0.2, draws=2000)
    assert chances(found)[0, region] > 0.95


def test_seeds_that_copy_the_folds_add_no_evidence():
    folds = np.random.default_rng(1).normal([[0.81], [0.8]], 0.02, (10, 2, 5))
    options = {"rope": 0.01, "test_fraction": 0.2, "draws": 2000}
    copied = hierarchical_pairs(
        np.tile(folds, 4), [0], [1], seeds=[np.arange(20) // 5] * 10, **options
    )
    assert chances(copied) == pytest.approx(chances(hierarchical_pairs(folds, [0], [1], **options)))


def test_one_score_per_data_set_is_refused():
    with pytest.raises(InputError, match="two or more folds"):
        hierarchical_pairs(np.ones((9, 2, 1)), [0], [1], rope=0.01, test_fraction=0.1)


@pytest.mark.parametrize(
    ("name", "baycomp"),
    [
        ("24x10", [0.0454, 0.9546, 0.0]),
        ("6x5", [0.1946, 0.4885, 0.3169]),
        ("heavy-tails", [0.5154, 0.4833, 0.0013]),
        ("no-spread", [0.0007, 0.8712, 0.1281]),
        ("repeats", [0.4470, 0.1718, 0.3812]),
    ],
)
def test_the_benchmarks_tables_give_what_baycomp_gave(name, baycomp):
    script = Path(__file__).parents[4] / "benchmarks" / "leaderboard.py"
    folds = runpy.run_path(str(script))["JOBS"][f"hierarchical-{name}"][2]
    rho = 1 / min(folds.shape[2], 10)
    found = hierarchical_pairs(folds, [0], [1], rope=0.01, test_fraction=rho)
    assert chances(found)[0] == pytest.approx(baycomp, abs=0.025) and found.converged[0]
