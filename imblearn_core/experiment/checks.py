"""What is refused in a study, before any work starts."""

import logging
import warnings
from dataclasses import replace

import numpy as np
from sklearn.dummy import DummyClassifier

from imblearn_core.arrays import Bools
from imblearn_core.datasets import Dataset, check_classes, check_folds, count_folds, group_codes
from imblearn_core.errors import InputError, reason
from imblearn_core.experiment.scoring import (
    TIMES,
    TWO_CLASS,
    Answers,
    Measure,
    NoProbabilitiesError,
)
from imblearn_core.experiment.study import LABELS, Study
from imblearn_core.experiment.work import TrainingRows, gives_probabilities, with_classifier
from imblearn_core.inner_folds import check_inner_folds
from imblearn_core.multiclass import Direct

_log = logging.getLogger(__name__)
_TRIAL_ROWS = 20


def check_pairs(study: Study) -> None:
    """Refuse a classifier that a method cannot train, such as a search that it cannot nest."""
    for name, classifier in study.classifiers.items():
        for method in study.methods:
            try:
                with_classifier(method.wrapper, classifier).check_parameters()
            except (TypeError, ValueError) as error:
                raise InputError(f"{name} cannot run under {method.name}. {error}") from error


def check_dataset(data: Dataset, study: Study) -> None:
    def refuse(problem: str) -> InputError:
        return InputError(f"{data.name}: {problem}")

    check_classes(data)
    if data.X.columns.empty:
        raise refuse("it has no inputs.")
    if np.isinf(data.X.select_dtypes("number").to_numpy(float, na_value=np.nan)).any():
        raise refuse("it holds an infinite value.")
    check_folds(data, count_folds(data, study.folds))
    _check_groups(data, study)
    for name, value in data.attributes.items():
        if name in (*LABELS, "split", *(measure.name for measure in study.measures)):
            raise refuse(f"the attribute {name!r} has the name of another column of the results.")
        if not np.isscalar(value):
            raise refuse(f"the attribute {name!r} must be text or a number.")
    if data.folds is not None and study.repeats > 1 and not study.redraw_folds:
        _log.info(
            "%s: every repeat uses its own folds, with other seeds. 'redraw_folds' draws new ones.",
            data.name,
        )
    with warnings.catch_warnings(action="ignore"):
        _check_metrics(data, study)
        if data.X.isna().any(axis=None):
            _check_unknown_values(data, study)


def _check_groups(data: Dataset, study: Study) -> None:
    if (groups := group_codes(data)) is None:
        return
    for name, classifier in study.classifiers.items():
        try:
            check_inner_folds(classifier, groups)
        except TypeError as error:
            raise InputError(f"{name} cannot run on {data.name}. {error}") from error


def _check_metrics(data: Dataset, study: Study) -> None:
    positive = study.positive_of(data)
    true = data.y.cat.codes.to_numpy()[_few_rows(data)]
    present = np.isin(range(len(data.y.cat.categories)), true)
    scores = np.random.default_rng(0).random((len(true), len(present))) * present
    scores /= scores.sum(axis=1, keepdims=True)
    made_up = Answers(data, positive, true, scores.argmax(axis=1), _few_rows(data), scores, True)
    without_probabilities = [
        f"{name} under {method.name}"
        for name, classifier in study.classifiers.items()
        for method in study.methods
        if not gives_probabilities(method.wrapper, classifier)
    ]
    for measure in study.measures:
        if measure.built_in_name in TWO_CLASS and positive is None:
            raise InputError(
                f"{data.name} has {len(data.counts)} classes, so {measure.name} needs 'positive': "
                f"one of {', '.join(map(str, data.counts.index))}. For all classes alike, use "
                "avacc, mfm, gmean, auc or class_recall."
            )
        if measure.built_in_name not in TIMES:
            _try_metric(measure, made_up, "")
            for pair in without_probabilities[:1]:
                _try_metric(measure, replace(made_up, are_probabilities=False), pair)


def _try_metric(measure: Measure, answers: Answers, pair: str) -> None:
    try:
        measure(answers)
    except NoProbabilitiesError as error:
        raise InputError(
            f"{measure.name} needs probabilities, which {pair} does not give. Leave one of them "
            "out, or use a classifier with predict_proba."
        ) from error
    except Exception as error:
        raise InputError(
            f"{answers.data.name}: the metric {measure.name} fails{pair and f' for {pair}'}. "
            f"{reason(error)}"
        ) from error


def _check_unknown_values(data: Dataset, study: Study) -> None:
    """Try each classifier and method on a few rows: their tags do not tell who takes NaN."""
    rows = _few_rows(data)
    # Each column shows both an unknown and a known value, or an imputer would drop it.
    rows[data.X.isna().to_numpy().argmax(axis=0)] = True
    rows[data.X.notna().to_numpy().argmax(axis=0)] = True
    trials = [(name, Direct(), classifier) for name, classifier in study.classifiers.items()]
    trials += [(method.name, method.wrapper, DummyClassifier()) for method in study.methods]
    name = "one of the steps"
    for trial in trials:
        try:
            training = TrainingRows(data.X[rows], data.y[rows], study.steps, study.seed)
            queries = training.encode(data.X[rows])
            if not np.isnan(queries).any():
                return
            name, wrapper, classifier = trial
            training.answer(wrapper, [classifier], queries)
        except Exception as error:  # other faults may come from having so few rows
            if "NaN" in str(error):
                raise InputError(
                    f"{data.name} has unknown values, which {name} cannot take. Begin the study's "
                    'steps with an imputer, as in steps = ["sklearn.impute.SimpleImputer"], or '
                    "set complete_rows = true for the data set."
                ) from error


def _few_rows(data: Dataset) -> Bools:
    return (data.y.groupby(data.y, observed=True).cumcount() < _TRIAL_ROWS).to_numpy().copy()
