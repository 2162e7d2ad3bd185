"""Designs at the edge of what an analysis takes: two methods, zeros, failed runs."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import friedmanchisquare, wilcoxon

import imbstats
from imbstats import InputError


def long_table(scores, metric="accuracy"):
    """From an array of data sets by methods by runs, in which NaN is a timeout."""
    rows = [
        (f"set {'abcdefghijkl'[i]}", ["Ant", "Bee", "Cat"][j], run, score)
        for (i, j, run), score in np.ndenumerate(np.atleast_3d(scores))
    ]
    frame = pd.DataFrame(rows, columns=["dataset", "method", "run", metric])
    frame[metric] = frame[metric].astype(object).fillna("timeout")
    return frame if frame.run.any() else frame.drop(columns="run")


@pytest.mark.parametrize(("losses", "is_shown"), [([2, 11], True), ([5, 11], False)])
def test_one_of_two_methods_is_ruled_out_only_by_a_two_sided_test(losses, is_shown):
    gains = np.array([-rank if rank in losses else rank for rank in range(1, 13)]) / 1000
    assert wilcoxon(gains).pvalue < 0.1
    assert (wilcoxon(gains).pvalue <= 0.05) == is_shown
    table = long_table(np.column_stack([0.8 + gains, np.full(12, 0.8)]))
    assert imbstats.ranks(table).data.could_be_best.tolist() == [True, not is_shown]
    for keywords in ({}, {"test": "sign"}):
        assert ("Ant is the better" in imbstats.compare(table, **keywords).findings) == is_shown


@pytest.fixture
def errors_with_zeros():
    errors = 10.0 ** np.arange(8)[:, None] * np.random.default_rng(0).uniform(1, 2, (8, 3))
    errors[0, :2] = errors[1, 1:] = 0
    return errors


def test_omnibus_gives_the_tests_that_exist_beside_zeros(errors_with_zeros):
    tests = imbstats.omnibus(long_table(errors_with_zeros, "rmse")).data
    assert tests.test.tolist() == ["Friedman", "Iman-Davenport"]
    assert tests.statistic[0] == pytest.approx(friedmanchisquare(*errors_with_zeros.T).statistic)


def test_contrasts_without_any_ratio_name_the_way_out(errors_with_zeros):
    table = long_table(errors_with_zeros, "rmse")
    with pytest.raises(InputError, match="absolute=True"):
        imbstats.contrast(table)
    assert imbstats.contrast(table, absolute=True).data.estimate.notna().all()


def test_the_omnibus_tests_do_not_excuse_wilcoxons_p_method():
    with pytest.raises(InputError, match="p_method has no effect"):
        imbstats.compare(imbstats.example(), test="sign", p_method="normal")


@pytest.mark.parametrize(("metric", "median"), [("accuracy", 0.3), ("error", 0.4)])
def test_a_median_outlasts_a_few_failed_runs(metric, median):
    few, most = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, np.nan], [0.1, 0.2, 0.3, *[np.nan] * 4]
    table = long_table(np.array([[np.linspace(0.2, 0.8, 7), few, most]] * 2), metric)
    found = imbstats.summary(table, median=True, extremes=True, missing="worst")
    cells = found.data.head(3)
    assert cells.score.tolist() == pytest.approx([0.5, median, np.nan], nan_ok=True)
    assert cells.spread.tolist() == pytest.approx([0.3, 0.3, np.nan], nan_ok=True)
    assert cells.best.tolist()[1:] == ([0.6, 0.3] if metric == "accuracy" else [0.1, 0.1])
    assert cells.worst.isna().tolist() == [False, True, True]
    assert "the median of 7 runs" in found.note


def test_dropping_every_run_of_a_method_is_neither_offered_nor_done():
    table = long_table(np.array([[[0.7, 0.8, 0.75], [np.nan] * 3, [0.6, 0.65, 0.62]]]))
    with pytest.raises(InputError, match="Scores are missing") as asked:
        imbstats.pairwise(table)
    assert "missing='drop'" not in str(asked.value)
    with pytest.raises(InputError, match="no score at all for Bee"):
        imbstats.pairwise(table, missing="drop")


def test_bayes_on_independent_runs_names_their_test():
    table = long_table(np.random.default_rng(0).uniform(0.6, 0.9, (1, 2, 5)))
    with pytest.raises(InputError, match="independent runs, which pairwise compares"):
        imbstats.bayes(table, rope=0.01)


@pytest.fixture
def one_failed_fold():
    scores = np.random.default_rng(0).uniform(0.7, 0.71, (1, 3, 10)) + np.c_[[0, 0, 0.1]]
    scores[0, 1, 3] = np.nan
    table = long_table(scores)
    return table.assign(repeat=table.run // 5, fold=table.run % 5).drop(columns="run")


def test_a_failed_fold_of_one_data_set_leaves_the_other_marks(one_failed_fold):
    table = imbstats.summary(one_failed_fold, control="Ant", missing="worst")
    assert "timeout" in table.to_text()
    assert table.data.set_index("method").verdict["Cat"] == 1


@pytest.mark.parametrize("is_recorded", [True, False])
def test_averaging_repeats_is_not_offered_for_a_lost_fold(one_failed_fold, is_recorded):
    table = one_failed_fold[is_recorded | (one_failed_fold.accuracy != "timeout")]
    table = pd.concat([table, table.assign(dataset="set b")])
    with pytest.raises(InputError, match=r"Bee on set a \(1 fold\)") as asked:
        imbstats.summary(table)
    assert "average_repeats" not in str(asked.value)


def test_a_test_of_runs_on_a_table_without_runs():
    with pytest.raises(InputError, match=r"one score per cell\. Leave out test"):
        imbstats.pairwise(imbstats.example(), test="rank-sum")


@pytest.mark.parametrize(("verb", "keyword"), [("bayes", "rope"), ("power", "effect")])
def test_points_are_not_taken_for_fractions(verb, keyword):
    table = long_table(np.random.default_rng(0).uniform(0.6, 0.9, (8, 2)))
    with pytest.raises(InputError, match=rf"fractions of 1.*{keyword}=0\.01"):
        getattr(imbstats, verb)(table, **{keyword: 1})


def test_notes_count_many_gaps_by_method():
    scores = np.random.default_rng(0).uniform(0.6, 0.9, (8, 3))
    scores[0, 0] = np.nan
    note = imbstats.ranks(long_table(scores), missing="drop").note
    assert "1 data set is left out for missing scores: set a." in note
    scores[:5, 2] = np.nan
    note = imbstats.ranks(long_table(scores), missing="worst").note
    assert "Failed runs rank last: Cat on 5 data sets and Ant on 1 data set." in note


def test_notes_speak_of_what_is_left_after_dropping():
    errors = np.random.default_rng(0).uniform(1, 2, (3, 2, 5)) * [[[1]], [[1e2]], [[1e4]]]
    errors[1:, 0, 0] = np.nan
    note = imbstats.pairwise(long_table(errors, "rmse"), missing="drop").note
    assert "the mean of 5 runs" in note
    assert "relative" not in note


def test_a_method_with_fewer_repeats_is_tested_on_the_shared_ones(one_failed_fold):
    table = one_failed_fold.query("method != 'Bee' or repeat == 1")
    with pytest.raises(InputError, match="Likeliest:  missing='drop'"):
        imbstats.pairwise(table)
    with pytest.raises(InputError, match="shared ones with missing='pairwise'"):
        imbstats.pairwise(table, average_repeats=True)
    assert imbstats.pairwise(table, missing="pairwise").data.n.tolist() == [5, 10, 5]
