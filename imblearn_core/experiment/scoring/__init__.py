"""From a classifier's answers to the metrics that a study names."""

from imblearn_core.experiment.scoring.answers import Answers, Counts, NoProbabilitiesError
from imblearn_core.experiment.scoring.built_in import TIMES, TWO_CLASS, Value
from imblearn_core.experiment.scoring.measure import (
    Measure,
    MeasureLike,
    as_measure,
    from_callable,
)

__all__ = [
    "TIMES",
    "TWO_CLASS",
    "Answers",
    "Counts",
    "Measure",
    "MeasureLike",
    "NoProbabilitiesError",
    "Value",
    "as_measure",
    "from_callable",
]
