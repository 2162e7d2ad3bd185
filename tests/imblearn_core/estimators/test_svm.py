import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import minmax_scale
from sklearn.svm import SVC

from imblearn_core import SMOTE, SVMClassifier
from imblearn_core.classifiers.svm import solver
from imblearn_core.classifiers.svm.kernel import kernel_matrix


def scaled(X):
    return minmax_scale(pd.get_dummies(X).to_numpy(float))


def test_the_kernel_keeps_six_digits_near_and_far():
    points = np.zeros((400, 4), dtype=np.float32)
    points[1:, 0] = np.geomspace(1e-6, 1e6, 399)
    expected = np.expm1(-np.log(2) * points[:, 0].astype(float) ** 2)
    assert_allclose(kernel_matrix(points)[0, :400], expected, rtol=5e-7)


@pytest.mark.parametrize("sizes", [(60, 30), (2000, 700)])
@pytest.mark.parametrize(("C", "gamma"), [(100, 0.25), (1, 10), (0.05, 1)])
def test_margins_are_svcs(mixed, sizes, C, gamma):
    X, y = mixed(0, sizes)
    weights = np.where(y == "b", 2.5, 1)
    ours = SVMClassifier(C=C, gamma=gamma, tol=1e-5).fit(X, y, weights)
    peer = SVC(C=C, gamma=gamma, tol=1e-5).fit(scaled(X), y, weights)
    assert_allclose(ours.decision_function(X), peer.decision_function(scaled(X)), atol=5e-3)


def test_several_classes_are_svcs(mixed):
    X, y = mixed(1, (500, 300, 200, 50, 1))
    ours, peer = SVMClassifier().fit(X, y), SVC(C=100, gamma=0.25).fit(scaled(X), y)
    assert (ours.predict(X) == peer.predict(scaled(X))).mean() >= 0.995
    assert (
        np.isclose(ours.decision_function(X), peer.decision_function(scaled(X)), atol=0.01).mean()
        >= 0.995
    )


@pytest.mark.parametrize("name", ["autos", "flare", "page-blocks", "winequality-red", "yeast"])
def test_predictions_on_real_data_are_svcs(dataset, name):
    data = dataset(name)
    largest = data.y == data.y.mode()[0]
    for X, y in [(data.X, data.y), SMOTE(random_state=0).fit_resample(data.X, largest)]:
        train, Z = np.arange(len(y)) % 5 > 0, scaled(X)
        numeric = X.select_dtypes("number").columns
        train[[*X[numeric].idxmin(), *X[numeric].idxmax()]] = True  # the same scaling for both
        expected = SVC(C=100, gamma=0.25).fit(Z[train], y[train]).predict(Z)
        assert (SVMClassifier().fit(X[train], y[train]).predict(X) == expected).mean() >= 0.995


def test_neither_order_nor_repeats_for_weights_change_a_bit(mixed):
    X, y = mixed(2, (600, 300), unknown=0.1)
    random = np.random.default_rng(0)
    weights = random.integers(0, 4, len(y))
    rows = random.permutation(np.arange(len(y)).repeat(weights))
    weighted, repeated = (
        SVMClassifier().fit(X, y, weights),
        SVMClassifier().fit(X.iloc[rows], y[rows]),
    )
    assert_array_equal(weighted.decision_function(X), repeated.decision_function(X))


def test_an_unknown_number_is_the_training_mean():
    model = SVMClassifier().fit([[0], [1], [np.nan], [8]], [0, 0, 0, 1])
    assert_array_equal(*model.decision_function([[np.nan], [3]]))


def test_contradictory_rows_and_far_queries():
    model = SVMClassifier().fit([[1], [1], [1], [2]], [0, 0, 1, 0])
    assert model.predict([[1], [2], [1e300]]).tolist() == [0, 0, 0]
    assert np.isfinite(model.decision_function([[1e300], [-1e300]])).all()


def test_an_identifier_is_refused_before_it_fills_the_memory():
    X = pd.DataFrame({"size": 1, "id": [f"row {i}" for i in range(20_000)]})
    with pytest.raises(ValueError, match="'id' has 20,000 values"):
        SVMClassifier().fit(X, np.arange(len(X)) % 2)


def test_many_rows_are_predicted_as_few_are(mixed):
    X, y = mixed(0)
    model, rows = SVMClassifier().fit(X, y), np.arange(200_000) % len(X)
    assert_array_equal(model.decision_function(X.iloc[rows]), model.decision_function(X)[rows])


def test_running_out_of_steps_warns(mixed, monkeypatch):
    monkeypatch.setattr(solver, "_BASE_SWEEPS", -899)
    with pytest.warns(ConvergenceWarning, match="Lower C"):
        SVMClassifier().fit(*mixed(0, (600, 300)))
