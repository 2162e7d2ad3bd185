from dataclasses import replace
from typing import ClassVar

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from imblearn.over_sampling import RandomOverSampler
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier, StackingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer, recall_score
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from imblearn_core import Dataset, InputError, Study, load_dataset, read_study, run_study
from imblearn_core.datasets.folds import stratified_folds

LABELS = ["dataset", "classifier", "scheme", "preprocessing", "repeat", "fold", "split"]


def blobs(sizes=(40, 20, 12), **options):
    y = np.repeat(np.arange(len(sizes)), sizes)
    X = np.random.default_rng(0).normal(size=(len(y), 2)) + y[:, None]
    return Dataset("blobs", X, y, **options)


@pytest.fixture(scope="module")
def study():
    paper = replace(read_study("multiclass"), datasets=["post-operative", blobs()], folds=2)
    forest = RandomForestClassifier(n_estimators=2)
    return paper.add(classifiers={"Forest": forest}, samplers={"Theirs": RandomOverSampler()})


@pytest.fixture(scope="module")
def scores(study):
    results = run_study(study, jobs=1)
    assert results.failures.empty
    return results.scores


def test_there_is_one_row_for_each_cell_and_split(scores):
    assert list(scores) == [*LABELS, "avacc", "mfm"]
    assert len(scores) == len(scores[LABELS].drop_duplicates()) == 2 * 4 * 25 * 2 * 2
    assert scores[["avacc", "mfm"]].stack().between(0, 1).all()


def test_results_are_the_same_for_any_jobs_order_and_subset(study, scores):
    backwards = replace(
        study,
        datasets=study.datasets[::-1],
        classifiers=dict(reversed(study.classifiers.items())),
        methods=study.methods[::-1],
    )
    part = study.select(datasets=["blobs"], classifiers=["forest", "svm"], schemes=["OVA"])
    for other, jobs, rows in (backwards, 2, len(scores)), (part, 1, 2 * 11 * 2 * 2):
        again = run_study(other, jobs=jobs).scores
        assert len(again) == len(again.merge(scores)) == rows


@pytest.mark.parametrize(
    "classifier", [GaussianNB(), SVC(), StackingClassifier([("NB", GaussianNB())], cv=2)]
)
def test_scores_on_own_folds_equal_those_of_cross_validate(classifier):
    data = blobs((40, 20), folds=np.arange(60) % 4)
    scoring = {
        "avacc": "balanced_accuracy",
        "mfm": "f1_macro",
        "tp_rate": "recall",
        "tn_rate": make_scorer(recall_score, pos_label=0),
        "auc": "roc_auc",
    }
    ours = run_study(Study([data], {"c": classifier}, metrics=list(scoring)), jobs=1).scores
    theirs = cross_validate(
        classifier,
        data.X.to_numpy(),
        data.y.to_numpy(),
        cv=PredefinedSplit(data.folds),
        scoring=scoring,
        return_train_score=True,
    )
    for split, rows in ours.groupby("split"):
        for metric in scoring:
            assert rows[metric].tolist() == pytest.approx(theirs[f"{split}_{metric}"])


def test_a_sparse_matrix_makes_the_same_data_set_up_to_a_limit():
    X, y = np.eye(4, dtype=np.float32), [0, 0, 1, 1]
    pd.testing.assert_frame_equal(Dataset("s", sparse.csr_array(X), y).X, pd.DataFrame(X))
    with pytest.raises(InputError, match=r"wide: X is sparse.*limit"):
        Dataset("wide", sparse.csr_array((4, 10**8)), y)


def test_the_positive_class_can_be_named():
    study = Study([blobs((40, 20))], {"NB": GaussianNB()}, metrics=["tp_rate", "tn_rate", "auc"])
    usual, swapped = (run_study(replace(study, positive=p), jobs=1).scores for p in (None, 0))
    assert usual.tp_rate.tolist() == swapped.tn_rate.tolist() != swapped.tp_rate.tolist()
    assert usual.auc.tolist() == pytest.approx(swapped.auc.tolist())


def test_test_rows_have_no_effect_on_what_any_method_learns():
    data = load_dataset("autos")
    data = replace(data, folds=np.arange(len(data.y)) % 2)
    test = data.folds == 0
    X, y = data.X.copy(), data.y.copy()
    X.loc[test, X.select_dtypes("number").columns] *= 1000
    X.loc[test, "Make"] = "audi"
    y[test] = y[0]
    study = read_study("multiclass")
    first, second = (
        run_study(replace(study, datasets=[d]), jobs=1).scores.query("fold == 0")
        for d in (data, replace(data, X=X, y=y))
    )
    same = first.mfm == second.mfm
    assert same[first.split == "train"].sum() == 69
    assert not same[first.split == "test"].any()


class Seen:
    rows: ClassVar = []


class SpyClassifier(GaussianNB):
    def fit(self, X, y, sample_weight=None):
        Seen.rows.append(set(np.asarray(X)[:, 0]))
        return super().fit(X, y, sample_weight)


