"""Cells that hang, crash or are interrupted."""

import time
import warnings

import numba
import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB

import imbstats
from imblearn_core import Study, run_study
from imblearn_core.cli import main
from imblearn_core.experiment import progress
from imblearn_core.experiment.work.clock import Stopwatch

TROUBLE = """
import re
from sklearn.naive_bayes import GaussianNB

class Stuck(GaussianNB):
    def fit(self, X, y):
        print("prints must not disturb the run")
        if len(X) == 118:  # one of wine's three folds; the match never lets go of the interpreter
            re.match("(a+)+b", "a" * 99)
        return super().fit(X, y)
"""


def test_a_cell_that_hangs_is_named_stopped_and_recorded(project, capsys, monkeypatch):
    monkeypatch.setattr(progress, "LONG_SECONDS", 0.3)
    (project.folder / "trouble.py").write_text(TROUBLE)
    project.edit("study.toml", "NB =", 'Stuck = "trouble.Stuck"\nNB =')
    arguments = ["run", str(project.study), "-o", str(project.output), "--jobs=1", "--timeout=1.5"]
    assert main(arguments) == 1
    assert " s: Stuck direct/none on wine, fold 0" in capsys.readouterr().err
    (failure,) = pd.read_csv(project.folder / "results.failures.csv").itertuples()
    assert (failure.classifier, failure.fold, failure.reason) == (
        "Stuck",
        0,
        "timed out after 1.5 s",
    )
    assert 'trouble.py", line 9 in fit' in failure.traceback
    scores = pd.read_csv(project.output)
    assert (scores.avacc.count(), scores.status.tolist()) == (16, ["timeout"] * 2 + ["ok"] * 16)
    with pytest.raises(imbstats.InputError, match="Stuck on wine"):
        imbstats.summary(project.output, metric="avacc")


def test_compiling_does_not_count_as_time():
    start = time.perf_counter()
    with Stopwatch().running() as clock:
        numba.njit(lambda x: x + 1)(1)
    assert 0 < clock.seconds < (time.perf_counter() - start) / 2


class Interrupting(GaussianNB):
    """Gets Ctrl-C in one of wine's three folds, and swallows it as scikit-learn's networks do."""

    def fit(self, X, y):
        try:
            if len(X) == 119:
                raise KeyboardInterrupt
        except KeyboardInterrupt:
            warnings.warn("Training interrupted by user.", stacklevel=1)
        return super().fit(X, y)


def test_ctrl_c_leaves_the_results_so_far_and_the_last_whole_ones(project):
    run_study(project.study, project.output, jobs=1)
    whole = project.output.read_bytes()
    for seed in 1, 2:
        study = Study(["wine"], {"NB": Interrupting()}, splits=["test"], folds=3, seed=seed)
        with pytest.raises(KeyboardInterrupt) as stop:
            run_study(study, project.output, jobs=1)
        assert stop.value.results.scores.avacc.notna().tolist() == [True, False, False]
        assert pd.read_csv(project.output).status.tolist() == ["ok", "unfinished", "unfinished"]
    with pytest.raises(imbstats.InputError, match=r"on wine \(2 folds\)"):
        imbstats.summary(project.output, metric="avacc")
    assert project.journal.with_name("previous-results.csv").read_bytes() == whole
