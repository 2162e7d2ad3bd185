import json

import numpy as np
import pandas as pd
import pytest

import imbstats
from imbstats import InputError

OUTCOMES = ["p_better", "p_equivalent", "p_worse"]


def long_folds(folds):
    n, k, r = folds.shape
    levels = [[f"d{i}" for i in range(n)], list("ABC")[:k], range(r)]
    index = pd.MultiIndex.from_product(levels, names=["dataset", "method", "fold"])
    return pd.DataFrame({"accuracy": folds.ravel()}, index).reset_index()


@pytest.fixture
def folds():
    return np.random.default_rng(0).normal([[0.85], [0.8], [0.8]], 0.004, (8, 3, 5)).round(4)


def test_the_hierarchical_test_agrees_with_baycomp(shared):
    reference = json.loads((shared / "reference/peers/baycomp_hierarchical.json").read_text())
    frame = long_folds(np.stack([reference["table"]["x"], reference["table"]["y"]], axis=1))
    table = imbstats.bayes(frame, kind="hierarchical", rope=0.01, folds=10)
    assert list(table.data.loc[0, OUTCOMES]) == pytest.approx(reference["probs"], abs=0.01)


@pytest.mark.parametrize("kind", ["signed-rank", "sign", "hierarchical"])
def test_nothing_is_marked_on_five_data_sets(folds, kind):
    options = {"rope": 0.01, "kind": kind, **({"folds": 5} if kind == "hierarchical" else {})}
    options |= {} if kind == "sign" else {"draws": 2000}
    marked = imbstats.bayes(long_folds(folds), **options).data.verdict
    assert list(marked) == ["better", "better", "equivalent"]
    few = imbstats.bayes(long_folds(folds[:5]), **options)
    assert set(few.data.verdict) == {"undecided"} and "fewer than 6" in " ".join(
        few.to_text().split()
    )


@pytest.mark.parametrize("options", [{}, {"kind": "hierarchical", "folds": 5}])
def test_a_failed_run_removes_only_its_own_pairs(folds, options):
    folds[0, 2, 1] = np.nan
    table = imbstats.bayes(long_folds(folds), rope=0.01, missing="worst", draws=2000, **options)
    assert table.data.p_better.isna().tolist() == [False, True, True] and "n/a" in table.to_text()


def test_seeds_on_fixed_folds_add_no_evidence(cases):
    found = imbstats.bayes(cases / "defaults/seeds_on_fixed_folds.csv", rope=0).data
    assert min(found.p_better[0], found.p_worse[0]) == pytest.approx(0.192426 / 2, abs=1e-6)


def test_without_a_rope_scales_that_differ_are_compared_relatively(cases):
    options = {"rope": 0, "methods": "A", "against": "B", "draws": 2000}
    assert imbstats.bayes(cases / "defaults/rmse.csv", **options).data.verdict[0] == "better"
    plain = imbstats.bayes(cases / "defaults/rmse.csv", absolute=True, **options)
    assert plain.data.verdict[0] == "undecided"


def test_the_hierarchical_test_asks_for_folds(table3):
    with pytest.raises(InputError, match="score of each fold"):
        imbstats.bayes(table3, rope=1, kind="hierarchical")


def test_a_rope_of_zero_prints_no_equivalence_and_one_in_points_is_refused(folds):
    assert "equivalent" not in imbstats.bayes(long_folds(folds), rope=0, kind="sign").to_text()
    with pytest.raises(InputError, match="fractions of 1"):
        imbstats.bayes(long_folds(folds), rope=1, kind="sign")
