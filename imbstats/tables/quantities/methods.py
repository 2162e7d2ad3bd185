"""The quantities of each method, and of each method on each data set."""

from dataclasses import replace
from itertools import product

import numpy as np

from imbstats.analysis import Comparison, Marks, Standing, Summary, mean_scores
from imbstats.array_types import Ints
from imbstats.layout import Listing, Printed, Quantity, answers, numbers, printed
from imbstats.tables.means import one_dataset_scores
from imbstats.tables.score_cells import Precision, dataset_cells, score_format


def method_listing(
    comparison: Comparison,
    order: Ints,
    standing: Standing | None,
    marks: Marks | None,
    precision: Precision,
) -> Listing:
    """The methods, best first."""
    panel = comparison.panel
    quantities: dict[str, Quantity]
    if standing is None:
        show, names = score_format(panel, precision), {"score": "mean", "spread": "deviation"}
        scores = one_dataset_scores(panel).items()
        quantities = {names.get(name, name): printed(values, show) for name, values in scores}
    else:
        quantities = _ranked(standing, precision)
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
        quantities[name] = printed(means, show)
    for ranking in standing.rankings:
        quantities[f"{ranking.kind}-rank"] = printed(ranking.mean_ranks, numbers.two_places)
    mean_ranks = standing.rankings[0].mean_ranks
    quantities["place"] = printed(1 + np.searchsorted(np.sort(mean_ranks), mean_ranks))
    quantities["contender"] = answers(standing.could_be_best)
    return quantities


def score_listing(summary: Summary, precision: Precision, spread: bool) -> Listing:
    """The cells of the results table."""
    panel = summary.panel if spread else replace(summary.panel, spread=None)
    show = score_format(panel, precision)
    rows = (dataset_cells(panel, i, show, second=False) for i in range(len(panel.datasets)))
    cells = [cell for row in rows for cell in row]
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
