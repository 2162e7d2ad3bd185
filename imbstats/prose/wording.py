"""The sentences that say how a comparison was made, for notes, figures and methods paragraphs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from imbstats import stats
from imbstats.analysis import (
    ADJUSTMENTS,
    Comparison,
    critical_difference,
    datasets_needed,
    seeds_of,
)
from imbstats.array_types import Floats
from imbstats.errors import listed
from imbstats.layout import counted, numbers
from imbstats.selection import Pairs, Panel, count_of_folds

RANK_NAMES = {"aligned": "aligned rank", "friedman": "Friedman rank", "quade": "Quade rank"}
TEST_NAMES = {
    "wilcoxon": "Wilcoxon signed-rank test",
    "sign": "sign test",
    "t": "paired t test",
    "corrected-t": "corrected resampled t test",
    "rank-sum": "Wilcoxon rank-sum test",
}
ZERO_RULES = {
    "demsar": "Zero differences are split evenly, less one if their count is odd (Demšar's rule).",
    "drop": "Zero differences are dropped.",
    "pratt": "Zero differences are ranked, then dropped (Pratt's rule).",
    "split": "Zero differences are split evenly.",
}
POOLED = " and the variance pooled within seeds, since they may share their folds"
P_METHODS = {
    "normal": "with p-values from the normal approximation",
    "keel": "with KEEL's p-values, which serve only to check published tables: they are too "
    "small where the first method wins, and 1 where it loses",
}


class Terms(NamedTuple):
    """The words for who is ahead."""

    better: str
    worse: str
    best: str
    worst: str
    verb: str = "is"
    """A method "is better", but it "scores higher"."""
    best_method: str = "best"


def terms(panel: Panel) -> Terms:
    """Where nothing told the direction, a higher score is not called a better one."""
    if panel.direction_assumed:
        return Terms("higher", "lower", "highest", "lowest", "scores", "highest-scoring")
    return Terms("better", "worse", "best", "worst")


def rank_key(panel: Panel) -> str:
    return f"rank 1 is the {terms(panel).best} score"


def name_of_mean(panel: Panel) -> str:
    return "geometric mean" if panel.relative else "mean"


def missing_means(panel: Panel, means: Floats | None) -> list[str]:
    """Why some or all of the methods have no mean."""
    if means is not None:
        return ["A method that lacks a score has no mean."] if np.isnan(means).any() else []
    if panel.higher_is_better.any() != panel.higher_is_better.all():
        return ["Means are left out, because the data sets' directions differ."]
    if panel.relative and not stats.has_ratios(panel.values):
        return ["Means are left out, because zeros or mixed signs have no geometric mean."]
    return ["Means are left out, because scores are missing or differ in sign."]


def no_size(panel: Panel) -> str:
    """Why some estimates are missing."""
    needs = ["the size of a failed run"] if panel.missing else []
    if panel.relative:
        needs.append("a ratio with a zero")
    return f"An estimate that needs {' or '.join(needs) or 'more data sets'} is left out."


def best_set_method(panel: Panel, alpha: float) -> str:
    best, rivals = terms(panel).best_method, len(panel.methods) - 1
    test = f"one-sided Wilcoxon test, Bonferroni-adjusted for its {rivals:,} rivals"
    if rivals == 1:
        test = "two-sided Wilcoxon test"
    return (
        f"A method is ruled out as the {best} if another beats it in a {test}; "
        f"the rest include the {best} with {numbers.confidence(alpha)} confidence."
    )


def sides_of(panel: Panel, pairs: Pairs) -> list[list[str]]:
    """The names of the first methods of the pairs, and those of the second, each once."""
    labels = pairs.labels(panel)
    return [list(dict.fromkeys(labels[j] for j in side)) for side in (pairs.first, pairs.second)]


def sidedness(comparison: Comparison) -> str:
    """Two-sided, or the one-sided hypothesis in words."""
    alternative, words = comparison.procedure.alternative, terms(comparison.panel)
    if alternative == "two-sided":
        return alternative
    firsts, seconds = sides_of(comparison.panel, comparison.pairs)
    first = firsts[0] if len(firsts) == 1 else f"each of {listed(firsts, 4)}"
    relation = words.better if alternative == "greater" else words.worse
    return f"one-sided, asking whether {first} {words.verb} {relation} than {listed(seconds, 4)}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def metric_name(panel: Panel) -> str:
    return panel.metric or "score"


def datasets_of(panel: Panel) -> str:
    """Their count, or the name of the only one. A name such as 1 must not pass for a count."""
    first, *others = panel.datasets
    if others:
        return counted(len(panel.datasets), "data set")
    return first if first[:1].isalpha() else f"data set {first}"


def of_metric(panel: Panel) -> str:
    """The end of a caption."""
    return f" on {panel.metric}" if panel.metric else ""


def name_of_test(comparison: Comparison) -> str:
    if comparison.ranking is not None:
        return f"post-hoc z test on mean {RANK_NAMES[comparison.ranking.kind]}s"
    return TEST_NAMES[comparison.tested.test]


def details_of_test(comparison: Comparison, with_sample: bool = True) -> str:
    """What follows the test's name: its sidedness, its sample and where its p-values come from."""
    procedure, tested, panel = comparison.procedure, comparison.tested, comparison.panel
    sample = counted(len(panel.datasets), "data set")
    if panel.missing == "pairwise":
        sample = f"up to {sample}"
    detail = ""
    if tested.test == "wilcoxon":
        exact = "with exact p-values"
        if tested.approximate:
            exact = "with p-values that are exact up to 100 non-zero differences, and within 0.5% "
            exact += "beyond"
        detail = P_METHODS.get(procedure.p_method, exact)
    elif tested.test == "sign":
        detail = "with exact p-values"
    elif tested.test == "corrected-t":
        sample = f"{count_of_folds(panel)} of {datasets_of(panel)}"
        detail = f"with correlation ρ = {tested.test_fraction:.3g}"
        if seeds_of(panel, 0) is not None:
            detail += POOLED
    elif tested.test == "rank-sum":
        sample = f"independent runs on {datasets_of(panel)}"
        detail = f"with {'saddlepoint' if tested.approximate else 'exact'} p-values"
    elif tested.test == "posthoc":
        sample = f"{len(panel.methods)} methods on {sample}"
        detail = "with the permutation variance"
        if procedure.variance == "classic":
            detail = "with the classic variance, which serves to reproduce papers and can miss α"
    side = "" if procedure.p_method == "keel" else sidedness(comparison)
    parts = [side, f"over {sample}" if with_sample else "", detail]
    return "".join(f", {part}" for part in parts if part)


