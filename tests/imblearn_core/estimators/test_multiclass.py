from collections import Counter
from itertools import combinations

import imblearn.over_sampling
import imblearn.pipeline
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from imblearn_core import (
    SMOTE,
    C45Classifier,
    Direct,
    GlobalCS,
    KNNClassifier,
    OneSidedSelection,
    OneVsAll,
    OneVsOne,
    StaticSMOTE,
    SVMClassifier,
    TomekLinks,
)
from imblearn_core.rows import Rows

OURS = [C45Classifier(), KNNClassifier(), SVMClassifier()]
NUMBERS = ["length", "mass", "noise"]


class Recorder(ClassifierMixin, BaseEstimator):
    """Keeps what it was given, and always predicts class 0."""

    def fit(self, X, y, sample_weight=None):
        self.X_, self.y_, self.weights_, self.classes_ = X, y, sample_weight, np.unique(y)
        return self

    def predict(self, X):
        return np.full(len(X), self.classes_[0])


@pytest.mark.parametrize("classifier", [*OURS, GaussianNB()], ids=repr)
def test_one_vs_one_is_a_vote_of_separately_resampled_pairs(mixed, classifier):
    X, y = mixed(0, (30, 70, 50, 12))
    X = X[NUMBERS] if isinstance(classifier, GaussianNB) else X
    votes = pd.DataFrame(0, index=X.index, columns=["b", "c", "a", "d"])  # by frequency
    for pair in combinations("abcd", 2):
        rows = np.isin(y, pair)
        resampled = SMOTE(random_state=5).fit_resample(X[rows], y[rows])
        votes += clone(classifier).fit(*resampled).predict(X)[:, None] == np.array(votes.columns)
    model = OneVsOne(classifier, sampler=SMOTE(random_state=5)).fit(X, y)
    assert_array_equal(model.predict(X), votes.idxmax(axis=1))


def test_weighted_voting_sums_probabilities(mixed):
    X, y = mixed(1)
    votes = pd.DataFrame(0.0, index=X.index, columns=list("abc"))
    for pair in combinations("abc", 2):
        rows = np.isin(y, pair)
        votes[list(pair)] += C45Classifier().fit(X[rows], y[rows]).predict_proba(X)
    assert_array_equal(OneVsOne(voting="weighted").fit(X, y).predict(X), votes.idxmax(axis=1))


def test_weighted_voting_squashes_margins(mixed):
    X, y = mixed(1, (40, 20))
    margin = SVMClassifier().fit(X, y).decision_function(X)
    shares = OneVsOne(SVMClassifier(), voting="weighted").fit(X, y).predict_proba(X)
    assert_allclose(shares[:, 1], 1 / (1 + np.exp(-margin)), atol=1e-8)


@pytest.mark.parametrize("classifier", [GaussianNB(), RidgeClassifier(), SVMClassifier()], ids=repr)
def test_one_vs_all_is_scikit_learns(mixed, classifier):
    X, y = mixed(2)
    X = X[NUMBERS].to_numpy()
    expected = OneVsRestClassifier(classifier).fit(X, y).predict(X)
    assert_array_equal(OneVsAll(classifier).fit(X, y).predict(X), expected)


def test_a_tie_goes_to_the_most_frequent_class(mixed):
    X, y = mixed(0, (5, 20, 10))
    assert set(OneVsAll(Recorder()).fit(X, y).predict(X)) == {"b"}


def test_costs_are_each_problems_imbalance_ratio(mixed):
    X, y = mixed(0, (60, 25, 10))
    for scheme, expected in [
        (OneVsOne, [(1, 60 / 25), (1, 6), (1, 2.5)]),
        (OneVsAll, [(60 / 35, 1), (1, 70 / 25), (1, 8.5)]),
    ]:
        model = scheme(Recorder(), cost_sensitive=True).fit(X, y)
        for fitted, costs in zip(model.estimators_, expected, strict=True):
            assert_allclose(fitted.weights_, np.take(costs, fitted.y_))


@pytest.mark.parametrize("classifier", [KNNClassifier(), KNeighborsClassifier(3)], ids=repr)
def test_costs_weigh_the_votes_of_neighbours(classifier):
    X, y = [[0], [1], [2], [3], [4], [5]], [0, 0, 0, 0, 0, 1]
    model = Direct(classifier, cost_sensitive=True).fit(X, y)
    assert_allclose(model.predict_proba([[4]]), [[2 / 7, 5 / 7]])
    assert model.predict([[4]]).tolist() == [1]


def test_costs_reach_the_end_of_a_pipeline(mixed):
    pipeline = make_pipeline(StandardScaler(), Recorder())
    model = Direct(pipeline, cost_sensitive=True).fit(*mixed(0, (40, 10)))
    assert set(model.estimator_[-1].weights_) == {1, 4}


def test_costs_that_cannot_be_applied_are_refused(mixed):
    with pytest.raises(ValueError, match="cannot be made cost-sensitive"):
        OneVsOne(OneVsRestClassifier(RidgeClassifier()), cost_sensitive=True).fit(*mixed(0))


