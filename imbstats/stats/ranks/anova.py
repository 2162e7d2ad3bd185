"""Repeated-measures ANOVA: the omnibus test on the scores themselves."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import special

from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.stats.arrays import as_table, refuse_gaps
from imbstats.stats.paired.t_tests import normality_pvalues
from imbstats.stats.ranks.permutation import unanimous_pvalue
from imbstats.stats.scale import below_the_best
from imbstats.stats.tails import as_pvalue
from imbstats.stats.ties import ROUNDING


@dataclass(frozen=True)
class Anova:
    """Repeated-measures ANOVA, with checks of its assumptions."""

    statistic: float
    df: tuple[int, int]
    """Before the correction, which multiplies both by `epsilon`."""
    pvalue: float
    """Always with Greenhouse and Geisser's correction, whatever the check of sphericity says."""
    uncorrected_pvalue: float
    epsilon: float
    sphericity_pvalue: float | None
    """Mauchly's test; None with fewer data sets than methods, where it is not defined."""
    normality_pvalue: float
    """Shapiro-Wilk on the residuals."""


def repeated_measures_anova(scores: ArrayLike, *, relative: bool = False) -> Anova:
    """Test whether the methods' mean scores differ, with data sets as blocks.

    Parameters
    ----------
    scores : array_like, N x k
        A complete table of at least two data sets.
    relative : bool
        Use logarithms, which needs `has_ratios`.

    Examples
    --------
    >>> test = repeated_measures_anova([[5, 4, 1], [7, 5, 4], [9, 6, 6], [4, 2, 2]])
    >>> round(test.statistic, 2), test.df
    (16.8, (2, 6))
    """
    table = as_table(scores)
    refuse_gaps(table, "ANOVA")
    n, k = table.shape
    if n < 2:
        raise InputError("ANOVA needs at least two data sets.")
    values, slack = below_the_best(table, relative)
    centred = values - values.mean(axis=1, keepdims=True)
    row_slack = slack - ROUNDING * values.min(axis=1, keepdims=True)
    centred[np.abs(centred) <= row_slack] = 0
    effects = centred.mean(axis=0)
    residuals = centred - effects
    df = (k - 1, (n - 1) * (k - 1))
    if (np.abs(residuals) <= (row_slack * centred.any(axis=1, keepdims=True)).max()).all():
        return _anova_without_noise(effects, n, df)
    unit = np.abs(residuals).max()
    effects, residuals = effects / unit, residuals / unit
    spreads = np.linalg.svd(residuals, compute_uv=False)[: k - 1] ** 2
    statistic = float(n * (n - 1) * np.square(effects).sum() / spreads.sum())
    epsilon = float(spreads.sum() ** 2 / ((k - 1) * np.square(spreads).sum()))
    return Anova(
        statistic=statistic,
        df=df,
        pvalue=float(as_pvalue(special.fdtrc(df[0] * epsilon, df[1] * epsilon, statistic))),
        uncorrected_pvalue=float(as_pvalue(special.fdtrc(*df, statistic))),
        epsilon=epsilon,
        sphericity_pvalue=_mauchly(spreads, n) if n >= k else None,
        # Two methods' residuals mirror each other, so one column holds all there is to check.
        normality_pvalue=float(
            normality_pvalues(residuals[:, : 1 if k == 2 else k].reshape(1, -1))[0]
        ),
    )


def _anova_without_noise(effects: Floats, n: int, df: tuple[int, int]) -> Anova:
    """All data sets show the same differences: only the chance of that agreement is left."""
    statistic = math.inf if effects.any() else 0.0
    pattern = (effects / (np.abs(effects).max() or 1)).round(9)
    pvalue = float(as_pvalue(unanimous_pvalue(np.tile(pattern, (n, 1))) or 0.0))
    return Anova(statistic, df, pvalue, pvalue, 1.0, 1.0, 1.0)


def _mauchly(spreads: Floats, n: int) -> float:
    """Mauchly's p-value from the eigenvalues of the contrasts' covariance, by Box's series."""
    p = len(spreads)
    if p == 1:
        return 1.0
    log_w = np.log(np.maximum(spreads / spreads.mean(), 1e-300)).sum()
    effective = n - 1 - (2 * p * p + p + 2) / (6 * p)
    chi2, df = max(-effective * log_w, 0.0), p * (p + 1) / 2 - 1
    weight = (p + 2) * (p - 1) * (p - 2) * (2 * p**3 + 6 * p * p + 3 * p + 2) / 288
    leading, following = special.chdtrc(df, chi2), special.chdtrc(df + 4, chi2)
    return float(as_pvalue(leading + weight / (p * effective) ** 2 * (following - leading)))
