"""From a study to its cells, and from the cells that are still to do to tasks."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.dummy import DummyClassifier

from imblearn_core.datasets import Dataset
from imblearn_core.errors import InputError, unknown
from imblearn_core.experiment.fingerprint import fingerprint
from imblearn_core.experiment.scoring import METRICS, MULTICLASS
from imblearn_core.experiment.sources import Folder, load
from imblearn_core.experiment.study import Method, Study
from imblearn_core.experiment.task import Fold, Job, Task, run_task
from imblearn_core.multiclass import Direct

LABELS = ("dataset", "classifier", "scheme", "preprocessing", "repeat", "fold")
MAX_CELLS = 5_000_000
# A task takes as many methods as make this many rows: worth sending, and little to lose.
_ROWS_PER_TASK = 10_000
_TRIAL_ROWS = 20


@dataclass(frozen=True, slots=True)
class Cell:
    """One classifier, trained by one method on one fold. Its key says what it depends on."""

    fold: Fold
    classifier: str
    method: Method
    key: str

    @property
    def labels(self) -> dict[str, str | int]:
        fold, method = self.fold, self.method
        values = fold.data.name, self.classifier, method.scheme, method.preprocessing
        return dict(zip(LABELS, (*values, fold.repeat, fold.number), strict=True))


def plan_cells(study: Study, data: Folder) -> list[Cell]:
    """Load and check all the data, and list the cells in the order of the results."""
    datasets = [load(source, data, study.seed) for source in study.sources]
    for dataset in datasets:
        _check(dataset, study)
        _check_unknown_values(dataset, study)
    recipes = [
        (name, method, fingerprint(classifier, method.wrapper))
        for name, classifier in study.classifiers.items()
        for method in study.methods
    ]
    size = len(recipes) * study.repeats * sum(_n_folds(dataset, study) for dataset in datasets)
    if size > MAX_CELLS:
        raise InputError(f"the study has {size:,} cells; the limit is {MAX_CELLS:,}. Split it.")
    cells = []
    for dataset in datasets:
        folds = list(_folds(dataset, study))
        cells += [
            Cell(fold, name, method, fingerprint(fold_key, recipe))
            for name, method, recipe in recipes
            for fold, fold_key in folds
        ]
    return cells


def plan_tasks(study: Study, cells: Iterable[Cell]) -> list[Task]:
    """Group the cells by fold and method, so that classifiers share each resampled problem."""
    grouped: dict[Fold, dict[str, Job]] = defaultdict(dict)
    for cell in cells:
        job = grouped[cell.fold].setdefault(cell.method.name, Job(cell.method.wrapper, {}))
        job.classifiers[cell.key] = study.classifiers[cell.classifier]
    tasks = []
    for fold, by_method in grouped.items():
        jobs, step = list(by_method.values()), max(1, _ROWS_PER_TASK // len(fold.data.y))
        tasks += [
            Task(fold, jobs[start : start + step], study.metrics, study.splits)
            for start in range(0, len(jobs), step)
        ]
    # In random order, the pace so far is a fair estimate of the time left.
    random.Random(0).shuffle(tasks)
    return tasks


def stratified_folds(
    classes: NDArray[np.integer], n_folds: int, seed: list[int]
) -> NDArray[np.intp]:
    """Deal the shuffled rows of each class round the folds. A class may have too few for all."""
    # Unlike Generator's, the stream of RandomState is the same in every release of NumPy.
    shuffled = np.random.RandomState(seed).permutation(len(classes))
    by_class = shuffled[np.argsort(classes[shuffled], kind="stable")]
    folds = np.empty(len(classes), dtype=np.intp)
    folds[by_class] = np.arange(len(classes)) % n_folds
    return folds


def _n_folds(data: Dataset, study: Study) -> int:
    return study.folds if data.folds is None else int(data.folds.max()) + 1


def _folds(data: Dataset, study: Study) -> Iterator[tuple[Fold, str]]:
    """Each fold of each repeat, with a digest of all that its cells have in common."""
    positive = _positive(data, study)
    common = fingerprint(data.X, data.y, positive, sorted(study.metrics), sorted(study.splits))
    n_folds = _n_folds(data, study)
    for repeat in range(study.repeats):
        folds = data.folds
        if folds is None or repeat > 0:
            folds = stratified_folds(data.y.cat.codes.to_numpy(), n_folds, [study.seed, repeat])
        partition = fingerprint(common, folds)
        for number in range(n_folds):
            seed = int(np.random.SeedSequence([study.seed, repeat, number]).generate_state(1)[0])
            fold = Fold(data, repeat, number, folds, seed, positive)
            yield fold, fingerprint(partition, number, seed)


def _positive(data: Dataset, study: Study) -> int:
    """The code of the positive class. Of equally small classes it is the last."""
    declared = [str(label) for label in data.y.cat.categories]
    if study.positive is None or set(study.metrics) <= set(MULTICLASS):
        return declared.index(str(data.counts.iloc[::-1].idxmin()))
    present = [str(label) for label in data.counts.index]
    if str(study.positive) not in present:
        raise unknown(f"positive class of {data.name}", study.positive, present)
    return declared.index(str(study.positive))


def _check(data: Dataset, study: Study) -> None:
    def refuse(problem: str) -> InputError:
        return InputError(f"{data.name}: {problem}")

    if len(data.counts) < 2:
        raise refuse("it needs rows of at least two classes.")
    if 2 * len(data.counts) > len(data.y):
        raise refuse(
            f"{data.y.name!r} has {len(data.counts)} values in {len(data.y)} rows, so is no class. "
            "Name the column of classes with 'target'."
        )
    if data.X.columns.empty:
        raise refuse("it has no inputs.")
    if np.isinf(data.X.select_dtypes("number").to_numpy(float, na_value=np.nan)).any():
        raise refuse("it holds an infinite value.")
    if not 2 <= _n_folds(data, study) <= len(data.y):
        raise refuse(f"cannot cross-validate {len(data.y)} rows in {_n_folds(data, study)} folds.")
    for name, value in data.attributes.items():
        if name in (*LABELS, "split", *METRICS):
            raise refuse(f"the attribute {name!r} has the name of another column of the results.")
        if not np.isscalar(value):
            raise refuse(f"the attribute {name!r} must be text or a number.")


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
    no_test_rows = Fold(few, 0, 1, np.zeros(len(few.y), dtype=np.intp), study.seed, 0)
    for name, outcome in run_task(Task(no_test_rows, jobs, [], ["train"])).outcomes.items():
        if isinstance(outcome, str) and "NaN" in outcome:
            raise InputError(
                f"{data.name} has unknown values, which {name} cannot take. Set complete_rows = "
                "true for the data set, or start a classifier's pipeline with a SimpleImputer."
            )
