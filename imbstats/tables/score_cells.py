"""The cells of a results table: a score with its spread, its emphasis and its mark."""

from collections.abc import Sequence

import numpy as np

from imbstats.array_types import Floats
from imbstats.layout import numbers
from imbstats.layout.model import Cell, Emphasis
from imbstats.selection.panel import Panel

SCIENTIFIC_DECIMALS = 2


def score_format(panel: Panel, digits: int | None) -> numbers.Format:
    """Scores that span many scales are all printed with a power of ten."""
    sizes = np.abs(panel.values[np.isfinite(panel.values) & (panel.values != 0)])
    if panel.relative and len(sizes) and not 0.01 <= sizes.min() <= sizes.max() < 1e5:
        decimals = SCIENTIFIC_DECIMALS if digits is None else digits
        return lambda score: numbers.scientific(score, decimals) if score else "0"
    return numbers.format_for(panel.values, panel.decimals if digits is None else digits)


def ranked_cells(
    values: Floats, show: numbers.Format, higher_is_better: bool, second: bool
) -> list[Cell]:
    """Scores that print alike share their emphasis, and a row that is all alike has no best."""
    texts = [numbers.ABSENT if np.isnan(value) else show(value) for value in values.tolist()]
    order = sorted(set(texts) - {numbers.ABSENT}, key=float, reverse=bool(higher_is_better))
    emphases: list[Emphasis] = ["bold", "underline"] if second else ["bold"]
    emphasis = dict(zip(order[:-1], emphases, strict=False))
    return [Cell(text, emphasis.get(text, "")) for text in texts]


def with_spreads(cells: Sequence[Cell], spreads: Floats, show: numbers.Format) -> list[Cell]:
    return [_with_spread(*each, show) for each in zip(cells, spreads.tolist(), strict=True)]


def _with_spread(cell: Cell, spread: float, show: numbers.Format) -> Cell:
    if np.isnan(spread) or cell.text == numbers.ABSENT:
        return cell
    text = show(spread)
    if "e" in text and "e" not in cell.text and "." in cell.text and spread < 1:
        # A deviation below the score's last digit is 0 to the reader of that score.
        text = numbers.fixed(spread, len(cell.text.partition(".")[2]))
    return cell._replace(deviation=text)


def with_failures(cells: Sequence[Cell], panel: Panel, dataset: int) -> list[Cell]:
    """A cell without a score says why, in the file's own word if it has one."""
    unexplained = "failed" if panel.missing == "worst" else numbers.ABSENT
    words = [""] * len(cells) if panel.failures is None else panel.failures[dataset]
    return [
        Cell(word or unexplained) if cell.text == numbers.ABSENT else cell
        for cell, word in zip(cells, words, strict=True)
    ]
