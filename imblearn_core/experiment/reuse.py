"""Finishing a stored cell without fitting it again."""

import math
import warnings
from dataclasses import replace

import numpy as np

from imblearn_core.experiment.scoring import Answers, Measure, Value
from imblearn_core.experiment.work import Fold, Prediction, Scored


def lacks_metrics(stored: Scored, fold: Fold) -> bool:
    return any(not fold.measures.keys() <= scores.keys() for scores in stored.scores.values())


def with_prediction(stored: Scored, fold: Fold, prediction: Prediction | None) -> Scored:
    """The cell with its kept prediction, unless that stems from a fit that answered otherwise."""
    fits = prediction and fold.answers("test", prediction).counts == stored.counts.get("test")
    return stored._replace(prediction=prediction) if fits else stored


def completed(stored: Scored, fold: Fold) -> Scored | None:
    """The cell with all of the fold's metrics, if its counts and kept prediction give them."""
    scores = {}
    for split, known in stored.scores.items():
        if split == "test" and stored.prediction:
            answers = fold.answers(split, stored.prediction)
        else:
            answers = Answers.from_counts(fold.data, fold.positive, stored.counts[split])
        try:
            with warnings.catch_warnings(action="ignore"):
                added = {k: _value(m, answers) for k, m in fold.measures.items() if k not in known}
        except Exception:
            # Whatever a metric missed, a new fit has it, and reports any other fault properly.
            return None
        scores[split] = known | added
    return stored._replace(scores=scores)


def _value(measure: Measure, answers: Answers) -> Value:
    value = measure(answers)
    if answers.rows is None and not measure.built_in_name:
        # Counts have lost the order of the rows, so it must not matter.
        order = np.random.default_rng(0).permutation(len(answers.true))
        shuffled = replace(answers, true=answers.true[order], predicted=answers.predicted[order])
        first, second = measure.columns(value), measure.columns(measure(shuffled))
        if not np.allclose(
            list(first.values()),
            [second.get(n, math.inf) for n in first],
            rtol=1e-12,
            atol=1e-12,
            equal_nan=True,
        ):
            raise LookupError("the order of the rows was not kept")
    return value
