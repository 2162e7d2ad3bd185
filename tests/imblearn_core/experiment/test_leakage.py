"""Nothing that is scored may have helped to fit: groups, given folds, steps and searches."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    PredefinedSplit,
    ShuffleSplit,
    StratifiedGroupKFold,
    StratifiedKFold,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from imblearn_core import (
    C45Classifier,
    Dataset,
    Direct,
    InputError,
    Method,
    OneVsOne,
    Study,
    diagnose,
    load_dataset,
    run_study,
)
from imblearn_core.cli import main

NEAREST = {"1-NN": KNeighborsClassifier(1)}
PATIENT = np.repeat(np.arange(60), 5)


@pytest.fixture
def visits():
    """Five like rows for each patient, whose class is random."""
    random = np.random.default_rng(0)
    X = random.normal(size=(60, 4))[PATIENT] + random.normal(0, 0.01, (300, 4))
    return Dataset("visits", X, (random.random(60) < 0.4)[PATIENT])


def by_repeat(data, **options):
    study = Study([data], NEAREST, splits=["test"], folds=4, repeats=3, **options)
    return run_study(study, jobs=1).scores.groupby("repeat").avacc.mean()


def test_groups_stay_together_in_every_repeat(visits):
    assert by_repeat(visits).min() > 0.95
    grouped = by_repeat(replace(visits, groups=PATIENT))
    assert grouped.max() < 0.7 and grouped.nunique() == 3


def test_given_folds_are_redrawn_only_on_request(visits):
    data = replace(visits, folds=PATIENT % 4)
    assert by_repeat(data).nunique() == 1
    assert (by_repeat(data, redraw_folds=True) > 0.95).tolist() == [False, True, True]
    assert by_repeat(replace(data, groups=PATIENT), redraw_folds=True).max() < 0.7


@pytest.mark.parametrize(
    ("cv", "grouped"),
    [
        (3, StratifiedGroupKFold(3)),
        (
            StratifiedKFold(2, shuffle=True, random_state=1),
            StratifiedGroupKFold(2, shuffle=True, random_state=1),
        ),
        (GroupKFold(2), GroupKFold(2)),
    ],
)
def test_a_search_keeps_groups_together_in_its_own_folds(visits, cv, grouped):
    X = visits.X.to_numpy()
    y = (X[PATIENT * 5, 0] > 0.2) != (PATIENT % 5 == 0)  # every fifth patient is noise
    data = Dataset("visits", X, y, folds=PATIENT % 2, groups=PATIENT)
    sampler, sizes = RandomOverSampler(random_state=0), [1, 25]
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": sizes}, cv=cv)
    methods = [Method("direct", "ROS", Direct(sampler=sampler))]
    study = Study([data], {"kNN": search}, methods=methods, metrics=["accuracy"], splits=["test"])
    nested = GridSearchCV(
        make_pipeline(sampler, KNeighborsClassifier()),
        {"kneighborsclassifier__n_neighbors": sizes},
        cv=grouped,
    )
    outer = PredefinedSplit(data.folds)
    expected = cross_val_score(nested, X, y, cv=outer, params={"groups": PATIENT})
    remembering = cross_val_score(KNeighborsClassifier(1), X, y, cv=outer)
    assert expected != pytest.approx(remembering)
    assert run_study(study, jobs=1).scores.accuracy.tolist() == pytest.approx(expected)


def test_groups_reach_a_search_in_a_pipeline_in_each_binary_problem(visits):
    # Of candidates that tie, the first wins. Only a divided patient gives 1-NN a higher score.
    def scoring(model, X, y):
        return (model.kneighbors(X, 1)[0] < 0.1).mean() * (model.n_neighbors == 1)

    cv = StratifiedKFold(2, shuffle=True)
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [25, 1]}, scoring=scoring, cv=cv)
    data = replace(visits, y=PATIENT % 3, folds=PATIENT % 2)
    classifiers = {"kNN": make_pipeline(StandardScaler(), search)}
    methods = [Method("OVO", "none", OneVsOne())]
    for groups, remembers in (None, True), (PATIENT, False):
        study = Study([replace(data, groups=groups)], classifiers, methods, splits=["train"])
        assert (run_study(study, jobs=1).scores.avacc.min() == 1) == remembers


def test_a_splitter_that_would_divide_groups_is_refused(visits):
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1]}, cv=ShuffleSplit())
    with pytest.raises(InputError, match=r"kNN cannot run on visits.*ShuffleSplit\) would divide"):
        run_study(Study([replace(visits, groups=PATIENT)], {"kNN": search}), jobs=1)


def test_diagnose_keeps_to_groups_and_given_folds(visits):
    given = diagnose(replace(visits, folds=PATIENT % 2))
    grouped = diagnose(visits.X[:100], visits.y[:100], groups=PATIENT[:100])
    assert given.folds == 2
    assert max(given.metrics.auc["1-NN"], grouped.metrics.auc["1-NN"]) < 0.7
    with pytest.raises(InputError, match="need rows in at least two groups"):
        diagnose(visits, groups=visits.y)


def test_a_study_file_names_the_column_of_groups(visits, project, capsys):
    visits.X.add_prefix("x").assign(patient_id=PATIENT, ill=visits.y).to_csv(
        project.folder / "visits.csv"
    )
    study = """datasets = [{ path = "visits.csv" }]
    classifiers.NN = { class = "sklearn.neighbors.KNeighborsClassifier", arguments = [1] }"""
    for text, leaks in (study, True), (study.replace('csv"', 'csv", groups = "patient_id"'), False):
        project.study.write_text(text)
        assert main(["run", str(project.study), "-o", str(project.output), "--jobs=1"]) == 0
        assert ("values of 'patient_id' repeat" in capsys.readouterr().err) == leaks
        assert (pd.read_csv(project.output).query("split == 'test'").avacc.mean() > 0.7) == leaks


def test_steps_equal_a_pipeline_fitted_in_each_fold():
    random = np.random.default_rng(0)
    y = np.arange(120) % 4 == 0
    X = (random.normal(size=(120, 8)) + y[:, None]) * np.logspace(0, 3, 8)
    X[random.random(X.shape) < 0.1] = np.nan
    data = Dataset("holes", X, y, folds=np.arange(120) % 3)
    steps, sampler = [SimpleImputer(), StandardScaler(), SelectKBest(k=3)], SMOTE(random_state=0)
    study = Study(
        [data],
        NEAREST,
        methods=Study([data], NEAREST)
        .add(samplers={"SMOTE": sampler}, schemes=["direct"])
        .methods[1:],
        splits=["test"],
    )
    with pytest.raises(InputError, match="Begin the study's steps with an imputer"):
        run_study(study, jobs=1)
    with pytest.raises(InputError, match="which one of the steps cannot take"):
        run_study(replace(study, steps=steps[::-1]), jobs=1)
    pipeline = make_pipeline(*steps, sampler, NEAREST["1-NN"])
    expected = cross_val_score(
        pipeline, X, y, cv=PredefinedSplit(data.folds), scoring="balanced_accuracy"
    )
    assert run_study(replace(study, steps=steps), jobs=1).scores.avacc.tolist() == pytest.approx(
        expected
    )


def test_nominal_columns_pass_the_steps_as_they_are():
    study = Study(["lymphography"], {"C4.5": C45Classifier()}, folds=3)
    plain = run_study(study, jobs=1).scores
    by_name = make_column_transformer(
        (StandardScaler(), ["No_of_nodes_in"]), remainder="passthrough"
    )
    assert run_study(replace(study, steps=[SimpleImputer()]), jobs=1).scores.equals(plain)
    assert run_study(replace(study, steps=[by_name]), jobs=1).failures.empty


def test_a_search_under_a_sampler_resamples_inside_its_own_folds():
    data = load_dataset("balance")
    data = replace(data, folds=np.arange(len(data.y)) % 3)
    sampler, sizes = RandomOverSampler(random_state=0), [1, 25]
    search = GridSearchCV(
        KNeighborsClassifier(), {"n_neighbors": sizes}, scoring="balanced_accuracy", cv=2
    )
    study = Study([data], {"kNN": search}, splits=["test"]).add(
        samplers={"ROS": sampler}, schemes=["direct"]
    )
    nested = GridSearchCV(
        make_pipeline(sampler, KNeighborsClassifier()),
        {"kneighborsclassifier__n_neighbors": sizes},
        scoring="balanced_accuracy",
        cv=2,
    )
    expected = cross_val_score(
        nested, data.X.to_numpy(), np.asarray(data.y), cv=PredefinedSplit(data.folds)
    )
    scores = run_study(study.select(preprocessing=["ROS"]), jobs=1).scores
    assert scores.avacc.tolist() == pytest.approx(expected)
    with pytest.raises(InputError, match="LR cannot run under direct/ROS"):
        run_study(replace(study, classifiers={"LR": LogisticRegressionCV()}), jobs=1)
