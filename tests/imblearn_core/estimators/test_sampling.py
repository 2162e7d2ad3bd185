from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from imblearn import combine, over_sampling, under_sampling
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_classification
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import scale

from imblearn_core import (
    SMOTE,
    SMOTEENN,
    NeighbourhoodCleaningRule,
    OneSidedSelection,
    RandomOverSampler,
    RandomUnderSampler,
    SafeLevelSMOTE,
    TomekLinks,
)

GROWING = [RandomOverSampler(random_state=0), SMOTE(random_state=0), SafeLevelSMOTE(random_state=0)]
SHRINKING = [
    RandomUnderSampler(random_state=0),
    NeighbourhoodCleaningRule(),
    TomekLinks(),
    OneSidedSelection(random_state=0),
]
ALL = [*GROWING, SMOTEENN(random_state=0), *SHRINKING]
tables = st.tuples(
    st.integers(0, 10**6),
    st.lists(st.integers(1, 3) | st.integers(1, 50), min_size=1, max_size=4),
    st.sampled_from([0, 0.2]),
    st.sampled_from([0, 3]),
)


def numeric(seed, weights=(0.85, 0.15)):
    """On standardised numbers HVDM is Euclidean, so imbalanced-learn finds the same neighbours."""
    X, y = make_classification(
        600,
        6,
        n_informative=4,
        n_classes=len(weights),
        weights=list(weights),
        flip_y=0.1,
        random_state=seed,
    )
    return scale(X), y


def by_row(X, y):
    table = np.column_stack([X, y])
    return table[np.lexsort(table.round(9).T)]


class OthersVote(KNeighborsClassifier):
    """In imbalanced-learn's NCL a minority row is one of its own three voters; not in the paper."""

    def predict(self, X):
        return self._y[self.kneighbors(X, 4, return_distance=False)[:, 1:]].sum(axis=1) >= 2


def peers(seed):
    majority_edit = under_sampling.EditedNearestNeighbours(kind_sel="mode")
    edit = under_sampling.EditedNearestNeighbours(sampling_strategy="all", kind_sel="mode")
    return [
        (RandomOverSampler(random_state=seed), over_sampling.RandomOverSampler(random_state=seed)),
        (
            RandomUnderSampler(random_state=seed),
            under_sampling.RandomUnderSampler(random_state=seed),
        ),
        (SMOTE(random_state=seed), over_sampling.SMOTE(random_state=seed)),
        (SMOTEENN(random_state=seed), combine.SMOTEENN(enn=edit, random_state=seed)),
        (
            NeighbourhoodCleaningRule(),
            under_sampling.NeighbourhoodCleaningRule(
                edited_nearest_neighbours=majority_edit, n_neighbors=OthersVote(3)
            ),
        ),
        (TomekLinks(), under_sampling.TomekLinks()),
        (OneSidedSelection(random_state=seed), under_sampling.OneSidedSelection(random_state=seed)),
    ]


@pytest.mark.parametrize(("ours", "peer"), peers(0) + peers(1), ids=lambda s: type(s).__name__)
def test_same_rows_as_imbalanced_learn(ours, peer):
    X, y = numeric(getattr(ours, "random_state", 2))
    result = ours.fit_resample(X, y)
    assert len(result[1]) != len(y)
    assert_allclose(by_row(*result), by_row(*peer.fit_resample(X, y)), atol=1e-12)


@pytest.mark.parametrize(
    ("ours", "peer"),
    [
        (RandomOverSampler(random_state=0), over_sampling.RandomOverSampler(random_state=0)),
        (RandomUnderSampler(random_state=0), under_sampling.RandomUnderSampler(random_state=0)),
        (TomekLinks(), under_sampling.TomekLinks()),
    ],
)
def test_same_rows_as_imbalanced_learn_on_three_classes(ours, peer):
    X, y = numeric(0, (0.6, 0.1, 0.3))
    assert_array_equal(by_row(*ours.fit_resample(X, y)), by_row(*peer.fit_resample(X, y)))


@given(table=tables, sampler=st.sampled_from(GROWING))
def test_oversamplers_append_to_balance(mixed, table, sampler):
    X, y = mixed(*table)
    grown, labels = sampler.fit_resample(X, y)
    pd.testing.assert_frame_equal(grown[: len(X)].reset_index(drop=True), X)
    before = Counter(y)
    for label, count in Counter(labels).items():
        may_stay = isinstance(sampler, SafeLevelSMOTE) and before[label] > 1
        assert count == max(before.values()) or (may_stay and count == before[label])
        new, old = grown[labels == label], X[y == label]
        for name in ("colour", "shape"):
            assert set(new[name].dropna()) == set(old[name].dropna())
        for name in ("length", "mass"):
            assert_allclose(new[name].agg(["min", "max"]), old[name].agg(["min", "max"]))


@given(table=tables, sampler=st.sampled_from(SHRINKING))
def test_undersamplers_keep_every_class_and_all_of_the_smallest(mixed, table, sampler):
    X, y = mixed(*table)
    kept, labels = sampler.fit_resample(X, y)
    assert (np.diff(sampler.sample_indices_) > 0).all()
    pd.testing.assert_frame_equal(kept, X.iloc[sampler.sample_indices_])
    smallest = min(sorted(set(y)), key=Counter(y).get)
    assert set(labels) == set(y)
    assert (labels == smallest).sum() == (y == smallest).sum()


