"""Studies: every data set crossed with every classifier and method, run resumably."""

from imblearn_core.experiment.runner import Results, run_study
from imblearn_core.experiment.study import Method, Study
from imblearn_core.experiment.study_file import read_study

__all__ = ["Method", "Results", "Study", "read_study", "run_study"]
