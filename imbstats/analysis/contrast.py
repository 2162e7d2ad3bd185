"""`contrast`: the size of every pair's difference, estimated from medians."""

from functools import partial
from typing import Any, Unpack

import numpy as np

from imbstats import stats
from imbstats.analysis import wording
from imbstats.analysis.orientation import oriented, require_datasets, require_magnitudes
from imbstats.analysis.pair_table import pair_columns
from imbstats.analysis.request import Options, Request, Result
from imbstats.array_types import Floats
from imbstats.keywords import Names
from imbstats.layout import numbers
from imbstats.layout.columns import filled, side_by_side
from imbstats.layout.model import Column, Layout
from imbstats.render.table import Table
from imbstats.selection.pairs import all_pairs
from imbstats.selection.panel import Panel


def contrast(
    scores: Any, *, methods: Names = None, relative: bool = False, **options: Unpack[Options]
) -> Table:
    """Contrast estimation from medians: how much better each method is than each other.

    Parameters
    ----------
    methods : str or list of str, optional
        Estimate among these only.
    scores, relative, **options
        As in `pairwise`.

    Examples
    --------
    >>> import imbstats
    >>> list(imbstats.contrast(imbstats.example()).data)
    ['method', 'against', 'estimate']
    """
    request = Request.of(scores, options, relative)
    results = []
    for panel in request.panels(methods):
        require_datasets(panel, "Contrast estimation")
        require_magnitudes(panel, "Contrast estimation")
        matrix = stats.contrast_estimates(oriented(panel, relative), relative=relative)
        matrix = np.exp(matrix) if relative else matrix
        pairs = all_pairs(len(panel.methods))
        columns = pair_columns(panel, pairs, {"estimate": matrix[pairs.first, pairs.second]})
        lay_out = partial(_layout, panel, matrix, relative, request.digits)
        results.append(Result(panel, columns, lay_out))
    return request.table("contrast", results)


def _layout(panel: Panel, matrix: Floats, relative: bool, digits: int | None) -> Layout:
    show = numbers.format_for(matrix, digits, significant=3, keep_small=False)
    columns = [
        filled(Column(method), map(show, estimates))
        for method, estimates in zip(panel.methods, matrix.T, strict=True)
    ]
    note = (
        f"How {'many times' if relative else 'much'} better the row is than the column, from the "
        f"medians of their differences over {len(panel.datasets)} data sets. No test is made."
    )
    return Layout(
        f"Contrast estimates{wording.of_metric(panel)}.",
        *side_by_side([filled(Column("Method", "stub"), panel.methods), *columns]),
        notes=[note, *panel.notes],
    )