class SpySampler(BaseEstimator):
    def fit_resample(self, X, y):
        Seen.rows.append(set(np.asarray(X)[:, 0]))
        return X, y


def test_no_sampler_or_classifier_is_shown_a_test_row():
    numbers = np.arange(60)
    data = Dataset("numbered", numbers[:, None] * 1.0, numbers % 3, folds=numbers % 2)
    study = Study([data], {"spy": SpyClassifier()}).add(samplers={"spy": SpySampler()})
    Seen.rows.clear()
    assert run_study(study, jobs=1).failures.empty
    # With even rows in one fold and odd rows in the other, a leak would mix the two.
    assert len(Seen.rows) == 2 * (1 + 2 * 3 + 2 * 3)
    assert all(len({number % 2 for number in rows}) == 1 for rows in Seen.rows)


class FirstOfEachClass(BaseEstimator):
    def fit_resample(self, X, y):
        first = np.unique(y, return_index=True)[1]
        return X[first], y[first]


def test_train_scores_are_on_the_original_training_rows():
    study = Study([blobs()], {"1-NN": KNeighborsClassifier(1)}, splits=["train"], folds=2)
    study = study.add(samplers={"first": FirstOfEachClass()}, schemes=["direct"])
    perfect = run_study(study, jobs=1).scores.avacc == 1
    assert perfect.tolist() == [True, True, False, False]


def test_redrawing_adds_new_folds_and_leaves_the_first_alone():
    study = Study([blobs(folds=np.arange(72) % 3)], {"NB": GaussianNB()}, splits=["train"])
    once = run_study(study, jobs=1).scores
    thrice = run_study(replace(study, repeats=3, redraw_folds=True), jobs=1).scores
    pd.testing.assert_frame_equal(thrice[:3], once)
    assert thrice.groupby("repeat").mfm.agg(tuple).nunique() == 3
    assert thrice.fold.tolist() == [0, 1, 2] * 3


@given(st.lists(st.integers(0, 4), min_size=10), st.integers(2, 10), st.integers(0, 99))
def test_folds_are_stratified_and_of_even_size(classes, n_folds, seed):
    classes = np.array(classes)
    folds = stratified_folds(classes, n_folds, [seed])
    for rows in [folds, *(folds[classes == label] for label in set(classes))]:
        assert np.ptp(np.bincount(rows, minlength=n_folds)) <= 1


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (blobs((30,)), "at least two classes"),
        (blobs((3, 3)), "6 rows in 7 folds"),
        (blobs((1,) * 30), "30 values in 30 rows"),
        (blobs(folds=[0] * 72), "in 1 folds"),
        (blobs(attributes={"fold": 1}), "name of another column"),
        (Dataset("odd", [np.inf] * 20, [0, 1] * 10), "infinite"),
        ("absent.csv", "no such file"),
    ],
)
def test_all_data_is_checked_before_any_work(project, data, message):
    project.write(folds=7)
    study = read_study(project.study).add(datasets=[data])
    with pytest.raises(InputError, match=message):
        run_study(study, project.output, jobs=1)
    assert not project.fits()
    assert not list(project.folder.glob("results*"))


def test_c45_on_the_original_folds_gives_the_printed_figures(shared):
    names = ["autos", "ecoli", "glass", "lymphography", "post-operative", "wine", "zoo"]
    study = read_study("multiclass").select(
        datasets=names, classifiers=["c45"], schemes=["direct"], preprocessing=["none"]
    )
    scores = run_study(study, data=shared / "datasets", jobs=1).scores
    means = 100 * scores.query("split == 'test'").groupby("dataset").avacc.mean()
    assert means.round(2).tolist() == [80.76, 70.72, 63.71, 67.67, 46.62, 94.98, 88.83]


def test_the_seed_reaches_a_splitter_inside_a_search():
    search = GridSearchCV(
        DecisionTreeClassifier(), {"max_depth": [1, 2, 3, 6]}, cv=KFold(2, shuffle=True)
    )
    study = Study([blobs()], {"search": search}, folds=8)
    assert run_study(study, jobs=1).scores.equals(run_study(study, jobs=1).scores)
    assert search.cv.random_state is None


def test_a_warning_of_many_cells_is_given_once(caplog, recwarn):
    hasty = {f"LR{n}": LogisticRegression(max_iter=n) for n in (1, 2)}
    run_study(Study([blobs()], hasty, folds=3), jobs=1)
    assert caplog.text.count("ConvergenceWarning") == 1
    assert not recwarn


def test_a_fold_may_lack_the_positive_class():
    study = Study([blobs((20, 20, 2))], {"NB": GaussianNB()}, metrics=["tp_rate", "tn_rate"])
    scores = run_study(replace(study, positive=2), jobs=1).scores.query("split == 'test'")
    assert (scores.tp_rate.count(), scores.tn_rate.count()) == (2, 10)
