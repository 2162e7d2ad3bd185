"""A panel's scores in the form that the statistics take: higher is better, everywhere."""

import numpy as np

from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection.panel import Panel

UNEVEN_SCALES = 100


def oriented(panel: Panel) -> Floats:
    """N x k. A failed run is minus infinity; a score that is merely missing stays NaN."""
    took_effect("relative", "absolute")
    higher = panel.higher_is_better[:, np.newaxis]
    if panel.relative:
        _check_positive(panel)
    scores = np.where(higher, panel.values, 1 / panel.values if panel.relative else -panel.values)
    return np.where(np.isnan(scores), -np.inf, scores) if panel.missing == "worst" else scores


def _check_positive(panel: Panel) -> None:
    for i, j in np.argwhere(panel.values <= 0)[:1]:
        raise InputError(
            f"--relative compares ratios, which needs positive scores, but {panel.methods[j]} has "
            f"{panel.values[i, j]:g} on {panel.datasets[i]}. Leave out --relative; the sign "
            "test and Friedman ranks ignore scale without it."
        )


def oriented_folds(panel: Panel, dataset: int) -> Floats:
    """R x k fold scores of one data set."""
    if panel.folds is None:
        raise InputError(
            "A test on one data set needs the score of each fold, and this table has one score "
            "per method. Add the folds (a column named 'fold'), or more data sets."
        )
    folds: Floats = panel.folds[dataset].T
    return folds if panel.higher_is_better[dataset] else -folds


def share_tested(panel: Panel, dataset: int, folds: int | None, fraction: float | None) -> float:
    """The share of a data set's rows that one test set holds."""
    took_effect("folds", "test_fraction")
    if folds is not None and fraction is not None:
        raise InputError("--folds and --test-fraction say the same thing: give one of the two.")
    if fraction is not None:
        if not 0 < fraction < 1:
            raise InputError(f"--test-fraction is a share between 0 and 1, not {fraction}.")
        return fraction
    if folds is None and panel.folds_per_repeat is not None:
        folds = int(panel.folds_per_repeat[dataset])
    if folds is None or folds < 2:
        raise InputError(
            "A test on one data set must know how much its test sets overlap, and the table does "
            "not tell folds from repeats. Give --folds (10 for ten-fold cross-validation, however "
            "often it was repeated) or --test-fraction (0.3 for 70/30 splits)."
        )
    return 1 / folds


def require_magnitudes(panel: Panel, what: str, *, pair_by_pair: bool = False) -> None:
    """Refuse what needs the size of every score; work done pair by pair can skip a gap."""
    if panel.missing == "worst" or (panel.missing and not pair_by_pair):
        raise InputError(
            f"{what} needs the size of every score, and some are missing. Give failed runs a "
            "score with --missing worst --fill SCORE, or use --missing drop."
        )


def require_datasets(panel: Panel, what: str) -> None:
    if len(panel.datasets) < 2:
        raise InputError(
            f"{what} needs two or more data sets, and there is only {panel.datasets[0]}. "
            "For the folds of one data set, use compare, pairwise or bayes."
        )


def scale_notes(panel: Panel) -> list[str]:
    """What a reader of a test on differences should know about their scale."""
    sizes = np.fmax.reduce(np.abs(panel.values), axis=1)
    sizes = sizes[sizes > 0]
    if not panel.relative and len(sizes) and sizes.max() >= UNEVEN_SCALES * sizes.min():
        return [
            f"The data sets' scales differ {UNEVEN_SCALES}-fold or more, so those with large "
            "scores weigh most; --relative compares ratios instead."
        ]
    return []
