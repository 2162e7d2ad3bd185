from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import imbstats
from imbstats.errors import InputError
from imbstats.reading import read_results
from imbstats.selection.folds import mean_of_folds, spread_of_folds
from imbstats.selection.missing import settle_missing
from imbstats.selection.select import select

NAN = np.nan
GAP = pd.DataFrame(
    {"A": [1.5, 2.5, 3.5], "B": [4.5, NAN, 6.5], "C": [7.5, 8.5, 9.5]}, ["a", "{b}", "c"]
)


def panel_of(source):
    return select(read_results(source), higher_is_better=True)[0]


@pytest.fixture
def gap():
    return panel_of(GAP)


@pytest.fixture
def lost_fold():
    """B lacks the last fold of b, and c has fewer folds for everyone."""
    a = {"a": [1, 2, 3], "b": [4, 6, 20], "c": [1, 2]}
    return panel_of({"A": a, "B": {"a": [2, 3, 4], "b": [5, 7], "c": [3, 4]}})


def test_refusal_names_the_cells_and_the_choices(lost_fold):
    with pytest.raises(InputError, match=r"(?s)B on \{b\}\..*missing='drop'.*worst.*pairwise"):
        imbstats.ranks(GAP, higher_is_better=True)
    with pytest.raises(InputError, match=r"missing: B on b \(1 fold\)\."):
        settle_missing(lost_fold, "refuse", None)


def test_only_the_methods_compared_count(gap, lost_fold):
    for panel in (gap.with_methods([0, 2]), lost_fold.with_methods([1])):
        assert settle_missing(panel, "refuse", None) is panel


@pytest.mark.parametrize(
    ("missing", "fill", "b", "remains"),
    [
        ("drop", None, [4.5, 6.5], None),
        ("worst", None, [4.5, NAN, 6.5], "worst"),
        ("worst", 0, [4.5, 0, 6.5], None),
        ("pairwise", None, [4.5, NAN, 6.5], "pairwise"),
    ],
)
def test_rules_for_scores(missing, fill, b, remains, gap):
    panel = settle_missing(gap, missing, fill)
    np.testing.assert_array_equal(panel.values[:, 1], b)
    assert panel.missing == remains
    assert len(panel.datasets) == len(panel.higher_is_better) == len(b)
    assert "--" not in panel.notes[-1]
    assert "{b}" in panel.notes[-1]


@pytest.mark.parametrize(
    ("missing", "fill", "values"),
    [
        ("drop", None, [[2, 3], [1.5, 3.5]]),
        ("worst", None, [[2, 3], [10, NAN], [1.5, 3.5]]),
        ("worst", 0, [[2, 3], [10, 4], [1.5, 3.5]]),
        ("pairwise", None, [[2, 3], [5, 6], [1.5, 3.5]]),
    ],
)
def test_rules_for_folds(missing, fill, values, lost_fold):
    np.testing.assert_allclose(settle_missing(lost_fold, missing, fill).values, values)


def test_one_data_set_loses_folds_and_not_itself():
    panel = panel_of({"fold": [1, 2, 3], "A": [1.0, 2.0, 9.0], "B": [3.0, 4.0, NAN]})
    dropped = settle_missing(panel, "drop", None)
    np.testing.assert_array_equal(dropped.folds, [[[1, 2, NAN], [3, 4, NAN]]])
    with pytest.raises(InputError, match="needs fill"):
        settle_missing(panel, "worst", None)


def test_a_data_set_without_any_score():
    panel = panel_of(pd.DataFrame({"A": [1.5, NAN, 2.5], "B": [0.5, NAN, 3.5]}, list("abc")))
    settled = settle_missing(panel, "worst", None)
    assert (settled.datasets, settled.missing) == (("a", "c"), None)


