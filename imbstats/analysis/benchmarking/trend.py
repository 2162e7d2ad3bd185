"""Whether gains depend on an attribute of the data sets, or on a factor of the methods."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from imbstats import stats
from imbstats.analysis.adjustments import check_adjustments
from imbstats.analysis.benchmarking.crossing import across_levels
from imbstats.analysis.inputs import is_relative, oriented, require_datasets
from imbstats.analysis.pairs.comparison import naming_pairs
from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError, listed
from imbstats.keywords import took_effect
from imbstats.reading import is_blank, numbers_of
from imbstats.selection import Pairs, Panel, check_family
from imbstats.stats import benchmarking

MOST_GAINS = 5_000_000
"""Pairs times data sets."""
WIDE_RANGE = 20
"""A positive attribute that spans this ratio has its effect per doubling, and not per unit."""


@dataclass(frozen=True)
class TrendTest:
    """What gains are tested against, and how."""

    on: str
    alpha: float = 0.05
    adjust: tuple[str, ...] = ("holm",)
    draws: int | None = None
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Trend:
    """A family of gains, each tested against one column."""

    panel: Panel
    pairs: Pairs
    test: TrendTest
    tested: benchmarking.TrendPairs
    """On a relative scale, effects are logarithms of ratios."""
    adjusted: Mapping[str, Floats]
    levels: tuple[str, ...]
    """The column's levels, or none where it holds numbers."""
    per_doubling: bool
    x: Floats | None
    """Each data set's number, or its level's place in `levels`; None for a factor."""

    @property
    def p_adjusted(self) -> Floats:
        return self.adjusted[self.test.adjust[0]]

    @property
    def significant(self) -> Mask:
        return self.p_adjusted <= self.test.alpha


def find_trend(panel: Panel, pairs: Pairs, test: TrendTest) -> Trend:
    """Test every pair's gain against the column, and adjust the p-values as one family."""
    require_datasets(panel, "A trend")
    check_family(len(pairs), len(panel.datasets), MOST_GAINS)
    check_adjustments(test.adjust, two_sided_all_pairs=False, on_ranks=False)
    analyse = _on_attribute if test.on in panel.attributes else _on_factor
    found = analyse(panel, pairs, test)
    if not found.tested.exact.all():
        took_effect("seed")
    p_values = found.tested.pvalue
    adjusted = {name: stats.adjust(p_values, name, alpha=test.alpha) for name in test.adjust}
    return replace(found, adjusted=adjusted)


def _on_attribute(panel: Panel, pairs: Pairs, test: TrendTest) -> Trend:
    took_effect("draws")
    x, levels = _attribute(panel, test.on)
    if blank := panel.datasets_at(np.isnan(x)):
        panel = panel.with_note(f"Left out, with no {test.on}: {listed(blank, 6)}.")
    if test.draws is None:
        test = replace(test, draws=benchmarking.shuffles_for(len(pairs), test.alpha))
    per_doubling = not levels and _spans_widely(x)
    with naming_pairs(panel, pairs):
        tested = benchmarking.trend_pairs(
            oriented(panel),
            pairs.first,
            pairs.second,
            np.log2(x) if per_doubling else x,
            ordered=not levels,
            relative=is_relative(panel),
            alpha=test.alpha,
            draws=test.draws or 0,
            seed=test.seed,
        )
    return Trend(panel, pairs, test, tested, {}, levels, per_doubling, x)


def _attribute(panel: Panel, on: str) -> tuple[Floats, tuple[str, ...]]:
    """Numbers, or the codes of levels with those levels in the order of their names."""
    values = panel.attributes[on]
    levels = tuple(sorted({value for value in values if not is_blank(value)}))
    x = numbers_of(values)
    if len(levels) < 2:
        raise InputError(
            f"All the data sets compared have the same {on}, so there is no trend to test. Leave "
            f"{on} out of --by and --where."
        )
    if x is not None:
        return x, ()
    words = [level for level in levels if numbers_of([level]) is None]
    if 2 * len(words) < len(levels):
        raise InputError(
            f"Most values of {on} are numbers, but not {listed(map(repr, words), 4)}. Correct "
            "those, or leave their data sets out with --where."
        )
    if len(levels) == sum(value in levels for value in values):
        raise InputError(
            f"No two data sets have the same {on}, and it holds no numbers, so there is nothing "
            "to compare. Give --on a column of numbers, or one of a few types."
        )
    return np.array([levels.index(v) if v in levels else np.nan for v in values]), levels


def _spans_widely(x: Floats) -> bool:
    return bool(0 < WIDE_RANGE * np.nanmin(x) <= np.nanmax(x))


def _on_factor(panel: Panel, pairs: Pairs, test: TrendTest) -> Trend:
    crossing = across_levels(panel, pairs, test.on)
    x = numbers_of(crossing.levels)
    if x is not None and (np.isnan(x).any() or len(set(x)) < len(x)):
        x = None
    per_doubling = x is not None and _spans_widely(x)
    with naming_pairs(crossing.panel, crossing.pairs):
        tested = benchmarking.interaction_pairs(
            oriented(panel),
            crossing.first,
            crossing.second,
            positions=np.log2(x) if x is not None and per_doubling else x,
            relative=is_relative(panel),
            alpha=test.alpha,
            seed=test.seed,
        )
    levels = crossing.levels if x is None else ()
    return Trend(crossing.panel, crossing.pairs, test, tested, {}, levels, per_doubling, None)
