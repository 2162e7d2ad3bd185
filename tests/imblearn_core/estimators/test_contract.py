"""What every estimator promises."""

import pickle

import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import Pipeline
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    check_estimator,
)

import imblearn_core as core

CLASSIFIERS = [
    core.C45Classifier(),
    core.KNNClassifier(),
    core.SVMClassifier(),
    core.Direct(core.SVMClassifier(), cost_sensitive=True),
    core.GlobalCS(random_state=0),
    core.StaticSMOTE(core.KNNClassifier(), random_state=0),
    core.OneVsOne(sampler=core.SMOTE(), random_state=0),
    core.OneVsAll(core.SVMClassifier(), sampler=core.TomekLinks()),
]
SAMPLERS = [
    core.RandomOverSampler(),
    core.RandomUnderSampler(),
    core.SMOTE(),
    core.SMOTEENN(),
    core.SafeLevelSMOTE(),
    core.NeighbourhoodCleaningRule(),
    core.TomekLinks(),
    core.OneSidedSelection(),
]
each_classifier = pytest.mark.parametrize("classifier", CLASSIFIERS, ids=repr)


@pytest.mark.parametrize(
    "estimator", [*CLASSIFIERS, core.OneVsOne(GaussianNB()), *SAMPLERS], ids=repr
)
def test_scikit_learns_checks(estimator):
    expected = {}
    if isinstance(estimator, core.StaticSMOTE) or getattr(estimator, "sampler", None):
        for kind in "dense", "sparse":
            expected[f"check_sample_weight_equivalence_on_{kind}_data"] = "samplers count rows"
    if isinstance(estimator, core.OneVsOne) and estimator.estimator is None:
        expected["check_classifiers_train"] = "the vote need not pick the most probable class"
    check_estimator(estimator, on_skip=None, expected_failed_checks=expected)
    check_dataframe_column_names_consistency(type(estimator).__name__, estimator)


@each_classifier
def test_text_categories_arrays_and_lists_are_alike(mixed, classifier):
    X, y = mixed(0, unknown=0.05)
    X = X.assign(
        **{c: X[c].cat.reorder_categories(sorted(X[c].cat.categories)) for c in ("colour", "shape")}
    )
    expected = clone(classifier).fit(X, y).predict(X)
    objects = X.astype(object).where(X.notna(), None)
    for table in (
        X.astype({"colour": "string", "shape": object, "mass": "Float64"}),
        objects,
        objects.to_numpy(),
        objects.to_numpy().tolist(),
    ):
        assert_array_equal(clone(classifier).fit(table, list(y)).predict(table), expected)


def test_true_and_one_are_the_same_value():
    X = pd.DataFrame({"flag": [True, True, False, False]})
    model = core.C45Classifier().fit(X, list("yynn"))
    assert model.predict(X.astype(float)).tolist() == list("yynn")


def test_numbered_columns_in_another_order_are_refused():
    X = pd.DataFrame([[1, 2], [2, 1]])
    with pytest.raises(ValueError, match="in this order"):
        core.KNNClassifier().fit(X, [0, 1]).predict(X[[1, 0]])


def test_nullable_integer_classes_stay_integers():
    y = pd.Series([3, 5], dtype="Int64")
    assert core.KNNClassifier().fit([[0], [1]], y).predict([[0]]).dtype == np.int64


def test_an_array_of_strings_keeps_its_numbers():
    X = np.array([[x, "a"] for x in range(8)])
    assert core.C45Classifier().fit(X, [0] * 4 + [1] * 4).to_text().startswith("x0 <= 3")


@each_classifier
def test_values_are_matched_by_name_and_unseen_ones_are_unknown(mixed, classifier):
    X, y = mixed(0)
    model = pickle.loads(pickle.dumps(clone(classifier).fit(X, y)))
    reordered = X.assign(colour=X["colour"].cat.set_categories(["pink", "blue", "red", "green"]))
    assert_array_equal(model.predict(reordered), model.predict(X))
    assert_array_equal(model.predict(X.assign(colour="pink")), model.predict(X.assign(colour=None)))


