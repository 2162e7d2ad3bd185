"""The figures of pairs of methods."""

import numpy as np

from imbstats import stats
from imbstats.analysis.bayes import posterior_over_datasets
from imbstats.analysis.comparison import Comparison
from imbstats.analysis.oriented import is_relative, oriented, require_magnitudes
from imbstats.layout import numbers
from imbstats.plots import specs
from imbstats.plots.results.notes import words_for
from imbstats.prose import wording
from imbstats.prose.bayes import rope_sentence, sampling_sentence
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel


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


def simplex(
    panel: Panel,
    pairs: Pairs,
    highlight: frozenset[str],
    *,
    rope: float,
    kind: str,
    draws: int,
    seed: int,
) -> specs.Simplex:
    found = posterior_over_datasets(panel, pairs, rope, kind, draws, seed)
    shares = (found.p_better[0], found.p_equivalent[0], found.p_worse[0])
    first, second = pairs.first[0], pairs.second[0]
    x, y = oriented(panel).T[[first, second]]
    return specs.Simplex(
        methods=(panel.methods[first], panel.methods[second]),
        draws=stats.bayes_draws(x, y, rope=rope, kind=kind, draws=draws, seed=seed),
        probabilities=tuple(numbers.phrase("P", numbers.probability(share)) for share in shares),
        **words_for(panel, sampling_sentence(panel, kind, draws, seed), rope_sentence(rope)),
        highlight=highlight,
    )
