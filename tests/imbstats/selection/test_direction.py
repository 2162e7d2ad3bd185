import numpy as np
import pandas as pd
import pytest

from imbstats.errors import InputError
from imbstats.reading import read_results
from imbstats.selection.select import select
from imbstats.selection.units import check_comparable

TABLE = {"A": {"iris": 4.5, "wine": 2.5}, "B": {"iris": 5.5, "wine": 3.5}}
ACCURACIES = {"A": {"iris": 0.95, "wine": 0.75}, "B": {"iris": 0.9, "wine": 0.7}}
LOWER = (
    "error|Test Error (%)|log_loss|LogLoss|RMSE|mae|mean_squared_error|fit_time|Runtime (s)|brier"
    "|brier_score_loss|false positive rate|1-AUC|perplexity|negative log likelihood|TrainTime"
    "|misclassification rate|Percent_incorrect|cross_entropy|hamming_loss"
    "|SSE|RRMSE|RMSEP|MSPE|FPR95|LPIPS|HD95|KLD|pinball|wasserstein|EPE|ADE|SHD|RPS|bpc|one-error"
    "|FPR at 95% TPR|dice loss|accuracy drop|time per epoch|time_to_accuracy|1-NN error|Score (MAE)"
    "|reduction error|mean rank|survival_brier|neg_log_likelihood|100 - Acc|sec/epoch"
    "|C2ST|MPJPE|HTER|FDR"
)
HIGHER = (
    "accuracy|F1|roc_auc|neg_log_loss|neg_root_mean_squared_error|test_neg_brier_score|r2|avacc"
    "|tn_rate|True_negative_rate|negative predictive value|log_likelihood|time_series_acc"
    "|samples per second|gpr|TPR@1%FPR|TPR at 5% FPR|Rank-1|Brier skill score|AUC (std. error)"
    "|error reduction|reduction in error|cost savings|survival_time|1-error|1-shot accuracy|MS-SSIM"
    "|mean reciprocal rank|negative MSE|recall_neg|F1 (cost-sensitive)|rank correlation"
    "|test_acc_best_val_loss|Rank@1|samples/sec|ERR@10"
)


def directions(source, **options):
    (panel,) = select(read_results(source), **options)
    return panel.higher_is_better.tolist(), panel.notes[0]


def asked(source, **options):
    """The keywords that answer the question about the direction, the likeliest first."""
    with pytest.raises(InputError) as refusal:
        directions(source, **options)
    (question,) = refusal.value.questions
    assert question.kind == "direction"
    return [name for choice in question.choices for name in choice.keywords]


@pytest.mark.parametrize("metric", [*LOWER.split("|"), *HIGHER.split("|")])
def test_the_name_gives_the_direction(metric):
    higher = metric in HIGHER.split("|")
    sentence = f"{'Higher' if higher else 'Lower'} {metric} is better."
    assert directions(TABLE, metric=metric) == ([higher] * 2, sentence)


@pytest.mark.parametrize("metric", [None, "xyz", "terrorism"])
def test_an_unknown_direction_is_assumed_only_for_what_looks_like_accuracy(metric):
    (panel,) = select(read_results(ACCURACIES), metric=metric)
    assert (panel.direction_assumed, "better" in panel.notes[0]) == (True, False)
    assert not select(read_results(ACCURACIES), higher_is_better=True)[0].direction_assumed
    assert asked(TABLE, metric=metric) == ["lower_is_better", "higher_is_better"]


@pytest.mark.parametrize("metric", ["error_f1", "accuracy rank", "coverage"])
def test_a_name_that_goes_both_ways_is_asked_about(metric):
    assert asked(ACCURACIES, metric=metric) == ["higher_is_better", "lower_is_better"]
    assert directions(TABLE, metric=metric, lower_is_better=True)[0] == [False] * 2


def test_a_loss_that_is_never_positive_may_be_negated():
    assert asked(-pd.DataFrame(TABLE), metric="rmse")[0] == "higher_is_better"


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("name", "a_leads", "b_leads"), [("Avg. rank", [1, 2], [2, 1]), ("Wins", [2, 0], [0, 2])]
)
def test_ranks_and_wins_confirm_or_contradict(name, a_leads, b_leads, turned, tmp_path):
    def saved(scores, standing):
        table = pd.DataFrame(scores)
        table.loc[name] = standing
        table = table.T.rename_axis("method") if turned else table.rename_axis("dataset")
        table.to_csv(tmp_path / "t.csv")
        return tmp_path / "t.csv"

    assert directions(saved(ACCURACIES, a_leads))[1] == "Higher scores are better."
    assert asked(saved(ACCURACIES, b_leads))[0] == "lower_is_better"
    assert directions(saved(ACCURACIES, b_leads), higher_is_better=True)[0] == [True] * 2
    assert directions(saved(TABLE, a_leads), metric="rmse")[0] == [False] * 2
    assert asked(saved(TABLE, b_leads), metric="rmse")[0] == "higher_is_better"
    assert asked(saved(TABLE, b_leads))[0] == "higher_is_better"


