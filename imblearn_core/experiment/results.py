"""The outcomes of a study's cells as tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from imblearn_core.experiment.plan import StudyCell
from imblearn_core.experiment.study import LABELS, Study
from imblearn_core.experiment.work import Failure, Outcome, Prediction, Scored

Outcomes = Mapping[str, Outcome]


@dataclass(frozen=True, eq=False)
class Results:
    """What `run_study` returns.

    Attributes
    ----------
    scores : DataFrame
        The results file: one row for each cell and split. If any cell lacks its scores,
        a last column gives each row's `status`.
    failures : DataFrame
        One row for each cell that failed, with its `reason` and `traceback`.
    computed, reused : int
        The cells that this run worked on, and those that it took from the checkpoint.
    predictions : dict of str to DataFrame
        If they were asked for: by data set, a row for each cell and test row.

    Examples
    --------
    >>> from imblearn_core import read_study, run_study
    >>> study = read_study("multiclass").select(datasets=["zoo"], preprocessing=["Global-CS"])
    >>> run_study(study, jobs=1)
    Results(computed=30, reused=0)
    """

    scores: pd.DataFrame = field(repr=False)
    failures: pd.DataFrame = field(repr=False)
    computed: int
    reused: int
    predictions: Mapping[str, pd.DataFrame] = field(default_factory=dict, repr=False)


def score_table(study: Study, cells: Sequence[StudyCell], outcomes: Outcomes) -> pd.DataFrame:
    # A cell without scores keeps its rows, so that no mean is silently taken over fewer folds.
    rows = []
    columns: dict[str, dict[str, float]] = {measure.name: {} for measure in study.measures}
    for cell in cells:
        outcome, labels = outcomes.get(cell.key), {**cell.labels, **cell.fold.data.attributes}
        for split in study.splits:
            row: dict[str, object] = {**labels, "split": split}
            if isinstance(outcome, Scored):
                for key, measure in cell.fold.measures.items():
                    values = measure.columns(outcome.scores[split][key])
                    columns[measure.name] |= values
                    row |= values
            rows.append(row)
    attributes = dict.fromkeys(name for cell in cells for name in cell.fold.data.attributes)
    metrics = [column for name, made in columns.items() for column in made or [name]]
    table = pd.DataFrame(rows, columns=[*LABELS, "split", *attributes, *metrics])
    # An empty metric alone could also be one that the fold leaves undefined.
    status = [_status(outcomes.get(cell.key)) for cell in cells for _ in study.splits]
    if set(status) != {"ok"}:
        table["run_status" if "status" in table else "status"] = status
    return table


def _status(outcome: Outcome | None) -> str:
    if isinstance(outcome, Failure):
        return outcome.status
    return "ok" if outcome else "unfinished"


def failure_table(cells: Sequence[StudyCell], outcomes: Outcomes) -> pd.DataFrame:
    rows = [
        {**cell.labels, "reason": outcome.reason, "traceback": outcome.traceback}
        for cell in cells
        if isinstance(outcome := outcomes.get(cell.key), Failure)
    ]
    return pd.DataFrame(rows, columns=[*LABELS, "reason", "traceback"])


def prediction_tables(cells: Sequence[StudyCell], outcomes: Outcomes) -> dict[str, pd.DataFrame]:
    by_dataset = defaultdict(list)
    for cell in cells:
        if isinstance(outcome := outcomes.get(cell.key), Scored) and outcome.prediction:
            by_dataset[cell.fold.data.name].append((cell, outcome.prediction))
    return {name: _prediction_table(kept) for name, kept in by_dataset.items()}


def _prediction_table(kept: Sequence[tuple[StudyCell, Prediction]]) -> pd.DataFrame:
    y = kept[0][0].fold.data.y
    rows = [np.flatnonzero(cell.fold.rows("test")) for cell, _ in kept]
    labels = pd.DataFrame([cell.labels for cell, _ in kept])
    labels = labels.astype(dict.fromkeys(LABELS[:4], "category"))
    table = labels.take(np.repeat(np.arange(len(kept)), list(map(len, rows))))
    scores = np.concatenate([prediction.scores for _, prediction in kept])
    predicted = np.concatenate([prediction.classes for _, prediction in kept])
    return table.reset_index(drop=True).assign(
        row=np.concatenate(rows),
        true=y.array[np.concatenate(rows)],
        predicted=pd.Categorical.from_codes(predicted, y.cat.categories),
        **{f"score_{y.cat.categories[code]}": scores[:, code] for code in np.unique(y.cat.codes)},
    )
