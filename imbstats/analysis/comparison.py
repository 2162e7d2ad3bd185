"""Testing a family of pairs, once. Every table, sentence and figure reads the result."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from imbstats import stats
from imbstats.analysis.adjustments import check_applies
from imbstats.analysis.orientation import (
    oriented,
    oriented_folds,
    require_datasets,
    require_magnitudes,
    share_tested,
)
from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, check_choice
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel

TESTS = ("wilcoxon", "sign", "t", "corrected-t")
KEEL_NEEDS_SIDES = (
    "KEEL's p-values find only wins of the first-named method, so they cannot say which methods "
    "differ. Use them to check a table: 'pairwise --methods A --against B --p-method keel'."
)


@dataclass(frozen=True, kw_only=True)
class Procedure:
    """How pairs are tested and decided."""

    test: str | None = None
    """None is Wilcoxon, or the corrected t test where there is one data set."""
    alpha: float = 0.05
    adjust: tuple[str, ...] = ("holm",)
    alternative: str = "two-sided"
    zeros: str = "demsar"
    p_method: str = "auto"
    relative: bool = False
    folds: int | None = None
    test_fraction: float | None = None
    variance: str = "calibrated"

    def __post_init__(self) -> None:
        check_choice("test", self.test or TESTS[0], TESTS)
        check_choice("alternative", self.alternative, stats.ALTERNATIVES)
        check_choice("rule for zeros", self.zeros, stats.ZERO_RULES)
        check_choice("p-value method", self.p_method, stats.P_METHODS)
        check_alpha(self.alpha)


def check_alpha(alpha: float) -> None:
    if not 0 < alpha < 1:
        raise InputError(f"--alpha is a probability between 0 and 1, such as 0.05, not {alpha}.")


class Unadjusted(NamedTuple):
    """Unadjusted results, an entry per pair."""

    test: str
    statistics: Mapping[str, NDArray[Any]]
    p_value: Floats
    lead: NDArray[Any]
    """Positive where the test's own statistic favours the first method."""
    approximate: bool = False
    test_fraction: float | None = None
    rank_biserial: Floats | None = None


@dataclass(frozen=True, eq=False)
class Comparison:
    """A family of pairs, tested and adjusted."""

    panel: Panel
    pairs: Pairs
    procedure: Procedure
    tested: Unadjusted
    adjusted: Mapping[str, Floats]
    ranking: stats.Ranking | None = None
    """The ranks that a post-hoc test compared."""

    @property
    def p_adjusted(self) -> Floats:
        return self.adjusted[self.procedure.adjust[0]]

    @cached_property
    def verdict(self) -> Ints:
        """Per pair: 1 where the first is significantly better, -1 where it is worse, else 0."""
        side = {"two-sided": np.sign(self.tested.lead), "greater": 1, "less": -1}
        significant = self.p_adjusted <= self.procedure.alpha
        return np.where(significant, side[self.procedure.alternative], 0).astype(np.int64)

    def square(self, upper: NDArray[Any], lower: NDArray[Any]) -> NDArray[Any]:
        """k x k, with `upper` at (first, second) and `lower` at (second, first)."""
        count = len(self.panel.methods)
        matrix = np.zeros((count, count), dtype=upper.dtype)
        matrix[self.pairs.first, self.pairs.second] = upper
        matrix[self.pairs.second, self.pairs.first] = lower
        return matrix

    @cached_property
    def verdicts(self) -> Ints:
        """The verdicts as a matrix, row against column."""
        return self.square(self.verdict, -self.verdict)

    @property
    def covers_all_pairs(self) -> bool:
        return _are_all_pairs(self.panel, self.pairs)


def compare_pairs(panel: Panel, pairs: Pairs, procedure: Procedure) -> Comparison:
    """Test each pair on its own scores."""
    _check_adjustments(panel, pairs, procedure, on_ranks=False)
    test = procedure.test or ("wilcoxon" if len(panel.datasets) > 1 else "corrected-t")
    run = {"wilcoxon": _wilcoxon, "sign": _sign, "t": _paired_t, "corrected-t": _corrected_t}[test]
    if test != "wilcoxon" and (procedure.zeros, procedure.p_method) != ("demsar", "auto"):
        raise InputError(f"--zeros and --p-method belong to the Wilcoxon test, not to '{test}'.")
    if test != "corrected-t":
        require_datasets(panel, f"--test {test}")
    with naming_pairs(panel, pairs):
        tested = run(panel, pairs, procedure)
    adjusted = {
        name: _adjusted(name, tested.p_value, pairs, procedure) for name in procedure.adjust
    }
    return Comparison(panel, pairs, procedure, tested, adjusted)


