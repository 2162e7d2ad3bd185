"""`ranks`: the methods in order of mean rank."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Unpack

import numpy as np

from imbstats import stats
from imbstats.analysis.orientation import (
    oriented,
    require_datasets,
    require_magnitudes,
    scale_notes,
)
from imbstats.analysis.rank_tests import rank_test
from imbstats.analysis.request import Options, Request, Result
from imbstats.analysis.wording import RANK_NAMES, capitalised, of_metric
from imbstats.array_types import Floats, Ints
from imbstats.errors import check_choice
from imbstats.keywords import Names
from imbstats.layout import numbers
from imbstats.layout.columns import Filled, filled, side_by_side
from imbstats.layout.model import Column, Layout
from imbstats.render.table import Table
from imbstats.selection.panel import Panel


def ranks(
    scores: Any,
    *,
    kind: str | None = None,
    methods: Names = None,
    relative: bool = False,
    uncorrected: bool = False,
    seed: int = 0,
    **options: Unpack[Options],
) -> Table:
    """Mean ranks, best first, with their omnibus test in the note.

    Parameters
    ----------
    kind : {"aligned", "friedman", "quade"}, optional
        By default aligned, or Friedman where scores are missing.
    methods : str or list of str, optional
        Rank only these.
    uncorrected, seed
        As in `omnibus`.
    scores, relative, **options
        As in `pairwise`.

    Examples
    --------
    >>> import imbstats
    >>> imbstats.ranks(imbstats.example(), kind="friedman").data.method[0]
    'SMOTE'
    """
    request = Request.of(scores, options, relative)
    results = []
    for panel in request.panels(methods):
        ranking = rank_panel(panel, kind, relative)
        lay_out = partial(_layout, panel, ranking, relative, uncorrected, seed, request.digits)
        results.append(Result(panel, ranks_columns(panel, [ranking]), lay_out))
    return request.table("ranks", results)


def rank_panel(panel: Panel, kind: str | None, relative: bool = False) -> stats.Ranking:
    """Friedman ranks need no magnitudes, so they are the default where scores are missing."""
    kind = kind or ("friedman" if panel.missing else "aligned")
    check_choice("kind of rank", kind, stats.RANK_KINDS)
    require_datasets(panel, "Ranking")
    if kind == "friedman":
        return stats.rank_methods(oriented(panel), kind)
    require_magnitudes(panel, f"The {RANK_NAMES[kind]}")
    return stats.rank_methods(oriented(panel, relative), kind, relative=relative)


def best_first(panel: Panel, mean_ranks: Floats) -> Ints:
    """Ties go by name, so that the order of a file's columns changes nothing."""
    return np.lexsort((np.array(panel.methods), mean_ranks))


def mean_scores(panel: Panel) -> Floats | None:
    """Each method's mean, unless gaps or opposite directions would make it mislead."""
    if panel.missing or panel.higher_is_better.any() != panel.higher_is_better.all():
        return None
    means: Floats = panel.values.mean(axis=0)
    return means


def ranks_columns(panel: Panel, rankings: Sequence[stats.Ranking]) -> dict[str, Any]:
    first, *others = rankings
    order = best_first(panel, first.mean_ranks)
    columns = {"method": np.array(panel.methods, dtype=object), "mean_rank": first.mean_ranks}
    columns |= {f"{ranking.kind}_rank": ranking.mean_ranks for ranking in others}
    if (means := mean_scores(panel)) is not None:
        columns["mean_score"] = means
    return {name: values[order] for name, values in columns.items()}


def _layout(
    panel: Panel,
    ranking: stats.Ranking,
    relative: bool,
    uncorrected: bool,
    seed: int,
    digits: int | None,
) -> Layout:
    notes = [rank_test(ranking, uncorrected=uncorrected, seed=seed).sentence()]
    if ranking.kind != "friedman":
        notes += scale_notes(panel, relative)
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
