"""What is refused in a study's data, before any work starts."""

import numpy as np
from sklearn.dummy import DummyClassifier

from imblearn_core.datasets import Dataset
from imblearn_core.datasets.classes import check_classes
from imblearn_core.datasets.folds import count_folds
from imblearn_core.errors import InputError
from imblearn_core.experiment.scoring import METRICS
from imblearn_core.experiment.study import LABELS, Study
from imblearn_core.experiment.task import Fold, Job, Task, run_task
from imblearn_core.multiclass import Direct

_TRIAL_ROWS = 20


def check_dataset(data: Dataset, study: Study) -> None:
    def refuse(problem: str) -> InputError:
        return InputError(f"{data.name}: {problem}")

    check_classes(data)
    if data.X.columns.empty:
        raise refuse("it has no inputs.")
    if np.isinf(data.X.select_dtypes("number").to_numpy(float, na_value=np.nan)).any():
        raise refuse("it holds an infinite value.")
    n_folds = count_folds(data, study.folds)
    if not 2 <= n_folds <= len(data.y):
        raise refuse(f"cannot cross-validate {len(data.y)} rows in {n_folds} folds.")
    for name, value in data.attributes.items():
        if name in (*LABELS, "split", *METRICS):
            raise refuse(f"the attribute {name!r} has the name of another column of the results.")
        if not np.isscalar(value):
            raise refuse(f"the attribute {name!r} must be text or a number.")
    _check_unknown_values(data, study)


def _check_unknown_values(data: Dataset, study: Study) -> None:
    """Try each classifier and method on a few rows: their tags do not tell who takes NaN."""
    unknown_cells = data.X.isna().to_numpy()
    if not unknown_cells.any():
        return
    rows = (data.y.groupby(data.y, observed=True).cumcount() < _TRIAL_ROWS).to_numpy().copy()
    rows[unknown_cells.argmax(axis=0)] = True
    few = Dataset(data.name, data.X[rows], data.y[rows])
    jobs = [Job(Direct(), dict(study.classifiers))]
    jobs += [Job(method.wrapper, {method.name: DummyClassifier()}) for method in study.methods]
    all_in_fold_0 = np.zeros(len(few.y), dtype=np.intp)
    fold = Fold(few, repeat=0, number=1, assignment=all_in_fold_0, seed=study.seed, positive=0)
    trial = run_task(Task(fold, jobs, metrics=[], splits=["train"]))
    for name, outcome in trial.outcomes.items():
        if isinstance(outcome, str) and "NaN" in outcome:
            raise InputError(
                f"{data.name} has unknown values, which {name} cannot take. Set complete_rows = "
                "true for the data set, or start a classifier's pipeline with a SimpleImputer."
            )
