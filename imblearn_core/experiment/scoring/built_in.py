"""The metrics that a study knows by name."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import sklearn.metrics

from imblearn_core import metrics
from imblearn_core.experiment.scoring.answers import Answers

Value = float | dict[str, float]
"""A metric's value, or its value for each of several things, such as classes."""


def _of_classes(function: Callable[..., float], answers: Answers) -> float:
    return float(function(answers.true, answers.predicted))


def _of_positive(function: Callable[..., float], answers: Answers) -> float:
    positive = answers.positive
    return function(answers.true == positive, answers.predicted == positive, positive=True)


def _f1(answers: Answers) -> float:
    actual, said = answers.true == answers.positive, answers.predicted == answers.positive
    return float(sklearn.metrics.f1_score(actual, said)) if actual.any() else math.nan


def _class_recall(answers: Answers) -> dict[str, float]:
    recalls = metrics.class_recalls(answers.true, answers.predicted)
    return {str(answers.labels[code]): recalls.get(code, math.nan) for code in answers.classes}


def _gmean(answers: Answers) -> float:
    return (_of_classes if answers.positive is None else _of_positive)(metrics.gmean, answers)


def _auc(answers: Answers) -> float:
    scores, positive = answers.scores, answers.positive
    if positive is None:
        return metrics.auc(answers.true, scores, classes=range(scores.shape[1]))
    return metrics.auc(answers.true == positive, scores[:, positive], positive=True)


def _average_precision(answers: Answers) -> float:
    true, scores = answers.true, answers.scores
    present = np.unique(true)
    codes = present if answers.positive is None else present[present == answers.positive]
    if len(present) < 2 or not len(codes):
        return math.nan
    area = sklearn.metrics.average_precision_score
    return float(np.mean([area(true == code, scores[:, code]) for code in codes]))


def _of_probabilities(function: Callable[..., float], answers: Answers) -> float:
    classes = np.sort(answers.classes)
    return float(function(answers.true, answers.probabilities[:, classes], labels=classes))


def _seconds(work: str, answers: Answers) -> float:
    return answers.seconds[work]


TWO_CLASS: dict[str, Callable[[Answers], Value]] = {
    "tp_rate": partial(_of_positive, metrics.tp_rate),
    "tn_rate": partial(_of_positive, metrics.tn_rate),
    "fp_rate": partial(_of_positive, metrics.fp_rate),
    "fn_rate": partial(_of_positive, metrics.fn_rate),
    "precision": partial(_of_positive, metrics.precision),
    "gpr": partial(_of_positive, metrics.gpr),
    "f1": _f1,
}
TIMES: dict[str, Callable[[Answers], Value]] = {
    "fit_time": partial(_seconds, "fit"),
    "predict_time": partial(_seconds, "predict"),
}
BUILT_IN: dict[str, Callable[[Answers], Value]] = {
    "avacc": partial(_of_classes, metrics.average_accuracy),
    "mfm": partial(_of_classes, metrics.mean_f_measure),
    "accuracy": partial(_of_classes, sklearn.metrics.accuracy_score),
    "mcc": partial(_of_classes, sklearn.metrics.matthews_corrcoef),
    "kappa": partial(_of_classes, sklearn.metrics.cohen_kappa_score),
    "class_recall": _class_recall,
    "gmean": _gmean,
    "auc": _auc,
    "average_precision": _average_precision,
    "log_loss": partial(_of_probabilities, sklearn.metrics.log_loss),
    "brier": partial(_of_probabilities, sklearn.metrics.brier_score_loss),
    **TWO_CLASS,
    **TIMES,
}