def without(y, unwanted):
    doomed = [label for label in set(y) if unwanted[y == label].all()]
    return np.flatnonzero(~unwanted | np.isin(y, doomed))


@given(table=tables)
def test_tomek_links_and_ncl_follow_their_definitions(mixed, hvdm, table):
    X, y = mixed(*table)
    X = X[["length", "colour"]] if table[3] == 0 else X  # full of ties and copies
    distances = hvdm(X, y, X).round(9)
    np.fill_diagonal(distances, np.inf)
    minority = y == min(sorted(set(y)), key=Counter(y).get)

    nearest = distances == distances.min(axis=1, keepdims=True)
    linked = (nearest & nearest.T & (y[:, None] != y)).any(axis=1)
    assert_array_equal(TomekLinks().fit_resample(X, y)[0].index, without(y, linked & ~minority))

    voters = distances.argsort(kind="stable")[:, : min(3, len(y) - 1)]
    votes = [Counter(y[line]) for line in voters]
    wrong = np.array([v[c] < max(v.values(), default=0) for v, c in zip(votes, y, strict=True)])
    unwanted = (wrong | np.isin(np.arange(len(y)), voters[wrong & minority])) & ~minority
    assert_array_equal(
        NeighbourhoodCleaningRule().fit_resample(X, y)[0].index, without(y, unwanted)
    )


def test_smote_blends_a_row_with_one_of_its_five_neighbours(mixed, hvdm):
    X, y = mixed(0, (300, 20), decimals=12)
    new = SMOTE(random_state=0).fit_resample(X, y)[0][len(X) :]
    own = X[y == "b"]
    neighbours = hvdm(X, y, own)[:, y == "b"].argsort()[:, 1:6]
    start, end = own.iloc[np.arange(20).repeat(5)], own.iloc[neighbours.ravel()]
    a, b, points = (t[["length", "mass", "noise"]].to_numpy() for t in (start, end, new))
    gaps = (points[:, None] - a) / (b - a)
    fits = (np.ptp(gaps, axis=2) < 1e-8) & (gaps[..., 0] >= 0) & (gaps[..., 0] <= 1)
    for name in ("colour", "shape"):
        value = np.asarray(new[name])[:, None]
        fits &= (value == np.asarray(start[name])) | (value == np.asarray(end[name]))
    assert fits.any(axis=1).all()
    assert fits.reshape(-1, 20, 5).any(axis=(0, 1)).all()


def safe_level_rows(minority, majority, k):
    X = np.array([*minority, *majority, *range(1000, 1400)], dtype=float)[:, None]
    y = np.arange(len(X)) < len(minority)
    return SafeLevelSMOTE(k_neighbors=k, random_state=0).fit_resample(X, y)[0][len(X) :, 0]


def test_safe_level_gaps():
    # Equal levels: the whole line.
    new = safe_level_rows([0, 10], [], k=1)
    assert (new.min(), new.mean(), new.max()) == pytest.approx((0, 5, 10), abs=0.4)
    # A parent of level 0: copies of the other.
    assert set(safe_level_rows([0.1, 10.3], [11], k=1)) == {0.1}
    # Both of level 0: nothing.
    with pytest.warns(UserWarning, match="left a class unbalanced"):
        assert not len(safe_level_rows([0, 10], [1, 11], k=1))
    # Levels 2, 2 and 1: only the half of a line that is nearer to the safer parent.
    new = safe_level_rows([0, 2, 10], [11], k=2)
    assert (new.min(), new.max()) == pytest.approx((0, 6), abs=0.2)
    assert new.max() <= 6


@pytest.mark.parametrize("sampler", ALL, ids=repr)
@pytest.mark.parametrize("sizes", [(30, 1), (30, 2), (1, 1), (2, 1, 1), (5,), (1,)])
def test_tiny_classes_survive(mixed, sampler, sizes):
    X, y = mixed(0, sizes)
    resampled, labels = sampler.fit_resample(X, y)
    assert set(labels) == set(y)
    assert len(resampled) == len(labels)


@pytest.mark.parametrize("sampler", GROWING, ids=repr)
def test_a_lone_row_is_copied(sampler):
    X, y = sampler.fit_resample([[0.0], [1], [2], [1.3]], [0, 0, 0, 1])
    assert X[y == 1].tolist() == [[1.3]] * 3


@pytest.mark.parametrize("sampler", ALL, ids=repr)
def test_types_and_names_come_back(mixed, sampler):
    X, y = mixed(0, unknown=0.05)
    X = X.assign(
        text=X["shape"].astype("string"),
        things=X["shape"].astype(object),
        flag=X["mass"] > 0,
        grade=X["colour"].cat.as_ordered(),
        small=X["noise"].astype(np.float32),
    )
    y = pd.Series(y, name="kind", dtype="category")
    resampled, labels = sampler.fit_resample(X, y)
    pd.testing.assert_series_equal(resampled.dtypes, X.dtypes)
    assert (labels.name, labels.dtype) == ("kind", y.dtype)
    assert resampled.index.equals(labels.index)


def test_selected_rows_are_untouched():
    X = pd.DataFrame({"id": [2**60 + 1, 2**60 + 3, 5]}, index=list("xyz"))
    resampled, _ = RandomOverSampler().fit_resample(X, [0, 0, 1])
    assert resampled["id"].tolist() == [2**60 + 1, 2**60 + 3, 5, 5]
