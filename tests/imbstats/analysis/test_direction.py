import numpy as np
import pandas as pd
import pytest

from imbstats.analysis.direction import check_comparable
from imbstats.analysis.selection import select
from imbstats.errors import InputError
from imbstats.reading import read_results

TABLE = {"A": {"iris": 4.5, "wine": 2.5}, "B": {"iris": 5.5, "wine": 3.5}}
LOWER = (
    "error|Test Error (%)|log_loss|LogLoss|RMSE|mae|mean_squared_error|fit_time|Runtime (s)|brier"
    "|brier_score_loss|false positive rate|1-AUC|perplexity|negative log likelihood|TrainTime"
    "|misclassification rate|Percent_incorrect|cross_entropy|hamming_loss"
)
HIGHER = (
    "accuracy|F1|roc_auc|neg_log_loss|neg_root_mean_squared_error|test_neg_brier_score|r2|avacc"
    "|tn_rate|True_negative_rate|negative predictive value|log_likelihood|time_series_acc|xyz"
    "|terrorism|samples per second|gpr"
)


def directions(source, **options):
    (panel,) = select(read_results(source), **options)
    return panel.higher_is_better.tolist(), panel.notes[0]


@pytest.mark.parametrize("metric", [*LOWER.split("|"), *HIGHER.split("|")])
def test_the_name_gives_the_direction(metric):
    higher = metric in HIGHER.split("|")
    sentence = f"{'Higher' if higher else 'Lower'} {metric} is better."
    assert directions(TABLE, metric=metric) == ([higher] * 2, sentence)


def test_flags_override_the_name():
    assert directions(TABLE) == ([True, True], "Higher scores are better.")
    assert directions(TABLE, lower_is_better=True) == ([False, False], "Lower scores are better.")
    assert directions(TABLE, metric="error", higher_is_better=True)[0] == [True, True]
    assert directions(TABLE, lower_is_better=True, higher_is_better="dataset=wine") == (
        [False, True],
        "Lower scores are better for iris, and higher for the other data sets.",
    )
    for both in (True, "dataset=wine"):
        with pytest.raises(InputError, match="--lower-is-better and --higher-is-better"):
            directions(TABLE, lower_is_better=both, higher_is_better=both)


def test_a_direction_for_one_metric():
    runs = {"dataset": "a", "model": ["A", "B"], "acc": [1, 2], "size_mb": [3, 4]}
    panels = select(read_results(runs), by="metric", lower_is_better="metric=size_mb")
    assert [panel.higher_is_better[0] for panel in panels] == [True, False]


@pytest.mark.parametrize(
    ("name", "title", "higher"),
    [
        ("rmse.csv", "", False),
        ("t.csv", "Table 2: Test error of all methods\n", False),
        ("t.csv", "Accuracy and its standard error\n", True),
        ("t.csv", "Time series, cost-sensitive, focal loss\n", True),
        ("error_analysis.csv", "", True),
    ],
)
def test_a_title_or_file_name_may_give_the_metric(name, title, higher, tmp_path):
    (tmp_path / name).write_text(title + pd.DataFrame(TABLE).to_csv())
    assert directions(tmp_path / name)[0] == [higher] * 2
    assert directions(tmp_path / name, metric="accuracy")[0] == [True] * 2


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
    with pytest.raises(InputError, match=r"opposite orders.*--lower-is-better type=multi"):
        select(read_results(grouped(-1)), **options)


def test_what_settles_opposite_orders():
    assert directions(grouped(-1), lower_is_better="type=multi") == (
        [True] * 6 + [False] * 6,
        "Lower scores are better for type multi, and higher for the other data sets.",
    )
    assert all(directions(grouped(-1), higher_is_better=True)[0])
    assert all(directions(grouped(-1), metric="accuracy")[0])
    assert all(directions(grouped(1))[0])


def test_each_data_set_may_have_its_own_metric():
    frame = grouped(-1).assign(metric=["auc"] * 6 + ["logloss"] * 6)
    assert directions(frame)[0] == [True] * 6 + [False] * 6
    assert not any(directions(frame, lower_is_better="metric=auc")[0])


def comparable(metric=None, **columns):
    check_comparable(select(read_results(columns), metric=metric)[0])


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
