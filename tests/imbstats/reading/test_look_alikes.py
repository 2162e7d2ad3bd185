"""Results that look like something else: a header, a heading, a summary, a ratio or runs."""

import json

import numpy as np
import pandas as pd
import pytest

import imbstats
from imbstats.errors import InputError
from imbstats.reading import read_results
from imbstats.selection.select import select

WIDE = "dataset,A,B\niris,91.5,90.1\nwine,85.3,86.0\nzoo,70.0,65.25\n"


def long(column, levels, scores):
    """Two methods on two data sets. B scores 0.01 more than A, and wine 0.1 less than iris."""
    rows = [
        f"{dataset},{method},{level},{score + lead - gap:.2f}"
        for dataset, gap in (("iris", 0), ("wine", 0.1))
        for method, lead in (("A", 0), ("B", 0.01))
        for level, score in zip(levels, scores, strict=True)
    ]
    return "\n".join([f"dataset,model,{column},accuracy", *rows])


@pytest.mark.parametrize("row", ["yeast,error,error", "yeast,,", "yeast,DNT,DNT", "yeast,DNT,"])
@pytest.mark.parametrize("line", [1, 2, 4])
def test_a_data_set_without_scores_is_missing_wherever_it_stands(row, line, read):
    lines = WIDE.splitlines()
    scores = read("\n".join([*lines[:line], row, *lines[line:]]), missing_mark="DNT")
    assert scores.levels("method") == ["A", "B"]
    assert scores.data[scores.data.score.isna()].dataset.tolist() == ["yeast"] * 2


@pytest.mark.parametrize("scale", [1, 100, 10_000])
def test_a_hybrid_is_no_ratio_or_difference(scale):
    scores = [[97.8, 98.1, 99.0], [96.5, 97.2, 98.6], [97.0, 97.9, 98.4]]
    frame = pd.DataFrame(scores, list("abc"), ["CNN", "LSTM", "CNN-LSTM"]) / scale
    assert read_results(frame.round(5)).levels("method") == list(frame)


def test_the_sides_of_a_stacked_frame_are_not_taken_from_their_order(answers):
    scores = {"Zorba": [0.9, 0.7, 0.5, 0.6], "Quill": [0.88, 0.69, 0.47, 0.58]}
    stacked = pd.DataFrame(scores, ["Alba", "Borg", "Cusco", "Delft"]).stack()
    assert answers(stacked)[0].levels("dataset") == ["Alba", "Borg", "Cusco", "Delft"]


@pytest.mark.parametrize(
    "steps", [("100k", "10k", "50k"), ("ep10", "ep1", "ep2"), ("1M", "1", "9")]
)
def test_the_last_step_is_the_one_with_the_largest_number(steps, read, matrix):
    assert matrix(read(long("step", steps, (0.9, 0.6, 0.7))))["A"] == {"iris": 0.9, "wine": 0.8}


def test_a_lost_last_score_is_not_replaced_by_an_earlier_one(read):
    curves = long("epoch", (1, 2, 3), (0.6, 0.7, 0.9))
    lost = read(curves.replace("iris,A,3,0.90", "iris,A,3,nan"))
    np.testing.assert_array_equal(lost.values, [np.nan, 0.91, 0.8, 0.81])
    unrecorded = read(long("epoch", (1, 2, 3), (0.6, 0.7, np.nan)))
    assert unrecorded.values.tolist() == [0.7, 0.71, 0.6, 0.61]


def test_generations_without_numbers_are_no_steps(read):
    text = "generation,A,B\nGenX,.6,.62\nGenY,.7,.73\nGenZ,.9,.91"
    assert read(text).levels("dataset") == ["GenX", "GenY", "GenZ"]


@pytest.mark.parametrize("others", ["n,std_err", "ci_low,ci_high", "std,n_runs", "std,folds used"])
def test_the_mean_is_the_score_beside_any_other_statistics(others, read):
    text = f"model,metric,mean,{others}\nglm,accuracy,.8,.1,.2\nrf,accuracy,.83,.3,.4"
    assert read(text).values.tolist() == [0.8, 0.83]


