"""Rows and columns around a table's scores that are neither methods nor data sets."""

import numpy as np
import pandas as pd
import pytest

DATASETS = pd.Index(["iris", "wine", "glass", "yeast", "breast cancer", "zoo"], name="Dataset")
SCORES = pd.DataFrame(
    np.random.default_rng(0).uniform(60, 99, (6, 3)).round(2), DATASETS, ["SVM", "kNN", "RF"]
)
CLEAN = SCORES.to_dict()
SIZES = [105, 124, 150, 1038, 235, 71]


@pytest.mark.parametrize("scale", [1, 0.2])
@pytest.mark.parametrize("turned", [False, True])
def test_blocks_of_data_sets_with_a_mean_each(scale, turned, read):
    blocks = SCORES[:4], SCORES[4:] * scale
    table = pd.concat([part for b in blocks for part in (b, b.mean().to_frame("Avg").T)]).round(2)
    table = table.T.rename_axis("Method") if turned else table
    assert read(table.to_csv()).levels("dataset") == list(DATASETS)


def test_the_mean_of_the_baselines_above_a_further_method(read):
    table = SCORES.assign(Average=SCORES.mean(axis=1).round(2), Ours=SCORES.SVM + 20)
    assert read(table.T.rename_axis("Method").to_csv()).levels("Method") == [*SCORES, "Ours"]


def test_tasks_beside_the_data_sets(read):
    grouped = "Task,Dataset,A,B\nQA,NQ,.4,.5\nQA,SQuAD,.8,.7\nSum,CNNDM,.3,.2\nSum,XSum,.2,.1"
    assert read(grouped).levels("dataset") == ["NQ", "SQuAD", "CNNDM", "XSum"]
    optional = "Dataset,Task,A,B\nGLUE,CoLA,.4,.5\nGLUE,RTE,.8,.7\nNQ,,.3,.2\nSQuAD,,.2,.1"
    assert len(read(optional).levels("dataset")) == 4


def test_a_mean_without_a_name_under_several_columns_of_names(write, answers):
    table = pd.concat([SCORES.assign(size=size) for size in ("small", "large")]).reset_index()
    text = table.to_csv(index=False) + ",{:.2f},{:.2f},{:.2f},\n".format(*SCORES.mean())
    assert [len(scores.levels("dataset")) for scores in answers(write(text))] == [12]


def test_levels_that_differ_between_merged_data_sets(read):
    rows = ["a,96,.3,.4", ",192,.5,.6", ",336,.6,.7", "b,24,.1,.2", ",36,.7,.8", ",48,.9,.5"]
    names = read("\n".join(["Dataset,Horizon,A,B", *rows])).levels("dataset")
    assert names == ["a/96", "a/192", "a/336", "b/24", "b/36", "b/48"]


def test_a_mean_that_was_sorted_among_the_data_sets_has_no_footer(matrix):
    table = pd.concat([SCORES, SCORES.mean().to_frame("mean").T]).sort_index()
    assert matrix(table) == CLEAN


def test_the_mean_over_data_sets_under_any_name(read, matrix):
    table = SCORES.T.rename_axis("Method")
    assert matrix(read(table.assign(GLUE=table.mean(axis=1).round(2)).to_csv())) == CLEAN


def test_levels_and_their_mean_within_merged_data_sets(read, matrix):
    rows = ["a,96,.3,.4", ",192,.5,.6", ",Avg,.4,.5", "b,96,.1,.2", ",192,.7,.8", ",Avg,.4,.5"]
    found = matrix(read("\n".join(["Dataset,Horizon,A,B", *rows])))
    assert found["A"] == {"a/96": 0.3, "a/192": 0.5, "b/96": 0.1, "b/192": 0.7}


def test_folds_that_only_their_cells_name(matrix):
    folds = [(SCORES + gap).assign(id=f"Fold{gap + 2}") for gap in (-1, 0, 1)]
    long = pd.concat(folds).reset_index().melt(["Dataset", "id"], var_name="method")
    assert matrix(long) == CLEAN


def test_a_printed_frame_with_a_named_index(read, matrix):
    assert matrix(read(SCORES.to_string())) == CLEAN


WITH_MEAN = SCORES.to_csv() + "Mean,{:.2f},{:.2f},{:.2f}\n".format(*SCORES.mean())
IN_DOUBT = {
    "unlike the methods": SCORES.assign(Skew=np.linspace(0.2, 3.1, 6)).to_csv(),
    "counts": pd.DataFrame({"Genes": SIZES}, DATASETS).join(SCORES).to_csv(),
    "close to the best": SCORES.assign(Max=SCORES.max(axis=1) + [0.01, -0.01] * 3).to_csv(),
    "below the mean": WITH_MEAN + "pima,77.2,73.0,74.5",
    "unlike the data sets": SCORES.to_csv() + "hard,1.1,1.9,1.2",
}


@pytest.mark.parametrize("text", IN_DOUBT.values(), ids=IN_DOUBT)
def test_a_doubtful_row_or_column_is_left_out_or_kept_by_choice(text, write, answers, matrix):
    left_out, kept = answers(write(text))
    assert matrix(left_out) == CLEAN
    assert len(kept.values) > len(left_out.values)


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"n_train": SIZES, "D": SIZES}, DATASETS).join(SCORES),
        SCORES.assign(Max=SCORES.max(axis=1)),
        SCORES.assign(best_of_all=SCORES.max(axis=1)),
    ],
)
def test_what_a_name_and_the_numbers_agree_on_is_left_out_and_told(table, read, matrix):
    scores = read(table.to_csv())
    assert matrix(scores) == CLEAN
    assert all(name in scores.found[1] for name in table if name not in SCORES)
