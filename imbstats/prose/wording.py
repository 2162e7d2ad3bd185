"""The sentences that say how a comparison was made, for notes, figures and methods paragraphs."""

import numpy as np

from imbstats.analysis.adjustments import ADJUSTMENTS
from imbstats.analysis.comparison import Comparison, critical_difference, datasets_needed
from imbstats.analysis.oriented import scale_notes
from imbstats.layout import numbers
from imbstats.layout.numbers import counted
from imbstats.selection.panel import Panel

RANK_NAMES = {"aligned": "aligned rank", "friedman": "Friedman rank", "quade": "Quade rank"}
TEST_NAMES = {
    "wilcoxon": "Wilcoxon signed-rank test",
    "sign": "sign test",
    "t": "paired t test",
    "corrected-t": "corrected resampled t test",
}
SIDES = {
    "two-sided": "two-sided",
    "greater": "one-sided (the first method is better)",
    "less": "one-sided (the first method is worse)",
}
ZERO_RULES = {
    "demsar": "Zero differences are split evenly, less one if their count is odd (Demšar's rule).",
    "drop": "Zero differences are dropped.",
    "pratt": "Zero differences are ranked, then dropped (Pratt's rule).",
    "split": "Zero differences are split evenly.",
}
P_METHODS = {
    "normal": "with p-values from the normal approximation",
    "keel": "with KEEL's p-values, which serve only to check published tables: they are too "
    "small where the first method wins, and 1 where it loses",
}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def metric_name(panel: Panel) -> str:
    return panel.metric or "score"


def of_metric(panel: Panel) -> str:
    """The end of a caption."""
    return f" on {panel.metric}" if panel.metric and "metric" not in panel.group else ""


def name_of_test(comparison: Comparison) -> str:
    if comparison.ranking is not None:
        return f"post-hoc z test on mean {RANK_NAMES[comparison.ranking.kind]}s"
    return TEST_NAMES[comparison.tested.test]


def details_of_test(comparison: Comparison) -> str:
    """What follows the test's name: its sidedness, its sample and where its p-values come from."""
    procedure, tested, panel = comparison.procedure, comparison.tested, comparison.panel
    sample = counted(len(panel.datasets), "data set")
    if panel.missing == "pairwise":
        sample = f"up to {sample}"
    detail = ""
    if tested.test == "wilcoxon":
        exact = "with exact p-values"
        if tested.approximate:
            exact += ", or past 100 non-zero differences an approximation within 0.5% of them"
        detail = P_METHODS.get(procedure.p_method, exact)
    elif tested.test == "sign":
        detail = "with exact p-values"
    elif tested.test == "corrected-t":
        sample = f"{tested.statistics['n'].max()} test sets of {panel.datasets[0]}"
        detail = f"with correlation ρ = {tested.test_fraction:.3g}"
    elif tested.test == "posthoc":
        sample = f"{len(panel.methods)} methods on {sample}"
        detail = "with the permutation variance"
        if procedure.variance == "classic":
            detail = "with the classic variance, which serves to reproduce papers and can miss α"
    side = "" if procedure.p_method == "keel" else f", {SIDES[procedure.alternative]}"
    return f"{side}, over {sample}" + (f", {detail}" if detail else "")


def family_name(comparison: Comparison) -> str:
    count = len(comparison.pairs)
    if comparison.pairs.kind == "all":
        return f"all {count:,} pairs"
    ending = " with the control" if comparison.pairs.kind == "control" else ""
    return f"the {count:,} comparisons{ending}"


def family_sentences(comparison: Comparison) -> list[str]:
    """Alpha, the family, and what each adjustment promises."""
    alpha = f"α = {comparison.procedure.alpha:g}"
    deciding, *others = (ADJUSTMENTS[name] for name in comparison.procedure.adjust)
    if len(comparison.pairs) == 1:
        return [f"One comparison, at {alpha}, so nothing is adjusted."]
    family = family_name(comparison)
    if deciding.promise:
        first = f"Decided at {alpha} after {deciding.title} adjustment over {family}, "
        first += f"which {deciding.promise}."
    else:
        first = f"Decided at {alpha} without adjustment, so errors add up over {family}."
    return [first, *(f"{other.title} {other.promise}." for other in others if other.promise)]


def comparison_notes(comparison: Comparison) -> list[str]:
    """All that a reader needs to repeat the decisions."""
    test, panel = comparison.tested.test, comparison.panel
    notes = [f"{capitalised(name_of_test(comparison))}{details_of_test(comparison)}."]
    if test in ("wilcoxon", "sign"):
        notes.append(ZERO_RULES[comparison.procedure.zeros if test == "wilcoxon" else "drop"])
    notes += [*family_sentences(comparison), *_test_specific_notes(comparison), *panel.notes]
    if test in ("wilcoxon", "t") or (comparison.ranking and comparison.ranking.kind != "friedman"):
        notes += scale_notes(panel)
    return notes


def _test_specific_notes(comparison: Comparison) -> list[str]:
    notes = []
    if comparison.tested.test == "t":
        doubtful = np.sum(comparison.tested.statistics["p_normality"] <= comparison.procedure.alpha)
        notes.append(
            "The test assumes normal differences; the Shapiro-Wilk test rejects that for "
            f"{doubtful} of {counted(len(comparison.pairs), 'pair')}."
        )
    if (gap := critical_difference(comparison)) is not None:
        notes.append(f"The critical difference of mean ranks is {numbers.fixed(gap, 2)}.")
    return notes


def too_few_datasets(comparison: Comparison) -> list[str]:
    procedure = comparison.procedure
    is_exact = comparison.tested.test in ("wilcoxon", "sign")
    if not is_exact or procedure.p_method in ("normal", "keel") or comparison.verdict.any():
        return []
    size, needed = len(comparison.pairs), datasets_needed(comparison)
    if len(comparison.panel.datasets) == needed:
        return []
    return [
        f"With {len(comparison.panel.datasets)} data sets no pair can reach significance, even "
        f"if one method wins on all of them: {counted(size, 'comparison')} at "
        f"α = {procedure.alpha:g} {'needs' if size == 1 else 'need'} at least {needed} data sets."
    ]


def figure_note(comparison: Comparison) -> str:
    """The short form, printed on a figure."""
    procedure = comparison.procedure
    adjustment = ADJUSTMENTS[procedure.adjust[0]].title
    family = f"{adjustment} over {family_name(comparison)}, " if len(comparison.pairs) > 1 else ""
    p_values = f" ({procedure.p_method} p-values)" if procedure.p_method in P_METHODS else ""
    return (
        f"{capitalised(name_of_test(comparison))}{p_values}, "
        f"{SIDES[procedure.alternative]}; {family}α = {procedure.alpha:g}."
    )
