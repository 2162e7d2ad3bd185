"""The methods on one data set, in order."""

from functools import partial
from typing import Any

import numpy as np

from imbstats.array_types import Ints
from imbstats.layout import numbers
from imbstats.layout.columns import filled, side_by_side
from imbstats.layout.model import Column, Layout
from imbstats.prose import wording
from imbstats.selection.panel import Panel
from imbstats.tables.result import Result
from imbstats.tables.standing import MOST_TERMINAL_ROWS


def means_result(panel: Panel, order: Ints, digits: int | None) -> Result:
    assert panel.spread is not None  # Folds give a spread.
    columns = {
        "method": np.array(panel.methods, dtype=object)[order],
        "score": panel.values[0, order],
        "spread": panel.spread[0, order],
    }
    return Result(panel, columns, partial(_layout, panel, columns, digits))


def _layout(panel: Panel, columns: dict[str, Any], digits: int | None) -> Layout:
    show = numbers.format_for(columns["score"], digits)
    cells = [
        filled(Column("Method", "stub"), columns["method"]),
        filled(Column("Mean"), map(show, columns["score"])),
        filled(Column("Standard deviation"), map(show, columns["spread"])),
    ]
    return Layout(
        f"Results{wording.of_metric(panel)} on {panel.datasets[0]}.",
        *side_by_side(cells),
        notes=panel.notes,
        most_terminal_rows=MOST_TERMINAL_ROWS,
    )
