"""The part of a report that compares methods on the folds of one data set."""

from functools import partial
from typing import Any

import numpy as np

from imbstats.analysis import findings, wording
from imbstats.analysis.bayes import checked_rope, correlated_result
from imbstats.analysis.comparison import Comparison, Procedure, compare_pairs
from imbstats.analysis.comparison_table import comparison_result
from imbstats.analysis.orientation import oriented
from imbstats.analysis.ranking import best_first
from imbstats.analysis.request import Request, Result
from imbstats.analysis.standing import focus_first, focus_of, shown_rows
from imbstats.analysis.standing_tables import MOST_TERMINAL_ROWS
from imbstats.array_types import Ints
from imbstats.layout import numbers
from imbstats.layout.columns import filled, side_by_side
from imbstats.layout.model import Column, Layout, Paragraph
from imbstats.render.report import Item
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel


def compare_on_folds(
    request: Request, panel: Panel, pairs: Pairs, procedure: Procedure, rope: float | None
) -> tuple[Comparison, list[Item]]:
    """The corrected t test decides, and the correlated t test stands beside it."""
    order = best_first(panel, -oriented(panel)[0])
    pairs = focus_first(pairs, order, procedure.alternative)
    comparison = compare_pairs(panel, pairs, procedure)
    fraction = comparison.tested.test_fraction
    assert fraction is not None  # One data set gets the corrected t test or an error.
    rows, digits = shown_rows(pairs, order), request.digits
    results = {
        "means": _means_result(panel, order, digits),
        "pairwise": comparison_result(comparison, digits, rows=rows),
        "bayes": correlated_result(
            panel, pairs.take(rows), checked_rope(rope or 0.0), fraction, procedure.alpha, digits
        ),
    }
    sentences = findings.pair_sentences(comparison, focus_of(pairs, order), order)
    tables = [request.table(name, [result]) for name, result in results.items()]
    return comparison, [*tables, Paragraph("Findings", " ".join(sentences), "findings")]


def _means_result(panel: Panel, order: Ints, digits: int | None) -> Result:
    assert panel.spread is not None  # Folds give a spread.
    columns = {
        "method": np.array(panel.methods, dtype=object)[order],
        "score": panel.values[0, order],
        "spread": panel.spread[0, order],
    }
    return Result(panel, columns, partial(_means_layout, panel, columns, digits))


def _means_layout(panel: Panel, columns: dict[str, Any], digits: int | None) -> Layout:
    show = numbers.format_for(columns["score"], digits)
    cells = [
        filled(Column("Method", "stub"), columns["method"]),
        filled(Column("Mean"), map(show, columns["score"])),
        filled(Column("Standard deviation"), map(show, columns["spread"])),
    ]
    return Layout(
        f"Results{wording.of_metric(panel)} on {panel.datasets[0]}, best first.",
        *side_by_side(cells),
        notes=panel.notes,
        most_terminal_rows=MOST_TERMINAL_ROWS,
    )
