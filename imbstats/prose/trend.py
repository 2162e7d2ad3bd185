"""The sentences that say how a trend was tested, and what its effect is."""

import numpy as np

from imbstats.analysis import Trend
from imbstats.layout import counted
from imbstats.prose import wording


def statistic_symbol(trend: Trend) -> str:
    if trend.x is not None:
        return "H" if trend.levels else "ρ"
    return "χ²" if len(trend.levels) > 2 else "r"


def effect_title(trend: Trend) -> str:
    if trend.levels:
        return "Change"
    return "Per doubling" if trend.per_doubling else "Per unit"


def method_sentence(trend: Trend) -> str:
    on, tested = trend.test.on, trend.tested
    fewest, most = int(tested.n.min()), int(tested.n.max())
    sample = f"over {'up to ' if fewest < most else ''}{counted(most, 'data set')}"
    change = "change" if trend.levels else "slope"
    name = {
        "ρ": f"Spearman's rank correlation ρ of the gain with {on}, two-sided,",
        "H": f"Kruskal-Wallis test H of the gain by {on},",
        "χ²": f"Friedman test χ² of the gain by {on},",
        "r": f"Wilcoxon signed-rank test of the gain's {change} across {on}, two-sided, with the "
        "rank-biserial correlation r,",
    }[statistic_symbol(trend)]
    if tested.exact.all():
        return f"{name} {sample}, with exact p-values."
    if trend.x is None:
        return f"{name} {sample}, with approximate p-values (seed {trend.test.seed})."
    source = f"{trend.test.draws:,} permutations (seed {trend.test.seed})"
    return f"{name} {sample}, with p-values from {source}."


def family_sentences(trend: Trend) -> list[str]:
    test, count = trend.test, len(trend.pairs)
    return wording.decision_sentences(test.alpha, test.adjust, count, f"the {count:,} comparisons")


def effect_sentences(trend: Trend) -> list[str]:
    """What a gain is, and the effect on it."""
    on, relative, better = trend.test.on, trend.panel.relative, wording.terms(trend.panel).better
    gain = f"A gain is how {'many times' if relative else 'much'} {better} the first method is."
    change = "the factor by which it changes" if relative else "how much it changes"
    if len(trend.levels) > 2:
        step = f"from the {on} with the lowest gains to that with the highest"
    elif trend.levels:
        step = f"from {trend.levels[0]} to {trend.levels[1]}"
    else:
        step = f"when {on} {'doubles' if trend.per_doubling else 'rises by 1'}"
    estimator = "rank regression" if statistic_symbol(trend) == "ρ" else "Hodges-Lehmann"
    allows = " and allows for that choice of levels" if len(trend.levels) > 2 else ""
    effect = f"{change} {step} ({estimator}); its interval is per comparison{allows}"
    unknown = [wording.no_size(trend.panel)] if np.isnan(trend.tested.effect).any() else []
    return [gain, f"{effect_title(trend)}: {effect}.", *unknown]
