"""How pairs are tested and decided."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from imbstats.analysis.adjustments import parse_adjustments
from imbstats.errors import InputError
from imbstats.selection import keywords_of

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
    alternative: str = "two-sided"
    zeros: str = "demsar"
    p_method: str = "auto"
    folds: int | None = None
    test_fraction: float | None = None
    variance: str = "calibrated"

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> "Procedure":
        """The procedure that a verb's keywords ask for."""
        adjust = parse_adjustments(keywords.get("adjust"))
        return cls(**keywords_of(cls, {**keywords, "adjust": adjust}))

    def __post_init__(self) -> None:
        check_alpha(self.alpha)


def check_alpha(alpha: float) -> None:
    if not 0 < alpha < 1:
        raise InputError(f"--alpha is a probability between 0 and 1, such as 0.05, not {alpha}.")
