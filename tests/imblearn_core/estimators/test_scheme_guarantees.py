"""Probabilities, weights and parameter searches in the schemes."""

import imblearn.over_sampling
import imblearn.pipeline
import imblearn.under_sampling
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.optimize import minimize
from sklearn.calibration import CalibratedClassifierCV
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.model_selection import GridSearchCV, RandomizedSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import imblearn_core as core
from imblearn_core.multiclass.coupling import couple
from imblearn_core.rows import Rows


def blobs(*sizes, apart=1.0):
    y = np.repeat(np.arange(len(sizes)), sizes)
    return np.random.default_rng(0).normal(apart * y[:, None], 1, (len(y), 2)), y


def test_on_two_classes_one_vs_one_gives_the_classifiers_probabilities():
    X, y = blobs(60, 20)
    expected = LogisticRegression().fit(X, y).predict_proba(X)
    assert_allclose(core.OneVsOne(LogisticRegression()).fit(X, y).predict_proba(X), expected)


def test_coupling_recovers_probabilities_on_which_the_pairs_agree():
    X, y = blobs(60, 20, 30, 10)
    bayes = GaussianNB(var_smoothing=0)
    coupled = core.OneVsOne(bayes).fit(X, y).predict_proba(X)
    assert_allclose(coupled, bayes.fit(X, y).predict_proba(X), atol=1e-10)


@pytest.mark.parametrize("decimals", [0, 1, 6])
def test_coupling_minimises_the_disagreement(decimals):
    first, second = np.triu_indices(4, 1)
    shares = np.random.default_rng(decimals).random((6, 8)).round(decimals)
    for share, found in zip(shares.T, couple(shares, 4), strict=True):
        best = minimize(
            lambda p, r=share: ((r * p[first] - (1 - r) * p[second]) ** 2).sum(),
            np.full(4, 0.25),
            constraints={"type": "eq", "fun": lambda p: p.sum() - 1},
            tol=1e-14,
        )
        assert_allclose(found, best.x, atol=1e-6)


@pytest.mark.parametrize("scheme", [core.Direct, core.OneVsOne, core.OneVsAll])
@pytest.mark.parametrize("costs", [False, True])
def test_a_weight_counts_as_repeats_and_its_scale_leaves_trees_alone(mixed, scheme, costs):
    X, y = mixed(0)
    weights = np.random.default_rng(0).integers(0, 4, len(y))
    repeats, model = np.arange(len(y)).repeat(weights), scheme(cost_sensitive=costs)
    expected = model.fit(X.iloc[repeats], y[repeats]).predict_proba(X)
    assert_allclose(model.fit(X, y, weights).predict_proba(X), expected, atol=1e-9)
    expected = model.fit(X, y).predict_proba(X)
    assert_allclose(model.fit(X, y, np.full(len(y), 1e-4)).predict_proba(X), expected, atol=1e-9)


@pytest.mark.parametrize(
    "sampler",
    [core.SMOTE(), core.RandomOverSampler(), imblearn.under_sampling.RandomUnderSampler()],
)
def test_weights_follow_their_rows_through_a_sampler(sampler):
    X, y = blobs(60, 20)
    model = core.Direct(DummyClassifier(), sampler=sampler).fit(X, y, np.where(y, 3, 1))
    assert_allclose(model.estimator_.class_prior_, [0.25, 0.75])


@pytest.mark.parametrize(
    "model",
    [core.Direct(sampler=imblearn.over_sampling.SMOTE()), core.OneVsOne(KNeighborsClassifier())],
)
def test_weights_that_would_be_lost_are_refused(model):
    with pytest.raises(ValueError, match="sample_weight"):
        model.fit(*blobs(60, 20), np.arange(80))


class TypeRecorder(LogisticRegression):
    def fit(self, X, y):
        self.dtype_ = X.dtype
        return super().fit(X, y)


def test_sparse_and_single_precision_rows_reach_the_classifier():
    X, y = blobs(60, 20, 30)
    X, model = X.astype(np.float32), core.OneVsAll(TypeRecorder(), sampler=core.TomekLinks())
    expected = model.fit(X, y).predict_proba(X)
    assert_array_equal(
        model.fit(sparse.csr_array(X), y).predict_proba(sparse.coo_array(X)), expected
    )
    assert model.estimators_[0].dtype_ == np.float32


@pytest.mark.parametrize(
    "scheme",
    [
        core.Direct(sampler=core.RandomOverSampler(), random_state=0),
        core.OneVsOne(sampler=imblearn.over_sampling.RandomOverSampler(), random_state=0),
        core.GlobalCS(random_state=0),
        core.StaticSMOTE(random_state=0),
    ],
    ids=repr,
)
@pytest.mark.parametrize(
    "kind", [GridSearchCV, lambda *a, **k: RandomizedSearchCV(*a, n_iter=2, **k)]
)
def test_a_search_sees_no_skill_in_noise(scheme, kind):
    # On resampled rows, one neighbour finds the copies and scores about 0.9.
    X, y = blobs(200, 40, apart=0)
    search = kind(KNeighborsClassifier(), [{"n_neighbors": [1, 15]}], cv=3, scoring="roc_auc")
    model = scheme.set_params(estimator=search).fit(X, y)
    fitted = model.estimators_[0] if hasattr(model, "estimators_") else model.estimator_
    assert fitted.best_score_ < 0.62
    assert fitted.best_estimator_.estimator_.n_samples_fit_ > len(y)
    ((_, scores),) = model.score_each([search], Rows.from_data(X, y), X)
    assert_array_equal(scores, model.predict_proba(X))


@pytest.mark.parametrize(
    "classifier",
    [
        LogisticRegressionCV(),
        make_pipeline(StandardScaler(), GridSearchCV(GaussianNB(), {})),
        GridSearchCV(CalibratedClassifierCV(), {}),
    ],
)
def test_inner_folds_that_no_sampler_can_enter_are_refused(classifier):
    X, y = blobs(60, 20)
    scheme = core.OneVsAll(classifier, sampler=core.SMOTE())
    with pytest.raises(TypeError, match="would cross-validate on resampled rows"):
        scheme.fit(X, y)
    with pytest.raises(TypeError, match="would cross-validate on resampled rows"):
        scheme.score_each([classifier], Rows.from_data(X, y), X)


def test_a_pipeline_that_resamples_before_its_search_is_refused():
    pipeline = imblearn.pipeline.make_pipeline(core.SMOTE(), GridSearchCV(GaussianNB(), {}))
    with pytest.raises(TypeError, match="GridSearchCV would cross-validate"):
        core.Direct(pipeline).check_parameters()
