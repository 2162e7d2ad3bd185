"""Studies: every data set crossed with every classifier and method, run resumably."""

from imblearn_core.experiment.checkpoint import failures_path, predictions_path
from imblearn_core.experiment.results import Results
from imblearn_core.experiment.runner import Interrupted, run_study
from imblearn_core.experiment.study import Method, Study
from imblearn_core.experiment.study_file import read_study, study_path

__all__ = [
    "Interrupted",
    "Method",
    "Results",
    "Study",
    "failures_path",
    "predictions_path",
    "read_study",
    "run_study",
    "study_path",
]
