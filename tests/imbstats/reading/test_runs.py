"""Which rows are averaged: folds and seeds are; failures, trials and curves are not."""

import numpy as np
import pandas as pd
import pytest

from imbstats.errors import InputError
from imbstats.reading import read_results
from imbstats.selection.select import select

MEANS = {"A": {"a": 2.5, "b": 12.5, "c": 22.5}, "B": {"a": 3.0, "b": 13.0, "c": 23.0}}


def runs(counter, steps=(0, 1, 2), offsets=(1, 0, 2)):
    rows = [
        (dataset, method, step, 10 * i + base + offset)
        for i, dataset in enumerate("abc")
        for method, base in (("A", 1.5), ("B", 2.0))
        for step, offset in zip(steps, offsets, strict=True)
    ]
    return pd.DataFrame(rows, columns=["dataset", "method", counter, "accuracy"])


def wide(counter):
    table = runs(counter).pivot(index=["dataset", counter], columns="method", values="accuracy")
    return table.reset_index().rename_axis(columns=None)


@pytest.mark.parametrize("layout", [runs, wide])
@pytest.mark.parametrize(
    "name", ["outer_fold", "innerFold", "CV split", "model_seed", "seed_value", "cv repeat"]
)
def test_any_name_with_the_word(layout, name, read, matrix):
    assert matrix(read(layout(name).to_csv(index=False))) == MEANS


def test_counts_and_methods_are_no_folds(read):
    assert read_results(runs("n_folds", (3, 5, 10))).conditions == {"n_folds": "n_folds"}
    assert read("dataset,AlphaFold,Seed-X\na,90,81\nb,71,81\n").levels("method") == [
        "AlphaFold",
        "Seed-X",
    ]


@pytest.mark.parametrize(("layout", "flag"), [(wide, "dataset"), (runs, "method")])
def test_an_unknown_counter_is_refused_with_both_flags(layout, flag, matrix):
    with pytest.raises(InputError, match=f"(?s)Exp=fold.*Exp={flag}"):
        read_results(layout("Exp"))
    assert matrix(read_results(layout("Exp"), fold_column="Exp")) == MEANS
    apart = pd.DataFrame(matrix(read_results(layout("Exp"), **{f"{flag}_column": "Exp"})))
    assert apart.shape == ((9, 2) if flag == "dataset" else (3, 6))


@pytest.mark.parametrize("name", ["Durchlauf", "k", "i"])
def test_a_counter_from_one_makes_no_methods_unasked(name, matrix):
    table = runs(name, (1, 2, 3))
    with pytest.raises(InputError, match=f"'{name}'.*1, 2 and 3"):
        matrix(table)
    assert matrix(read_results(table, repeat_column=name)) == MEANS


@pytest.mark.parametrize("name", ["max_depth", "n_layers", "params.k"])
def test_a_parameter_that_counts_from_one_is_a_factor(name):
    assert len(read_results(runs(name, (1, 2, 3))).factors) == 2


def test_keel_partitions(matrix):
    table = wide("fold")
    table["dataset"] += "-5-" + (table.pop("fold") + 1).astype(str) + "tst"
    assert matrix(table) == MEANS


@pytest.mark.parametrize("status", ["crashed", "FAILED"])
def test_a_failed_run_is_missing_until_it_is_run_again(status, matrix):
    done = runs("seed").assign(Status="FINISHED")
    failure = done[:1].assign(Status=status, accuracy=0.0)
    failed = pd.concat([failure, done[1:]])
    assert np.isnan(read_results(failed).values).tolist() == [True] + [False] * 17
    assert read_results(failed, ignore_column="Status").values[0] == 0
    for retried in (pd.concat([failure, failure, done]), pd.concat([done, failure])):
        for table in (retried, retried.drop(columns="seed")):
            assert matrix(table.reset_index(drop=True)) == MEANS


def test_mlflow_durations(matrix):
    assert matrix(runs("seed").assign(Duration=["3.9s", "1.2min", "200ms"] * 6)) == MEANS


@pytest.mark.parametrize("name", ["trial", "iteration", "run"])
def test_plain_repeats_under_those_names(name, matrix):
    assert matrix(runs(name).assign(lr=0.1), metric="accuracy") == MEANS


def test_the_trials_of_a_search_are_methods():
    assert read_results(runs("trial").assign(lr=[0.1, 0.2, 0.5] * 6)).factors == ("method", "lr")


@pytest.mark.parametrize("name", ["fold", "repeat", "seed", "run"])
def test_folds_repeats_seeds_and_runs_stay_apart(name):
    assert list(read_results(runs(name)).labels) == ["dataset", "method", name, "metric"]


def test_only_the_last_step_of_a_curve_counts(matrix):
    found = matrix(runs("epoch", (10, 9, 2), (2, 1, 0)))
    assert found["A"] == {"a": 3.5, "b": 13.5, "c": 23.5}


def test_conditions_are_never_mixed(matrix):
    table = runs("noise", (0, 0.1, 0.2))
    with pytest.raises(InputError, match="several 'noise'"):
        matrix(table)
    assert matrix(table, where="noise<0.1")["A"]["a"] == 2.5
    assert len(matrix(read_results(table, role={"noise": "dataset"}))["A"]) == 9


def test_the_further_columns_of_a_study_raise_only_the_question_of_the_metric():
    table = runs("fold").assign(repeat=0, split="test", status=["ok"] * 17 + ["timeout"])
    names = "mcc kappa log_loss brier average_precision recall_van recall_3 fit_time predict_time"
    table[names.split()] = np.random.default_rng(0).random((18, 9))
    table.loc[table.dataset != "a", "recall_van"] = np.nan
    scores = read_results(table)
    assert scores.levels("metric") == ["accuracy", *names.split()]
    higher = [panel.higher_is_better[0] for panel in select(scores, by="metric")]
    assert higher == [True] * 3 + [False] * 2 + [True] * 3 + [False] * 2
    assert scores.failures.names == ["", "timeout"]
