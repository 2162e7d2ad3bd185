"""Methods by aggregates or by metrics, each estimate beside its interval."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from imbstats.analysis import Leaderboard
from imbstats.array_types import Floats
from imbstats.layout import Column, Filled, Layout, filled, numbers, side_by_side, without_metric
from imbstats.prose import leaderboard as sentences
from imbstats.prose import wording
from imbstats.selection import Panel
from imbstats.tables.columns import interval_column
from imbstats.tables.result import Result
from imbstats.tidy import stacked

DECIMALS = {"rank": 2, "elo": 0, "win-rate": 3, "skill": 3, "improvability": 3, "solved": 3}


def leaderboard_result(boards: Sequence[Leaderboard], digits: int | None) -> Result:
    """One table of a group's metrics, in the order of the first metric's first aggregate."""
    panel = boards[0].panel
    if len(boards) > 1:
        notes = dict.fromkeys(note for board in boards for note in board.panel.notes)
        panel = replace(panel, group=without_metric(panel.group), metric=None, notes=tuple(notes))
    rows = [_tidy(board, name, len(boards) > 1) for board in boards for name in board.aggregates]
    return Result(panel, stacked(rows), partial(_layout, boards, panel.notes, digits))


def _tidy(board: Leaderboard, name: str, with_metric: bool) -> dict[str, Any]:
    found, order = board.aggregates[name], board.order
    return {
        **({"metric": board.panel.metric} if with_metric else {}),
        "method": [board.panel.methods[j] for j in order],
        "aggregate": name,
        "estimate": found.estimate[order],
        "ci_low": found.low[order],
        "ci_high": found.high[order],
        "resample": board.resampling.resample,
    }


def _layout(boards: Sequence[Leaderboard], notes: Sequence[str], digits: int | None) -> Layout:
    methods = list(dict.fromkeys(b.panel.methods[j] for b in boards for j in b.order))
    columns, several = [filled(Column("Method", "stub"), methods)], len(boards) > 1
    for board in boards:
        for name in board.aggregates:
            # A spanner keeps an estimate beside its interval where a wide table is split.
            spanner = wording.metric_name(board.panel) if several else sentences.TITLES[name]
            columns += _columns(board, name, methods, spanner, digits)
    parts = (sentences.definitions, sentences.gap_sentences, sentences.interval_sentences)
    legend = dict.fromkeys(line for part in parts for board in boards for line in part(board))
    how = dict.fromkeys(line for board in boards for line in sentences.bootstrap_sentences(board))
    ending = "" if several else wording.of_metric(boards[0].panel)
    return Layout(
        f"Leaderboard{ending}.",
        *side_by_side(columns),
        legend=list(legend),
        notes=[*how, *notes],
        bold_means="the leading estimate, untested",
    )


def by_method(panel: Panel, values: Floats, methods: Sequence[str]) -> Floats:
    """The values of a panel's methods in another order, with NaN for a method that it lacks."""
    value_of = dict(zip(panel.methods, values.tolist(), strict=True))
    return np.array([value_of.get(method, np.nan) for method in methods])


def _columns(
    board: Leaderboard, name: str, methods: list[str], spanner: str, digits: int | None
) -> list[Filled]:
    by_row = partial(by_method, board.panel, methods=methods)
    found, leading = board.aggregates[name], by_row(board.leading(name))
    estimate, low, high = by_row(found.estimate), by_row(found.low), by_row(found.high)
    show = _format(board, name, estimate, digits)
    leads = np.isclose(leading, np.fmax.reduce(leading), rtol=1e-12, atol=0)
    title, has_interval = sentences.TITLES[name], not np.isnan(low).all()
    column = Column(title, spanner="" if spanner == title else spanner, keys=(name, "estimate"))
    if spanner == title and has_interval:
        column = column._replace(title="Estimate", spanner=spanner)
    estimates = filled(column, map(show, estimate), leads & ~leads.all())
    if not has_interval:
        return [estimates]
    keys = (name, "ci_low", "ci_high")
    return [estimates, interval_column(low, high, show, board.resampling.alpha, spanner, keys)]


def _format(board: Leaderboard, name: str, estimate: Floats, digits: int | None) -> numbers.Format:
    if name in DECIMALS:
        decimals = DECIMALS[name] if digits is None else digits
        return lambda value: numbers.fixed(round(value, decimals), decimals)
    return numbers.format_for(estimate, digits, significant=3)
