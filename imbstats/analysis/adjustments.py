"""The adjustments for multiple comparisons: their names, their promises and where they apply."""

from collections.abc import Sequence
from typing import NamedTuple

from imbstats.errors import InputError
from imbstats.keywords import Names, choices_in


class Adjustment(NamedTuple):
    """How an adjustment is named and described."""

    title: str
    promise: str
    citation: str = ""
    all_pairs_only: bool = False


ALWAYS = "controls the family-wise error rate"
DEPENDENT = f"{ALWAYS} if the tests are positively dependent"
TRANSITIVE = f"{ALWAYS} if equality of methods is transitive"
DISCOVERIES = "controls the false discovery rate, not the family-wise error rate"

ADJUSTMENTS = {
    "holm": Adjustment("Holm", ALWAYS, "Holm, 1979"),
    "bonferroni": Adjustment("Bonferroni", ALWAYS, "Dunn, 1961"),
    "bonferroni-dunn": Adjustment("Bonferroni-Dunn", ALWAYS, "Dunn, 1961"),
    "hochberg": Adjustment("Hochberg", DEPENDENT, "Hochberg, 1988"),
    "hommel": Adjustment("Hommel", DEPENDENT, "Hommel, 1988"),
    "rom": Adjustment("Rom", DEPENDENT, "Rom, 1990"),
    "holland": Adjustment("Holland", DEPENDENT, "Holland and Copenhaver, 1987"),
    "finner": Adjustment("Finner", f"{ALWAYS} only if no methods differ", "Finner, 1993"),
    "li": Adjustment("Li", f"{ALWAYS} only for independent tests", "Li, 2008"),
    "nemenyi": Adjustment("Nemenyi", ALWAYS, all_pairs_only=True),
    "shaffer": Adjustment("Shaffer", TRANSITIVE, "Shaffer, 1986", all_pairs_only=True),
    "bergmann-hommel": Adjustment(
        "Bergmann-Hommel", TRANSITIVE, "Bergmann and Hommel, 1988", all_pairs_only=True
    ),
    "benjamini-hochberg": Adjustment(
        "Benjamini-Hochberg",
        f"{DISCOVERIES}, if the tests are positively dependent",
        "Benjamini and Hochberg, 1995",
    ),
    "benjamini-yekutieli": Adjustment(
        "Benjamini-Yekutieli", DISCOVERIES, "Benjamini and Yekutieli, 2001"
    ),
    "none": Adjustment("Unadjusted", ""),
}


def parse_adjustments(adjust: Names) -> tuple[str, ...]:
    """The adjustments named, of which the first decides."""
    return tuple(dict.fromkeys(choices_in(adjust))) or ("holm",)


def check_adjustments(names: Sequence[str], *, two_sided_all_pairs: bool, on_ranks: bool) -> None:
    """Refuse an adjustment whose reasoning does not fit this family."""
    if "nemenyi" in names and not on_ranks:
        raise InputError(
            "Nemenyi's test compares mean ranks and cannot adjust another test's p-values. "
            "Use posthoc with --adjust nemenyi, or --adjust holm here."
        )
    for adjustment in (ADJUSTMENTS[name] for name in names):
        if adjustment.all_pairs_only and not two_sided_all_pairs:
            raise InputError(
                f"{adjustment.title} holds only for two-sided tests of all pairs. Use --adjust "
                "holm, or leave out --methods, --against, --control and --alternative (--where "
                "narrows the methods)."
            )
