import sys
from dataclasses import replace

import pytest
from imblearn.over_sampling import SMOTE

from imblearn_core import C45Classifier, InputError, read_study, run_study
from imblearn_core.cli import main
from imblearn_core.datasets import PAPER_DATASETS

GENERATED = """
metrics = ["gmean", "auc"]
splits = ["test"]
folds = 2
repeats = 2
[[datasets]]
name = "moons"
generator = "sklearn.datasets.make_moons"
parameters = { n_samples = [30, 10], noise = 0.4 }
attributes = { noise = 0.4 }
[[datasets]]
path = "data/own.csv"
target = "answer"
nominal = ["zip"]
attributes = { noise = 0 }
[classifiers.Scaled]
class = "sklearn.pipeline.make_pipeline"
arguments = [{ class = "sklearn.preprocessing.StandardScaler" }, { class = "sklearn.svm.SVC" }]
"""


def test_the_built_in_study_is_the_papers():
    study = read_study("multiclass")
    binary = ["none", "NCL", "OSS", "RUS", "TMK", "ROS", "SL", "SMT-ENN", "SMOTE", "CS"]
    assert [source.name for source in study.sources] == list(PAPER_DATASETS)
    assert [method.name for method in study.methods] == [
        *(f"direct/{name}" for name in ("none", "Global-CS", "Static-SMT")),
        *(f"{scheme}/{name}" for scheme in ("OVO", "OVA") for name in binary),
    ]


def test_a_printed_copy_takes_ones_own_sampler(project, capsysbinary):
    assert main(["study", "multiclass"]) == 0
    project.study.write_bytes(capsysbinary.readouterr().out + b'Thin = "own.Thin"\n')
    path = sys.path.copy()
    study = read_study(project.study).select(preprocessing=["thin"])
    assert [method.name for method in study.methods] == ["OVO/Thin", "OVA/Thin"]
    assert (sys.path, "own" in sys.modules) == (path, False)


def test_schemes_take_parameters_for_all_their_methods_or_for_one(project):
    methods = """schemes.OVO.voting = "weighted"
    preprocessing.Thin = "own.Thin"
    preprocessing.plain = { class = "imblearn_core.OneVsOne", parameters = { random_state = 4 } }
    """
    project.edit("study.toml", "folds = 3", methods)
    votes = {m.name: getattr(m.wrapper, "voting", None) for m in read_study(project.study).methods}
    assert votes == {"OVO/Thin": "weighted", "OVO/plain": "plain", "OVA/Thin": None}
    project.edit("study.toml", "voting", "votes")
    with pytest.raises(InputError, match="unknown parameter of OVO 'votes'"):
        read_study(project.study)


def test_generators_files_attributes_and_nested_estimators(project):
    (project.folder / "data").mkdir()
    rows = [f"{'ny'[n % 2]},{n % 2},{n}" for n in range(12)]
    (project.folder / "data" / "own.csv").write_text("\n".join(["answer,zip,size", *rows]))
    project.study.write_text(GENERATED)
    scores = run_study(project.study, jobs=1).scores
    assert list(scores)[6:] == ["split", "noise", "gmean", "auc"]
    assert scores.noise.tolist() == [0.4] * 4 + [0] * 4
    assert scores.query("dataset == 'own'").auc.tolist() == [1] * 4
    assert scores.equals(run_study(project.study, jobs=1).scores)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("folds = 3", "folds = ", "line 3"),
        ("folds = 3", "fold = 3", "unknown key 'fold'. Did you mean 'folds'"),
        ("folds = 3", 'folds = "3"', "folds must be a whole number"),
        ("folds = 3", "folds = 1", "folds must be a whole number from 2"),
        ("folds = 3", 'version = "1"', "version must be a whole number"),
        ("sklearn.naive_bayes.GaussianNB", "", "classifiers.NB: it needs an import path"),
        ("folds = 3", "version = 2", "version 2 is not one"),
        ("folds = 3", 'metrics = ["acc"]', "unknown metric 'acc'"),
        ('["wine"]', '["wine", "Wine"]', "'wine' occurs twice"),
        ('["wine"]', "[]", "no data set"),
        ('["wine"]', "[3]", "data set 1: expected text"),
        ("NB =", "C4.5 =", "put a name that has a dot in quotes"),
        ("GaussianNB", "Gaussian", "classifiers.NB: cannot import"),
        ("folder =", "fodler =", "classifiers.Probe: cannot make own.Probe.*fodler"),
        ("sklearn.naive_bayes.GaussianNB", "own.Thin", "has no predict method"),
        (
            '"sklearn.naive_bayes.GaussianNB"',
            '{class = "sklearn.svm.SVC", parameters = {C = -1}}',
            "classifier 'NB'.*'C' parameter",
        ),
        (
            '"sklearn.naive_bayes.GaussianNB"',
            '{class = "imblearn_core.KNNClassifier", parameters = {n_neighbors = 0}}',
            "classifier 'NB'.*n_neighbors",
        ),
        ("folds = 3", 'preprocessing.S = "sklearn.svm.SVC"', "must be a resampler"),
        ("folds = 3", 'preprocessing.S = {schemes = ["OVR"]}', "unknown scheme 'OVR'"),
    ],
)
def test_mistakes_are_named(project, old, new, message):
    project.edit("study.toml", old, new)
    with pytest.raises(InputError, match=f"study.toml: .*{message}"):
        read_study(project.study)


@pytest.fixture
def clinic(project):
    rows = [
        f"{'ny'[n % 2]},{'' if n == 40 else n % 2 + n / 100},{'ab'[n // 25]}" for n in range(50)
    ]
    (project.folder / "clinic.csv").write_text("\n".join(["ill,dose,unit", *rows]))
    project.edit("study.toml", '"wine"', '{path = "clinic.csv", target = "ill"}')
    return project


def test_a_file_chosen_by_its_path_keeps_the_settings_of_its_entry(clinic, monkeypatch):
    monkeypatch.chdir(clinic.folder)
    (source,) = read_study("study.toml").select(datasets=["./clinic.csv"]).sources
    assert source.target == "ill"


def test_unknown_values_that_an_estimator_cannot_take_are_refused_before_the_run(clinic):
    with pytest.raises(InputError, match="clinic has unknown values, which NB cannot take"):
        run_study(clinic.study, clinic.output, jobs=1)
    assert not list(clinic.folder.glob("results*"))

    ours = replace(read_study(clinic.study), classifiers={"C4.5": C45Classifier()})
    assert run_study(ours, jobs=1).failures.empty
    with pytest.raises(InputError, match="which OVO/Theirs cannot take"):
        run_study(ours.add(samplers={"Theirs": SMOTE()}), jobs=1)

    clinic.edit("study.toml", '"ill"', '"ill", complete_rows = true')
    assert run_study(clinic.study, jobs=1).failures.empty
