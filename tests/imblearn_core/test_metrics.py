import math
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from imblearn_core import metrics

pairs = st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcde")), min_size=1)


@given(pairs)
def test_multiclass_metrics_are_macro_averages_over_the_classes_present(rows):
    true, predicted = zip(*rows, strict=True)
    options = {"labels": sorted(set(true)), "average": "macro", "zero_division": 0}
    recall = reference.recall_score(true, predicted, **options)
    f1 = reference.f1_score(true, predicted, **options)
    assert metrics.average_accuracy(true, predicted) == pytest.approx(recall)
    assert metrics.mean_f_measure(true, predicted) == pytest.approx(f1)


def test_a_declared_or_predicted_class_without_rows_does_not_count_as_zero():
    true = pd.Series(["a", "a", "b", "b"], dtype=pd.CategoricalDtype(["a", "b", "c", "d"]))
    predicted = ["a", "c", "b", "b"]
    assert metrics.average_accuracy(true, predicted) == 0.75
    assert metrics.mean_f_measure(true, predicted) == pytest.approx((2 / 3 + 1) / 2)


@given(pairs)
def test_two_class_metrics_agree_with_scikit_learn(rows):
    true, predicted = np.array([*rows, ("a", "b"), ("b", "b")]).T
    actual, said = true == "a", predicted == "a"
    (tn, fp), (fn, tp) = reference.confusion_matrix(actual, said, normalize="true")
    precision = reference.precision_score(actual, said, zero_division=0)
    expected = {
        metrics.tp_rate: tp,
        metrics.tn_rate: tn,
        metrics.fp_rate: fp,
        metrics.fn_rate: fn,
        metrics.precision: precision,
        metrics.gmean: math.sqrt(tp * tn),
        metrics.gpr: math.sqrt(tp * precision),
    }
    for metric, value in expected.items():
        assert metric(true, predicted, positive="a") == pytest.approx(value)


@given(st.lists(st.integers(0, 5), min_size=1), st.lists(st.integers(0, 5), min_size=1))
def test_auc_is_the_chance_that_a_positive_outscores_a_negative(positives, negatives):
    chance = np.mean([(p > n) + (p == n) / 2 for p in positives for n in negatives])
    true = ["a"] * len(positives) + ["b"] * len(negatives)
    assert metrics.auc(true, positives + negatives, positive="a") == pytest.approx(chance)


@pytest.mark.parametrize("metric", [metrics.tp_rate, metrics.gmean, metrics.gpr, metrics.auc])
def test_without_positive_rows_the_value_is_undefined(metric):
    assert math.isnan(metric([0, 0], [0, 1], positive=1))


@pytest.mark.parametrize(
    ("true", "predicted", "message"),
    [([1, 2], [1], "same length"), ([], [], "non-empty"), (["1", "2"], [1, 2], "mix text")],
)
def test_labels_that_cannot_be_compared_are_refused(true, predicted, message):
    with pytest.raises(ValueError, match=message):
        metrics.average_accuracy(true, predicted)


def test_a_positive_class_of_another_type_is_refused():
    with pytest.raises(ValueError, match="cannot match"):
        metrics.tp_rate(["0", "1"], ["0", "1"], positive=1)


@pytest.mark.parametrize("metric", [metrics.tn_rate, metrics.precision, metrics.auc])
def test_a_mistyped_positive_class_is_refused(metric):
    with pytest.raises(ValueError, match="is none of the classes"):
        metric([1, 2], [1, 2], positive=3)


@given(pairs)
def test_gmean_of_several_classes_is_over_those_present(rows):
    true, predicted = zip(*rows, strict=True)
    recalls = reference.recall_score(true, predicted, labels=sorted(set(true)), average=None)
    assert metrics.gmean(true, predicted) == pytest.approx(np.prod(recalls) ** (1 / len(recalls)))


@given(st.lists(st.tuples(st.integers(0, 3), st.tuples(*[st.integers(0, 3)] * 4))))
def test_auc_of_several_classes_is_the_mean_over_their_ordered_pairs(rows):
    true, scores = map(np.array, zip(*rows, (0, (1,) * 4), (2, (2,) * 4), strict=True))
    chances = [
        np.mean(
            [(a > b) + (a == b) / 2 for a in scores[true == i, i] for b in scores[true == j, i]]
        )
        for i, j in permutations(set(true), 2)
    ]
    assert metrics.auc(true, scores, classes=range(4)) == pytest.approx(np.mean(chances))
