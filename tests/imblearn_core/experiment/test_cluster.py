"""A real Dask scheduler and two worker processes, all on loopback."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from imblearn_core import read_study, run_study
from imblearn_core.cli import main

distributed = pytest.importorskip("distributed")

# Dask's own commands also open an HTTP port; here it stays on loopback, with nothing behind it.
QUIET = "host='127.0.0.1', dashboard=False, dashboard_address='127.0.0.1:0'"
SERVE = """
import asyncio, sys, dask, distributed
dask.config.set({{"distributed.scheduler.http.routes": [], "distributed.worker.http.routes": []}})
async def serve():
    async with distributed.{} as node:
        await node.finished()
asyncio.run(serve())
"""
SCHEDULER = SERVE.format(f"Scheduler(port=0, scheduler_file=sys.argv[1], {QUIET})")
WORKER = SERVE.format(f"Worker(sys.argv[1], nthreads=1, local_directory=sys.argv[2], {QUIET})")
TROUBLE = """
import os, time
from sklearn.naive_bayes import GaussianNB

class Crash(GaussianNB):
    def fit(self, X, y):
        return os._exit(1) if len(X) == 118 else super().fit(X, y)

class Stuck(GaussianNB):
    def fit(self, X, y):
        from trouble import time as imported_late
        return imported_late.sleep(60) if len(X) == 118 else super().fit(X, y)
"""


def test_a_study_survives_the_death_of_one_of_two_workers(project, capsys):
    project.write(folds=20)
    contact = project.folder / "scheduler.json"
    project.start("-c", SCHEDULER, contact)
    project.wait_for(lambda: contact.exists() and contact.read_text().endswith("}"))
    address = json.loads(contact.read_text())["address"]
    assert address.startswith("tcp://127.0.0.1:")
    workers = [project.start("-c", WORKER, address, project.folder / "dask") for _ in range(2)]

    def kill_one():
        # After three fits each worker stops within a cell, until `hold` is removed.
        project.wait_for(lambda: len(set(project.fits()[3:])) == 2)
        workers[0].kill()
        workers[0].wait()
        (project.folder / "hold").unlink()

    (project.folder / "hold").touch()
    with ThreadPoolExecutor() as pool:
        killing = pool.submit(kill_one)
        assert main(["run", str(project.study), f"-o{project.output}", "--scheduler", address]) == 0
        killing.result()
    assert "40 cells computed" in capsys.readouterr().err

    run_study(project.study, project.folder / "local.csv", jobs=1)
    assert project.output.read_bytes() == (project.folder / "local.csv").read_bytes()


def test_an_address_that_is_none_is_refused(project, capsys):
    arguments = ["run", str(project.study), "-o", str(project.output), "--scheduler", "no://thing"]
    assert main(arguments) == 2
    assert "no Dask scheduler answers at no://thing" in capsys.readouterr().err


def test_only_the_cell_that_crashes_or_hangs_is_blamed(project):
    (project.folder / "trouble.py").write_text(TROUBLE)
    project.edit("study.toml", "NB =", 'Crash = "trouble.Crash"\nStuck = "trouble.Stuck"\nNB =')
    study = read_study(project.study)
    # As on a machine without the folder.
    (project.folder / "trouble.py").unlink()
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=project.folder / "dask",
    ) as cluster:
        results = run_study(study, scheduler=cluster.scheduler_address, timeout=1.5)
    assert results.failures.classifier.tolist() == ["Crash", "Stuck"]
    assert results.failures.reason.str[:9].tolist() == ["the worke", "timed out"]
    assert results.scores.avacc.count() == 20
