"""The cells of a results table: a score with its spread, its emphasis and its mark."""

import math
from typing import NamedTuple

import numpy as np

from imbstats.array_types import Floats
from imbstats.keywords import took_effect
from imbstats.layout import Cell, Emphasis, numbers
from imbstats.reading import is_proportion
from imbstats.selection import Panel, Request

SCIENTIFIC_DECIMALS = 2


class Precision(NamedTuple):
    """How the user wants scores printed."""

    digits: int | None = None
    percent: bool = False

    @classmethod
    def of(cls, request: Request) -> Precision:
        precision = cls(request.digits, request.keywords.get("percent", False))
        if any(map(precision.applies_to, request.selected)):
            took_effect("percent")
        return precision

    def applies_to(self, panel: Panel) -> bool:
        """Whether these scores print in per cent. Seconds do not, however few."""
        if not self.percent or (np.abs(panel.values) > 1).any():
            return False
        return is_proportion(panel.metric or "") is not False

    def subject(self, panel: Panel) -> str:
        """What a caption calls the scores."""
        return (panel.metric or "scores") + self.unit(panel)

    def unit(self, panel: Panel) -> str:
        return " (%)" if self.applies_to(panel) else ""


def score_format(panel: Panel, precision: Precision, of: Floats | None = None) -> numbers.Format:
    """The format of the panel's scores, or of means of them.

    Scores that span many scales all get a power of ten, of one width so that they stay in line.
    """
    scale, digits = 100 if precision.applies_to(panel) else 1, precision.digits
    values = scale * (panel.values if of is None else of)
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    if len(sizes) and _needs_powers(sizes, panel.relative):
        decimals = _telling_decimals(panel) if digits is None else digits
        return lambda x: numbers.ABSENT if math.isnan(x) else f"{scale * x + 0.0:.{decimals}e}"
    show = numbers.format_for(values, _decimals(panel, values, scale) if digits is None else digits)
    return show if scale == 1 else lambda score: show(scale * score)


def _needs_powers(sizes: Floats, relative: bool) -> bool:
    least, most = sizes.min(), sizes.max()
    is_spread = least < numbers.SMALLEST_PLAIN or most >= (1e3 if least < 0.01 else 1e5)
    return bool((relative and is_spread) or np.median(sizes) >= numbers.LARGEST_PLAIN)


def _telling_decimals(panel: Panel) -> int:
    """Of a power of ten: the usual ones, or enough to tell a typical row's scores apart."""
    low, high = np.fmin.reduce(panel.values, axis=1), np.fmax.reduce(panel.values, axis=1)
    differ = (low < high) & np.isfinite(low) & np.isfinite(high)
    if not differ.any():
        return SCIENTIFIC_DECIMALS
    low, high = low[differ], high[differ]
    gap = np.median((high - low) / np.maximum(np.abs(low), np.abs(high)))
    return max(SCIENTIFIC_DECIMALS, int(np.ceil(-np.log10(gap))))


def _decimals(panel: Panel, values: Floats, scale: int) -> int | None:
    """Those of the input, but for means of folds no more than their deviations justify."""
    given = panel.decimals if scale == 1 or panel.decimals is None else max(panel.decimals - 2, 0)
    if panel.folds is None or panel.spread is None:
        return given
    justified = numbers.justified_decimals(scale * panel.spread)
    if justified is None or justified > numbers.MOST_DECIMALS:
        return given
    if panel.relative:  # The smallest scores keep two digits too.
        smallest = np.abs(values[np.abs(values) > 0]).min(initial=1)
        justified = max(justified, numbers.justified_decimals(np.array([smallest])) or 0)
    return min(justified, numbers.enough_decimals(values, 4) if given is None else given)


def ranked_cells(
    values: Floats,
    show: numbers.Format,
    higher_is_better: bool,
    second: bool = False,
    gaps_lose: bool = False,
) -> list[Cell]:
    """Scores that print alike share their emphasis, and a row that is all alike has no best."""
    texts = [show(value) for value in values.tolist()]
    order = sorted(set(texts) - {numbers.ABSENT}, key=float, reverse=bool(higher_is_better))
    if gaps_lose and numbers.ABSENT in texts:
        order.append(numbers.ABSENT)
    emphases: list[Emphasis] = ["bold", "underline"] if second else ["bold"]
    emphasis = dict(zip(order[:-1], emphases, strict=False))
    return [Cell(text, emphasis.get(text, "")) for text in texts]


def rank_cells(mean_ranks: Floats, second: bool = False) -> list[Cell]:
    return ranked_cells(mean_ranks, numbers.two_places, higher_is_better=False, second=second)


def dataset_cells(panel: Panel, dataset: int, show: numbers.Format, second: bool) -> list[Cell]:
    """A data set's scores with their spreads. A gap says why, in the file's word if it has one."""
    gaps_lose = panel.missing == "worst"
    rises = panel.higher_is_better[dataset]
    cells = ranked_cells(panel.values[dataset], show, rises, second, gaps_lose)
    for j, cell in enumerate(cells):
        if cell.text == numbers.ABSENT:
            word = "" if panel.failures is None else panel.failures[dataset][j]
            cells[j] = Cell(word or ("failed" if gaps_lose else numbers.ABSENT))
        elif panel.spread is not None and not math.isnan(panel.spread[dataset, j]):
            cells[j] = _with_spread(cell, float(panel.spread[dataset, j]), show)
    return cells


def _with_spread(cell: Cell, spread: float, show: numbers.Format) -> Cell:
    text = show(spread)
    if "e" in text and "e" not in cell.text and "." in cell.text and float(text) < 1:
        # A deviation below the score's last digit is 0 to the reader of that score.
        text = numbers.fixed(float(text), len(cell.text.partition(".")[2]))
    return cell._replace(deviation=text)
