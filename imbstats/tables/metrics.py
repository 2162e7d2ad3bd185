"""Several metrics in one table, methods by metrics, marked from each metric's own decisions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from imbstats.analysis import Standing, focus_of, letters, mean_scores
from imbstats.layout import (
    Cell,
    Column,
    Filled,
    Layout,
    filled,
    numbers,
    side_by_side,
    without_metric,
)
from imbstats.prose import said_once, wording
from imbstats.tables.result import Result
from imbstats.tables.score_cells import Precision, rank_cells, ranked_cells, score_format
from imbstats.tidy import stacked

SIGNS = {1: "+", 0: "", -1: "−"}


class Marking(NamedTuple):
    """For each metric, each method's mark."""

    marks: Sequence[Sequence[str]]
    legend: str


def metrics_result(standings: Sequence[Standing], precision: Precision) -> Result:
    marking = _marking(standings)
    columns = []
    for standing, marks in zip(standings, marking.marks, strict=True):
        means = mean_scores(standing.panel)
        columns.append(
            {
                "metric": wording.metric_name(standing.panel),
                "method": np.array(standing.panel.methods, dtype=object),
                "mean_score": np.nan if means is None else means,
                "friedman_rank": standing.rankings[-1].mean_ranks,
                "could_be_best": standing.could_be_best,
                "mark": np.array(marks, dtype=object),
            }
        )
    panel = standings[0].panel
    lay_out = partial(_layout, standings, marking, precision)
    return Result(replace(panel, group=without_metric(panel.group)), stacked(columns), lay_out)


def _marking(standings: Sequence[Standing]) -> Marking:
    """Letters for all pairs; else signs against the control, or against each metric's leader."""
    first = standings[0]
    is_all_pairs = first.comparison.pairs.kind == "all"
    if is_all_pairs and all(each.comparison.covers_all_pairs for each in standings):
        found = [letters(each.comparison.verdicts != 0, each.order) for each in standings]
        if all(found):
            legend = "Within a metric, methods that share no letter differ significantly."
            return Marking([marks or [] for marks in found], legend)
    focuses = [focus_of(each.comparison.pairs, each.order) for each in standings]
    if None in focuses:
        return Marking([[""] * len(each.panel.methods) for each in standings], "")
    marks = [
        [SIGNS[verdict] for verdict in each.comparison.verdicts[:, focus].tolist()]
        for each, focus in zip(standings, focuses, strict=True)
    ]
    control = first.panel.methods[focuses[0] or 0]
    whom = "the metric's first-ranked method" if is_all_pairs else control
    return Marking(marks, f"A sign marks a significant win (+) or loss (−) against {whom}.")


def _best(standings: Sequence[Standing]) -> str:
    """'Highest' would be wrong for a loss beside a metric whose direction was only assumed."""
    each = {wording.terms(standing.panel).best for standing in standings}
    return each.pop() if len(each) == 1 else "first"


def _layout(standings: Sequence[Standing], marking: Marking, precision: Precision) -> Layout:
    methods = list(dict.fromkeys(each.panel.methods[j] for each in standings for j in each.order))
    columns = [filled(Column("Method", "stub"), methods)]
    legend = [f"Rank: mean Friedman rank, from 1 for the {_best(standings)}.", marking.legend]
    for standing, marks in zip(standings, marking.marks, strict=True):
        panel = standing.panel
        for column, cells in _metric_columns(standing, marks, precision):
            by_name = dict(zip(panel.methods, cells, strict=True))
            columns.append(Filled(column, [by_name.get(m, Cell(numbers.ABSENT)) for m in methods]))
        if (means := mean_scores(panel)) is not None:
            legend += wording.missing_means(panel, means)
    notes = {
        wording.metric_name(each.panel): wording.comparison_notes(each.comparison)
        for each in standings
    }
    return Layout(
        f"Mean scores and ranks of {len(methods)} methods on {len(standings)} metrics.",
        *side_by_side(columns),
        notes=[said_once(notes)],
        legend=list(dict.fromkeys(filter(None, legend))),
        bold_means=f"{_best(standings)} in its column",
        mention="compares the methods on all the metrics",
    )


def _metric_columns(standing: Standing, marks: Sequence[str], precision: Precision) -> list[Filled]:
    panel = standing.panel
    spanner = wording.metric_name(panel) + precision.unit(panel)

    def unless_beaten(cells: Sequence[Cell]) -> list[Cell]:
        pairs = zip(cells, standing.could_be_best, strict=True)
        return [cell if could else cell._replace(emphasis="") for cell, could in pairs]

    columns = []
    if (means := mean_scores(panel)) is not None:
        show = score_format(panel, precision, of=means)
        cells = ranked_cells(means, show, panel.higher_is_better[0])
        title = "Geom. mean" if panel.relative else "Mean"
        columns.append(Filled(Column(title, spanner=spanner), unless_beaten(cells)))
    ranks = unless_beaten(rank_cells(standing.rankings[-1].mean_ranks))
    marked = [cell._replace(mark=mark) for cell, mark in zip(ranks, marks, strict=True)]
    return [*columns, Filled(Column("Rank", spanner=spanner), marked)]
