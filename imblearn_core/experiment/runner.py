"""Run a study."""

import logging
import os
import re
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from joblib import cpu_count

from imblearn_core.errors import InputError
from imblearn_core.experiment.checkpoint import Checkpoint, check_output, open_checkpoint
from imblearn_core.experiment.plan import StudyCell, plan_cells, plan_tasks
from imblearn_core.experiment.progress import RunProgress
from imblearn_core.experiment.results import Results, failure_table, prediction_tables, score_table
from imblearn_core.experiment.reuse import reusable_outcomes
from imblearn_core.experiment.scoring import TIMES
from imblearn_core.experiment.sources import Folder
from imblearn_core.experiment.study import Study
from imblearn_core.experiment.study_file import read_study
from imblearn_core.experiment.work import Done, Event, Orders, run_here, run_on_cluster

_log = logging.getLogger(__name__)
_LONGEST_TIMEOUT = 10**7


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run. `results` holds what was finished; the other cells' metrics are NaN."""

    def __init__(self, results: Results, unfinished: int) -> None:
        super().__init__(f"{unfinished} cells are unfinished")
        self.results, self.unfinished = results, unfinished


def run_study(
    study: Study | str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    data: Folder = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    predictions: bool = False,
    progress: bool = False,
) -> Results:
    """Cross-validate every classifier under every method on every data set.

    Parameters
    ----------
    study : Study, str or path
        A study, its file, or the name of a built-in one.
    output : str or path, optional
        The CSV file to write. Finished cells are kept beside it, and are not computed again.
    data : str or path, optional
        A folder from which to read the data sets that the study gives by name.
    jobs : int, optional
        Worker processes; by default, or with -1, one per core. The results do not depend on it.
    scheduler : str, optional
        The address of a Dask scheduler whose workers are to do the work.
    timeout : float, optional
        The seconds after which a cell is stopped and recorded as failed.
    predictions : bool
        Also keep what each cell predicts for each of its test rows.
    progress : bool
        Show progress, the time left and cells that take long, on standard error.

    Raises
    ------
    KeyboardInterrupt
        After the results so far have been written. They are also its attribute `results`.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> scores = run_study(Study(["wine"], {"NB": GaussianNB()}), jobs=1).scores
    >>> scores.groupby("split")["avacc"].mean().round(2).to_dict()
    {'test': 0.98, 'train': 0.99}
    """
    study = study if isinstance(study, Study) else read_study(study)
    jobs = _check_jobs(jobs, scheduler)
    orders = _orders(study, timeout, predictions)
    path = None if output is None else Path(output)
    if path:
        check_output(path, predictions)
    with study.modules.importable():
        cells = plan_cells(study, data)
        with open_checkpoint(path) if path else nullcontext() as checkpoint:
            run = _StudyRun(study, cells, checkpoint, predictions)
            tasks = plan_tasks(study, run.to_do.values(), orders)
            try:
                with RunProgress(run.to_do, run.reused, progress) as shown:
                    tell = partial(run.hear, shown)
                    if scheduler and tasks:
                        run_on_cluster(tasks, study.modules, scheduler, tell)
                    else:
                        run_here(tasks, study.modules, jobs, tell)
            except KeyboardInterrupt:
                raise Interrupted(run.finish(), run.unfinished) from None
            return run.finish()


class _StudyRun:
    """The outcomes of a study's cells: first the stored ones, then the others as they come."""

    def __init__(
        self,
        study: Study,
        cells: Sequence[StudyCell],
        checkpoint: Checkpoint | None,
        predictions: bool,
    ) -> None:
        self._study, self._cells, self._checkpoint = study, cells, checkpoint
        self._outcomes = reusable_outcomes(cells, checkpoint, predictions) if checkpoint else {}
        self._warnings: dict[str, str] = {}
        self.reused = len(cells) - self.unfinished
        # Cells that differ only in their labels have one key, and are computed once.
        self.to_do = {cell.key: cell for cell in cells if cell.key not in self._outcomes}
        if checkpoint and (kept := checkpoint.keep_if_upgraded()) and self.to_do:
            _log.warning(
                "The checkpoint is from another version of this package, so cells whose code has "
                "changed are computed again. The earlier results are kept in %s.",
                kept,
            )

    @property
    def unfinished(self) -> int:
        return sum(cell.key not in self._outcomes for cell in self._cells)

    def hear(self, progress: RunProgress, event: Event) -> None:
        if isinstance(event, Done):
            if self._checkpoint:
                self._checkpoint.append(event.outcomes)
            self._outcomes |= event.outcomes
            # Warnings that differ only in their numbers are one warning.
            self._warnings |= {re.sub(r"\d+", "", text): text for text in event.warnings}
        progress.hear(event)

    def finish(self) -> Results:
        """Give each warning once, and write the results unless a stopped run has nothing new."""
        for text in self._warnings.values():
            _log.warning("Some cells warned. %s", text)
        cells, outcomes = self._cells, self._outcomes
        results = Results(
            score_table(self._study, cells, outcomes),
            failure_table(cells, outcomes),
            len(cells) - self.reused - self.unfinished,
            self.reused,
            prediction_tables(cells, outcomes),
        )
        if self._checkpoint and (results.computed or not self.unfinished):
            self._checkpoint.publish(results, whole=not self.unfinished)
        return results


def _orders(study: Study, timeout: float | None, predictions: bool) -> Orders:
    if timeout is not None and not 0 < timeout <= _LONGEST_TIMEOUT:
        raise InputError(f"timeout must be above 0 and at most {_LONGEST_TIMEOUT:,} seconds.")
    if predictions and "test" not in study.splits:
        raise InputError("predictions are those of the test rows. Add 'test' to the splits.")
    timed = any(measure.built_in_name in TIMES for measure in study.measures)
    return Orders(study.splits, study.steps, timed, predictions, timeout)


def _check_jobs(jobs: int | None, scheduler: str | None) -> int:
    if jobs is not None and scheduler:
        raise InputError("give either jobs or a scheduler: a cluster has its own workers.")
    if jobs is None or jobs == -1:
        return int(cpu_count())
    if jobs < 1:
        raise InputError(f"jobs must be at least 1, not {jobs}.")
    return jobs
