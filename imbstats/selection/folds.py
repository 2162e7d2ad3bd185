"""From the scores of folds or repeated runs to one score and its spread."""

from dataclasses import replace

import numpy as np

from imbstats.array_types import Floats, Ints
from imbstats.selection.panel import Panel

_MEANS = "Each score is the mean of"


def mean_of_folds(folds: Floats) -> Floats:
    """Means over the last axis without its NaN, the same to the bit for any order of folds."""
    if folds.shape[-1] == 1:
        return folds[..., 0].copy()
    ordered = np.sort(folds, axis=-1)
    counts = (~np.isnan(ordered)).sum(axis=-1)
    shares = ordered / np.maximum(counts, 1)[..., None]
    means = np.nansum(shares, axis=-1)
    # Where signs cancel, rounding errors are large beside the mean: cut the sum to the digits
    # that the folds can hold.
    sizes = np.nansum(np.abs(shares), axis=-1)
    cancels = (np.abs(means) < 0.01 * sizes) & (sizes > 1e-280) & (sizes < 1e280)
    count = counts[cancels]
    unit = 10.0 ** (np.floor(np.log10(sizes[cancels] * count)) - 13)
    means[cancels] = np.round(means[cancels] * count / unit) * unit / count
    # The mean of equal folds is their value, and that of no folds is NaN.
    return np.asarray(np.clip(means, ordered[..., 0], np.fmax.reduce(ordered, axis=-1)))


def spread_of_folds(folds: Floats, means: Floats) -> Floats:
    """Sample standard deviations over the last axis; NaN with fewer than two folds."""
    counts = (~np.isnan(folds)).sum(axis=-1)
    gaps = np.sort(folds, axis=-1) - means[..., None]
    # Squares of scores such as 1e-200 would vanish, so the gaps are scaled first.
    scale = np.fmax(np.fmax.reduce(np.abs(gaps), axis=-1), np.finfo(float).tiny)
    squares = np.nansum((gaps / scale[..., None]) ** 2, axis=-1)
    return np.asarray(scale * np.sqrt(squares / np.where(counts > 1, counts - 1, np.nan)))


def note_of_means(counts: Ints, what: str) -> str:
    """The sentence on how many folds or repeated runs each score is the mean of."""
    counts = counts[counts > 0]
    fewest, most = (int(counts.min()), int(counts.max())) if counts.size else (0, 0)
    count = str(most) if fewest == most else f"{fewest} to {most}"
    return f"{_MEANS} {count} {what}{'s' * (most != 1)}."


def with_folds(panel: Panel, folds: Floats) -> Panel:
    """The panel with other folds, and the means, spreads and note that follow from them."""
    means = mean_of_folds(folds)
    counted = note_of_means((~np.isnan(folds)).sum(axis=2), panel.resample)
    notes = tuple(counted if note.startswith(_MEANS) else note for note in panel.notes)
    spread = spread_of_folds(folds, means)
    return replace(panel, folds=folds, values=means, spread=spread, notes=notes)
