"""`sampling_strategy` and the containers that samplers take, against imbalanced-learn."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from imblearn import over_sampling, under_sampling
from imblearn.ensemble import BalancedBaggingClassifier
from numpy.testing import assert_array_equal
from scipy import sparse
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import scale

import imblearn_core as core

NAMES = ["auto", "not minority", "not majority", "all"]
RANDOM = [core.RandomOverSampler(random_state=0), core.RandomUnderSampler(random_state=0)]
SAMPLERS = [
    *RANDOM,
    core.SMOTE(random_state=0),
    core.SMOTEENN(random_state=0),
    core.SafeLevelSMOTE(random_state=0),
    core.NeighbourhoodCleaningRule(),
    core.TomekLinks(),
    core.OneSidedSelection(random_state=0),
]
each_sampler = pytest.mark.parametrize("sampler", SAMPLERS, ids=repr)


def blobs(*sizes):
    y = np.repeat(np.arange(len(sizes)), sizes)
    return scale(np.random.default_rng(0).normal(y[:, None], 1, (len(y), 3))), y


@pytest.mark.parametrize("ours", [core.RandomOverSampler, core.SMOTE, core.SafeLevelSMOTE])
@pytest.mark.parametrize("strategy", [*NAMES, "minority", 0.63, {1: 31}, lambda y: {0: len(y)}])
def test_oversamplers_reach_imbalanced_learns_sizes(ours, strategy):
    data = blobs(70, 20) if strategy == 0.63 else blobs(70, 20, 12)
    expected = over_sampling.RandomOverSampler(sampling_strategy=strategy).fit_resample(*data)[1]
    assert Counter(ours(sampling_strategy=strategy).fit_resample(*data)[1]) == Counter(expected)


@pytest.mark.parametrize("strategy", [*NAMES, "majority", 0.63, {1: 5}, lambda y: {0: 9}])
def test_undersampling_keeps_imbalanced_learns_rows(strategy):
    data = blobs(70, 20) if strategy == 0.63 else blobs(70, 20, 12)
    options = {"sampling_strategy": strategy, "random_state": 0}
    ours, peer = core.RandomUnderSampler(**options), under_sampling.RandomUnderSampler(**options)
    ours.fit_resample(*data), peer.fit_resample(*data)
    assert_array_equal(ours.sample_indices_, np.sort(peer.sample_indices_))


@pytest.mark.parametrize("strategy", [*NAMES, "majority", [1, 2]])
def test_cleaning_touches_the_named_classes_only(strategy):
    data = blobs(70, 40, 30)
    expected = under_sampling.TomekLinks(sampling_strategy=strategy).fit_resample(*data)
    ours = core.TomekLinks(sampling_strategy=strategy).fit_resample(*data)
    assert_array_equal(ours[0], expected[0])
    for cleaner in core.NeighbourhoodCleaningRule, core.OneSidedSelection:
        left = np.bincount(cleaner(sampling_strategy=strategy).fit_resample(*data)[1])
        assert_array_equal(left < [70, 40, 30], np.bincount(expected[1]) < [70, 40, 30])


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (core.SMOTE(sampling_strategy="majority"), "must be 'auto', 'minority'"),
        (core.SMOTE(sampling_strategy=1.5), r"a ratio in \(0, 1\]"),
        (core.SMOTE(sampling_strategy=0.5), "a ratio of two classes, and y has 3"),
        (core.SMOTE(sampling_strategy={0: 5}), "at least 70"),
        (core.RandomUnderSampler(sampling_strategy={1: 21}), "0 to 20"),
        (core.TomekLinks(sampling_strategy=0.5), "a list of classes"),
        (core.TomekLinks(sampling_strategy=["x"]), r"y has \[0, 1, 2\]"),
        (core.OneVsOne(sampler=core.SMOTE(sampling_strategy={1: 99})), "cannot name classes"),
    ],
)
def test_a_strategy_that_cannot_be_followed_is_refused(estimator, message):
    with pytest.raises(ValueError, match=message):
        getattr(estimator, "fit_resample", estimator.fit)(*blobs(70, 20, 12))


def test_the_ratio_can_be_tuned_over_pairs_that_already_exceed_it():
    grid = {"sampler__sampling_strategy": [0.5, 1.0]}
    search = GridSearchCV(core.OneVsOne(sampler=core.SMOTE()), grid, cv=2, error_score="raise")
    assert search.fit(*blobs(70, 60, 12)).best_score_ > 0.5


@each_sampler
def test_balanced_bagging(sampler):
    X, y = blobs(90, 30)
    bagging = BalancedBaggingClassifier(sampler=sampler, n_estimators=3, random_state=0)
    assert bagging.fit(X, y).score(X, y) > 0.7


@each_sampler
@pytest.mark.parametrize("container", [np.array, pd.DataFrame, sparse.csr_matrix, sparse.csc_array])
def test_the_container_and_single_precision_are_kept(sampler, container):
    X, y = blobs(40, 15)
    X = np.maximum(X, 0).astype(np.float32)
    expected = clone(sampler).fit_resample(X.astype(float), y)[0].astype(np.float32)
    table = clone(sampler).fit_resample(container(X), y)[0]
    assert type(table) is type(container(X))
    assert_array_equal(table.toarray() if sparse.issparse(table) else table, expected, strict=True)


@pytest.mark.parametrize("sampler", RANDOM, ids=repr)
def test_random_samplers_take_any_column(sampler):
    X = pd.DataFrame(
        {
            "day": pd.date_range("2020", periods=4),
            "mixed": [1, "two", None, [4]],
            "far": [np.inf, 1, 2, 3],
        }
    )
    table, y = sampler.fit_resample(X, [0, 0, 0, 1])
    assert y.mean() == 0.5
    pd.testing.assert_frame_equal(table, X.iloc[sampler.sample_indices_])


def test_a_huge_sparse_matrix_is_resampled_at_random_or_refused():
    X, y = sparse.eye_array(1000, 10**7, format="csr"), np.arange(1000) < 100
    assert core.RandomOverSampler().fit_resample(X, y)[0].nnz == 1800
    with pytest.raises(ValueError, match="TruncatedSVD"):
        core.SMOTE().fit_resample(X, y)
