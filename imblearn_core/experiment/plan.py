"""From a study to its cells, and from the cells that are still to do to tasks."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from imblearn_core.datasets import Dataset
from imblearn_core.datasets.classes import positive_class
from imblearn_core.datasets.folds import count_folds, stratified_folds
from imblearn_core.errors import InputError
from imblearn_core.experiment.checks import check_dataset
from imblearn_core.experiment.fingerprint import fingerprint
from imblearn_core.experiment.scoring import MULTICLASS
from imblearn_core.experiment.sources import Folder, load
from imblearn_core.experiment.study import LABELS, Method, Study
from imblearn_core.experiment.task import Fold, Job, Task

MAX_CELLS = 5_000_000
# A task takes as many methods as make this many rows: worth sending, and little to lose.
_ROWS_PER_TASK = 10_000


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
        check_dataset(dataset, study)
    recipes = [
        (name, method, fingerprint(classifier, method.wrapper))
        for name, classifier in study.classifiers.items()
        for method in study.methods
    ]
    n_folds = sum(count_folds(dataset, study.folds) for dataset in datasets)
    size = len(recipes) * study.repeats * n_folds
    if size > MAX_CELLS:
        raise InputError(f"the study has {size:,} cells; the limit is {MAX_CELLS:,}. Split it.")
    cells = []
    for dataset in datasets:
        folds = list(_keyed_folds(dataset, study))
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


def _keyed_folds(data: Dataset, study: Study) -> Iterator[tuple[Fold, str]]:
    """Each fold of each repeat, with a digest of all that its cells have in common."""
    wanted = None if set(study.metrics) <= set(MULTICLASS) else study.positive
    positive = data.y.cat.categories.tolist().index(positive_class(data, wanted))
    common = fingerprint(data.X, data.y, positive, sorted(study.metrics), sorted(study.splits))
    n_folds = count_folds(data, study.folds)
    for repeat in range(study.repeats):
        folds = data.folds
        if folds is None or repeat > 0:
            folds = stratified_folds(data.y.cat.codes.to_numpy(), n_folds, [study.seed, repeat])
        partition = fingerprint(common, folds)
        for number in range(n_folds):
            seed = int(np.random.SeedSequence([study.seed, repeat, number]).generate_state(1)[0])
            fold = Fold(data, repeat, number, folds, seed, positive)
            yield fold, fingerprint(partition, number, seed)
