"""The matrix of contrast estimates."""

from functools import partial

import numpy as np

from imbstats.array_types import Floats
from imbstats.layout import Column, Layout, filled, numbers, side_by_side
from imbstats.prose import wording
from imbstats.selection import Panel, all_pairs
from imbstats.tables.columns import pair_columns
from imbstats.tables.result import Result


def contrast_result(panel: Panel, matrix: Floats, digits: int | None) -> Result:
    pairs = all_pairs(len(panel.methods))
    columns = pair_columns(panel, pairs, {"estimate": matrix[pairs.first, pairs.second]})
    return Result(panel, columns, partial(_layout, panel, matrix, digits))


def _layout(panel: Panel, matrix: Floats, digits: int | None) -> Layout:
    show = numbers.format_for(matrix, digits, significant=3, keep_small=False)
    columns = [
        filled(Column(method), map(show, estimates))
        for method, estimates in zip(panel.methods, matrix.T, strict=True)
    ]
    words = wording.terms(panel)
    size = "many times" if panel.relative else "much"
    return Layout(
        f"How {size} {words.better} each row's method {words.verb} than each column's"
        f"{wording.of_metric(panel)}.",
        *side_by_side([filled(Column("Method", "stub"), panel.methods), *columns]),
        notes=[
            f"Contrast estimates, from the medians of differences over {len(panel.datasets)} data "
            "sets. No test is made.",
            *panel.notes,
        ],
        legend=[wording.no_size(panel)] if np.isnan(matrix).any() else [],
    )
