"""From the scores of folds or repeated runs to one score and its spread."""

from dataclasses import replace

import numpy as np

from imbstats.array_types import Floats
from imbstats.selection.panel import Panel

MEANS = "Each score is the mean of"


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


def count_of_folds(panel: Panel) -> str:
    """How many folds or runs a score has, in words: 5 seeds by 5 folds are not 25 folds."""
    assert panel.folds is not None
    present = ~np.isnan(panel.folds)
    counts = present.any(axis=1).sum(axis=1) if panel.paired else present.sum(axis=2)
    fewest, most = int(counts[counts > 0].min(initial=counts.max())), int(counts.max())
    count = str(most) if fewest == most else f"{fewest} to {most}"
    if panel.folds_per_repeat is None or most <= (folds := int(panel.folds_per_repeat.min())):
        return f"{count} {panel.resample}{'' if most == 1 else 's'}"
    repeats = "repeats" if panel.seeds is None else "seeds"
    if fewest == most and most % folds == 0 and folds == panel.folds_per_repeat.max():
        return f"{most // folds} {repeats} by {folds} folds"
    return f"{count} scores from several {repeats} and folds"


def with_folds(panel: Panel, folds: Floats) -> Panel:
    """The panel with these folds, and the means, spreads and note that follow from them."""
    means = mean_of_folds(folds)
    panel = replace(panel, folds=folds, values=means, spread=spread_of_folds(folds, means))
    notes = [note for note in panel.notes if not note.startswith(MEANS)]
    return replace(panel, notes=(*notes, f"{MEANS} {count_of_folds(panel)}."))


def as_independent(panel: Panel) -> Panel:
    """The panel with its runs taken as independent: unpaired, and free to differ in number."""
    if panel.folds is None or panel.design == "folds":
        return panel
    return with_folds(replace(panel, design="runs", paired=False), panel.folds)
