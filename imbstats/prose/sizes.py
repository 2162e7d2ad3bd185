"""How large the significant differences are, in words."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from imbstats.analysis import Standing, shown_rows
from imbstats.layout import counted, numbers

MOST_COUNTED = 6
RAISED = str.maketrans("−0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Sizes:
    """The estimates of the comparisons that a report lists, whose columns are `shown`."""

    def __init__(self, standing: Standing, shown: Mapping[str, Any], percent: bool) -> None:
        comparison = standing.comparison
        self.shown, self.relative = shown, standing.panel.relative
        self.percent = percent and not self.relative
        rows = shown_rows(comparison.pairs, standing.order)
        pairs, verdicts = comparison.pairs.take(rows), comparison.verdict[rows]
        estimates = shown.get("estimate", np.full(len(rows), np.nan))
        nothing = 1 if self.relative else 0
        self.tied_rows = np.flatnonzero((verdicts != 0) & (estimates == nothing))
        self.of_pair = {
            frozenset((pairs.first[row], pairs.second[row])): self._size(estimates[row])
            for row in np.flatnonzero(verdicts * np.sign(estimates - nothing) > 0)
        }

    def _size(self, estimate: float) -> float:
        return max(estimate, 1 / estimate) if self.relative else abs(estimate)

    def margin(self, method: int, rivals: Iterable[int]) -> str:
        """What follows the rivals' names: by how much they differ from the method."""
        pairs = [frozenset((method, rival)) for rival in rivals]
        sizes = [self.of_pair[pair] for pair in pairs if pair in self.of_pair]
        if not sizes:
            return ""
        show = numbers.effect_format(self.shown, self.percent)
        ends = dict.fromkeys([show(min(sizes)), show(max(sizes))])
        span = " to ".join(numbers.with_true_signs(end, _raised) for end in ends)
        unit = " percentage points" if self.percent else ""
        amount = f"factor of {span}" if self.relative else span + unit
        some = f" for {len(sizes):,} of them" if len(sizes) < len(pairs) else ""
        return f" (by an estimated {amount}{some})"

    def counts(self) -> list[str]:
        """With many ties the estimate is no difference at all, and the counts say more."""
        return [_counts_sentence(self.shown, row) for row in self.tied_rows[:MOST_COUNTED]]


def _raised(exponent: str) -> str:
    return exponent.translate(RAISED)


def _counts_sentence(shown: Mapping[str, Any], row: int) -> str:
    wins, ties, losses = (int(shown[name][row]) for name in ("wins", "ties", "losses"))
    return (
        f"Against {shown['against'][row]}, {shown['method'][row]} has {counted(wins, 'win')}, "
        f"{counted(ties, 'tie')} and {losses or 'no'} loss{'' if losses == 1 else 'es'}."
    )
