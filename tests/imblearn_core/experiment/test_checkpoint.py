import signal
import sys
from dataclasses import replace

import pandas as pd
import pytest

from imblearn_core import InputError, load_dataset, read_study, run_study
from imblearn_core.cli import main

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def run(project, study=None):
    results = run_study(study or project.study, project.output, jobs=1)
    return results.computed, results.reused


def assert_as_if_run_in_one_go(project):
    run_study(project.study, project.folder / "fresh.csv", jobs=1)
    assert project.output.read_bytes() == (project.folder / "fresh.csv").read_bytes()


def test_a_second_run_fits_nothing_and_writes_the_same_file(project):
    assert run(project) == (6, 0)
    first = project.output.read_bytes()
    project.output.unlink()
    assert run(project) == (0, 6)
    assert (len(project.fits()), project.output.read_bytes()) == (3, first)


def test_a_checkpoint_serves_only_its_own_output(project):
    run(project)
    assert run_study(project.study, project.folder / "other.csv", jobs=1).reused == 0


def test_only_what_is_added_or_edited_is_computed(project):
    run(project)
    methods = 'preprocessing.none.schemes = ["direct"]\npreprocessing.Thin = "own.Thin"\n'
    project.edit("study.toml", "[classifiers]", methods + "[classifiers]")
    assert run(project) == (12, 6)
    project.edit("own.py", "KEEP = 2", "KEEP = 3")
    assert run(project) == (15, 3)
    assert_as_if_run_in_one_go(project)


@pytest.mark.parametrize(
    ("imports", "step"),
    [
        ("import helper", "getattr(helper, 'con' + 'stant')()"),
        ("import helper", "(lambda module: module.STEP)(helper)"),
        ("from helper import dispatched", "dispatched(0)"),
    ],
)
def test_an_edit_to_code_that_is_used_indirectly_is_noticed(project, imports, step):
    (project.folder / "helper.py").write_text(
        "import functools\nSTEP = 2\ndef constant(): return 2\n"
        "@functools.singledispatch\ndef dispatched(x): return 1\n"
        "@dispatched.register\ndef _(x: int): return 2\n"
    )
    project.edit("own.py", "KEEP = 2", imports)
    project.edit("own.py", "KEEP", step)
    project.edit("study.toml", "folds = 3", 'folds = 2\npreprocessing.Thin = "own.Thin"')
    assert (run(project), run(project)) == ((8, 0), (0, 8))
    project.edit("helper.py", "2", "3")
    assert run(project) == (8, 0)


def test_changed_parameters_are_not_served_from_old_results(project):
    run(project)
    study = read_study(project.study)
    study.classifiers["NB"].set_params(var_smoothing=0.5)
    assert run(project, study) == (3, 3)
    assert run(project, replace(study, seed=1)) == (6, 0)
    assert run(project, replace(study, folds=2)) == (4, 0)
    assert run(project, replace(study, metrics=["auc"])) == (6, 0)
    assert run(project, replace(study, repeats=2)) == (6, 6)


def test_changed_data_is_not_served_from_old_results(project):
    run(project)
    study, wine = read_study(project.study), load_dataset("wine")
    X, y = wine.X.copy(), wine.y.copy()
    X.iloc[100, 5] += 1e-9
    y[0] = "2"
    assert run(project, replace(study, datasets=[wine])) == (0, 6)
    for change in {"X": X}, {"y": y}, {"folds": wine.X.index % 3}:
        assert run(project, replace(study, datasets=[replace(wine, **change)])) == (6, 0)


def test_a_journal_cut_anywhere_loses_only_what_was_cut(project):
    run(project)
    whole = project.journal.read_bytes()
    for length in 0, 30, len(whole) // 2, len(whole) - 1:
        project.journal.write_bytes(whole[:length])
        assert run(project)[1] == whole[:length].count(b"}}}")
        assert run(project) == (0, 6)
    assert_as_if_run_in_one_go(project)


@posix
@pytest.mark.parametrize(("stop", "status", "jobs"), [("SIGINT", 130, 1), ("SIGKILL", -9, 2)])
def test_a_stopped_run_goes_on_and_a_second_run_meanwhile_is_refused(project, stop, status, jobs):
    project.write(folds=6)
    (project.folder / "hold").touch()
    # A shell starts its background jobs with SIGINT ignored, and children inherit that.
    process = project.start_run(
        f"--jobs={jobs}", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    project.wait_for(lambda: len(set(project.fits()[3:])) == jobs)
    project.wait_for(lambda: project.journal.read_text().count("}}}") == 6)
    with pytest.raises(InputError, match="another run is writing"):
        run(project)
    process.send_signal(getattr(signal, stop))
    # The workers share its standard error, which closes when the last of them has gone.
    assert "Traceback" not in process.communicate(timeout=30)[1]
    assert (process.returncode, project.output.exists()) == (status, stop == "SIGINT")
    if stop == "SIGINT":
        so_far = pd.read_csv(project.output).query("split == 'test'")
        assert so_far.avacc.notna().tolist() == ([True] * 3 + [False] * 3) * 2
    (project.folder / "hold").unlink()
    assert run(project) == (6, 6)
    assert_as_if_run_in_one_go(project)


@posix
def test_a_run_goes_on_after_a_full_disk(project):
    import resource

    project.write(folds=6)
    process = project.start_run(
        "--jobs=1", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
    )
    assert "the same command goes on" in process.communicate()[1]
    assert (process.returncode, project.output.exists()) == (3, False)
    assert min(run(project)) > 0
    assert_as_if_run_in_one_go(project)


@pytest.mark.parametrize(
    ("order", "jobs", "why"),
    [("fail", "1", "RuntimeError: out of luck"), ("crash", "2", "the worker process died")],
)
def test_a_failed_cell_is_recorded_and_tried_again(project, capsys, order, jobs, why):
    project.write(folds=2)
    (project.folder / order).touch()
    assert main(["run", str(project.study), "-o", str(project.output), "--jobs", jobs]) == 1
    assert why in capsys.readouterr().err
    failures = pd.read_csv(project.folder / "results.failures.csv")
    assert failures.classifier.tolist() == ["Probe"] * 2
    assert failures.reason.str.startswith(why).all()
    assert order == "crash" or failures.traceback.str.contains(r'own.py", line \d+, in fit').all()
    assert pd.read_csv(project.output).avacc.isna().tolist() == [False] * 4 + [True] * 4
    (project.folder / order).unlink()
    assert run(project) == (2, 2)
    assert not (project.folder / "results.failures.csv").exists()


@pytest.mark.parametrize("name", ["results.csv", "results.failures.csv"])
def test_a_file_that_is_not_results_is_never_overwritten(project, name):
    (project.folder / name).write_text("height,kind\n1,rose\n")
    with pytest.raises(InputError, match="is no results file"):
        run(project)
    assert (project.folder / name).read_text() == "height,kind\n1,rose\n"


def test_results_that_a_run_replaces_are_kept_aside(project):
    run(project)
    whole = project.output.read_bytes()
    for _ in range(2):
        run(project, read_study(project.study).select(classifiers=["NB"]))
    assert len(pd.read_csv(project.output)) == 6
    assert project.journal.with_name("previous-results.csv").read_bytes() == whole
