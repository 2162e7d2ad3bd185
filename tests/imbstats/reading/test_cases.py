"""Small files that each stand for a kind of fault, through `inspect`."""

import json
import shlex

import pytest

import imbstats
from imbstats.cli.main import main
from imbstats.questions import likeliest

# The methods, the data sets and the method that leads (or a method's mean), by the likeliest
# answers, and the initial of each question's kind: reading, metric, direction, or gaps.
CASES = """
coverage.csv 3 3 Cedar d
dataset_outer.json 3 2 SVM -
describes_methods.csv 3 3 Ant r
descriptors_last.csv 3 4 Cedar=0.411 rd
empty_corner.tex 4 2 AdaBoost=0.9485 -
file_per_method/* 2 3 Ant d
found_false.csv 2 1 worker=0.7 rg
group_heading.md 3 2 Ant-high -
indicator.csv 2 2 Ant=0.555 m
latex_in_cells.csv 2 4 Alder -
learning_curve.csv 2 2 Alder -
lm_eval/* 2 3 bee m
long_mean_std.csv 2 3 Ant -
mae_finetuning.csv 3 6 C d
makebox_exponent.tex 2 2 Bee d
makecell.tex 2 3 Alder -
mean_std_rows.md 3 2 Ant d
methods_like_splits.csv 4 6 SA-TS r
methods_like_summaries.csv 4 6 GNN-sum -
metric_is_factor.csv 2 2 rf mr
mlflow_blank_names.csv 2 1 Birch -
mlflow_parent_run.csv 2 1 B=0.826 -
name_corner.csv 4 3 Net-L/web r
nan_pm_nan.csv 2 2 Ant dg
negated_rmse.csv 2 1 OLS md
noise_level.csv 2 2 Birch=0.775 r
par10.csv 2 2 fast g
partition_corner.csv 3 3 hybrid rd
plus_deviation.md 2 2 Alder=0.7756 g
power_of_ten.md 2 2 kNN=525 d
r_write_table.txt 2 3 SVM -
ratio_column.csv 2 3 Birch=76 m
resample_is_factor.csv 4 3 SVM/SMOTE -
subscript_deviation.tex 2 2 Ant d
table_per_dataset.md 2 2 Birch -
table_per_metric.md 2 2 Ant=0.63 m
tasks_rank_sum.md 3 5 Ant=46 d
title_left_of_table.xlsx 3 6 C -
train_eval.csv 2 10 Linear -
true_false.csv 3 8 Tree=0.5 d
tuple_index.csv 2 2 Alder -
two_counts.csv 2 5 Alder=83.254 -
unknown_marker.md 2 2 Bee rdg
unnamed_errors.csv 3 4 Ant=28.775 -
variant_suffix.csv 2 3 boost m
weka_cpu_time.csv 2 2 Alder m
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_case(case, cases):
    name, methods, datasets, leader, kinds = case.split()
    path = str(cases / "reading" / name)
    questions = imbstats.inspect(path).questions
    assert "".join(q.kind.replace("missing", "g")[0] for q in questions) == kinds.strip("-")
    answers = likeliest(questions)
    settled = imbstats.inspect(path, **answers)
    assert not settled.questions
    assert (len(settled.methods), len(settled.datasets)) == (int(methods), int(datasets))
    guessed, stated = (imbstats.summary(path, **own).data for own in (answers, settled.keywords))
    assert guessed.equals(stated)
    means = guessed.groupby("method").score.mean()
    method, _, mean = leader.partition("=")
    if mean:
        assert means[method] == pytest.approx(float(mean))
    else:
        is_lower = settled.keywords.get("lower_is_better")
        assert (means.idxmin() if is_lower else means.idxmax()) == leader


@pytest.mark.parametrize(
    ("name", "first_scores"),
    [
        ("power_of_ten.md", [120, 70, 1000]),
        ("makebox_exponent.tex", [9.69e-3, 2.37e-4]),
        ("subscript_deviation.tex", [1.45e-2, 6.07e-3]),
        ("makecell.tex", [0.729, 0.714]),
        ("plus_deviation.md", [0.8239, 0.7273]),
        ("true_false.csv", [0, 0, 1]),
    ],
)
def test_the_first_number_of_a_cell_is_its_score(name, first_scores, cases):
    scores = imbstats.read_results(cases / "reading" / name)
    assert scores.values[: len(first_scores)].tolist() == first_scores


def test_all_questions_come_at_once_with_a_command_that_works(cases, capsys):
    path = str(cases / "reading" / "unknown_marker.md")
    assert main(["ranks", path]) == 2
    message = capsys.readouterr().err
    assert "leaves 3 questions open" in message
    assert main(shlex.split(message.partition("Likeliest:  imbstats")[2])) == 0
    assert "Found 2 methods (Ant, Bee)" in capsys.readouterr().err
    with pytest.raises(imbstats.InputError, match="missing_mark='DNT'") as refusal:
        imbstats.ranks(path)
    assert [q.kind for q in refusal.value.questions] == ["reading", "direction", "missing"]


def test_a_trend_along_a_column_says_that_it_is_no_method(cases):
    path, answers = cases / "reading" / "descriptors_last.csv", {"higher_is_better": True}
    with pytest.raises(imbstats.InputError, match="Is 'seq_anomaly' a method"):
        imbstats.trend(path, on="anomaly_ratio", **answers)
    trend = imbstats.trend(path, on="anomaly_ratio", ignore_column="seq_anomaly", **answers)
    assert len(trend.data) == 3


def test_inspect_ends_well_with_questions_open(cases, capsys):
    path = str(cases / "reading" / "indicator.csv")
    assert main(["inspect", path]) == 0
    assert "IndicatorName" in capsys.readouterr().out
    assert main(["inspect", path, "--format", "json"]) == 0
    content = json.loads(capsys.readouterr().out)
    assert list(content) == ["methods", "datasets", "metrics", "flags", "questions"]
    assert content["metrics"] == ["EP", "SP", "HV"]
    assert content["questions"][0]["choices"][0] == {"text": "", "flags": ["--metric", "HV"]}