@pytest.mark.parametrize(
    ("column", "levels"),
    [
        ("imputation", ("mean", "median", "knn")),
        ("pooling", ("mean", "max")),
        ("tag", ("raw", "tuned")),
        ("checkpoint", ("best", "last")),
    ],
)
def test_the_levels_of_a_factor_are_neither_dropped_nor_averaged(column, levels, write):
    path = write(long(column, levels, (0.6, 0.65, 0.8)[: len(levels)]))
    with pytest.raises(InputError, match=f"{column}=(method|mean)"):
        read_results(path)
    assert len(imbstats.inspect(path, role=f"{column}=method", keep=levels).methods) == 2 * len(
        levels
    )


@pytest.mark.parametrize("name", ["Media", "Total Text"])
def test_a_data_set_with_a_weak_word_for_an_average_is_asked_about(name, write, answers):
    assert name in answers(write(WIDE.replace("wine", name)))[0].levels("dataset")


def test_a_status_that_is_unknown_is_asked_about(write, read, answers):
    text = "dataset,method,acc,status\niris,A,.9,ok\niris,B,.1,{}\nwine,A,.8,ok\nwine,B,.7,ok"
    assert np.isnan(read(text.format("diverged")).values[1])
    failed, counted = answers(write(text.format("TO")))
    assert (np.isnan(failed.values[1]), counted.values[1]) == (True, 0.1)


@pytest.mark.parametrize(
    ("names", "higher"),
    [("Wiki ppl,PIQA acc,C4 ppl", [False, True, False]), ("hair loss,hash_map,iris", [True] * 3)],
)
def test_data_sets_name_their_metrics_only_if_all_end_in_one(names, higher, read):
    text = f"Model,{names}\nA,50.1,75.5,58.2\nB,58,70.5,65"
    assert select(read(text, plain=True, transpose=True))[0].higher_is_better.tolist() == higher


def test_a_named_metric_holds_whatever_the_data_sets_end_in(read):
    text = long("fold", (1, 2), (0.6, 0.7)).replace("iris", "a_ber").replace("wine", "bug_fp")
    assert select(read(text))[0].higher_is_better.all()


@pytest.mark.parametrize("name", ["Seeds", "Baseline", "Image"])
def test_a_first_row_named_like_a_title_is_no_header(name, read):
    text = f"dataset,A,,B,\n,train,test,train,test\n{name},1,.81,.85,.82\nzoo,.8,.72,.75,.71"
    assert read(text).levels("dataset") == [name, "zoo"]


def test_different_methods_of_one_name_are_not_averaged(read):
    rows = "BERT,91.1,85.3\n+LoRA,92.2,86\nT5,84,78.1\n+LoRA,85.5,79.9\nGPT,72,71\n+LoRA,73.5,71.9"
    with pytest.raises(InputError, match=r"both hold \+LoRA"):
        read(f"Model,iris,wine\n{rows}")
    sizes = "Model,Params,piqa,arc\nLLaMA,7,79.8,47.6\nLLaMA,13,80.1,52.7\nGPT,175,81,51.4"
    assert read(sizes).levels("Params") == ["7", "13", "175"]


@pytest.mark.parametrize("name", ["N-BEATS", "Max-Pool", "SE-Net"])
def test_a_name_that_holds_a_statistic_keeps_its_deviation(name, read):
    scores = read(f"dataset,{name},{name}_std,TFT,TFT_std\nm4,.6,.01,.7,.02\nett,.7,.03,.8,.04")
    assert scores.levels("method") == [name, "TFT"]
    assert scores.spreads.tolist() == [0.01, 0.03, 0.02, 0.04]


@pytest.mark.parametrize(
    "note", ["Lower values are better.", "Smaller is better", "The lower the better"]
)
def test_each_wording_of_a_direction(note, read):
    assert not select(read(WIDE + note))[0].higher_is_better.any()


@pytest.mark.parametrize("title", ["Results for error detection", "Results without errors"])
def test_a_loss_that_a_title_only_mentions_is_asked_about(title, read):
    with pytest.raises(InputError, match="leaves it open"):
        select(read(f"{title}\ndataset,A,B\niris,4.5,5.5\nwine,2.5,3.5"))


def test_sizes_of_models_are_no_learning_curve(write, answers):
    last, _, apart, *_ = answers(write(long("checkpoint", ("1b", "500m", "2b"), (0.7, 0.6, 0.8))))
    assert (last.values[0], len(apart.values)) == (0.8, 12)