def test_bold_type_confirms_or_contradicts(tmp_path):
    (tmp_path / "t.md").write_text("|data|A|B|\n|-|-|-|\n|a|**1.5**|2.5|\n|b|7.5|**6.5**|")
    assert directions(tmp_path / "t.md") == ([False] * 2, "Lower scores are better.")
    assert asked(tmp_path / "t.md", metric="reward")[0] == "lower_is_better"


@pytest.mark.parametrize(
    "columns",
    [
        {"dataset": ["a ↑", "b ↓"]},
        {"dataset": ["a (AUC)", "b (RMSE)"]},
        {"direction": ["max", "MIN"]},
        {"higher_is_better": [True, False]},
        {"Lower is better": [0, 1]},
    ],
)
def test_directions_written_in_the_table(columns):
    table = {"dataset": ["a", "b"], "A": [0.5, 0.6], "B": [0.7, 0.8]} | columns
    assert directions(table)[0] == [True, False]
    assert select(read_results(table))[0].methods == ("A", "B")
    assert directions(table, higher_is_better=True)[0] == [True, True]


def test_a_mistyped_direction_is_refused():
    table = {"dataset": list("abc"), "A": [0.5] * 3, "B": [0.7] * 3, "goal": ["max", "min", "mn"]}
    with pytest.raises(InputError, match="'mn' under 'goal'"):
        directions(table)


def test_a_direction_written_for_each_metric():
    runs = {"dataset": "a", "model": list("AABB"), "metric": ["x", "y"] * 2}
    runs |= {"value": [1.5, 2.5, 3.5, 4.5], "higher_is_better": [1, 0] * 2}
    assert [p.higher_is_better[0] for p in select(read_results(runs), by="metric")] == [True, False]


def test_flags_override_the_name():
    assert directions(TABLE, lower_is_better=True) == ([False, False], "Lower scores are better.")
    assert directions(TABLE, metric="error", higher_is_better=True)[0] == [True, True]
    assert directions(TABLE, lower_is_better=True, higher_is_better="dataset=wine") == (
        [False, True],
        "Lower scores are better for iris, and higher for the other data sets.",
    )
    for both in (True, "dataset=wine"):
        with pytest.raises(InputError, match="lower_is_better and higher_is_better"):
            directions(TABLE, lower_is_better=both, higher_is_better=both)


def test_a_direction_for_one_metric():
    runs = {"dataset": "a", "model": ["A", "B"], "acc": [1, 2], "size_mb": [3, 4]}
    panels = select(read_results(runs), by="metric", lower_is_better="metric=size_mb")
    assert [panel.higher_is_better[0] for panel in panels] == [True, False]


def is_never_the_opposite(path, higher):
    """A loss must be found. What only mentions one may raise a question about accuracies."""
    try:
        return directions(path)[0] == [higher] * 2
    except InputError as error:
        return higher and error.questions[0].kind == "direction"


@pytest.mark.parametrize(
    ("name", "title", "higher"),
    [
        ("rmse.csv", "", False),
        ("t.csv", "Table 2: Test error of all methods\n", False),
        ("t.csv", "Accuracy and its standard error\n", True),
        ("t.csv", "Time series, cost-sensitive, focal loss\n", True),
        ("error_analysis.csv", "", True),
        ("RMSE_table2.csv", "", False),
        ("logloss_all_methods.csv", "", False),
        ("mse_ablation.csv", "Accuracy of all methods\n", True),
        ("t.csv", "Average test RMSE and standard errors.\n", False),
        ("t.csv", '"Classification error (%), best accuracy in bold"\n', False),
        ("t.csv", "Accuracy (higher is better) and rank (lower is better)\n", True),
        ("t.csv", "Accuracy and FID (lower is better)\n", True),
        ("t.csv", "Accuracy of methods trained with MSE\n", True),
        ("t.csv", "Accuracy of all. ↓ marks a significant loss\n", True),
        ("t.csv", "F1 gap (lower is better)\n", False),
        ("t.csv", "Table 5: Training time (s)\n", False),
        ("t.csv", "Execution time of all methods\n", False),
        ("t.csv", "Accuracy and training time\n", True),
        ("t.csv", "Results at test time\n", True),
        ("t.csv", "Results with equal training time\n", True),
        ("t.csv", "MSE analysis of the estimators\n", False),
        ("t.csv", "Results of test time adaptation\n", True),
        ("t.csv", "Results for a training time of 1 hour\n", True),
        ("t.csv", "Results for error detection\n", True),
        ("t.csv", "Performance with MAE pre-training\n", True),
        ("error_rates.csv", "", False),
        ("cec2017_errors.csv", "", False),
        ("results_without_errors.csv", "", True),
    ],
)
def test_a_title_or_file_name_may_give_the_metric(name, title, higher, tmp_path):
    (tmp_path / name).write_bytes(
        (title + pd.DataFrame(ACCURACIES if higher else TABLE).to_csv()).encode()
    )
    assert is_never_the_opposite(tmp_path / name, higher)
    assert directions(tmp_path / name, metric="accuracy")[0] == [True] * 2


