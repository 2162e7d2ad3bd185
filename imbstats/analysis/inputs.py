"""A panel's scores in the form that the statistics take: higher is better, everywhere."""

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection import Panel


def oriented(panel: Panel) -> Floats:
    """N x k. A failed run is minus infinity; a score that is merely missing stays NaN."""
    scores = np.where(panel.higher_is_better[:, np.newaxis], panel.values, -panel.values)
    return np.where(np.isnan(scores), -np.inf, scores) if panel.missing == "worst" else scores


def oriented_folds(panel: Panel, dataset: int) -> Floats:
    """R x k scores of one data set's folds or runs, with failures as in `oriented`."""
    if panel.folds is None:
        raise InputError(
            "A test on one data set needs the score of each fold or run, and this table has one "
            "score per method. Add them (a column named 'fold' or 'run'), or more data sets."
        )
    folds: Floats = panel.folds[dataset] * (1 if panel.higher_is_better[dataset] else -1)
    if panel.missing == "worst" and panel.lost is not None:
        folds[panel.lost[dataset]] = -np.inf
    return folds.T


def is_relative(panel: Panel) -> bool:
    """The scale, for whatever depends on it."""
    took_effect("relative", "absolute")
    return panel.relative


def require_magnitudes(panel: Panel, what: str, *, pair_by_pair: bool = False) -> None:
    """Refuse what needs the size of every score; work done pair by pair can skip a gap."""
    if panel.missing == "worst" or (panel.missing and not pair_by_pair):
        raise InputError(
            f"{what} needs the size of every score, and some are missing. Give failed runs a "
            "score with --missing worst and --fill SCORE, or use --missing drop."
        )


def require_datasets(panel: Panel, what: str) -> None:
    if len(panel.datasets) < 2:
        raise InputError(
            f"{what} needs two or more data sets, and there is only {panel.datasets[0]}. "
            "For the folds or runs of one data set, use compare, pairwise or bayes."
        )
