"""The results table: data sets by methods."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from imbstats.analysis import Marks, Summary, is_beaten, mean_scores
from imbstats.layout import Cell, Column, Layout, RowGroup, counted, numbers
from imbstats.prose import SYMBOLS, marks_legend, marks_method, tally_name, too_few_runs, wording
from imbstats.selection import Panel, joined_levels, varying_factors
from imbstats.tables.result import Result
from imbstats.tables.score_cells import (
    Precision,
    dataset_cells,
    rank_cells,
    ranked_cells,
    score_format,
)

MOST_METHODS_ACROSS = 14
"""With more, on under half as many data sets, the methods get the rows."""


@dataclass(frozen=True)
class Shown:
    """What the table shows beside the scores."""

    precision: Precision
    second: bool = False
    train: bool = True
    spread: bool = True


def summary_result(summary: Summary, shown: Shown) -> Result:
    panel, marks = summary.panel, summary.marks
    if panel.train is not None and panel.folds is not None:
        # Beside a failed run it would be the mean of only the folds that survived.
        panel = replace(panel, train=np.where(np.isnan(panel.values), np.nan, panel.train))
        summary = replace(summary, panel=panel)
    matrices: dict[str, Any] = {"score": panel.values, "spread": panel.spread, "train": panel.train}
    if summary.extremes:
        matrices |= dict(zip(("best", "worst"), summary.extremes, strict=True))
    if marks is not None:
        matrices |= {"p_value": marks.p_values, "a12": marks.a12, "verdict": marks.verdicts}
    datasets, methods = (np.array(names, dtype=object) for names in (panel.datasets, panel.methods))
    columns = {
        "dataset": np.repeat(datasets, len(methods)),
        "method": np.tile(methods, len(datasets)),
        **{name: matrix.ravel() for name, matrix in matrices.items() if matrix is not None},
    }
    return Result(panel, columns, partial(_layout, summary, shown))


def _layout(summary: Summary, shown: Shown) -> Layout:
    panel, terms = summary.panel, wording.terms(summary.panel)
    train = panel.train if shown.train and not summary.extremes else None
    panel = replace(panel, train=train, spread=panel.spread if shown.spread else None)
    summary = replace(summary, panel=panel)
    show = score_format(panel, shown.precision)
    blocks = [_dataset_rows(summary, i, show, shown) for i in range(len(panel.datasets))]
    footer, methods = _footer(summary, show, shown), _method_columns(panel)
    columns = [Column("Data set", "stub"), *(each._replace(holds_scores=True) for each in methods)]
    groups = [list(chain.from_iterable(blocks)), footer]
    line = "row"
    if summary.extremes:
        columns.insert(1, Column("", "stub"))
        groups = [*blocks, [[row[0], Cell(""), *row[1:]] for row in footer]]
    elif train is None and len(methods) > max(MOST_METHODS_ACROSS, 2 * len(panel.datasets)):
        names, *scores = zip(*chain(*groups), strict=True)
        columns = [Column("Method", "stub"), *(Column(n.text, holds_scores=True) for n in names)]
        groups = [[[Cell(m), *cells] for m, cells in zip(panel.methods, scores, strict=True)]]
        line = "column"
    if panel.spread is not None:
        columns = [
            column._replace(
                widest_deviation=max((row[j].deviation for row in chain(*groups)), key=len),
                brackets=_in_brackets(summary),
            )
            for j, column in enumerate(columns)
        ]
    return Layout(
        caption=_caption(summary, shown.precision),
        columns=columns,
        groups=[RowGroup("", rows) for rows in groups if rows],
        notes=_notes(summary),
        legend=_legend(summary),
        mention="gives the scores on each data set",
        bold_means=f"{terms.best}{'' if panel.train is None else ' test score'} in its {line}",
        underline_means=f"second {terms.best}",
    )


def _in_brackets(summary: Summary) -> bool:
    return summary.is_median or summary.panel.design == "runs"


def _dataset_rows(summary: Summary, i: int, show: numbers.Format, shown: Shown) -> list[list[Cell]]:
    panel, marks = summary.panel, summary.marks
    rank = partial(ranked_cells, show=show, higher_is_better=panel.higher_is_better[i])
    cells = dataset_cells(panel, i, show, shown.second)
    if marks is not None:
        marked = zip(cells, marks.verdicts[i], marks.p_values[i], strict=True)
        symbols = SYMBOLS[marks.test]
        cells = [c if np.isnan(p) else c._replace(mark=symbols[v]) for c, v, p in marked]
    if summary.extremes:
        terms = wording.terms(panel)
        centre = "median" if summary.is_median else "mean"
        best, worst = (rank(ends[i], second=shown.second) for ends in summary.extremes)
        return [
            [Cell(panel.datasets[i]), Cell(centre), *cells],
            [Cell(""), Cell(terms.best), *best],
            [Cell(""), Cell(terms.worst), *worst],
        ]
    trains = [] if panel.train is None else rank(panel.train[i])
    return [_row(panel.datasets[i], cells, [c.text.removeprefix(numbers.ABSENT) for c in trains])]


def _footer(summary: Summary, show: numbers.Format, shown: Shown) -> list[list[Cell]]:
    panel, ranking, marks = summary.panel, summary.ranking, summary.marks
    blanks = [] if panel.train is None else [""] * len(panel.methods)

    def row(name: str, cells: list[Cell], trains: Sequence[str] = blanks) -> list[Cell]:
        """No method stands in bold that another beats significantly."""
        for j, cell in enumerate(cells):
            if cell.emphasis == "bold" and is_beaten(panel, j):
                cells[j] = cell._replace(emphasis="")
        return _row(name, cells, trains)

    rows = []
    if summary.means is not None:
        cells = ranked_cells(summary.means, show, panel.higher_is_better[0], shown.second)
        trained = None if panel.train is None else mean_scores(replace(panel, values=panel.train))
        trains = blanks if trained is None else [show(mean) for mean in trained]
        rows.append(row(wording.capitalised(wording.name_of_mean(panel)), cells, trains))
    if ranking is not None:
        rows.append(row("Mean rank", rank_cells(ranking.mean_ranks, shown.second)))
    if marks is not None:
        tallies = ["/".join(map(str, counts)) for counts in _tallies(marks)]
        tallies[marks.control] = ""
        rows.append(_row(tally_name(marks), [Cell(tally) for tally in tallies], blanks))
    return rows


def _tallies(marks: Marks) -> list[list[int]]:
    """Counts in the order that each field prints them: +/−/≈, but W/T/L."""
    order = [0, 2, 1] if marks.test == "rank-sum" else [0, 1, 2]
    counts: list[list[int]] = marks.tallies()[:, order].tolist()
    return counts


def _row(name: str, tests: Sequence[Cell], trains: Sequence[str]) -> list[Cell]:
    """Training scores, if there are any, each go before their test score."""
    if not trains:
        return [Cell(name), *tests]
    return [Cell(name), *chain.from_iterable(zip(map(Cell, trains), tests, strict=True))]


def _method_columns(panel: Panel) -> list[Column]:
    if panel.train is not None:
        return [Column(split, spanner=m) for m in panel.methods for split in ("Train", "Test")]
    factors = varying_factors(panel)
    if len(factors) < 2 or panel.aliases or tuple(joined_levels(panel, factors)) != panel.methods:
        return [Column(method) for method in panel.methods]
    spanners = joined_levels(panel, factors[:-1])
    return [Column(t, spanner=s) for t, s in zip(panel.factors[factors[-1]], spanners, strict=True)]


def _caption(summary: Summary, precision: Precision) -> str:
    panel = summary.panel
    subject = precision.subject(panel)
    opening = "The" if panel.folds is None else "Median" if summary.is_median else "Mean"
    where = wording.datasets_of(panel)
    spread = ""
    if panel.spread is not None and panel.folds is not None:
        name = "interquartile range" if summary.is_median else "standard deviation"
        spread = f", with the {name}{' in brackets' if _in_brackets(summary) else ''}"
    return f"{opening} {subject} of {counted(len(panel.methods), 'method')} on {where}{spread}."


def _legend(summary: Summary) -> list[str]:
    panel, ranking, marks = summary.panel, summary.ranking, summary.marks
    legend = [marks_legend(panel, marks), *too_few_runs(panel, marks)] if marks else []
    if ranking is not None and ranking.kind != "friedman":
        legend.append(f"Mean rank: mean {wording.RANK_NAMES[ranking.kind]}.")
    if summary.means is not None:
        legend += wording.missing_means(panel, summary.means)
    return legend


def _notes(summary: Summary) -> list[str]:
    panel, ranking = summary.panel, summary.ranking
    notes = [marks_method(panel, summary.marks)] if summary.marks else []
    if ranking is not None:
        notes.append(f"In the {wording.RANK_NAMES[ranking.kind]}s, {wording.rank_key(panel)}.")
    if len(panel.datasets) > 1 and summary.means is None and not summary.is_median:
        notes += wording.missing_means(panel, None)
    return [*notes, *panel.notes]
