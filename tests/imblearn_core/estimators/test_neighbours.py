import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from imblearn_core import KNNClassifier
from imblearn_core.neighbours import HVDM, NeighbourIndex
from imblearn_core.rows import Rows


def search(X, y, queries, k):
    rows = Rows.from_data(X, y)
    metric = HVDM(rows)
    return metric.index(metric.embed(rows.X)).nearest(metric.embed(rows.columns.encode(queries)), k)


def test_hvdm_by_hand():
    X = pd.DataFrame({"size": [0.0, 0, 4, 4], "colour": ["red", "red", "red", "blue"]})
    queries = pd.DataFrame({"size": [0, np.nan, 0], "colour": ["blue", "blue", "pink"]})
    found, distances = search(X, ["a", "a", "b", "b"], queries, 4)
    # The deviation is 2. Red has the class shares (2/3, 1/3), and blue (0, 1).
    assert_allclose(distances[0], [1 / 4, 8 / 9, 8 / 9, 8 / 9 + 1 / 4])
    assert_allclose(distances[1], [1, 1 + 8 / 9, 1 + 8 / 9, 1 + 8 / 9])
    assert_allclose(distances[2], [1, 1, 5 / 4, 5 / 4])
    assert found.tolist() == [[3, 0, 1, 2], [3, 0, 1, 2], [0, 1, 2, 3]]


@given(
    seed=st.integers(0, 10**6),
    sizes=st.lists(st.integers(1, 120), min_size=1, max_size=5),
    unknown=st.sampled_from([0, 0.05, 0.6]),
    decimals=st.sampled_from([0, 3]),
    k=st.sampled_from([1, 3, 1000]),
)
def test_search_follows_the_formula(mixed, hvdm, seed, sizes, unknown, decimals, k):
    X, y = mixed(seed, sizes, unknown, decimals)
    queries, _ = mixed(seed + 1, (10, 10), 0.1, decimals)
    expected = hvdm(X, y, queries)
    found, distances = search(X, y, queries, k)
    assert_allclose(distances, np.sort(expected)[:, :k], atol=1e-10)
    assert_array_equal(found, expected.round(9).argsort(kind="stable")[:, :k])


@pytest.mark.parametrize(("n", "levels"), [(9000, 4), (9000, 1000), (270_000, 1000)])
def test_large_indexes_are_exact_and_take_the_earliest_on_ties(n, levels):
    random = np.random.default_rng(0)
    points = random.integers(0, levels, (n, 4)).astype(float)
    members = random.choice(n, 20)
    found, _ = NeighbourIndex(points * 0.1, np.ones(4)).nearest_others(members, 5)
    exact = cdist(points[members], points, "sqeuclidean")
    exact[np.arange(20), members] = np.inf
    assert_array_equal(found, exact.argsort(kind="stable")[:, :5])


def test_points_that_single_precision_cannot_tell_apart():
    random = np.random.default_rng(0)
    points = random.integers(0, 3, (600, 1)) + random.normal(0, 1e-7, (600, 4))
    found, _ = NeighbourIndex(points, np.ones(4)).nearest(points, 4)
    assert_array_equal(found, cdist(points, points).argsort()[:, :4])


def test_unknown_values_in_a_large_index(mixed, hvdm):
    X, y = mixed(0, (3000, 2000), unknown=0.3)
    _, distances = search(X, y, X[:50], 4)
    assert_allclose(distances, np.sort(hvdm(X, y, X[:50]))[:, :4], atol=1e-10)


@pytest.mark.parametrize("k", [1, 3, 6])
def test_knn_on_numbers_is_scikit_learns_on_standardised_columns(k):
    random = np.random.default_rng(k)
    X, y = random.normal(1e3, [1, 50, 1e-3, 7, 2], (900, 5)), random.integers(0, 4, 900)
    peer = make_pipeline(StandardScaler(), KNeighborsClassifier(k)).fit(X[:600], y[:600])
    ours = KNNClassifier(k).fit(X[:600], y[:600])
    assert_allclose(ours.predict_proba(X), peer.predict_proba(X))
    assert_array_equal(ours.predict(X), peer.predict(X))


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_unit_of_a_column_does_not_matter(mixed, unit):
    X, y = mixed(0)
    rescaled = X.assign(length=X["length"] * unit)
    assert_array_equal(search(rescaled, y, rescaled, 3)[0], search(X, y, X, 3)[0])


def test_knn_counts_every_copy_of_a_row():
    model = KNNClassifier().fit([[0], [1], [0], [2], [0]], list("baaab"))
    assert_allclose(model.predict_proba([[0]]), [[1 / 3, 2 / 3]])


def test_knn_with_fewer_rows_than_neighbours():
    assert_allclose(KNNClassifier(5).fit([[0], [1]], [0, 1]).predict_proba([[0]]), [[0.5, 0.5]])


def test_a_constant_column_and_a_far_query_do_no_harm():
    X = [[0.1, 0], [0.1, 1], [0.1, 10], [0.1, 11]]
    model = KNNClassifier(1).fit(X, [0, 0, 1, 1])
    assert model.predict([[5, 1], [5, 10], [0.1, 1e7], [0.1, -1e300]]).tolist() == [0, 1, 1, 0]


@pytest.mark.parametrize("kind", ["noise", "grid", "twins", "outliers", "huge"])
def test_many_dimensions_give_the_exact_neighbours(kind):
    random = np.random.default_rng(0)
    noise = random.normal(size=(333, 120))
    points = {
        "noise": noise,
        "grid": (noise > 0)[random.integers(0, 333, 333)] * 1.0,
        "twins": noise[np.arange(333) % 40] + 1e-7 * random.normal(size=noise.shape),
        "outliers": noise * np.where(np.arange(333) % 50, 1, 1e6)[:, None],
        "huge": noise * 1e18,
    }[kind]
    exact = cdist(points, points, "sqeuclidean")
    np.fill_diagonal(exact, np.inf)
    found, _ = NeighbourIndex(points, np.ones(120)).nearest_others(np.arange(333), 7)
    assert_array_equal(found, exact.argsort(kind="stable")[:, :7])
