"""Do the methods differ at all? Friedman, aligned-rank, Quade and Skillings-Mack tests."""

import math
from dataclasses import dataclass, replace

import numpy as np
lazy from scipy import special

from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError, check_choice
from imbstats.stats.arrays import check_count
from imbstats.stats.choices import OMNIBUS_P_METHODS, OmnibusPMethodName
from imbstats.stats.ranks import permutation
from imbstats.stats.ranks.ranking import Ranking, shuffle_covariance
from imbstats.stats.tails import as_pvalue

NAMES = {"aligned": "Friedman aligned ranks", "friedman": "Friedman", "quade": "Quade"}

SMALL_TABLE = 60
"""Up to this many degrees of freedom, N (k - 1), the asymptotic p-value misses its level."""
FEW_DATASETS = 5
MOST_CELLS_SHUFFLED = 100_000


@dataclass(frozen=True)
class Omnibus:
    """An omnibus test in its chi-square and F forms, and the p-value that decides."""

    name: str
    statistic: float
    df: int
    chi2_pvalue: float
    f_statistic: float
    """Iman-Davenport's on Friedman ranks, Quade's on his. Infinite if all data sets agree."""
    f_df: tuple[int, int]
    f_pvalue: float
    kendall_w: float
    """The statistic as a share of its largest value. On Friedman ranks this is Kendall's W."""
    pvalue: float
    p_method: str
    """'chi-square', 'F', 'exact permutation' or 'permutation'."""
    permutations: int | None = None
    """The number of random shuffles, when `p_method` is 'permutation'."""


def omnibus(
    ranking: Ranking,
    *,
    tie_correction: bool = True,
    p_method: OmnibusPMethodName = "auto",
    seed: int = 0,
) -> Omnibus:
    """Test whether any method differs from the others.

    Parameters
    ----------
    ranking : Ranking
        From `rank_methods`. Friedman ranks with missing scores give the Skillings-Mack test.
    tie_correction : bool
        False gives the statistic that most papers print. A permutation p-value is the same
        either way.
    p_method : {"auto", "asymptotic", "permutation"}
        auto takes the permutation p-value for small tables, for two methods and where all data
        sets agree. It is exact where that is quick, and otherwise from 9,999 shuffles.
    seed : int
        Of the shuffles.

    Examples
    --------
    >>> from imbstats.stats import rank_methods
    >>> test = omnibus(rank_methods([[3, 2, 1], [6, 5, 4], [9, 7, 8], [5, 3, 1]], "friedman"))
    >>> test.statistic, round(test.pvalue, 4), test.p_method
    (6.5, 0.0417, 'exact permutation')
    """
    check_choice("p-value method", p_method, OMNIBUS_P_METHODS)
    check_count("seed", seed, 0)
    if ranking.complete:
        cells, form = ranking.cells, None
        test = _asymptotic(ranking, tie_correction)
    else:
        cells, form, test = _skillings_mack(ranking, tie_correction)
    # A data set on which all is tied looks the same after every shuffle.
    telling = np.einsum("ij,ij->i", cells, cells) > 0
    cells, present = cells.compress(telling, axis=0), ranking.present.compress(telling, axis=0)
    if not len(cells):
        return test
    unanimous = permutation.unanimous_pvalue(cells) if form is None else None
    if unanimous is not None and math.isinf(test.f_statistic):
        test = replace(test, f_pvalue=float(as_pvalue(unanimous)))
        if test.p_method == "F":
            test = replace(test, pvalue=test.f_pvalue, p_method="exact permutation")
    if p_method == "asymptotic":
        return test
    if unanimous is not None:
        return _decided_by(test, permutation.Permutation(unanimous))
    wanted = p_method == "permutation" or _is_small(present)
    shuffled = _permutation(cells, present, form, wanted, seed)
    return test if shuffled is None else _decided_by(test, shuffled)


def _decided_by(test: Omnibus, shuffled: permutation.Permutation) -> Omnibus:
    return replace(
        test,
        pvalue=float(as_pvalue(shuffled.pvalue)),
        p_method="permutation" if shuffled.shuffles else "exact permutation",
        permutations=shuffled.shuffles,
    )


