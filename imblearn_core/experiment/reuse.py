"""Which stored cells serve a run, and adding metrics to them without fitting again."""

import logging
import math
import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from imblearn_core.experiment.checkpoint import Checkpoint
from imblearn_core.experiment.plan import StudyCell
from imblearn_core.experiment.scoring import Answers, Measure, Value
from imblearn_core.experiment.work import Fold, Outcome, Prediction, Scored

_log = logging.getLogger(__name__)


def reusable_outcomes(
    cells: Sequence[StudyCell], checkpoint: Checkpoint, predictions: bool
) -> dict[str, Outcome]:
    """The stored cells that have all that is asked for, or from which that can be worked out."""
    stored = checkpoint.read()
    reusable: dict[str, Outcome] = {}
    cells = [cell for cell in cells if cell.key in stored]
    incomplete = {cell.key for cell in cells if _lacks_metrics(stored[cell.key], cell.fold)}
    if incomplete:
        _log.info("Adding metrics to %d stored cells.", len(incomplete))
    for cell in cells:
        found = stored[cell.key]
        if predictions or cell.key in incomplete:
            found = _with_prediction(found, cell.fold, checkpoint.read_prediction(cell.key))
        if predictions and not found.prediction:
            continue
        if cell.key in incomplete:
            if not (whole := _completed(found, cell.fold)):
                continue
            checkpoint.append({cell.key: whole._replace(prediction=None)})
            found = whole
        reusable[cell.key] = found if predictions else found._replace(prediction=None)
    return reusable


def _lacks_metrics(stored: Scored, fold: Fold) -> bool:
    return any(not fold.measures.keys() <= scores.keys() for scores in stored.scores.values())


def _with_prediction(stored: Scored, fold: Fold, prediction: Prediction | None) -> Scored:
    """The cell with its kept prediction, unless that stems from a fit that answered otherwise."""
    fits = prediction and fold.answers("test", prediction).counts == stored.counts.get("test")
    return stored._replace(prediction=prediction) if fits else stored


def _completed(stored: Scored, fold: Fold) -> Scored | None:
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