@pytest.mark.parametrize(
    ("title", "fine", "failed"),
    [("failed", "False", "True"), ("error", "", "MemoryError"), ("Timed out", "no", "yes")],
)
def test_a_column_that_marks_failures_is_asked_about(title, fine, failed, write, answers, read):
    text = f"dataset,method,acc,{title}\niris,A,.9,{fine}\niris,B,.1,{failed}\n"
    text += f"wine,A,.8,{fine}\nwine,B,.7,{fine}"
    assert [0.1 in scores.values for scores in answers(write(text))] == [False, True]
    values = read(text.replace(f",{failed}\n", f",{fine}\n")).values
    assert sorted(values[np.isfinite(values)]) == [0.1, 0.7, 0.8, 0.9]


@pytest.mark.parametrize("mark", ["-1", "-1.00", "-999"])
@pytest.mark.parametrize(
    "text",
    [
        WIDE.replace("86.0", "{}"),
        "dataset,method,rmse\niris,A,2.9\niris,B,{}\nwine,A,1.8\nwine,B,1.7",
    ],
)
def test_a_score_that_may_mark_a_failure_is_asked_about(text, mark, write, answers):
    readings = answers(write(text.format(mark)))
    assert [float(mark) in scores.values for scores in readings] == [False, True]


def test_minus_one_is_a_score_among_other_negative_ones(read):
    assert -1 in read("dataset,A,B\niris,0.5,-1\nwine,-0.2,0.3\nzoo,0.1,0.4").values


def test_exit_codes_are_asked_about(write, answers):
    text = "dataset,method,acc,exit_status\niris,A,.9,0\niris,B,.1,1\nwine,A,.8,0\nwine,B,.7,0"
    assert [0.1 in scores.values for scores in answers(write(text))] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        WIDE.replace("B\n", "B\nAccuracy,,\n"),
        WIDE + "Source,own experiments",
        "dataset,A,B,dataset,A,B\niris,91.5,90.1,zoo,70.0,65.25\nwine,85.3,86.0,,,",
    ],
    ids=["a metric as a heading", "a short footnote", "a folded table"],
)
def test_what_stands_around_the_results(text, read, matrix, clean):
    assert matrix(read(text)) == clean


@pytest.mark.parametrize("name", ["{d}_{m}.csv", "{m}/{d}.csv"])
def test_a_file_for_each_method_on_each_data_set(name, clean, write, answers, matrix):
    paths = [
        write(f"fold,acc\n1,{x - 1}\n2,{x + 1}", name.format(d=d, m=m))
        for m, scores in clean.items()
        for d, x in scores.items()
    ]
    assert matrix(answers(paths)[0]) == clean


def test_a_setting_named_like_a_metric_is_not_averaged_over(read):
    with pytest.raises(InputError, match="precision=method"):
        read(long("precision", (16, 32), (0.6, 0.61)))


def test_files_with_words_for_names_are_no_pieces_of_one_table(write):
    paths = [write(long("seed", [i], [0.6]), f"{n}.csv") for i, n in enumerate(["raw", "scaled"])]
    with pytest.raises(InputError, match="raw and scaled"):
        imbstats.ranks(paths)


def test_unknown_columns_in_a_file_per_method_are_asked_about(write, answers):
    factors, metrics, *_ = answers(
        [write(WIDE.replace("9", d), f"{m}.csv") for m, d in (("SVM", "9"), ("kNN", "8"))]
    )
    assert factors.levels("method") == metrics.levels("metric") == ["A", "B"]


def test_metrics_under_a_corner_that_names_the_header(write, answers):
    text = (
        "dataset,method,A,B\niris,accuracy,.9,.8\niris,f1,.8,.7\nzoo,accuracy,.7,.6\nzoo,f1,.6,.5"
    )
    assert answers(write(text))[0].levels("metric") == ["accuracy", "f1"]


def test_numbered_data_sets_in_an_aggregated_frame(matrix):
    runs = pd.DataFrame({"dataset": [3, 31] * 4, "model": list("AABB") * 2, "acc": range(8)})
    means = runs.groupby(["dataset", "model"]).agg(["mean", "std"]).reset_index()
    assert matrix(means) == {"A": {"3": 2, "31": 3}, "B": {"3": 4, "31": 5}}


