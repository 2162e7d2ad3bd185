"""The results table: data sets by methods."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from imbstats import stats
from imbstats.analysis.marks import Marks
from imbstats.analysis.ranking import mean_scores
from imbstats.layout import numbers
from imbstats.layout.model import Cell, Column, Emphasis, Layout, RowGroup
from imbstats.prose import wording
from imbstats.selection.pairs import joined_levels, varying_factors
from imbstats.selection.panel import Panel
from imbstats.tables.result import Result


@dataclass(frozen=True)
class Look:
    """What the table shows beside the scores."""

    digits: int | None = None
    second: bool = False
    train: bool = True
    spread: bool = True


def summary_result(
    panel: Panel, ranking: stats.Ranking | None, look: Look, marks: Marks | None = None
) -> Result:
    datasets, methods = (np.array(names, dtype=object) for names in (panel.datasets, panel.methods))
    matrices = {"score": panel.values, "spread": panel.spread, "train": panel.train}
    columns: dict[str, Any] = {
        "dataset": np.repeat(datasets, len(methods)),
        "method": np.tile(methods, len(datasets)),
        **{name: matrix.ravel() for name, matrix in matrices.items() if matrix is not None},
    }
    if marks is not None:
        columns |= {"p_value": marks.p_values.ravel(), "verdict": marks.verdicts.ravel()}
    return Result(panel, columns, partial(_layout, panel, ranking, look, marks))


def _layout(panel: Panel, ranking: stats.Ranking | None, look: Look, marks: Marks | None) -> Layout:
    panel = replace(
        panel,
        train=panel.train if look.train else None,
        spread=panel.spread if look.spread else None,
    )
    show = numbers.format_for(panel.values, panel.decimals if look.digits is None else look.digits)
    body = [_dataset_row(panel, i, show, look, marks) for i in range(len(panel.datasets))]
    footer = _footer(panel, ranking, show, look, marks)
    columns = [Column("Data set", "stub"), *_method_columns(panel)]
    if panel.spread is not None:
        columns = [
            column._replace(widest_deviation=max((row[j].deviation for row in body), key=len))
            for j, column in enumerate(columns)
        ]
    return Layout(
        caption=f"Results{wording.of_metric(panel)}.",
        columns=columns,
        groups=[RowGroup("", rows) for rows in (body, footer) if rows],
        notes=_notes(panel, ranking, marks),
        bold_means="best in its row" if panel.train is None else "best test score in its row",
        underline_means="second best",
    )


def _dataset_row(
    panel: Panel, i: int, show: numbers.Format, look: Look, marks: Marks | None
) -> list[Cell]:
    texts = [show(score) for score in panel.values[i].tolist()]
    cells = _ranked_cells(texts, panel.higher_is_better[i], look)
    if panel.spread is not None:
        cells = [_with_spread(*each, show) for each in zip(cells, panel.spread[i], strict=True)]
    if marks is not None:
        marked = zip(cells, marks.symbols(i), strict=True)
        cells = [cell._replace(mark=symbol) for cell, symbol in marked]
    trains = [] if panel.train is None else [show(score) for score in panel.train[i]]
    return _row(panel.datasets[i], cells, trains)


def _footer(
    panel: Panel,
    ranking: stats.Ranking | None,
    show: numbers.Format,
    look: Look,
    marks: Marks | None,
) -> list[list[Cell]]:
    rows = []
    blanks = [] if panel.train is None else [""] * len(panel.methods)
    if len(panel.datasets) > 1 and (means := mean_scores(panel)) is not None:
        cells = _ranked_cells([show(mean) for mean in means], panel.higher_is_better[0], look)
        trains = [] if panel.train is None else [show(mean) for mean in panel.train.mean(axis=0)]
        rows.append(_row("Mean", cells, trains))
    if ranking is not None:
        ranks = [numbers.fixed(rank, 2) for rank in ranking.mean_ranks]
        rows.append(_row("Mean rank", _ranked_cells(ranks, False, look), blanks))
    if marks is not None:
        rows.append(_row("W/T/L", [Cell(tally) for tally in marks.tallies()], blanks))
    return rows


def _row(name: str, tests: Sequence[Cell], trains: Sequence[str]) -> list[Cell]:
    """Training scores, if there are any, each go before their test score."""
    if not trains:
        return [Cell(name), *tests]
    return [Cell(name), *chain.from_iterable(zip(map(Cell, trains), tests, strict=True))]


def _ranked_cells(texts: Sequence[str], higher_is_better: bool, look: Look) -> list[Cell]:
    """Scores that print alike share their emphasis, and a row that is all alike has no best."""
    order = sorted(set(texts) - {numbers.ABSENT}, key=float, reverse=bool(higher_is_better))
    emphases: list[Emphasis] = ["bold", "underline"] if look.second else ["bold"]
    emphasis = dict(zip(order[:-1], emphases, strict=False))
    return [Cell(text, emphasis.get(text, "")) for text in texts]


def _with_spread(cell: Cell, spread: float, show: numbers.Format) -> Cell:
    if np.isnan(spread):
        return cell
    text = show(spread)
    if "e" in text and "e" not in cell.text and spread < 1:
        # A deviation below the score's last digit is 0 to the reader of that score.
        text = numbers.fixed(spread, len(cell.text.partition(".")[2]))
    return cell._replace(deviation=text)


def _method_columns(panel: Panel) -> list[Column]:
    if panel.train is not None:
        return [Column(split, spanner=m) for m in panel.methods for split in ("Train", "Test")]
    factors = varying_factors(panel)
    if len(factors) < 2 or panel.aliases or tuple(joined_levels(panel, factors)) != panel.methods:
        return [Column(method) for method in panel.methods]
    spanners = joined_levels(panel, factors[:-1])
    return [Column(t, spanner=s) for t, s in zip(panel.factors[factors[-1]], spanners, strict=True)]


def _notes(panel: Panel, ranking: stats.Ranking | None, marks: Marks | None) -> list[str]:
    notes = []
    if panel.spread is not None and panel.folds is not None:
        notes.append("± gives the standard deviation.")
    if ranking is not None:
        notes.append(f"Mean rank: mean {wording.RANK_NAMES[ranking.kind]}; lower is better.")
    if len(panel.datasets) > 1 and mean_scores(panel) is None:
        reason = "scores are missing" if panel.missing else "the data sets' directions differ"
        notes.append(f"Means are left out, because {reason}.")
    return [*notes, *([marks.note] if marks else []), *panel.notes]
