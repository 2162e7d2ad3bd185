"""What an author would otherwise have to edit."""

import numpy as np
import pandas as pd
import pytest

import imbstats


def frame(values):
    return pd.DataFrame(values).add_prefix("m").rename("d{}".format)


def texts(table):
    return [[cell.text for cell in row] for row in table.layouts[0].rows()]


def test_a_size_is_claimed_only_for_the_pairs_that_have_one(paper_study):
    report = imbstats.compare(paper_study, metric="time", missing="worst", control="Ours")
    ratios = report.table("pairwise").data.estimate
    gains, losses = ratios[ratios > 1], 1 / ratios[ratios < 1]
    better, worse = report.findings.split("; it is significantly worse than")
    assert f"factor of {gains.min():.3f} to {gains.max():.3f} for {len(gains)} of them)" in better
    assert f"factor of {losses.min():.3f} to {losses.max():.3f})" in worse


def test_a_method_scores_higher_and_is_not_higher():
    text = " ".join(imbstats.compare(imbstats.example()).to_text().split())
    assert "SMOTE scores significantly higher than NCL (by an estimated 3.30)" in text
    assert "is significantly higher" not in text and "higher it is" not in text


def test_a_report_says_when_it_leaves_out_the_scores():
    scores = frame(np.random.default_rng(0).random((3334, 3)))
    report = imbstats.compare(scores, higher_is_better=True)
    assert "summary" not in [table.name for table in report.tables]
    assert "10,002 scores is too long to print" in " ".join(report.to_latex().split())


def test_a_data_set_takes_the_word_of_its_field(table3):
    report = imbstats.compare(table3)
    body, references = " ".join(report.to_text(noun="instance").split()).split("References.")
    assert "on 24 instances" in body and "Instance" in body and "ata set" not in body
    assert "over multiple data sets" in references
    assert "24 corpora" in report.to_latex(noun=["corpus", "corpora"])
    with pytest.raises(imbstats.InputError, match="takes a word"):
        report.to_latex(noun=r"\input{x}")


def test_many_methods_on_few_data_sets_get_the_rows():
    scores = frame(np.arange(45).reshape(3, 15) + 50)
    table = imbstats.summary(scores, higher_is_better=True)
    titles = [column.title for column in table.layouts[0].columns]
    assert titles == ["Method", "d0", "d1", "d2", "Mean", "Mean rank"]
    assert texts(table)[-1][:4] == ["m14", "64", "79", "94"]
    assert "best in its column" in table.to_text()


def test_large_scores_that_differ_print_apart():
    table = imbstats.summary(frame(10**13 + np.array([[0, 1, 3], [5, 7, 6]])), lower_is_better=True)
    assert [float(text) - 1e13 for text in texts(table)[0][1:]] == [0, 1, 3]


def test_the_only_method_that_finished_is_the_best_of_its_row():
    scores = frame([[np.nan, 5], [3, 4], [6, 2]])
    (layout,) = imbstats.summary(scores, lower_is_better=True, missing="worst").layouts
    assert [cell.emphasis for cell in layout.rows()[0]] == ["", "", "bold"]


def test_a_failed_run_has_no_training_score():
    levels = [list("xyz"), list("AB"), range(3), ["train", "test"]]
    index = pd.MultiIndex.from_product(levels, names=["dataset", "method", "fold", "split"])
    scores = pd.DataFrame({"accuracy": np.linspace(0.6, 0.9, 36)}, index)
    scores.iloc[:2] = np.nan
    table = imbstats.summary(scores.reset_index(), missing="worst")
    assert texts(table)[0][1:3] == ["", "failed"]
    assert np.isnan(table.data.train[0])


def runs(values):
    """From data sets by methods by runs."""
    levels = [range(1, len(values) + 1), list("AB"), range(values.shape[2])]
    index = pd.MultiIndex.from_product(levels, names=["problem", "method", "run"])
    return pd.DataFrame({"error": values.ravel()}, index).reset_index()


@pytest.mark.parametrize(("count", "is_hopeless"), [(3, True), (4, False)])
def test_too_few_runs_for_any_mark_are_said_to_be(count, is_hopeless):
    table = imbstats.summary(runs(1.0 + np.arange(4 * count).reshape(2, 2, -1)), control="A")
    assert ("3 runs against 3, no test can reach significance" in table.note) == is_hopeless
    assert table.data.verdict.any() != is_hopeless


def test_the_winner_on_runs_shows_its_median_beside_a_poor_mean():
    values = np.array([[[*range(1, 10), 1000], range(20, 30)]], dtype=float)
    report = imbstats.compare(runs(values))
    assert "A is significantly better than B" in report.findings
    means = report.table("means")
    assert means.data[["median", "score"]].to_numpy().tolist() == [[5.5, 104.5], [24.5, 24.5]]
    assert "on data set 1," in means.layouts[0].caption


def test_an_unbounded_interval_is_typeset():
    table = imbstats.pairwise(frame([[60, 70], [62, 75], [66, 67]]), effects=True)
    assert "[−∞, ∞]" in table.to_text()
    assert r"{[}$-$$\infty$, $\infty${]}" in table.to_latex()


def test_two_methods_get_one_test():
    text = imbstats.compare(frame(60 + np.arange(16).reshape(8, 2))).to_text()
    assert "overall" not in text and "omnibus" not in text


def test_over_several_metrics_a_general_caution_is_given_once(study):
    findings = imbstats.compare(study, by="metric", where={"scheme": "OVO"}).findings
    assert findings.count("none of the 15 differences") == 2
    assert findings.count("does not show that the methods are equivalent") == 1