def test_rows_in_a_list_may_have_a_header(clean, matrix):
    assert matrix([line.split(",") for line in WIDE.splitlines()]) == clean


def test_files_are_joined_whatever_the_case_of_their_titles(clean, write, matrix):
    frame = pd.DataFrame(clean)
    titles = {"A": ("dataset", "acc"), "B": ("Dataset", "Acc")}
    paths = [
        write(frame[m].rename(y).to_csv(index_label=x), f"{m}.csv") for m, (x, y) in titles.items()
    ]
    assert matrix(paths) == clean


def test_a_heading_may_be_a_word_for_a_failure(read):
    text = "dataset,A,B\nAccuracy,,\niris,.9,.8\nwine,.8,.7\nError,,\niris,.1,.2\nwine,.2,.3"
    assert read(text).levels("metric") == ["Accuracy", "Error"]


def test_a_mean_with_its_deviation_is_no_pair_of_folds(clean, write, answers, matrix):
    pairs = {method: {d: [x, 1.5] for d, x in scores.items()} for method, scores in clean.items()}
    assert matrix(answers(write(json.dumps(pairs)))[0]) == clean


def test_frames_in_a_dict_are_paired_by_name(clean, matrix):
    frames = {m: pd.Series(x, name="acc").rename_axis("dataset") for m, x in clean.items()}
    frames = {"A": frames["A"].reset_index(), "B": frames["B"][::-1].reset_index()}
    assert matrix(frames) == clean


def test_printed_frames(clean, read):
    grouped = pd.DataFrame(clean).stack().rename_axis(["dataset", "method"]).to_frame("accuracy")
    with pytest.raises(InputError, match="some rows leave out their first name"):
        read(grouped.to_string())
    tibble = "# A tibble: 2 × 3\n  dataset A B\n  <chr> <dbl> <dbl>\n1 iris 0.9 0.8\n2 wine 0.7 0.6"
    assert read(tibble).levels("method") == ["A", "B"]


def test_one_method_of_an_average_and_one_of_the_best(read):
    methods = ["Ens-avg", "Ens-best", "SVM"]
    text = f"dataset,{','.join(methods)}\niris,.9,.8,.7\nwine,.8,.75,.6"
    assert read(text).levels("method") == methods


def test_a_note_on_the_direction_is_never_passed_over(write):
    with pytest.raises(InputError, match="suggests a loss"):
        imbstats.ranks(write(WIDE + "On the test set (lower is better)"))
    table = pd.read_csv(write(WIDE)).to_markdown(index=False)
    assert not select(read_results(write(f"{table}\n\nLower is better.")))[0].higher_is_better.any()
    both = f"{table}\n\nLower is better.\n\n{table}"
    assert select(read_results(write(both), table="1"))[0].higher_is_better.all()


@pytest.mark.parametrize("turned", [False, True])
def test_numbers_in_any_row_of_a_header_and_as_names(turned, write, matrix):
    levels = [["SVM", "kNN"], [3, 31, 44], ["accuracy", "f1"] if turned else [0, 1]]
    names = ["method", "dataset", "metric" if turned else "fold"]
    index = pd.MultiIndex.from_product(levels, names=names)
    scores = pd.Series(np.repeat([0.91, 0.82, 0.73, 0.64, 0.55, 0.66], 2), index)
    path = write(scores.unstack(names[1:] if turned else names[::2]).to_csv())
    assert matrix(path, metric="accuracy")["kNN"] == {"3": 0.64, "31": 0.55, "44": 0.66}


def test_names_that_are_equal_as_numbers_stay_apart(read):
    names = [f"1.{i}" for i in range(1, 40)]
    rows = [f"0.{i + 50},{name},0.{i + 51}" for i, name in enumerate(names)]
    assert (
        read("\n".join(["A,dataset,B", *rows]), dataset_column="dataset").levels("dataset") == names
    )


def test_flags_on_numbered_data_sets(read):
    text = "dataset,A,B\n3,.9,.8\n31,.7,.6\n44,.5,.55"
    assert read(text, ignore_row="3").levels("dataset") == ["31", "44"]
    assert read(text, plain=True).levels("method") == ["A", "B"]
    with pytest.raises(InputError, match="no row or column for keep called 'C'"):
        read(text, keep="C")
