"""The methods on one data set, in order."""

from functools import partial
from typing import Any

import numpy as np

from imbstats.analysis import with_medians
from imbstats.array_types import Ints
from imbstats.layout import Column, Layout, filled, numbers, side_by_side
from imbstats.prose import datasets_of
from imbstats.selection import Panel
from imbstats.tables.result import Result
from imbstats.tables.score_cells import Precision, score_format
from imbstats.tables.standing import MOST_TERMINAL_ROWS

TITLES = {"median": "Median", "score": "Mean", "spread": "Standard deviation"}


def means_result(panel: Panel, order: Ints, precision: Precision) -> Result:
    assert panel.spread is not None  # Folds give a spread.
    columns = {
        "method": np.array(panel.methods, dtype=object)[order],
        "score": panel.values[0, order],
        "spread": panel.spread[0, order],
    }
    if panel.design == "runs":  # A few bad runs move a mean, but hardly the ranks of the test.
        columns["median"] = with_medians(panel).values[0, order]
    return Result(panel, columns, partial(_layout, panel, columns, precision))


def _layout(panel: Panel, columns: dict[str, Any], precision: Precision) -> Layout:
    show = score_format(panel, precision)
    cells = [filled(Column("Method", "stub"), columns["method"])]
    for key in filter(columns.__contains__, TITLES):
        texts = (numbers.ABSENT if np.isnan(value) else show(value) for value in columns[key])
        cells.append(filled(Column(TITLES[key], keys=(key,)), texts))
    subject = (panel.metric or "scores") + precision.unit(panel)
    order = ", in order of their runs' mean rank" * ("median" in columns)
    return Layout(
        f"The {subject} of {len(panel.methods):,} methods on {datasets_of(panel)}{order}.",
        *side_by_side(cells),
        notes=panel.notes,
        mention="gives the scores",
        most_terminal_rows=MOST_TERMINAL_ROWS,
    )
