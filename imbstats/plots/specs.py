"""What each figure shows, as finished numbers. Importing this module does not import matplotlib."""

from __future__ import annotations

from dataclasses import dataclass

from imbstats.array_types import Floats, Ints, Mask


@dataclass(frozen=True, eq=False, kw_only=True)
class Spec:
    """What all figures have."""

    note: str = ""
    """Printed on the figure: the test, alpha and adjustment that made it."""
    highlight: frozenset[str] = frozenset()
    """Methods to stand out."""


@dataclass(frozen=True, eq=False, kw_only=True)
class RankBars(Spec):
    """Mean ranks as bars; methods come best first."""

    methods: tuple[str, ...]
    ranks: Floats
    axis_label: str


@dataclass(frozen=True, eq=False, kw_only=True)
class CdDiagram(Spec):
    """Methods, best first, on an axis of mean ranks, with bars over those that do not differ."""

    methods: tuple[str, ...]
    ranks: Floats
    axis_label: str
    differs: Mask
    """k x k, symmetric. With a control, only its row and column were tested."""
    control: int | None = None
    critical_difference: float | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class PairMatrix(Spec):
    """All pairs, row against column; methods come best first."""

    methods: tuple[str, ...]
    mean_difference: Floats
    """k x k, positive where the row is better; NaN where a failed run has no magnitude."""
    wins: Ints
    """k x k; the losses are its transpose."""
    ties: Ints
    verdict: Ints
    """k x k: 1 where the row is significantly better, -1 where it is worse, else 0."""
    metric: str


@dataclass(frozen=True, eq=False, kw_only=True)
class PairScatter(Spec):
    """Two methods, data set by data set."""

    methods: tuple[str, str]
    datasets: tuple[str, ...]
    scores: Floats
    """N x 2, in the metric's units."""
    outcome: Ints
    """Per data set: 1 where the first method wins, -1 where it loses, 0 for a tie."""
    metric: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Simplex(Spec):
    """Posterior draws of (first better, equivalent, second better)."""

    methods: tuple[str, str]
    draws: Floats
    probabilities: tuple[str, ...]
    """One for each of the three, as printed."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Profile(Spec):
    """A metric against a numeric factor: a line per method, and a panel per title."""

    methods: tuple[str, ...]
    x_label: str
    panels: tuple[ProfilePanel, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class ProfilePanel:
    """One panel of a profile."""

    title: str
    metric: str
    x: Floats
    y: Floats
    """len(x) x k; NaN leaves a gap."""
