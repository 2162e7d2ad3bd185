"""scikit-learn's logistic regression, whose penalty is `C` up to 1.9 and `alpha` from 1.10."""

from typing import Any

from sklearn.linear_model import LogisticRegression


def logistic_regression(C: float, **parameters: Any) -> LogisticRegression:
    model = LogisticRegression(**parameters)
    return model.set_params(alpha=1 / C) if hasattr(model, "alpha") else model.set_params(C=C)