def family_name(comparison: Comparison) -> str:
    count = len(comparison.pairs)
    if comparison.pairs.kind == "all":
        return f"all {count:,} pairs"
    ending = " with the control" if comparison.pairs.kind == "control" else ""
    return f"the {count:,} comparisons{ending}"


def decision_sentences(alpha: float, adjust: Sequence[str], count: int, family: str) -> list[str]:
    """Alpha, the family, and what each adjustment promises."""
    if count == 1:
        return [f"One comparison, at α = {alpha:g}, so nothing is adjusted."]
    deciding, *others = (ADJUSTMENTS[name] for name in adjust)
    how = f"without adjustment, so errors add up over {family}"
    if deciding.promise:
        how = f"after {deciding.title} adjustment over {family}, which {deciding.promise}"
    promises = (f"{other.title} {other.promise}." for other in others if other.promise)
    return [f"Decided at α = {alpha:g} {how}.", *promises]


def zero_rule(comparison: Comparison) -> list[str]:
    rule = {"wilcoxon": comparison.procedure.zeros, "sign": "drop"}.get(comparison.tested.test)
    return [ZERO_RULES[rule]] if rule else []


def comparison_notes(comparison: Comparison) -> list[str]:
    """All that a reader needs to repeat the decisions."""
    procedure, count = comparison.procedure, len(comparison.pairs)
    return [
        f"{capitalised(name_of_test(comparison))}{details_of_test(comparison)}.",
        *zero_rule(comparison),
        *decision_sentences(procedure.alpha, procedure.adjust, count, family_name(comparison)),
        *notes_of_test(comparison),
        *comparison.panel.notes,
    ]


def notes_of_test(comparison: Comparison) -> list[str]:
    notes = []
    if comparison.tested.test == "t":
        doubtful = np.sum(comparison.tested.statistics["p_normality"] <= comparison.procedure.alpha)
        notes.append(
            "The test assumes normal differences; the Shapiro-Wilk test rejects that for "
            f"{doubtful} of {counted(len(comparison.pairs), 'pair')}."
        )
    if (gap := critical_difference(comparison)) is not None:
        notes.append(f"The critical difference of mean ranks is {numbers.two_places(gap)}.")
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
    """The short form, for the caption of a figure."""
    procedure = comparison.procedure
    adjustment = ADJUSTMENTS[procedure.adjust[0]].title
    family = f"{adjustment} over {family_name(comparison)}, " if len(comparison.pairs) > 1 else ""
    p_values = f" ({procedure.p_method} p-values)" if procedure.p_method in P_METHODS else ""
    return (
        f"{capitalised(name_of_test(comparison))}{p_values}, "
        f"{sidedness(comparison)}; {family}α = {procedure.alpha:g}."
    )
