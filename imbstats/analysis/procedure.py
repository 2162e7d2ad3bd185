"""How pairs are tested and decided."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from imbstats import stats
from imbstats.analysis.adjustments import parse_adjustments
from imbstats.array_types import Floats
from imbstats.keywords import keywords_of
from imbstats.selection import Pairs

KEEL_NEEDS_SIDES = (
    "KEEL's p-values find only wins of the first-named method, so they cannot say which methods "
    "differ. Use them to check a table: pairwise with --methods and --against."
)


@dataclass(frozen=True, kw_only=True)
class Procedure:
    """How pairs are tested and decided."""

    test: str | None = None
    """None is Wilcoxon, or on one data set the test that fits its folds or runs."""
    alpha: float = 0.05
    adjust: tuple[str, ...] = ("holm",)
    alternative: stats.AlternativeName = "two-sided"
    zeros: stats.ZeroRule = "demsar"
    p_method: stats.PMethodName = "auto"
    folds: int | None = None
    test_fraction: float | None = None
    variance: stats.VarianceName = "calibrated"

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> Procedure:
        """The procedure that a verb's keywords ask for."""
        adjust = parse_adjustments(keywords.get("adjust"))
        return cls(**keywords_of(cls, {**keywords, "adjust": adjust}))

    def adjusted(
        self, name: str, p_values: Floats, pairs: Pairs, mean_ranks: Floats | None = None
    ) -> Floats:
        """A family's p-values under one of the adjustments. Bonferroni-Dunn's is Bonferroni's."""
        return stats.adjust(
            p_values,
            name.removesuffix("-dunn"),
            first=pairs.first,
            second=pairs.second,
            mean_ranks=mean_ranks,
            alpha=self.alpha,
        )