@pytest.mark.parametrize("header", ["{} error (%)", "{} ↓", "{} (↓)", "RMSE ({})", "Error (%) {}"])
def test_each_column_may_name_the_loss(header):
    (panel,) = select(read_results({header.format(name): own for name, own in TABLE.items()}))
    assert panel.methods == ("A", "B")
    assert not panel.higher_is_better.any()


@pytest.mark.parametrize(
    ("footnote", "higher"),
    [
        ("Note: values are error rates", False),
        ("Note: lower is better", False),
        ("Mean rank: lower is better", True),
        ("Note: all were trained with MSE", True),
        ("Note: missing entries are due to out-of-memory errors", True),
        ("Bold: better than the baseline at equal training time", True),
        ("Note: smaller k is better for kNN", True),
        ("Note: values are means and standard errors", True),
    ],
)
def test_a_footnote_may_give_the_direction(footnote, higher, tmp_path):
    (tmp_path / "t.csv").write_text(
        pd.DataFrame(ACCURACIES if higher else TABLE).to_csv() + footnote
    )
    assert directions(tmp_path / "t.csv")[0] == [higher] * 2


def test_headings_with_opposite_directions_are_refused(tmp_path):
    text = "dataset,A,B\nHigher is better,,\na,.9,.8\nLower is better,,\nb,.1,.2"
    (tmp_path / "t.csv").write_text(text)
    assert asked(tmp_path / "t.csv")


def test_a_column_may_name_the_scoring():
    runs = {"dataset": "a", "model": ["A", "B"], "score": [1.5, 2.5], "scoring": "rmse"}
    assert directions(runs) == ([False], "Lower rmse is better.")


def grouped(flip):
    scores = np.random.default_rng(0).normal([1, 2, 3, 4], 0.5, (12, 4))
    scores[6:] *= flip
    frame = pd.DataFrame(scores, columns=list("ABCD"))
    return frame.assign(dataset=list("abcdefghijkl"), type=["binary"] * 6 + ["multi"] * 6)


@pytest.mark.parametrize(
    "options",
    [{}, {"by": "type"}, {"where": "type=multi"}, {"higher_is_better": "type=binary"}],
)
def test_opposite_orders_are_refused_until_settled(options):
    with pytest.raises(InputError, match=r"(?s)opposite orders.*lower.is.better.*type=multi"):
        select(read_results(grouped(-1)), **options)


def test_what_settles_opposite_orders():
    assert directions(grouped(-1), lower_is_better="type=multi") == (
        [True] * 6 + [False] * 6,
        "Lower scores are better for type multi, and higher for the other data sets.",
    )
    assert all(directions(grouped(-1), higher_is_better=True)[0])
    assert all(directions(grouped(-1), metric="accuracy")[0])
    assert asked(grouped(1)) == ["lower_is_better", "higher_is_better"]


def test_each_data_set_may_have_its_own_metric():
    frame = grouped(-1).assign(metric=["auc"] * 6 + ["logloss"] * 6)
    assert directions(frame)[0] == [True] * 6 + [False] * 6
    assert not any(directions(frame, lower_is_better="metric=auc")[0])


def comparable(metric=None, **columns):
    check_comparable(select(read_results(columns), metric=metric, higher_is_better=True)[0])


@pytest.mark.parametrize("metric", [None, "accuracy", "error"])
def test_fractions_beside_percentages(metric):
    with pytest.raises(InputError, match=r"of B look like fractions.*of A and C like percent"):
        comparable(metric, A=[91.5, 60.2, 7.5], B=[0.9, 0.65, 0.1], C=[88.1, 61.0, 9.5])


def test_honest_differences_of_size():
    comparable("time", A=[91.5, 60.2, 70.5], B=[0.9, 0.65, 0.7])
    comparable(None, A=[9150.5, 60.2, 70.5], B=[0.9, 0.65, 0.7])
    comparable("error", A=[3.5, 1.2, 2.5], B=[0.9, 0.65, 0.7])
    comparable("accuracy", A=[91.5, 60.2, 70.5], B=[0.0, 0.0, 0.0])
    comparable(None, A=[12.5, 1e-5, 3.1], B=[1e-9, 1e-28, 0.5])


PERCENT = {
    "A": [68.1, 68.6, 84.9, 62.2],
    "B": [70.3, 71.6, 87.3, 65.9],
    "C": [65.8, 65.2, 82, 58.9],
}


def with_third_row(**scores):
    return {name: [*own[:2], scores.get(name, own[2]), own[3]] for name, own in PERCENT.items()}


@pytest.mark.parametrize("scores", [{"B": 0.873}, {"A": 0.849, "B": 0.873, "C": 0.82}])
def test_a_cell_or_row_in_fractions(scores):
    with pytest.raises(InputError, match=r"score 0\.8\d+ of . on .* looks like a fraction"):
        comparable(**with_third_row(**scores))
    comparable("reward", **with_third_row(**scores))


def test_a_collapsed_run_is_no_fraction():
    comparable("accuracy", **with_third_row(B=0.9))
    comparable("accuracy", **with_third_row(A=0.9, B=1.0, C=0.7))
