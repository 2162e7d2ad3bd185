"""The methods on one data set, in order."""

from functools import partial
from typing import Any

import numpy as np

from imbstats.analysis import with_medians
from imbstats.array_types import Floats, Ints
from imbstats.layout import Column, Layout, filled, side_by_side
from imbstats.prose import datasets_of
from imbstats.selection import Panel
from imbstats.tables.result import Result
from imbstats.tables.score_cells import Precision, score_format
from imbstats.tables.standing import MOST_TERMINAL_ROWS

TITLES = {"median": "Median", "score": "Mean", "spread": "Standard deviation"}


def one_dataset_scores(panel: Panel) -> dict[str, Floats]:
    assert panel.spread is not None  # Folds give a spread.
    scores = {"score": panel.values[0], "spread": panel.spread[0]}
    if panel.design == "runs":  # A few bad runs move a mean, but hardly the ranks of the test.
        scores["median"] = with_medians(panel).values[0]
    return scores


def means_result(panel: Panel, order: Ints, precision: Precision) -> Result:
    columns = {"method": np.array(panel.methods, dtype=object), **one_dataset_scores(panel)}
    columns = {name: values[order] for name, values in columns.items()}
    return Result(panel, columns, partial(_layout, panel, columns, precision))


def _layout(panel: Panel, columns: dict[str, Any], precision: Precision) -> Layout:
    show = score_format(panel, precision)
    cells = [filled(Column("Method", "stub"), columns["method"])]
    for key, title in TITLES.items():
        if key in columns:
            cells.append(filled(Column(title, keys=[key]), map(show, columns[key])))
    subject = precision.subject(panel)
    order = ", in order of their runs' mean rank" if "median" in columns else ""
    return Layout(
        f"The {subject} of {len(panel.methods):,} methods on {datasets_of(panel)}{order}.",
        *side_by_side(cells),
        notes=panel.notes,
        mention="gives the scores",
        most_terminal_rows=MOST_TERMINAL_ROWS,
    )