def compare_ranks(
    panel: Panel, pairs: Pairs, procedure: Procedure, ranking: stats.Ranking
) -> Comparison:
    """Test each pair by the difference of its mean ranks."""
    _check_adjustments(panel, pairs, procedure, on_ranks=True)
    with naming_pairs(panel, pairs):
        result = stats.posthoc_pairs(
            ranking,
            pairs.first,
            pairs.second,
            variance=procedure.variance,
            alternative=procedure.alternative,
        )
    statistics = {
        "mean_rank": ranking.mean_ranks[pairs.first],
        "against_mean_rank": ranking.mean_ranks[pairs.second],
        "standard_error": np.broadcast_to(result.standard_error, len(pairs)),
        "statistic": result.statistic,
    }
    tested = Unadjusted("posthoc", statistics, result.pvalue, result.statistic)
    # With gaps in the table, pairs have different standard errors and the ranks do not order p.
    mean_ranks = None if panel.missing == "pairwise" else ranking.mean_ranks
    adjusted = {
        name: stats.nemenyi(result.statistic, len(panel.methods))
        if name == "nemenyi"
        else _adjusted(name, tested.p_value, pairs, procedure, mean_ranks)
        for name in procedure.adjust
    }
    return Comparison(panel, pairs, procedure, tested, adjusted, ranking)


def datasets_needed(comparison: Comparison) -> int:
    """The fewest data sets, from those at hand up, on which straight wins would be significant."""
    procedure, pairs = comparison.procedure, comparison.pairs
    unadjusted = stats.datasets_needed(1, procedure.alpha, procedure.alternative)
    count = max(len(comparison.panel.datasets), unadjusted)
    tails = 2 if procedure.alternative == "two-sided" else 1
    while True:
        smallest = np.full(len(pairs), tails * 0.5**count)
        if _adjusted(procedure.adjust[0], smallest, pairs, procedure).min() <= procedure.alpha:
            return count
        count += 1


@contextmanager
def naming_pairs(panel: Panel, pairs: Pairs) -> Iterator[None]:
    """Put the methods' names to an error about one pair."""
    try:
        yield
    except stats.PairError as error:
        first, second = (panel.methods[side[error.pair]] for side in (pairs.first, pairs.second))
        raise InputError(f"{first} against {second}: {error}") from error


def _are_all_pairs(panel: Panel, pairs: Pairs) -> bool:
    return len(pairs) == len(panel.methods) * (len(panel.methods) - 1) // 2


def _check_adjustments(panel: Panel, pairs: Pairs, procedure: Procedure, on_ranks: bool) -> None:
    for name in procedure.adjust:
        check_applies(
            name,
            all_pairs=_are_all_pairs(panel, pairs),
            two_sided=procedure.alternative == "two-sided",
            on_ranks=on_ranks,
        )


def _adjusted(
    name: str,
    p_values: Floats,
    pairs: Pairs,
    procedure: Procedure,
    mean_ranks: Floats | None = None,
) -> Floats:
    return stats.adjust(
        p_values,
        name.removesuffix("-dunn"),
        first=pairs.first,
        second=pairs.second,
        mean_ranks=mean_ranks,
        alpha=procedure.alpha,
    )


def _fields(result: object, *names: str) -> dict[str, NDArray[Any]]:
    return {name: getattr(result, name) for name in names}


def _wilcoxon(panel: Panel, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    result = stats.wilcoxon_pairs(
        oriented(panel, procedure.relative),
        pairs.first,
        pairs.second,
        zeros=procedure.zeros,
        alternative=procedure.alternative,
        p_method=procedure.p_method,
        relative=procedure.relative,
    )
    statistics = _fields(result, "n", "wins", "ties", "losses", "r_plus", "r_minus")
    lead = result.r_plus - result.r_minus
    approximate = bool(result.approximate.any())
    return Unadjusted(
        "wilcoxon", statistics, result.pvalue, lead, approximate, rank_biserial=result.rank_biserial
    )


def _sign(panel: Panel, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    result = stats.sign_pairs(
        oriented(panel), pairs.first, pairs.second, alternative=procedure.alternative
    )
    statistics = _fields(result, "n", "wins", "ties", "losses")
    return Unadjusted("sign", statistics, result.pvalue, result.wins - result.losses)


def _paired_t(panel: Panel, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    require_magnitudes(panel, "The t test", pair_by_pair=True)
    result = stats.paired_t_pairs(
        oriented(panel, procedure.relative),
        pairs.first,
        pairs.second,
        alternative=procedure.alternative,
        relative=procedure.relative,
    )
    statistics = _fields(result, "n", "mean_difference", "statistic")
    statistics["p_normality"] = result.normality_pvalue
    return Unadjusted("t", statistics, result.pvalue, result.mean_difference)


def _corrected_t(panel: Panel, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    if len(panel.datasets) > 1 or procedure.relative:
        raise InputError(
            "The corrected t test compares differences on the folds of one data set. Pick one "
            "with --where dataset=NAME, and leave out --relative; or use 'summary --control NAME'."
        )
    require_magnitudes(panel, "The corrected t test")
    folds = oriented_folds(panel, 0)
    fraction = share_tested(panel, 0, procedure.folds, procedure.test_fraction)
    result = stats.corrected_t_pairs(
        folds, pairs.first, pairs.second, test_fraction=fraction, alternative=procedure.alternative
    )
    statistics = _fields(result, "n", "mean_difference", "statistic")
    return Unadjusted(
        "corrected-t", statistics, result.pvalue, result.mean_difference, test_fraction=fraction
    )
