import re
import runpy
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from imblearn_core import make_overlap, read_study, run_study

REPORT = Path(__file__).parents[3] / "reports" / "overlap"
METRICS = ["gmean", "gpr", "tn_rate", "tp_rate", "precision", "auc"]


def results(seed):
    return pd.read_csv(REPORT / "results" / f"seed-{seed}.csv.gz")


def table_rows(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [
        [cell.replace("**", "").strip() for cell in line.split("|")[1:-1]]
        for line in lines
        if "|" in line
    ]


def test_the_committed_tables_follow_from_the_committed_results(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["build.py", str(tmp_path)])
    runpy.run_path(str(REPORT / "build.py"), run_name="__main__")
    for built in tmp_path.iterdir():
        assert (REPORT / built.name).is_file()
    for name in "figure1.md", "figure3.md", "seeds.md", "comparison.md":
        assert table_rows(REPORT / name) == table_rows(tmp_path / name), f"Run {REPORT}/build.py"


@pytest.mark.parametrize(("experiment", "name"), [("I", "figure1.md"), ("II", "figure3.md")])
def test_the_tables_hold_the_means_that_pandas_finds(experiment, name):
    scores = results(0).query("experiment == @experiment")
    means = scores.groupby(["dataset", "classifier"], sort=False)[METRICS].mean()
    rows = [row[1:] for row in table_rows(REPORT / name) if re.match(r"I+-\d", row[0])]
    printed = [float(cell.split()[0]) for row in rows for cell in row]
    assert printed == pytest.approx(100 * means.to_numpy().T.ravel(), abs=0.0501)


@pytest.mark.parametrize("seed", [0, 3])
def test_a_slice_of_the_results_still_comes_out_the_same(seed):
    study = replace(read_study("overlap"), repeats=1, seed=seed).select(datasets=["I-40", "II-15"])
    fresh = run_study(study, jobs=1).scores
    keys = [column for column in fresh if column not in METRICS]
    stored = fresh[keys].merge(results(seed), on=keys, validate="one_to_one")
    assert len(stored) == len(fresh) == 100
    gaps = (fresh[METRICS] - stored[METRICS]).groupby(fresh.classifier)
    exact = gaps.agg(lambda gap: gap.abs().max()).loc[["1-NN", "NB", "C4.5"]]
    assert exact.max(axis=None) < 1e-9
    # Where the networks' optimisers stop depends on the processor's rounding.
    assert gaps.mean().abs().max(axis=None) < 0.03


@pytest.mark.parametrize("seed", range(5))
def test_the_results_are_complete(seed):
    scores = results(seed)
    assert scores.groupby(["dataset", "classifier"]).size().tolist() == [100] * 55
    assert scores[METRICS].notna().all(axis=None)


def test_the_points_of_figure_2_are_the_studys():
    points = pd.read_csv(REPORT / "results" / "points.csv.gz")
    for overlap in 0.25, 0.15:
        data = make_overlap(overlap, experiment="II", random_state=0)
        stored = points[points.dataset == data.name]
        np.testing.assert_allclose(stored[["x1", "x2"]], data.X, atol=0.0051)
        assert stored.label.tolist() == data.y.tolist()