def _is_small(present: Mask) -> bool:
    return len(present) < FEW_DATASETS or int(present.sum()) - len(present) <= SMALL_TABLE


def _permutation(
    cells: Floats, present: Mask, form: Floats | None, wanted: bool, seed: int
) -> permutation.Permutation | None:
    """The permutation p-value if it is `wanted`, or if it comes at no cost."""
    exact = None
    if form is None and cells.shape[1] == 2:
        exact = permutation.two_method_pvalue(cells)
    elif form is None and wanted:
        exact = permutation.enumerated_pvalue(cells)
    if exact is not None:
        return permutation.Permutation(exact)
    if not wanted:
        return None
    if cells.size > MOST_CELLS_SHUFFLED:
        raise InputError(
            f"A permutation p-value takes up to {MOST_CELLS_SHUFFLED:,} scores, and this table "
            f"has {cells.size:,}. At this size the default --p-method is as accurate."
        )
    return permutation.sampled_pvalue(cells, present, form, seed)


def _asymptotic(ranking: Ranking, tie_correction: bool) -> Omnibus:
    n, k = ranking.size
    squares = float(np.square(ranking.cells).sum())
    if squares and not tie_correction:
        squares = _untied_squares(ranking)
    between = float(np.square(np.einsum("ij->j", ranking.cells)).sum())
    statistic = (k - 1) * between / squares if squares else 0.0
    use_f = ranking.kind != "aligned" and n > 1
    return _both_forms(NAMES[ranking.kind], statistic, k - 1, n * (k - 1), use_f)


def _untied_squares(ranking: Ranking) -> float:
    """The sum of squared cells that the textbook formulas assume."""
    n, k = ranking.size
    within = k * (k * k - 1) / 12
    if ranking.kind == "friedman":
        return n * within
    if ranking.kind == "quade":
        return n * (n + 1) * (2 * n + 1) / 6 * within
    total = n * k
    return total * (total + 1) * (2 * total + 1) / 6 - k * float(np.square(ranking.centres).sum())


def _skillings_mack(ranking: Ranking, tie_correction: bool) -> tuple[Floats, Floats, Omnibus]:
    """The test's own cells, the matrix of its quadratic form, and the test."""
    k = ranking.cells.shape[1]
    counts = ranking.present.sum(axis=1)
    cells = ranking.cells * (np.sqrt(12 * (counts + 1)) / (k + 1))[:, None]
    squares = np.square(cells).sum(axis=1) if tie_correction else counts * (counts - 1.0)
    spread, axes = np.linalg.eigh(shuffle_covariance(squares, ranking.present))
    kept = spread > 1e-10 * spread[-1]
    form = (axes[:, kept] / spread[kept]) @ axes[:, kept].T
    sums = cells.sum(axis=0)
    statistic, df = max(float(sums @ form @ sums), 0.0), int(kept.sum()) or k - 1
    largest = int(np.maximum(counts - 1, 0).sum())
    return cells, form, _both_forms("Skillings-Mack", statistic, df, largest, use_f=False)


def _both_forms(name: str, statistic: float, df: int, largest: int, use_f: bool) -> Omnibus:
    """`largest` is the statistic of a table whose data sets all agree: N (k - 1)."""
    chi2_pvalue = float(as_pvalue(special.chdtrc(df, statistic)))
    residual_df = max(largest - df, 0)
    if statistic < largest * (1 - 1e-12) and residual_df:
        f_statistic = statistic / df * residual_df / (largest - statistic)
        f_pvalue = float(as_pvalue(special.fdtrc(df, residual_df, f_statistic)))
    else:
        f_statistic, f_pvalue = (math.inf if statistic else 0.0), chi2_pvalue
    return Omnibus(
        name=name,
        statistic=statistic,
        df=df,
        chi2_pvalue=chi2_pvalue,
        f_statistic=f_statistic,
        f_df=(df, residual_df),
        f_pvalue=f_pvalue,
        kendall_w=min(statistic / largest, 1.0),
        pvalue=f_pvalue if use_f else chi2_pvalue,
        p_method="F" if use_f else "chi-square",
    )
