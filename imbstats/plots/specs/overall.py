"""Figures of what each method, or each pair, comes to over the data sets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from imbstats.array_types import Floats, Mask
from imbstats.plots.specs.base import Spec


@dataclass(frozen=True, eq=False, kw_only=True)
class ProfilePanel:
    """One panel of a profile."""

    title: str
    y_label: str
    x: Floats
    """Rising."""
    y: Floats
    """len(x) x k; NaN leaves a gap."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Profile(Spec):
    """A line per method, in one or more panels."""

    x_label: str
    panels: tuple[ProfilePanel, ...]
    steps: bool = False
    """Whether each line is a share, which holds from one x up to the next."""
    logarithmic_x: bool = False

    @property
    def least_width(self) -> float:
        return 3.0 if len(self.panels) == 1 and len(self.shown) <= 20 else 4.8


@dataclass(frozen=True, eq=False, kw_only=True)
class IntervalPanel:
    """One estimate per row, with its interval. What is NaN is not drawn."""

    label: str
    estimate: Floats
    low: Floats
    high: Floats
    reference: float | None = None
    """The value that means no difference."""
    logarithmic: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class IntervalRows(Spec):
    """A forest plot or a leaderboard: a row for each of `methods`, through one or more panels."""

    panels: tuple[IntervalPanel, ...]
    significant: Mask | None = None
    """Per row, where a test decides."""

    @property
    def least_width(self) -> float:
        return 0.4 + self._name_width() + 1.3 * min(len(self.panels), 4)

    def _symbols(self) -> Sequence[str]:
        return () if self.significant is None else ["A filled point is a significant difference."]


@dataclass(frozen=True, eq=False, kw_only=True)
class TradeOff(Spec):
    """A point per method, on two metrics; those of the Pareto front come first."""

    points: Floats
    """k x 2."""
    on_front: Mask
    labels: tuple[str, str]
    logarithmic: tuple[bool, bool]
    rises: tuple[bool, bool]
    """Whether higher is ahead."""

    @property
    def least_width(self) -> float:
        return 3.0 if len(self.shown) <= 15 else 4.8

    def _symbols(self) -> Sequence[str]:
        return [
            "The line joins the Pareto front: the methods that no other matches on both means and "
            "passes on one. That is no test. A point goes unnamed if there is no room."
        ]
