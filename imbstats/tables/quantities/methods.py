"""The quantities of each method, and of each method on each data set."""

from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from imbstats.analysis import Comparison, Marks, Standing, Summary, mean_scores, with_medians
from imbstats.array_types import Ints
from imbstats.layout import Cell, Listing, Printed, Quantity, answers, numbers, printed
from imbstats.selection import Panel
from imbstats.tables.score_cells import Precision, score_format, with_failures, with_spreads


def method_listing(
    comparison: Comparison,
    order: Ints,
    standing: Standing | None,
    marks: Marks | None,
    precision: Precision,
) -> Listing:
    """The methods, best first."""
    panel = comparison.panel
    quantities = (
        _on_one_dataset(panel, precision) if standing is None else _ranked(standing, precision)
    )
    quantities["significant-wins"] = printed((comparison.verdicts > 0).sum(axis=1))
    quantities["significant-losses"] = printed((comparison.verdicts < 0).sum(axis=1))
    if marks is not None:
        for name, counts in zip(("wins", "ties", "losses"), marks.tallies().T, strict=True):
            column = enumerate(printed(counts))
            quantities[f"marked-{name}"] = [None if j == marks.control else n for j, n in column]
    ordered = {name: [column[j] for j in order] for name, column in quantities.items()}
    return Listing("value", panel.group, [(panel.methods[j],) for j in order], ordered)


def _ranked(standing: Standing, precision: Precision) -> dict[str, Quantity]:
    panel = standing.panel
    quantities: dict[str, Quantity] = {}
    if (means := mean_scores(panel)) is not None:
        show = score_format(panel, precision, of=means)
        # Under another name, so that a sentence about a mean fails once the scale has changed.
        name = "geometric-mean" if panel.relative else "mean"
        quantities[name] = printed(means, lambda m: numbers.ABSENT if np.isnan(m) else show(m))
    for ranking in standing.rankings:
        ranks = printed(ranking.mean_ranks, partial(numbers.fixed, decimals=2))
        quantities[f"{ranking.kind}-rank"] = ranks
    mean_ranks = standing.rankings[0].mean_ranks
    quantities["place"] = printed(1 + np.searchsorted(np.sort(mean_ranks), mean_ranks))
    quantities["contender"] = answers(standing.could_be_best)
    return quantities


def _on_one_dataset(panel: Panel, precision: Precision) -> dict[str, Quantity]:
    assert panel.spread is not None  # Folds give a spread.
    show = score_format(panel, precision)
    found = {"mean": panel.values[0], "deviation": panel.spread[0]}
    if panel.design == "runs":
        found["median"] = with_medians(panel).values[0]
    return {name: printed(values, show) for name, values in found.items()}


def score_listing(summary: Summary, precision: Precision, spread: bool) -> Listing:
    """The cells of the results table."""
    panel = summary.panel if spread else replace(summary.panel, spread=None)
    show = score_format(panel, precision)
    cells = [cell for i in range(len(panel.datasets)) for cell in _cells(panel, i, show)]
    scores = zip(panel.values.ravel().tolist(), cells, strict=True)
    quantities: dict[str, Quantity] = {
        "score": [Printed(score, cell.text, bool(np.isnan(score))) for score, cell in scores]
    }
    if panel.spread is not None:
        spreads = zip(panel.spread.ravel().tolist(), cells, strict=True)
        quantities["deviation"] = [
            Printed(size, cell.deviation) if cell.deviation else None for size, cell in spreads
        ]
    if panel.train is not None:
        quantities["train"] = printed(panel.train.ravel(), show)
    return Listing("score", panel.group, list(product(panel.datasets, panel.methods)), quantities)


def _cells(panel: Panel, dataset: int, show: numbers.Format) -> list[Cell]:
    cells = [Cell(numbers.ABSENT if np.isnan(s) else show(s)) for s in panel.values[dataset]]
    if panel.spread is not None:
        cells = with_spreads(cells, panel.spread[dataset], show)
    return with_failures(cells, panel, dataset)
