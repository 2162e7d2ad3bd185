"""The methods on one data set, in order."""

from functools import partial
from typing import Any

import numpy as np

from imbstats.array_types import Floats, Ints
from imbstats.layout import numbers
from imbstats.layout.columns import filled, side_by_side
from imbstats.layout.model import Column, Layout
from imbstats.selection.panel import Panel
from imbstats.tables.result import Result
from imbstats.tables.score_cells import Precision, score_format
from imbstats.tables.standing import MOST_TERMINAL_ROWS


def means_result(panel: Panel, order: Ints, precision: Precision) -> Result:
    assert panel.spread is not None  # Folds give a spread.
    columns = {
        "method": np.array(panel.methods, dtype=object)[order],
        "score": panel.values[0, order],
        "spread": panel.spread[0, order],
    }
    return Result(panel, columns, partial(_layout, panel, columns, precision))


def _layout(panel: Panel, columns: dict[str, Any], precision: Precision) -> Layout:
    show = score_format(panel, precision)
    cells = [
        filled(Column("Method", "stub"), columns["method"]),
        filled(Column("Mean"), _texts(columns["score"], show)),
        filled(Column("Standard deviation"), _texts(columns["spread"], show)),
    ]
    subject = (panel.metric or "scores") + precision.unit(panel)
    return Layout(
        f"The {subject} of the methods on {panel.datasets[0]}.",
        *side_by_side(cells),
        notes=panel.notes,
        mention="gives the scores",
        most_terminal_rows=MOST_TERMINAL_ROWS,
    )


def _texts(values: Floats, show: numbers.Format) -> list[str]:
    return [numbers.ABSENT if np.isnan(value) else show(value) for value in values]
