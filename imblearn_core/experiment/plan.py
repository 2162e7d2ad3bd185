"""From a study to its cells, and from the cells that are still to do to tasks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from imblearn_core.datasets import Dataset, count_folds, draw_folds, group_codes
from imblearn_core.errors import InputError
from imblearn_core.experiment.checks import check_dataset, check_pairs
from imblearn_core.experiment.code import fingerprint
from imblearn_core.experiment.scoring import Measure
from imblearn_core.experiment.sources import Folder, load
from imblearn_core.experiment.study import LABELS, Method, Study
from imblearn_core.experiment.work import Fold, Job, Orders, Task, TrainingRows

MAX_CELLS = 5_000_000
# A task takes as many methods as make this many rows, so that it is worth sending.
_ROWS_PER_TASK = 10_000


@dataclass(frozen=True, slots=True)
class StudyCell:
    """One classifier, trained by one method on one fold. Its key says what the fit depends on."""

    fold: Fold
    classifier: str
    method: Method
    key: str

    @property
    def labels(self) -> dict[str, str | int]:
        fold, method = self.fold, self.method
        values = fold.data.name, self.classifier, method.scheme, method.preprocessing
        return dict(zip(LABELS, (*values, fold.repeat, fold.number), strict=True))

    def describe(self, classifier: str) -> str:
        fold = self.fold
        repeat = f"repeat {fold.repeat}, " if fold.repeat else ""
        return f"{classifier} {self.method.name} on {fold.data.name}, {repeat}fold {fold.number}"


def plan_cells(study: Study, data: Folder) -> list[StudyCell]:
    """Load and check all the data, and list the cells in the order of the results."""
    # Digests come first: a trial run may leave traces in the user's modules.
    user_code = study.modules.digest
    recipes = [
        (
            name,
            method,
            fingerprint(TrainingRows, study.steps, one, method.wrapper, user_code=user_code),
        )
        for name, one in study.classifiers.items()
        for method in study.methods
    ]
    measures = [(fingerprint(one.compute, user_code=user_code), one) for one in study.measures]
    check_pairs(study)
    datasets = [load(source, data, study.seed) for source in study.sources]
    for dataset in datasets:
        check_dataset(dataset, study)
    n_folds = sum(count_folds(dataset, study.folds) for dataset in datasets)
    size = len(recipes) * study.repeats * n_folds
    if size > MAX_CELLS:
        raise InputError(f"the study has {size:,} cells; the limit is {MAX_CELLS:,}. Split it.")
    cells = []
    for dataset in datasets:
        folds = list(_keyed_folds(dataset, study, measures))
        cells += [
            StudyCell(fold, name, method, fingerprint(fold_key, recipe))
            for name, method, recipe in recipes
            for fold, fold_key in folds
        ]
    return cells


def plan_tasks(study: Study, cells: Iterable[StudyCell], orders: Orders) -> list[Task]:
    """Group the cells by fold and method, so that classifiers share each resampled problem."""
    grouped: dict[Fold, dict[str, Job]] = defaultdict(dict)
    for cell in cells:
        job = grouped[cell.fold].setdefault(cell.method.name, Job(cell.method.wrapper, {}))
        job.classifiers[cell.key] = study.classifiers[cell.classifier]
    tasks = []
    for fold in _in_order(grouped):
        jobs, step = list(grouped[fold].values()), max(1, _ROWS_PER_TASK // len(fold.data.y))
        if orders.timeout or orders.timed:  # a cell's time must be its own
            jobs = [single for job in jobs for single in job.single_cells()]
        tasks += [Task(fold, jobs[i : i + step], orders) for i in range(0, len(jobs), step)]
    return tasks


def _in_order(folds: Iterable[Fold]) -> list[Fold]:
    """One fold of each data set, which shows failures and costs early; then set by set.

    Small sets come first, so that a run that is stopped has as many whole ones as it can.
    """
    by_size = sorted(folds, key=lambda fold: fold.data.X.size)
    first = {fold.data.name: fold for fold in reversed(by_size)}
    return sorted(by_size, key=lambda fold: first[fold.data.name] is not fold)


def _keyed_folds(
    data: Dataset, study: Study, measures: Sequence[tuple[str, Measure]]
) -> Iterator[tuple[Fold, str]]:
    """Each fold of each repeat, with a digest of all that its cells have in common."""
    positive = study.positive_of(data)
    keyed = {f"{one.name}@{fingerprint(code, positive)[:12]}": one for code, one in measures}
    rows = data.X, data.y, group_codes(data)
    common = fingerprint(rows, sorted(study.splits), _own_positive(data, study))
    n_folds = count_folds(data, study.folds)
    for repeat in range(study.repeats):
        folds = data.folds
        if folds is None or (repeat > 0 and study.redraw_folds):
            folds = draw_folds(data, n_folds, [study.seed, repeat])
        partition = fingerprint(common, folds)
        for number in range(n_folds):
            seed = int(np.random.SeedSequence([study.seed, repeat, number]).generate_state(1)[0])
            fold = Fold(data, repeat, number, folds, seed, positive, keyed)
            yield fold, fingerprint(partition, number, seed)


def _own_positive(data: Dataset, study: Study) -> str | None:
    """A class named for this set alone, which tells apart two entries of the same data."""
    named = study.positive.get(data.name) if isinstance(study.positive, Mapping) else None
    return None if named is None else str(named)