@each_classifier
def test_one_class_and_classes_without_rows(mixed, classifier):
    X, y = mixed(0, (20,))
    y = pd.Categorical(y, categories=["z", "a"])
    assert set(clone(classifier).fit(X, y).predict(X)) == {"a"}


@pytest.mark.parametrize("classifier", CLASSIFIERS[:3], ids=repr)
def test_a_column_without_any_value(mixed, classifier):
    X, y = mixed(0)
    blank = X.assign(number=np.nan, text=None, kind=pd.Categorical([None] * len(X), ["x", "y"]))
    assert_array_equal(
        clone(classifier).fit(blank, y).predict(blank), clone(classifier).fit(X, y).predict(X)
    )


@pytest.mark.parametrize("sampler", SAMPLERS, ids=repr)
def test_samplers_in_a_pipeline_in_a_search(mixed, sampler):
    X, y = mixed(0)
    pipeline = Pipeline([("sampler", sampler), ("model", core.OneVsOne(core.C45Classifier()))])
    grid = {"model__estimator__min_leaf": [2, 1000]}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="roc_auc_ovr", error_score="raise")
    assert search.fit(X, y).cv_results_["mean_test_score"][1] == 0.5
    assert len(search.predict(X)) == len(y)


@pytest.mark.parametrize("sampler", [s for s in SAMPLERS if hasattr(s, "random_state")], ids=repr)
def test_a_seed_repeats_and_none_leaves_numpys_state_alone(mixed, sampler):
    X, y = mixed(0)
    first, again, other = (
        clone(sampler).set_params(random_state=seed).fit_resample(X, y)[0] for seed in (1, 1, 2)
    )
    assert first.equals(again)
    assert not first.equals(other)
    state = pickle.dumps(np.random.get_state())  # noqa: NPY002
    core.OneVsAll(sampler=sampler).fit(X, y)
    sampler.fit_resample(X, y)
    assert pickle.dumps(np.random.get_state()) == state  # noqa: NPY002


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (core.C45Classifier(confidence=0.7), "confidence must be at most 0.5"),
        (core.C45Classifier(min_leaf=0), "min_leaf must be a finite number above 0"),
        (core.KNNClassifier(2.5), "n_neighbors must be an integer"),
        (core.KNNClassifier(metric="cosine"), "'hvdm' or 'range'"),
        (core.SMOTE(like_keel=True, sampling_strategy=0.5), "must be 'auto'"),
        (core.SVMClassifier(gamma="scale"), "gamma must be a finite number"),
        (core.SMOTEENN(n_neighbors=0), "n_neighbors must be an integer"),
        (core.StaticSMOTE(k_neighbors=0), "k_neighbors must be an integer"),
        (core.OneVsOne(voting="soft"), "'plain' or 'weighted'"),
        (core.OneVsAll(core.SVMClassifier(C=-1)), "C must be"),
        (core.OneVsOne(sampler=core.SMOTE(k_neighbors=0)), "k_neighbors must be"),
        (core.OneVsOne(sampler=core.SMOTE), "sampler must be a resampler"),
        (core.GlobalCS(core.SMOTE()), "estimator must be a classifier"),
    ],
)
def test_bad_parameters_are_named(mixed, estimator, message):
    with pytest.raises((ValueError, TypeError), match=message):
        estimator.fit(*mixed(0))


@pytest.mark.parametrize(
    ("column", "y", "weights", "message"),
    [
        ([1, np.inf], [0, 1], None, "'size' of X holds infinity in row 1"),
        ([1, "big"], [0, 1], None, "'size' of X must hold numbers only"),
        (pd.to_datetime(["2020", "2021"]), [0, 1], None, "its type is datetime"),
        ([1, 2], ["a", None], None, "row 1 has no class"),
        ([1, 2], [0.5, 1.5], None, "continuous"),
        ([1, 2], [0, 1, 1], None, "inconsistent numbers of samples"),
        ([1, 2], [0, 1], [1, -1], "negative in row 1"),
    ],
)
def test_bad_data_is_located(column, y, weights, message):
    with pytest.raises(ValueError, match=message):
        core.C45Classifier().fit(pd.DataFrame({"size": column}), y, weights)
