"""p-values adjusted for the size of their family."""

import math

import numpy as np
from numpy.typing import ArrayLike
lazy from statsmodels.stats.multitest import multipletests

from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, check_choice
from imbstats.stats.arrays import as_numbers, as_pairs, check_share
from imbstats.stats.choices import ADJUSTMENTS
from imbstats.stats.families.bergmann_hommel import bergmann_hommel

FOR_ALL_PAIRS = ("shaffer", "bergmann-hommel")

IN_STATSMODELS = {
    "hochberg": "simes-hochberg",
    "hommel": "hommel",
    "holland": "holm-sidak",
    "benjamini-hochberg": "fdr_bh",
    "benjamini-yekutieli": "fdr_by",
}
MOST_FOR_HOMMEL = 50_000
"""Its time grows with the square of the family."""


def adjust(
    pvalues: ArrayLike,
    method: str = "holm",
    *,
    first: ArrayLike | None = None,
    second: ArrayLike | None = None,
    mean_ranks: ArrayLike | None = None,
    alpha: float = 0.05,
) -> Floats:
    """Adjust a family of p-values, keeping their order.

    Parameters
    ----------
    pvalues : array_like
        The raw p-values.
    method : str
        One of `ADJUSTMENTS`.
    first, second : array_like of int, optional
        The methods that each p-value compares. Shaffer and Bergmann-Hommel need them, and need
        them to be all pairs of some methods.
    mean_ranks : array_like, optional
        Indexed by `first` and `second`. Where p falls as the gap in rank grows, they let
        Bergmann-Hommel take 100 methods instead of 20.
    alpha : float
        The level at which Rom's multipliers are taken. No other method uses it.

    Examples
    --------
    >>> adjust([0.04, 0.01, 0.03], "holm")
    array([0.06, 0.03, 0.06])
    >>> adjust([0.04, 0.01, 0.03], "shaffer", first=[0, 0, 1], second=[1, 2, 2])
    array([0.04, 0.03, 0.03])
    """
    check_choice("adjustment", method, ADJUSTMENTS)
    check_share("alpha", alpha)
    raw = as_numbers(pvalues, "pvalues")
    if raw.ndim != 1 or not ((raw >= 0) & (raw <= 1)).all():
        raise InputError("pvalues must be a list of numbers from 0 to 1, with no NaN.")
    if method == "none" or not raw.size:
        return raw.copy()
    if method in FOR_ALL_PAIRS:
        methods, left, right = _all_pairs(method, len(raw), first, second)
        if method == "bergmann-hommel":
            ranks = None if mean_ranks is None else _ranks_of(methods, mean_ranks)
            return bergmann_hommel(raw, left, right, ranks)
    order = np.argsort(raw)
    adjusted = np.empty_like(raw)
    with np.errstate(divide="ignore"):  # log1p(-1) is -inf, which gives the right limit
        adjusted[order] = _adjust_ascending(raw[order], method, alpha)
    return np.clip(adjusted, raw, 1.0)


def _adjust_ascending(p: Floats, method: str, alpha: float) -> Floats:
    m = len(p)
    remaining = np.arange(m, 0, -1)
    match method:
        case "holm":
            return np.maximum.accumulate(remaining * p)
        case "bonferroni":
            return m * p
        case "shaffer":
            possible = possible_true_counts(round((1 + math.sqrt(1 + 8 * m)) / 2))
            most_true = possible[np.searchsorted(possible, remaining, side="right") - 1]
            return np.maximum.accumulate(most_true * p)
        case "finner":
            return np.maximum.accumulate(-np.expm1(m / np.arange(1, m + 1) * np.log1p(-p)))
        case "li":
            return p / np.where(p > 0, p + (1 - p[-1]), 1.0)
        case "rom":
            return np.minimum.accumulate(p[::-1] * (alpha / rom_levels(m, alpha)))[::-1]
    return _from_statsmodels(p, method)


def _from_statsmodels(p: Floats, method: str) -> Floats:
    if method == "hommel" and len(p) > MOST_FOR_HOMMEL:
        raise InputError(
            f"Hommel's adjustment takes up to {MOST_FOR_HOMMEL:,} comparisons, and this family "
            f"has {len(p):,}. Use --adjust hochberg, which is nearly as powerful."
        )
    adjusted: Floats = multipletests(p, method=IN_STATSMODELS[method], is_sorted=True)[1]
    return adjusted


def rom_levels(m: int, alpha: float) -> Floats:
    """Rom's critical values, from the largest p-value down."""
    levels, powers = [alpha], 0.0
    for i in range(2, m + 1):
        powers += alpha ** (i - 1)
        taken, ways = 0.0, float(i)
        for size in range(2, i):
            ways *= (i - size + 1) / size
            term = ways * levels[i - size] ** size
            taken += term
            if term < 1e-17 * taken:  # they fall like alpha^size / size!
                break
        levels.append((powers - taken) / i)
    return np.array(levels)


def possible_true_counts(k: int) -> Ints:
    """How many of the pairs of `k` methods can be equal at once, in ascending order.

    Beside one large group, `spare` methods can make up any count that is short of the next larger
    group's. So only the highest counts have gaps, and those need a group of nearly all methods.
    """
    spare = 2 * math.isqrt(k) + 12
    most_outside = min(3 * spare, k)
    fewest = _fewest_methods(most_outside)
    possible = np.zeros(math.comb(k, 2) + 1, dtype=bool)
    possible[: math.comb(max(k - spare, 0), 2)] = True
    for outside in range(most_outside + 1):
        possible[math.comb(k - outside, 2) + np.flatnonzero(fewest <= outside)] = True
    return np.flatnonzero(possible)


def _fewest_methods(k: int) -> Ints:
    """For each count of equal pairs, the fewest methods that give it, or k + 1.

    A group of j equal methods makes j (j - 1) / 2 pairs equal, so this is a knapsack problem.
    """
    pairs = math.comb(k, 2)
    fewest = np.full(pairs + 1, k + 1, dtype=np.int64)
    fewest[0] = 0
    for size in range(2, k + 1):
        groups = 1
        while groups * size <= k:  # 1, 2, 4, ... groups add up to any number of them
            gained = groups * math.comb(size, 2)
            np.minimum(fewest[gained:], fewest[:-gained] + groups * size, out=fewest[gained:])
            groups *= 2
    return fewest


def _all_pairs(
    method: str, count: int, first: ArrayLike | None, second: ArrayLike | None
) -> tuple[Ints, Ints, Ints]:
    """The methods compared, and each pair's two positions among them, the lower one first."""
    if first is not None and second is not None:
        first, second = as_pairs(first, second, np.iinfo(np.int32).max)
        methods = np.union1d(first, second)
        if count == len(first) == math.comb(len(methods), 2):
            left = np.searchsorted(methods, np.minimum(first, second))
            right = np.searchsorted(methods, np.maximum(first, second))
            met = np.eye(len(methods), dtype=bool)
            met[left, right] = True
            if np.count_nonzero(met) == count + len(methods):
                return methods, left, right
    raise InputError(
        f"The {method.title()} adjustment reasons about all pairs of a set of methods, and these "
        "comparisons are not all pairs. Compare all pairs, or use --adjust holm."
    )


def _ranks_of(methods: Ints, mean_ranks: ArrayLike) -> Floats:
    ranks = as_numbers(mean_ranks, "mean_ranks")
    if ranks.ndim != 1 or len(ranks) <= methods[-1]:
        raise InputError("mean_ranks must hold a rank for every method in first and second.")
    return ranks[methods]
