import numpy as np
import pytest
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits

from imblearn_core import RBFNetwork


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_it_is_a_scikit_learn_classifier():
    with threadpool_limits(1):
        check_estimator(RBFNetwork())


def test_two_units_per_class_learn_exclusive_or_at_any_scale():
    rng = np.random.default_rng(0)
    corners = rng.integers(0, 2, (400, 2))
    X, y = (corners + rng.normal(0, 0.1, (400, 2))) * [1e-6, 1e6], corners.sum(axis=1) % 2
    assert RBFNetwork(random_state=0).fit(X[:200], y[:200]).score(X[200:], y[200:]) == 1
    assert RBFNetwork(1).fit(X[:200], y[:200]).score(X[200:], y[200:]) < 0.8


def test_it_equals_a_regression_on_gaussians_worked_out_directly():
    rng = np.random.default_rng(1)
    y = np.repeat([0, 1], [80, 20])
    X = rng.normal(size=(100, 2)) + y[:, None]
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    units = np.column_stack(
        [
            len(rows)
            * norm.pdf(Z, rows.mean(axis=0), np.sqrt(rows.var(axis=0) + 0.01)).prod(axis=1)
            for rows in (Z[y == 0], Z[y == 1])
        ]
    )
    units /= units.sum(axis=1, keepdims=True)
    expected = LogisticRegression(C=1e4).fit(units, y).predict_proba(units)
    assert RBFNetwork(1).fit(X, y).predict_proba(X) == pytest.approx(expected, abs=1e-6)


@pytest.mark.filterwarnings("error")
def test_a_class_of_one_repeated_row_and_a_constant_input():
    X, y = [[0, 7], [0, 7], [5, 7], [6, 7], [7, 7]], list("aabbb")
    assert RBFNetwork(random_state=0).fit(X, y).predict(X).tolist() == y