def test_bad_rules(gap):
    nothing_shared = panel_of(pd.DataFrame({"A": [1.5, NAN], "B": [NAN, 2.5]}, ["a", "b"]))
    for panel, missing, fill, message in [
        (gap, "drop", 0, "needs missing"),
        (gap, "worst", 100, "better than most"),
        (nothing_shared, "drop", None, "No data set is left"),
    ]:
        with pytest.raises(InputError, match=message):
            settle_missing(panel, missing, fill)
    with pytest.raises(InputError, match="Did you mean 'drop'"):
        imbstats.ranks(GAP, missing="dorp")


@given(st.lists(st.integers(-1000, 1000), min_size=2, max_size=40), st.randoms())
def test_fold_means_are_as_on_paper_in_any_order(thousandths, random):
    folds = np.array([*thousandths, NAN]) / 1000
    shuffled = np.array(random.sample(folds.tolist(), len(folds)))
    first, second = mean_of_folds(np.array([folds, shuffled]))
    assert first == second
    exact = Fraction(sum(thousandths), 1000 * len(thousandths))
    assert first == pytest.approx(float(exact), rel=1e-13, abs=0)
    assert spread_of_folds(folds[None], first[None])[0] == pytest.approx(
        np.nanstd(folds, ddof=1), abs=1e-12
    )


def test_equal_folds_have_their_own_mean_and_no_spread():
    folds = np.array([[0.1] * 7, [1e300] * 7, [7e-200] * 7])
    assert mean_of_folds(folds).tolist() == [0.1, 1e300, 7e-200]
    assert not spread_of_folds(folds, folds[:, 0]).any()


def test_folds_that_nearly_cancel_tie_as_on_paper():
    first, second = mean_of_folds(np.array([[0.987654, -0.987653], [0.123457, -0.123456]]))
    assert first == pytest.approx(second, rel=1e-13, abs=0)


def test_a_name_in_two_spellings_is_pointed_out():
    runs = {"dataset": list("aabb"), "model": ["k-NN", "SVM", "k NN", "SVM"], "acc": [1, 2, 3, 4]}
    with pytest.raises(InputError, match="If 'k-NN' and 'k NN' are the same"):
        settle_missing(panel_of(runs), "refuse", None)


def seeds_of_one_method():
    runs = [(d, "A", seed, seed + 1.0) for d in "ab" for seed in range(3)]
    runs += [(d, "B", 0, 1.5) for d in "ab"]
    return pd.DataFrame(runs, columns=["dataset", "method", "seed", "acc"])


@pytest.mark.parametrize("wide", [False, True])
def test_a_deterministic_method_that_ran_once(wide):
    runs = seeds_of_one_method()
    if wide:
        runs = runs.pivot(index=["dataset", "seed"], columns="method", values="acc").reset_index()
    with pytest.raises(InputError, match=r"(?s)B on a \(2 runs\).*average_repeats=True"):
        imbstats.ranks(runs)
    shared = settle_missing(panel_of(runs), "pairwise")
    assert shared.values.tolist() == [[1, 1.5]] * 2
    assert "Each score is the mean of 1 run." in shared.notes
    own = settle_missing(select(read_results(runs, average_repeats=True), higher_is_better=True)[0])
    assert own.values.tolist() == [[2, 1.5]] * 2
    assert "Each score is the mean of 1 to 3 runs." in own.notes


def test_averaging_repeats_hides_no_lost_fold():
    runs = pd.concat([seeds_of_one_method().assign(fold=f) for f in (1, 2)], ignore_index=True)
    assert settle_missing(select(read_results(runs, average_repeats=True))[0]).values[0, 0] == 2
    with pytest.raises(InputError, match="Scores are missing"):
        settle_missing(select(read_results(runs[1:], average_repeats=True))[0])


def test_a_method_without_any_score_has_no_pairs():
    panel = panel_of(pd.DataFrame({"A": [1.5, 2.5], "B": [0.5, 3.5], "C": NAN}, ["a", "b"]))
    with pytest.raises(InputError, match="no score at all for C"):
        settle_missing(panel, "pairwise")
