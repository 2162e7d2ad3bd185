"""The figures of pairs of methods."""

import numpy as np

from imbstats import stats
from imbstats.analysis import (
    Comparison,
    Posterior,
    Trend,
    is_relative,
    oriented,
    require_magnitudes,
)
from imbstats.keywords import took_effect
from imbstats.layout import numbers
from imbstats.plots import specs
from imbstats.plots.results.notes import words_for
from imbstats.prose import (
    family_sentences,
    method_sentence,
    method_sentences,
    rope_sentence,
    statistic_symbol,
    wording,
)
from imbstats.stats import benchmarking


def pair_scatter(comparison: Comparison, highlight: frozenset[str]) -> specs.PairScatter:
    panel, pairs = comparison.panel, comparison.pairs
    require_magnitudes(panel, "This figure", pair_by_pair=True)
    sides = [pairs.first[0], pairs.second[0]]
    shared = np.flatnonzero(~np.isnan(panel.values[:, sides]).any(axis=1))
    p = numbers.p_phrase(comparison.p_adjusted[0])
    return specs.PairScatter(
        methods=(panel.methods[sides[0]], panel.methods[sides[1]]),
        datasets=tuple(panel.datasets[i] for i in shared),
        scores=panel.values[np.ix_(shared, sides)],
        outcome=stats.outcomes(oriented(panel), pairs.first, pairs.second)[shared, 0],
        metric=wording.metric_name(panel),
        relative=is_relative(panel),
        **words_for(panel, f"{wording.figure_note(comparison).removesuffix('.')}: {p}."),
        highlight=highlight,
    )


def simplex(posterior: Posterior, highlight: frozenset[str]) -> specs.Simplex:
    panel, test = posterior.panel, posterior.test
    first, second = posterior.pairs.first[0], posterior.pairs.second[0]
    x, y = oriented(panel).T[[first, second]]
    settings = {name: getattr(test, name) for name in ("rope", "kind", "draws", "seed")}
    shares = map(numbers.probability, posterior.probabilities[:, 0])
    took_effect("draws", "seed")
    return specs.Simplex(
        methods=(panel.methods[first], panel.methods[second]),
        draws=stats.bayes_draws(x, y, relative=panel.relative, **settings),
        probabilities=tuple(numbers.phrase("P", share) for share in shares),
        highlight=highlight,
        **words_for(panel, *method_sentences(posterior), rope_sentence(test.rope, panel.relative)),
    )


def gains(trend: Trend, highlight: frozenset[str]) -> specs.Gains:
    """The gains that a trend tested, each pair with its adjusted p-value."""
    panel, pairs = trend.panel, trend.pairs
    found = benchmarking.sized_gains(oriented(panel), pairs.first, pairs.second, panel.relative)
    sides = [
        (panel.methods[a], panel.methods[b]) for a, b in zip(pairs.first, pairs.second, strict=True)
    ]
    names = tuple(f"{first} vs. {second}" for first, second in sides)
    symbol, p = statistic_symbol(trend), "adj. p" if len(pairs) > 1 else "p"
    findings = (
        f"{symbol} = {numbers.fixed(statistic, 2).replace('-', '−')}, "
        * bool(np.isfinite(statistic))
        + numbers.phrase(p, numbers.p_value(p_value))
        for statistic, p_value in zip(trend.tested.statistic, trend.p_adjusted, strict=True)
    )
    return specs.Gains(
        methods=names,
        datasets=panel.datasets,
        x=np.asarray(trend.x),
        x_label=trend.test.on,
        levels=trend.levels,
        gains=np.exp(found) if panel.relative else found,
        y_label=f"Gain in {wording.metric_name(panel)}" + ", as a factor" * panel.relative,
        ratios=panel.relative,
        findings=tuple(findings),
        highlight=frozenset(n for n, own in zip(names, sides, strict=True) if highlight & set(own)),
        **words_for(panel, method_sentence(trend), *family_sentences(trend)),
    )
