"""Uses that look right and would give wrong predictions without a word."""

import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import StandardScaler

from imblearn_core import C45Classifier, OneVsOne


def test_a_sampler_may_not_transform_the_training_rows():
    scheme = OneVsOne(sampler=make_pipeline(StandardScaler(), SMOTE()))
    with pytest.raises(TypeError, match="standardscaler"):
        scheme.fit(*load_wine(return_X_y=True))


def test_the_default_classifier_can_be_tuned():
    search = GridSearchCV(OneVsOne(), {"estimator__min_leaf": [2, 200]}, cv=2)
    assert search.fit(*load_wine(return_X_y=True)).best_estimator_.estimator.min_leaf == 2


def test_a_nominal_value_in_another_type_is_not_taken_for_unknown():
    X = pd.DataFrame({"grade": ["0", "1"] * 5})
    tree = C45Classifier().fit(X, X.grade)
    with pytest.raises(ValueError, match="same type"):
        tree.predict(X.astype(int))
