"""The methods in order of mean rank, as a table."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from imbstats import stats
from imbstats.analysis import OmnibusTest, best_first, mean_scores
from imbstats.array_types import Mask
from imbstats.layout import Column, Layout, filled, numbers, side_by_side
from imbstats.prose import RANK_NAMES, capitalised, of_metric, omnibus, wording
from imbstats.selection import Panel
from imbstats.tables.result import Result
from imbstats.tables.score_cells import Precision, score_format

DEFAULT_PRECISION = Precision()


def ranks_columns(
    panel: Panel, rankings: Sequence[stats.Ranking], could_be_best: Mask
) -> dict[str, Any]:
    """The tidy columns, best first."""
    first, *others = rankings
    order = best_first(panel, first.mean_ranks)
    columns = {"method": np.array(panel.methods, dtype=object), "mean_rank": first.mean_ranks}
    columns |= {f"{ranking.kind}_rank": ranking.mean_ranks for ranking in others}
    if (means := mean_scores(panel)) is not None:
        columns["mean_score"] = means
    columns["could_be_best"] = could_be_best
    return {name: values[order] for name, values in columns.items()}


def ranks_result(
    panel: Panel,
    ranking: stats.Ranking,
    could_be_best: Mask,
    alpha: float,
    test: OmnibusTest,
    digits: int | None,
) -> Result:
    notes = [omnibus.sentence(test)]
    lay_out = partial(
        ranks_layout, panel, [ranking], could_be_best, alpha, notes=notes, rank_digits=digits
    )
    return Result(panel, ranks_columns(panel, [ranking], could_be_best), lay_out)


def ranks_layout(
    panel: Panel,
    rankings: Sequence[stats.Ranking],
    could_be_best: Mask,
    alpha: float,
    notes: Sequence[str] = (),
    *,
    rank_digits: int | None = None,
    precision: Precision = DEFAULT_PRECISION,
) -> Layout:
    order = best_first(panel, rankings[0].mean_ranks)
    columns = [filled(Column("Method", "stub"), (panel.methods[j] for j in order))]
    if (means := mean_scores(panel)) is not None:
        show = score_format(panel, precision, of=means)
        title = ("Geometric mean" if panel.relative else "Mean") + precision.unit(panel)
        columns.append(filled(Column(title, keys=["mean_score"]), map(show, means[order])))
    for ranking in rankings:
        places = 2 if rank_digits is None else rank_digits
        texts = (numbers.fixed(rank, places) for rank in ranking.mean_ranks[order])
        key = "mean_rank" if ranking is rankings[0] else f"{ranking.kind}_rank"
        columns.append(filled(Column(capitalised(RANK_NAMES[ranking.kind]), keys=(key,)), texts))
    best = wording.terms(panel).best
    answers = ("yes" if could else "no" for could in could_be_best[order])
    columns.append(filled(Column(f"Could be {best}", "symbol", keys=("could_be_best",)), answers))
    gaps = wording.missing_means(panel, means)
    method = [capitalised(f"{wording.rank_key(panel)}."), wording.best_set_method(panel, alpha)]
    return Layout(
        f"Mean ranks{of_metric(panel)} over {len(panel.datasets):,} data sets, "
        f"{wording.terms(panel).best_method} first.",
        *side_by_side(columns),
        notes=[*method, *(gaps if means is None else []), *notes, *panel.notes],
        legend=[] if means is None else gaps,
        mention="lists the mean ranks",
    )
