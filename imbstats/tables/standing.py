"""The tables that only `compare` has: the ranking, and the matrix of decisions."""

from dataclasses import replace
from functools import partial

import numpy as np

from imbstats.analysis.standing import Standing, shown_rows
from imbstats.layout.columns import filled, side_by_side
from imbstats.layout.model import Column, Layout
from imbstats.prose import wording
from imbstats.tables.pairwise import comparison_result
from imbstats.tables.ranks import ranks_columns, ranks_layout
from imbstats.tables.result import Result

MOST_TERMINAL_ROWS = 30
SYMBOLS = {1: "+", 0: "·", -1: "−"}


def ranking_result(standing: Standing, digits: int | None) -> Result:
    columns = ranks_columns(standing.panel, standing.rankings, standing.could_be_best)
    if standing.comparison.covers_all_pairs:
        best, worst = standing.open_places()
        columns |= {"best_place": best[standing.order], "worst_place": worst[standing.order]}
    return Result(standing.panel, columns, partial(_ranking_layout, standing, digits))


def _ranking_layout(standing: Standing, digits: int | None) -> Layout:
    alpha = standing.comparison.procedure.alpha
    layout = ranks_layout(
        standing.panel, standing.rankings, standing.could_be_best, alpha, score_digits=digits
    )
    return replace(layout, most_terminal_rows=MOST_TERMINAL_ROWS)


def shown_pairs_result(standing: Standing, digits: int | None) -> Result:
    """The comparisons that matter, with their effect sizes."""
    comparison = standing.comparison
    effects = comparison.tested.test != "t"
    rows = shown_rows(comparison.pairs, standing.order)
    result = comparison_result(comparison, digits, effects=effects, rows=rows)
    return result._replace(lay_out=partial(_shown_pairs_layout, standing, result))


def _shown_pairs_layout(standing: Standing, result: Result) -> Layout:
    layout = replace(result.lay_out(), most_terminal_rows=MOST_TERMINAL_ROWS)
    if len(layout.rows()) == len(standing.comparison.pairs):
        return layout
    first = standing.panel.methods[standing.order[0]]
    return replace(layout, caption=f"{layout.caption[:-1]}: {first} against the rest.")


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
    key = f"The row is significantly {terms.better} ({SYMBOLS[1]}) or {terms.worse} ({SYMBOLS[-1]})"
    key += f" than the column, or not shown to differ ({SYMBOLS[0]})."
    return Layout(
        f"Decisions on all pairs{wording.of_metric(standing.panel)}.",
        *side_by_side(columns),
        notes=[key, *wording.comparison_notes(standing.comparison)],
    )
