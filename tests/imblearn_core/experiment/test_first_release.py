"""The study files, results and checkpoints in `release-0.1.0`, which that release wrote.

`own.toml`, its module and its made-up data were its input. `study` printed the other two.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB

import imbstats
from imblearn_core import Study, read_study, run_study
from imblearn_core.experiment.checkpoint import open_checkpoint

SELECTIONS = {
    "own": {},
    "multiclass": {
        "datasets": ["wine"],
        "classifiers": ["knn"],
        "schemes": ["OVO"],
        "preprocessing": ["none", "SMOTE", "CS"],
    },
    "overlap": {"datasets": ["II-15"], "classifiers": ["nb", "c45"]},
}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("release-0.1.0"), tmp_path / "release")


@pytest.mark.parametrize("name", SELECTIONS)
def test_a_study_goes_on_over_its_old_files_with_the_same_scores(folder, name):
    output, journal = folder / f"{name}.csv", folder / f"{name}.csv.checkpoint" / "cells-v1.jsonl"
    old_scores, old_journal = pd.read_csv(output), journal.read_text()
    records = [json.loads(line) for line in old_journal.strip().split("\n")]
    with open_checkpoint(output) as checkpoint:
        stored = {key: cell.scores for key, cell in checkpoint.read().items()}
    assert stored == {record["key"]: record["scores"] for record in records if "scores" in record}

    study = replace(read_study(folder / f"{name}.toml"), repeats=1).select(**SELECTIONS[name])
    results = run_study(study, output, jobs=1)
    scores = pd.read_csv(output).drop(columns="status", errors="ignore")
    pd.testing.assert_frame_equal(scores, old_scores, rtol=1e-12)
    assert journal.read_text().startswith(old_journal)
    assert len(results.failures) == sum("error" in record for record in records)


def test_old_results_outlast_the_runs_that_replace_them(folder, caplog):
    output, checkpoint = folder / "own.csv", folder / "own.csv.checkpoint"
    (checkpoint / "previous-own.csv").write_bytes(output.read_bytes()[:300])
    paths = output, folder / "own.failures.csv", checkpoint / "previous-own.csv"
    old = {path.name: path.read_bytes() for path in paths}
    for seed in 1, 2:
        run_study(Study(["wine"], {"NB": GaussianNB()}, folds=2, seed=seed), output, jobs=1)
    (kept,) = checkpoint.glob("before-upgrade-*")
    assert {path.name: path.read_bytes() for path in kept.iterdir()} == old
    (message,) = caplog.messages
    assert "from another version" in message and str(kept) in message


def test_imbstats_reads_old_results(folder):
    scores = pd.read_csv(folder / "own.csv").query("split == 'test' and classifier == 'C4.5'")
    table = imbstats.summary(folder / "own.csv", metric="gmean", where={"classifier": "C4.5"})
    expected = scores.groupby(["dataset", "preprocessing"]).gmean.mean()
    assert sorted(table.data["score"]) == pytest.approx(sorted(expected))
