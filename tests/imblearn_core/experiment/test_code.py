"""Which changes of code renew a stored cell, and where the user's modules are found."""

import importlib
import shutil
import sys
from pathlib import Path

import pytest

import imblearn_core
from imblearn_core import Study, read_study, run_study
from imblearn_core.experiment.plan import plan_cells
from imblearn_core.jit import compiled

LATE = """
from sklearn.dummy import DummyClassifier

class Late(DummyClassifier):
    def fit(self, X, y):
        {statement}
        self.set_params(strategy="constant", constant=CLASS)
        return super().fit(X, y)
"""
STUDY = """
datasets = ["wine"]
folds = 2
metrics = ["class_recall"]
classifiers = { NB = "sklearn.naive_bayes.GaussianNB", Late = "late.Late" }
"""


def write(project, statement, helper):
    (project.folder / helper).parent.mkdir(exist_ok=True)
    (project.folder / helper).write_text("CLASS = '1'\n")
    (project.folder / "late.py").write_text(LATE.format(statement=statement))
    project.study.write_text(STUDY)


def run(project, study=None, jobs=1):
    """How many cells were computed, and the class that Late predicts."""
    results = run_study(study or project.study, project.output, jobs=jobs)
    recalls = results.scores.query("classifier == 'Late'").filter(like="recall_")
    return results.computed, recalls.mean().idxmax()[-1]


@pytest.mark.parametrize(
    ("statement", "helper"),
    [
        ("from helper import CLASS", "helper.py"),
        ("from lib.helper import CLASS", "lib/helper.py"),
        ("from kit import CLASS", "kit/__init__.py"),
        ("CLASS = __import__('hel' + 'per').CLASS", "helper.py"),
    ],
)
def test_a_module_imported_inside_a_function_is_found_and_counts(project, statement, helper):
    write(project, statement, helper)
    assert run(project) == (4, "1")
    project.edit(helper, "CLASS", "# The class to predict.\nCLASS")
    assert run(project) == (0, "1")
    project.edit(helper, "'1'", "'2'")
    assert run(project) == (2, "2")
    assert not sys.modules.keys() & {"late", "helper", "lib", "kit"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_lazily_imported_module_is_found_and_counts(project, jobs):
    write(project, "CLASS = helper.CLASS if X is not None else absent.CLASS", "helper.py")
    project.edit("late.py", "from sklearn", "lazy import absent, helper\nfrom sklearn")
    assert (run(project, jobs=jobs), run(project, jobs=jobs)) == ((4, "1"), (0, "1"))
    project.edit("helper.py", "'1'", "'2'")
    assert run(project, jobs=jobs) == (2, "2")


def test_workers_run_the_code_that_the_study_was_read_with(project):
    write(project, "from helper import CLASS", "helper.py")
    study = read_study(project.study)
    project.edit("helper.py", "'1'", "'2'")
    assert run(project, study, jobs=2) == (4, "1")
    assert run(project) == (2, "2")


@pytest.mark.parametrize("is_lazy", [False, True])
def test_without_a_study_file_such_a_module_counts_too(project, monkeypatch, is_lazy):
    statement = "from lib.deep.helper import CLASS"
    write(project, "pass" if is_lazy else statement, "lib/value.py")
    if is_lazy:
        project.edit("late.py", "from sklearn", f"lazy {statement}\nfrom sklearn")
    (project.folder / "lib" / "deep").mkdir()
    (project.folder / "lib" / "deep" / "helper.py").write_text("from ..value import CLASS")
    monkeypatch.syspath_prepend(project.folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def in_a_new_session():
        late = importlib.import_module("late").Late()
        try:
            return run(project, Study(["wine"], {"Late": late}, metrics=["class_recall"], folds=2))
        finally:
            for name in "late", "lib", "lib.deep", "lib.deep.helper", "lib.value":
                sys.modules.pop(name, None)

    assert (in_a_new_session(), in_a_new_session()) == ((2, "1"), (0, "1"))
    project.edit("lib/value.py", "'1'", "'3'")
    assert in_a_new_session() == (2, "3")


KEYS = """
import sys
sys.path.insert(0, sys.argv[1])
from imblearn_core import read_study
from imblearn_core.experiment.plan import plan_cells
study = read_study("multiclass").select(datasets=["wine"], schemes=["OVO"], preprocessing=["ROS"])
print(*(cell.key for cell in plan_cells(study, None)[::10]), file=sys.stderr)
"""


def test_an_upgrade_renews_only_the_cells_whose_code_changed(project):

    upgrade = project.folder / "upgrade" / "imblearn_core"
    shutil.copytree(Path(imblearn_core.__file__).parent, upgrade, ignore=lambda *_: ["__pycache__"])
    for name, addition in {
        "cli/studies.py": "NEW = 1",
        "experiment/runner.py": "NEW = 1",
        "metrics/rates.py": "NEW = 1",
        "rows.py": "# A comment.",
        "classifiers/svm/solver.py": "NEW = 1",
    }.items():
        (upgrade / name).write_text(f"{(upgrade / name).read_text('utf-8')}\n{addition}\n", "utf-8")
    after = project.start("-c", KEYS, upgrade.parent).communicate()[1].split()
    study = read_study("multiclass").select(
        datasets=["wine"], schemes=["OVO"], preprocessing=["ROS"]
    )
    before = plan_cells(study, None)[::10]
    kept = [cell.classifier for cell, key in zip(before, after, strict=True) if cell.key == key]
    assert kept == ["C4.5", "kNN"]


def test_code_compiles_where_no_cache_can_be_written(tmp_path, monkeypatch):

    # A file in the place of each folder stops even root from writing there.
    (tmp_path / "__pycache__").touch()
    (tmp_path / "loop.py").write_text("def double(x):\n    return 2 * x\n")
    for variable in "HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(variable, str(tmp_path / "loop.py"))
    names = {"__name__": "loop"}
    exec(compile((tmp_path / "loop.py").read_text(), tmp_path / "loop.py", "exec"), names)
    assert compiled(names["double"])(21) == 42