def test_global_cs_repeats_rows_evenly():
    y = np.repeat([0, 1, 2], [23, 5, 1])
    X, labels = GlobalCS(random_state=0).fit_resample(np.arange(29)[:, None], y)
    assert Counter(labels) == {0: 23, 1: 23, 2: 23}
    assert sorted(Counter(X[labels == 1, 0]).values()) == [4, 4, 5, 5, 5]


def test_static_smote_adds_original_sizes_to_the_smallest_class(mixed):
    X, y = mixed(0, (100, 25, 10, 40))
    # The rounds make c 20, c 30, b 50 and c 40.
    assert Counter(StaticSMOTE().fit_resample(X, y)[1]) == {"a": 100, "b": 50, "c": 40, "d": 40}
    assert Counter(StaticSMOTE(Recorder()).fit(X, y).estimator_.y_)["c"] == 40


@pytest.mark.parametrize(
    "scheme",
    [
        Direct(sampler=TomekLinks()),
        GlobalCS(),
        StaticSMOTE(),
        OneVsOne(sampler=SMOTE()),
        OneVsOne(sampler=imblearn.over_sampling.ADASYN(n_neighbors=2), voting="weighted"),
        OneVsAll(sampler=OneSidedSelection()),
        OneVsAll(cost_sensitive=True),
    ],
    ids=repr,
)
def test_shared_problems_give_what_fit_and_predict_give(mixed, scheme):
    X, y = mixed(3, (80, 40, 15))
    y = pd.Series(pd.Categorical(y, categories=["c", "never", "a", "b"]))
    scheme = clone(scheme).set_params(random_state=7)
    rows, classifiers = Rows.from_data(X[:100], y[:100]), [*OURS, ExtraTreesClassifier(3)]
    answers = scheme.score_each(classifiers, rows, rows.columns.encode(X))
    for classifier, (codes, scores) in zip(classifiers, answers, strict=True):
        model = clone(scheme).set_params(estimator=classifier).fit(X[:100], y[:100])
        assert_array_equal(rows.labels[codes], model.predict(X))
        method = getattr(model, "predict_proba", None) or model.decision_function
        assert_array_equal(scores[:, [2, 3, 0]], method(X))


def test_other_libraries_get_nominal_columns_one_hot(mixed):
    X, y = mixed(0, (40, 10))
    sampler = imblearn.over_sampling.SMOTE(random_state=0)
    seen = Direct(Recorder(), sampler=sampler).fit(X, y).estimator_.X_
    assert_array_equal(seen[:50], pd.get_dummies(X).to_numpy(float))
    assert seen.shape == (80, 10)
    assert set(seen[:, 3:].ravel()) == {0, 1}
    assert (seen[:, 3:].sum(axis=1) == 2).all()


@pytest.mark.parametrize(
    "classifier",
    [
        make_pipeline(make_column_transformer((OneHotEncoder(), ["colour"])), LogisticRegression()),
        imblearn.pipeline.make_pipeline(SMOTE(random_state=0), C45Classifier()),
        imblearn.pipeline.make_pipeline(
            imblearn.over_sampling.RandomOverSampler(random_state=0), C45Classifier()
        ),
        imblearn.pipeline.make_pipeline(
            imblearn.over_sampling.SMOTENC("auto", random_state=0), KNNClassifier()
        ),
        GridSearchCV(C45Classifier(), {"min_leaf": [2, 5]}, cv=2),
    ],
)
def test_estimators_that_know_nominal_columns_get_them(mixed, classifier):
    X, y = mixed(0)
    model = Direct(classifier).fit(X, y)
    assert_array_equal(model.predict_proba(X), clone(classifier).fit(X, y).predict_proba(X))


def test_our_sampler_before_another_librarys_classifier(mixed):
    X, y = mixed(0)
    pipeline = imblearn.pipeline.make_pipeline(SMOTE(), GaussianNB())
    assert OneVsOne(pipeline, random_state=0).fit(X, y).score(X, y) > 0.6


def test_estimators_whose_tags_promise_too_much_get_numbers(mixed):
    X, y = mixed(0)
    smoothed = imblearn.over_sampling.RandomOverSampler(shrinkage=0.1)
    model = Direct(CategoricalNB(), sampler=smoothed, random_state=0)
    assert model.fit(X[["colour", "shape"]], y).estimator_.n_features_in_ == 7


def test_smotenc_as_the_sampler(mixed):
    X, y = mixed(0, (40, 10))
    sampler = imblearn.over_sampling.SMOTENC(["colour", "shape"], random_state=0)
    seen = Direct(Recorder(), sampler=sampler).fit(X, y).estimator_.X_
    assert_array_equal(seen, pd.get_dummies(sampler.fit_resample(X, y)[0]).to_numpy(float))


def test_the_given_parts_stay_unfitted_and_unseeded(mixed):
    classifier, sampler = C45Classifier(), SMOTE()
    OneVsOne(classifier, sampler=sampler, random_state=0).fit(*mixed(0))
    assert (vars(classifier), vars(sampler)) == (vars(C45Classifier()), vars(SMOTE()))


def test_a_model_with_categorical_features_unset_gets_one_hot_columns(mixed):
    X, y = mixed(3, (80, 40, 15))
    model = Direct(HistGradientBoostingClassifier(categorical_features=None, max_iter=5))
    assert model.fit(X, y).score(X, y) > 80 / 135
