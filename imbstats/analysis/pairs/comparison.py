"""Testing a family of pairs, once. Every table, sentence and figure reads the result."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imbstats import stats
from imbstats.analysis.adjustments import check_adjustments
from imbstats.analysis.pairs.pair_tests import Unadjusted, run_test
from imbstats.analysis.procedure import Procedure
from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection import Pairs, Panel, check_family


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
        side = {"greater": 1, "less": -1}.get(self.procedure.alternative, np.sign(self.tested.lead))
        significant = self.p_adjusted <= self.procedure.alpha
        return np.where(significant, side, 0).astype(np.int64)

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
    check_family(len(pairs), len(panel.datasets))
    _check_adjustments(panel, pairs, procedure, on_ranks=False)
    with naming_pairs(panel, pairs):
        tested = run_test(panel, pairs, procedure)
    adjusted = {name: procedure.adjusted(name, tested.p_value, pairs) for name in procedure.adjust}
    return Comparison(panel, pairs, procedure, tested, adjusted)


def compare_ranks(
    panel: Panel, pairs: Pairs, procedure: Procedure, ranking: stats.Ranking
) -> Comparison:
    """Test each pair by the difference of its mean ranks."""
    _check_adjustments(panel, pairs, procedure, on_ranks=True)
    took_effect("variance")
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
        else procedure.adjusted(name, tested.p_value, pairs, mean_ranks)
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
        if procedure.adjusted(procedure.adjust[0], smallest, pairs).min() <= procedure.alpha:
            return count
        count += 1


@contextmanager
def naming_pairs(panel: Panel, pairs: Pairs) -> Iterator[None]:
    """Put the methods' names to an error about one pair."""
    try:
        yield
    except stats.PairError as error:
        first, second = pairs.names(panel, error.pair)
        raise InputError(f"{first} against {second}: {error.message}") from error


def _are_all_pairs(panel: Panel, pairs: Pairs) -> bool:
    return len(pairs) == len(panel.methods) * (len(panel.methods) - 1) // 2


def _check_adjustments(panel: Panel, pairs: Pairs, procedure: Procedure, on_ranks: bool) -> None:
    is_whole = _are_all_pairs(panel, pairs) and procedure.alternative == "two-sided"
    check_adjustments(procedure.adjust, two_sided_all_pairs=is_whole, on_ranks=on_ranks)


def critical_difference(comparison: Comparison) -> float | None:
    """The gap in mean rank that decides, for the procedures that have one."""
    procedure = comparison.procedure
    is_dunn = procedure.adjust[0].startswith("bonferroni") and procedure.alternative == "two-sided"
    is_dunn = is_dunn and len(comparison.pairs) == len(comparison.panel.methods) - 1
    if comparison.ranking is None or comparison.panel.missing == "pairwise":
        return None
    if procedure.adjust[0] != "nemenyi" and not is_dunn:
        return None
    error = float(comparison.tested.statistics["standard_error"][0])
    count = len(comparison.panel.methods)
    return stats.critical_difference(error, count, procedure.alpha, control=is_dunn)
