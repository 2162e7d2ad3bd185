"""A file of one method's results. Nothing else in it is taken for the methods."""

import shlex

import numpy as np
import pandas as pd
import pytest

from imbstats.cli.main import main

NAMES = pd.Index(["Wafer", "Crop", "Adiac", "Beef"], name="dataset")
RUNS = pd.DataFrame(np.random.default_rng(0).uniform(0.6, 0.9, (4, 5)).round(3), NAMES)
CURVES = pd.DataFrame(
    {"step": [0, 10, 20] * 2, "reward": [1, 5, 9, 2, 4, 8], "seed": [1] * 3 + [2] * 3}
)
FILES = {
    "numbered columns": RUNS.to_csv(),
    "folds beside unknown names": RUNS.rename_axis("folds:").to_csv(),
    "metrics under a prefix": RUNS[[0, 1]].set_axis(["cp_r2", "cp_rmse"], axis=1).to_csv(),
    "iterations": RUNS.stack().rename_axis(["dataset", "iteration"]).rename("accuracy").to_csv(),
    "curves": CURVES.to_csv(index=False),
}


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_the_likeliest_answers_end_in_saying_so(text, write, capsys):
    assert main(["compare", str(write(text))]) == 2
    message = capsys.readouterr().err
    if command := message.partition("Likeliest:  imbstats")[2]:
        assert main(shlex.split(command)) == 2
        message = capsys.readouterr().err
    assert "There is only one method, results" in message
    assert "Give a file for each method" in message


def test_numbered_columns_can_still_be_the_methods(write, answers):
    runs, methods, *_ = answers(write(FILES["numbered columns"]))
    assert runs.levels("run") == methods.levels("method") == list("01234")
