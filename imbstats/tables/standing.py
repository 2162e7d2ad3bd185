"""The tables that only `compare` has: the ranking, and the matrix of decisions."""

from dataclasses import replace
from functools import partial

import numpy as np

from imbstats.analysis import Standing, shown_rows
from imbstats.layout import Column, Layout, filled, side_by_side
from imbstats.prose import wording
from imbstats.tables.pairwise import comparison_result
from imbstats.tables.ranks import ranks_columns, ranks_layout
from imbstats.tables.result import Result
from imbstats.tables.score_cells import Precision

MOST_TERMINAL_ROWS = 30
SYMBOLS = {1: "+", 0: "·", -1: "−"}


def ranking_result(standing: Standing, precision: Precision) -> Result:
    columns = ranks_columns(standing.panel, standing.rankings, standing.could_be_best)
    if standing.comparison.covers_all_pairs:
        best, worst = standing.open_places()
        columns |= {"best_place": best[standing.order], "worst_place": worst[standing.order]}
    return Result(standing.panel, columns, partial(_ranking_layout, standing, precision))


def _ranking_layout(standing: Standing, precision: Precision) -> Layout:
    alpha = standing.comparison.procedure.alpha
    layout = ranks_layout(
        standing.panel, standing.rankings, standing.could_be_best, alpha, precision=precision
    )
    if standing.could_be_best.all():  # The findings say so, better than a column of one word.
        layout = layout.with_columns(range(len(layout.columns) - 1))
    return replace(layout, most_terminal_rows=MOST_TERMINAL_ROWS)


def shown_pairs_result(standing: Standing, precision: Precision) -> Result:
    """The comparisons that matter, with their effect sizes."""
    comparison = standing.comparison
    effects = comparison.tested.test != "t"
    rows = shown_rows(comparison.pairs, standing.order)
    digits, percent = precision.digits, precision.applies_to(standing.panel)
    result = comparison_result(comparison, digits, effects=effects, rows=rows, percent=percent)
    return result._replace(
        lay_out=lambda: replace(result.lay_out(), most_terminal_rows=MOST_TERMINAL_ROWS)
    )


def matrix_result(standing: Standing) -> Result:
    names = np.array(standing.panel.methods, dtype=object)[standing.order]
    verdicts = standing.comparison.verdicts[np.ix_(standing.order, standing.order)]
    rows, columns = np.nonzero(~np.eye(len(names), dtype=bool))
    tidy = {"method": names[rows], "against": names[columns], "verdict": verdicts[rows, columns]}
    return Result(standing.panel, tidy, partial(_matrix_layout, standing))


def _matrix_layout(standing: Standing) -> Layout:
    order, verdicts = standing.order, standing.comparison.verdicts
    columns = [
        filled(Column("", "stub"), (str(place) for place in range(1, len(order) + 1))),
        filled(Column("Method", "stub"), (standing.panel.methods[i] for i in order)),
    ]
    for place, j in enumerate(order, 1):
        symbols = ("" if i == j else SYMBOLS[verdicts[i, j]] for i in order)
        columns.append(filled(Column(str(place), "symbol"), symbols))
    terms = wording.terms(standing.panel)
    key = f"The row {terms.verb} significantly {terms.better} ({SYMBOLS[1]}) or {terms.worse}"
    key += f" ({SYMBOLS[-1]}) than the column, or is not shown to differ ({SYMBOLS[0]})."
    return Layout(
        f"Decisions on all pairs{wording.of_metric(standing.panel)}.",
        *side_by_side(columns),
        notes=wording.comparison_notes(standing.comparison),
        legend=[key],
    )
