import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

# A user's own module. `Probe` takes its orders from files beside the study, not from parameters,
# so that a test can change what it does without making it another classifier.
MODULE = """
import os
import time
from pathlib import Path

from sklearn.base import BaseEstimator
from sklearn.naive_bayes import GaussianNB

KEEP = 2


def every_other(rows):
    return rows[::KEEP]


class Thin(BaseEstimator):
    def fit_resample(self, X, y):
        return every_other(X), every_other(y)


class Probe(GaussianNB):
    def __init__(self, folder=None):
        super().__init__()
        self.folder = folder

    def fit(self, X, y):
        folder = Path(self.folder)
        with (folder / "fits").open("a") as log:
            print(os.getpid(), file=log, flush=True)
            # Up to its own line, as another process may have added one since.
            number = (folder / "fits").read_bytes()[: log.tell()].count(b"\\n")
        if (folder / "fail").exists():
            raise RuntimeError("out of\\nluck")
        if (folder / "crash").exists():
            os._exit(1)
        deadline = time.monotonic() + 60
        while number > 3 and (folder / "hold").exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        return super().fit(X, y)
"""
STUDY = """
datasets = ["wine"]
folds = {folds}
[classifiers]
NB = "sklearn.naive_bayes.GaussianNB"
Probe = {{ class = "own.Probe", parameters = {{ folder = '{folder}' }} }}
"""


class Project:
    """A researcher's folder, with a study file and a module of their own."""

    def __init__(self, folder):
        self.folder = folder
        self.study, self.output = folder / "study.toml", folder / "results.csv"
        self.journal = folder / "results.csv.checkpoint" / "cells-v1.jsonl"
        self.processes = []
        (folder / "own.py").write_text(MODULE)
        self.write(folds=3)

    def write(self, folds):
        self.study.write_text(STUDY.format(folds=folds, folder=self.folder))

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    def fits(self):
        log = self.folder / "fits"
        return [int(pid) for pid in log.read_text().split()] if log.exists() else []

    def start(self, *arguments, **options):
        root = str(Path(__file__).parents[3])
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            env={**os.environ, "PYTHONPATH": root},
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )
        self.processes.append(process)
        return process

    def start_run(self, *arguments, **options):
        command = "-m", "imblearn_core", "run", self.study, "-o", self.output
        return self.start(*command, *arguments, **options)

    @staticmethod
    def wait_for(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    yield project
    for process in project.processes:
        process.kill()
        process.wait()
        process.stderr.close()


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    """No test may reach the real repository, or the user's cache."""
    monkeypatch.setenv("IMBSTATS_KEEL_URL", (tmp_path / "no-repository").as_uri())
    monkeypatch.setenv("IMBSTATS_CACHE", str(tmp_path / "cache"))
