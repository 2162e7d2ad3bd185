"""What each aggregate computes from a batch of resamples. Higher scores are better."""

import numpy as np

from imbstats.array_types import Floats
from imbstats.stats.benchmarking.resampling import Sample
from imbstats.stats.ranks.ranking import rank_methods
from imbstats.stats.ties import TOLERANCE, slack_of

MOST_RATIO = 100.0
"""Skill clips each ratio of errors to this and to its inverse."""


def mean(sample: Sample) -> Floats:
    return sample.average(_finite(sample.means))


def median(sample: Sample) -> Floats:
    """Of the data sets' means."""
    if sample.run_counts is None:
        return _trimmed_means(sample.means[0][..., None], sample, middle=True)
    n = len(sample.runs)
    ordered = np.sort(np.ascontiguousarray(sample.means.transpose(0, 2, 1)), axis=2)
    return (ordered[..., (n - 1) // 2] + ordered[..., n // 2]) / 2


def iqm(sample: Sample) -> Floats:
    """The mean of all runs of all data sets, without the best and the worst quarter."""
    return _trimmed_means(sample.runs, sample, middle=False)


def shortfalls(sample: Sample, target: float) -> Floats:
    """How far the runs stay below the target, on each data set."""
    return _finite(sample.cell_means(np.maximum(target - sample.runs, 0)))


def successes(sample: Sample, target: float | None) -> Floats:
    """The share of runs that reach the target or, without one, that did not fail."""
    if target is None:
        return sample.cell_means(np.isfinite(sample.runs).astype(np.float64))
    least = target - slack_of(np.array([target], dtype=np.float64))
    return sample.cell_means((sample.runs >= least).astype(np.float64))


def ranks(sample: Sample) -> Floats:
    """Friedman ranks of the data sets' means."""
    ranking = rank_methods(sample.means.reshape(-1, sample.means.shape[2]), "friedman")
    cells = np.where(ranking.present, ranking.cells + ranking.centres[:, None], np.nan)
    return cells.reshape(sample.means.shape)


def log_ratios(sample: Sample, control: int) -> Floats:
    """Of each error to the control's. Scores are errors with a minus sign."""
    errors = np.abs(sample.means)
    ratios = _ratios(errors, errors[:, :, [control]])
    return np.asarray(np.log(ratios.clip(1 / MOST_RATIO, MOST_RATIO)))


def improvabilities(sample: Sample) -> Floats:
    """The share of each error that the data set's best method does without."""
    errors = np.abs(sample.means)
    shares = 1 - _ratios(np.fmin.reduce(errors, axis=2, keepdims=True), errors)
    return np.where(shares < TOLERANCE, 0.0, shares)


def _ratios(above: Floats, below: Floats) -> Floats:
    """Two errors of zero are equal, and so are two failures."""
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        return np.where(above == below, 1.0, above / below)


def _finite(cells: Floats) -> Floats:
    """Without the methods whose failed runs have no score."""
    failed = np.isinf(cells[0]).any(axis=0)
    return np.where(failed, np.nan, cells) if failed.any() else cells


def _trimmed_means(runs: Floats, sample: Sample, *, middle: bool) -> Floats:
    """B x k means of the middle half of each method's runs, or of the middle one or two."""
    n, k, r = runs.shape
    # Small whole numbers keep the running totals in the processor's cache.
    kind = np.int16 if n * r < 2**15 else np.int64
    by_dataset = sample.datasets.T.astype(kind)
    means = []
    for j in range(k):
        values = runs[:, j].ravel()
        order = np.argsort(values)[: max(1, np.count_nonzero(~np.isnan(values)))]
        if sample.run_counts is None:
            counts = by_dataset[order // r]
        else:
            counts = sample.run_counts[j].astype(kind).reshape(n * r, -1)[order]
        up_to = np.cumsum(counts, axis=0, dtype=kind)
        total = up_to[-1].copy()
        cut = (total - 1) // 2 if middle else total // 4
        np.minimum(np.maximum(up_to, cut, out=up_to), total - cut, out=up_to)
        kept = np.diff(up_to, axis=0, prepend=cut[None])
        failed = np.isinf(values[order])
        with np.errstate(invalid="ignore", divide="ignore"):
            trimmed = (
                np.where(failed, 0.0, values[order]) @ kept.astype(np.float64) / (total - 2 * cut)
            )
        means.append(np.where(kept[failed].any(axis=0), -np.inf, trimmed))
    return np.column_stack(means)
