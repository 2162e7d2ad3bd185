"""Whether the methods share a unit: fractions must not stand beside percentages."""

from collections.abc import Collection

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import InputError, listed
from imbstats.questions import Choice, Question, refusal
from imbstats.reading import checks, metrics, printed_decimals
from imbstats.selection.panel import Panel


def check_comparable(panel: Panel, kept: Collection[str] = ()) -> None:
    """Ask about methods or single scores in fractions beside others in percent, unless kept."""
    is_proportion = metrics.is_proportion(panel.metric or "")
    sizes = np.abs(panel.values)
    if is_proportion is False or not 1 < np.fmax.reduce(sizes, axis=None, initial=0) <= 100:
        return
    is_likely = bool(is_proportion or panel.higher_is_better.all())
    _check_methods(panel, sizes, is_likely, kept)
    if is_likely:
        _check_cells(panel, kept)


def _check_methods(panel: Panel, sizes: Floats, loose: bool, kept: Collection[str]) -> None:
    largest = np.fmax.reduce(sizes, axis=0, initial=0)
    small, large = (largest > 0) & (largest <= 1), largest > 1
    if not small.any():
        return
    typical = checks.medians(sizes[:, large].T)
    # A failed or trivial method scores little too, but does not follow the others at a hundredth.
    low, high, share = (30, 300, 0.5) if loose else (50, 200, 0.8)
    suspects = []
    for j in np.flatnonzero(small):
        both = (sizes[:, j] > 0) & (typical > 0)
        near = (typical[both] > low * sizes[both, j]) & (typical[both] < high * sizes[both, j])
        if both.any() and near.mean() >= share and panel.methods[j] not in kept:
            suspects.append(panel.methods[j])
    if suspects:
        others = [panel.methods[j] for j in np.flatnonzero(large)]
        raise _doubt(
            f"The scores of {listed(suspects, 5)} look like fractions (at most 1), but those of "
            f"{listed(others, 5)} like percentages.",
            suspects,
        )


def _check_cells(panel: Panel, kept: Collection[str]) -> None:
    """A collapsed run scores 0.9% too, but is printed with no more decimals than the others."""
    cells = panel.values[..., None] if panel.folds is None else panel.folds
    small, large = (cells > 0.1) & (cells <= 1), cells > 1
    if not 0 < 3 * small.sum() <= large.sum() or cells[large].min() < 5:
        return
    decimals = printed_decimals(cells[large], ())
    if decimals is None:
        return
    finer = small & (cells.round(max(decimals, 1)) != cells)
    finer &= ~np.isin(panel.methods, list(kept))[:, None]
    for i in np.flatnonzero(finer.any(axis=(1, 2))).tolist():
        beside = cells[i][large[i]] if large[i].any() else cells[large]
        fits = (100 * cells[i] > 0.8 * beside.min()) & (100 * cells[i] < 1.2 * beside.max())
        if (suspects := np.argwhere(finer[i] & fits)).size:
            j, fold = suspects[0]
            raise _doubt(
                f"The score {cells[i, j, fold]:g} of {panel.methods[j]} on {panel.datasets[i]} "
                f"looks like a fraction, but others such as {beside[0]:g} like percentages.",
                [panel.methods[j]],
            )


def _doubt(text: str, methods: list[str]) -> InputError:
    choice = Choice({"keep": methods}, "the sizes are real")
    return refusal(
        "The input", [Question("reading", f"{text} Put them in one unit, or choose:", (choice,))]
    )
