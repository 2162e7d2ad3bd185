"""Which rows are averaged: folds and seeds are; failures, trials and curves are not."""

import numpy as np
import pandas as pd
import pytest

from imbstats.reading import read_results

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
