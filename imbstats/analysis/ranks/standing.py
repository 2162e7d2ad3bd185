"""Methods ranked and compared: the one result behind a report's tables, sentences and figures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from imbstats import stats
from imbstats.analysis.pairs.comparison import Comparison
from imbstats.analysis.ranks.ranking import best_first, best_set, best_set_alpha
from imbstats.array_types import Ints, Mask
from imbstats.selection import Pairs, Panel
from imbstats.stats import benchmarking


@dataclass(frozen=True, eq=False)
class Standing:
    """A comparison with the rankings of its methods, of which the first orders them."""

    comparison: Comparison
    rankings: Sequence[stats.Ranking]

    @property
    def panel(self) -> Panel:
        return self.comparison.panel

    @cached_property
    def order(self) -> Ints:
        return best_first(self.panel, self.rankings[0].mean_ranks)

    @cached_property
    def could_be_best(self) -> Mask:
        """The set that holds the best method with confidence 1 - alpha, whatever the family."""
        comparison, procedure = self.comparison, self.comparison.procedure
        tested, pairs = comparison.tested, comparison.pairs
        is_exact = tested.test == "wilcoxon" and procedure.p_method in ("auto", "exact")
        if is_exact and comparison.covers_all_pairs and procedure.alternative == "two-sided":
            alpha = best_set_alpha(self.panel, procedure.alpha)
            return benchmarking.best_set_from_tests(
                pairs.first, pairs.second, tested.p_value, tested.lead, alpha
            )
        return best_set(self.panel, procedure.alpha, procedure.zeros)

    def open_places(self) -> tuple[Ints, Ints]:
        """The best and the worst place that the decisions leave open to each method."""
        verdicts = self.comparison.verdicts
        return 1 + (verdicts < 0).sum(axis=1), len(verdicts) - (verdicts > 0).sum(axis=1)


def focus_first(pairs: Pairs, order: Ints, alternative: str) -> Pairs:
    """Put the control or the better-ranked method first, unless the user named the sides."""
    if pairs.kind == "control" and alternative == "two-sided":
        return replace(pairs, first=pairs.second, second=pairs.first)
    if pairs.kind != "all":
        return pairs
    return replace(pairs, first=order[pairs.first], second=order[pairs.second])


def focus_of(pairs: Pairs, order: Ints) -> int | None:
    """The method that meets all the others: the control, or else the leader of all pairs."""
    return int(order[0]) if pairs.kind == "all" else pairs.sole_control()


def shown_rows(pairs: Pairs, order: Ints) -> Ints:
    """Of all pairs only the leader's are listed; a chosen family is shown whole."""
    if pairs.kind == "all":
        return np.flatnonzero((pairs.first == order[0]) | (pairs.second == order[0]))
    return np.arange(len(pairs))
