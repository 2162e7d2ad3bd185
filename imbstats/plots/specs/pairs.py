"""Figures of pairs of methods, data set by data set."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from imbstats.array_types import Floats, Ints
from imbstats.plots.specs.base import Spec


@dataclass(frozen=True, eq=False, kw_only=True)
class PairScatter(Spec):
    """Two methods, data set by data set."""

    datasets: Sequence[str]
    scores: Floats
    """N x 2, in the metric's units."""
    outcome: Ints
    """Per data set: 1 where the first method wins, -1 where it loses, 0 for a tie."""
    metric: str
    relative: bool = False
    """Whether ratios count, and not differences."""

    def _symbols(self) -> Sequence[str]:
        failed = np.sum(~np.isfinite(self.scores).all(axis=1))
        return [
            "A point is a data set; on the dashed line the two are equal.",
            f"Counted but not drawn, for lack of a finite score: {failed}." if failed else "",
        ]


@dataclass(frozen=True, eq=False, kw_only=True)
class Simplex(Spec):
    """Posterior draws of (first better, equivalent, second better)."""

    draws: Floats
    probabilities: tuple[str, ...]
    """One for each of the three, as printed."""

    def _symbols(self) -> Sequence[str]:
        return ["Stronger shades hold more posterior draws. P is the share nearest to that corner."]


@dataclass(frozen=True, eq=False, kw_only=True)
class Gains(Spec):
    """Each data set's gain against an attribute. `methods` names the pairs, a panel each."""

    datasets: Sequence[str]
    x: Floats
    """The attribute, or the position of its level."""
    x_label: str
    levels: tuple[str, ...] = ()
    """Of an attribute that is not a number."""
    gains: Floats
    """Pairs x N; NaN where there is none."""
    y_label: str
    ratios: bool = False
    findings: tuple[str, ...]
    """A short line for each pair, such as its p-value."""

    @property
    def least_width(self) -> float:
        return 3.0 if len(self.methods) == 1 else 4.8

    def _symbols(self) -> Sequence[str]:
        lacking = np.isnan(self.gains + self.x).sum()
        return [
            f"A point is a data set; above the dashed line, the first method is {self.better}.",
            "A stroke is the median of its level." if self.levels else "",
            f"Points left out, for lack of a value: {lacking}." if lacking else "",
        ]
