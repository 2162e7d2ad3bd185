"""The methods in order of mean rank, as a table."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from imbstats import stats
from imbstats.analysis.omnibus import OmnibusTest
from imbstats.analysis.oriented import scale_notes
from imbstats.analysis.ranking import best_first, mean_scores
from imbstats.layout import numbers
from imbstats.layout.columns import Filled, filled, side_by_side
from imbstats.layout.model import Column, Layout
from imbstats.prose.wording import RANK_NAMES, capitalised, of_metric
from imbstats.selection.panel import Panel
from imbstats.tables.result import Result


def ranks_columns(panel: Panel, rankings: Sequence[stats.Ranking]) -> dict[str, Any]:
    first, *others = rankings
    order = best_first(panel, first.mean_ranks)
    columns = {"method": np.array(panel.methods, dtype=object), "mean_rank": first.mean_ranks}
    columns |= {f"{ranking.kind}_rank": ranking.mean_ranks for ranking in others}
    if (means := mean_scores(panel)) is not None:
        columns["mean_score"] = means
    return {name: values[order] for name, values in columns.items()}


def ranks_result(
    panel: Panel, ranking: stats.Ranking, test: OmnibusTest, digits: int | None
) -> Result:
    return Result(
        panel, ranks_columns(panel, [ranking]), partial(_layout, panel, ranking, test, digits)
    )


def _layout(panel: Panel, ranking: stats.Ranking, test: OmnibusTest, digits: int | None) -> Layout:
    notes = [test.sentence()]
    if ranking.kind != "friedman":
        notes += scale_notes(panel)
    return ranks_layout(panel, [ranking], notes=notes, rank_digits=digits)


def ranks_layout(
    panel: Panel,
    rankings: Sequence[stats.Ranking],
    extra: Sequence[Filled] = (),
    notes: Sequence[str] = (),
    *,
    rank_digits: int | None = None,
    score_digits: int | None = None,
) -> Layout:
    order = best_first(panel, rankings[0].mean_ranks)
    columns = [filled(Column("Method", "stub"), (panel.methods[j] for j in order))]
    if (means := mean_scores(panel)) is not None:
        decimals = panel.decimals if score_digits is None else score_digits
        show = numbers.format_for(means, decimals or score_digits)
        columns.append(filled(Column("Mean score"), map(show, means[order])))
    for ranking in rankings:
        places = 2 if rank_digits is None else rank_digits
        texts = (numbers.fixed(rank, places) for rank in ranking.mean_ranks[order])
        columns.append(filled(Column(capitalised(RANK_NAMES[ranking.kind])), texts))
    key = [f"Mean ranks over {len(panel.datasets):,} data sets; lower ranks are better."]
    if panel.missing:
        key.append("Means, aligned ranks and Quade ranks need every score, and are left out.")
    return Layout(
        f"Ranking of the methods{of_metric(panel)}.",
        *side_by_side([*columns, *extra]),
        notes=[*key, *notes, *panel.notes],
    )
