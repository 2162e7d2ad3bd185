"""Computing cells: in this process, in worker processes, or on a Dask cluster."""

from imblearn_core.experiment.work.cluster import run_on_cluster
from imblearn_core.experiment.work.fitting import TrainingRows, gives_probabilities, with_classifier
from imblearn_core.experiment.work.local import run_here
from imblearn_core.experiment.work.run import run_task
from imblearn_core.experiment.work.task import (
    Done,
    Event,
    Failure,
    Fold,
    Job,
    Orders,
    Outcome,
    Prediction,
    Scored,
    Started,
    Task,
)

__all__ = [
    "Done",
    "Event",
    "Failure",
    "Fold",
    "Job",
    "Orders",
    "Outcome",
    "Prediction",
    "Scored",
    "Started",
    "Task",
    "TrainingRows",
    "gives_probabilities",
    "run_here",
    "run_on_cluster",
    "run_task",
    "with_classifier",
]
