"""Results as the finished numbers that each figure shows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from imbstats import stats
from imbstats.analysis.bayes import posterior_over_datasets
from imbstats.analysis.comparison import Comparison, critical_difference
from imbstats.analysis.oriented import oriented, require_magnitudes
from imbstats.analysis.ranking import best_first
from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, unknown_name
from imbstats.keywords import Names, as_names, took_effect
from imbstats.layout import numbers
from imbstats.plots import specs
from imbstats.prose import wording
from imbstats.prose.bayes import rope_sentence, sampling_sentence
from imbstats.render.table import group_title
from imbstats.selection.pairs import Pairs, choose_methods, joined_levels, varying_factors
from imbstats.selection.panel import Panel
from imbstats.selection.request import Request


def highlighted(request: Request, panel: Panel, highlight: Names) -> frozenset[str]:
    """The panel's methods that these names match. A name may be of another `by` group's alone."""
    took_effect("highlight")
    names = [
        request.display_name(name)
        for name in as_names(highlight)
        if _has(panel, request.display_name(name))
        or not any(_has(other, name) for other in request.selected)
    ]
    return frozenset(choose_methods(panel, names, fewest=1).methods if names else ())


def _has(panel: Panel, name: str) -> bool:
    try:
        choose_methods(panel, name, fewest=1)
    except InputError:
        return False
    return True


def _named(panel: Panel, order: Ints) -> tuple[str, ...]:
    return tuple(panel.methods[j] for j in order)


def _axis_label(ranking: stats.Ranking) -> str:
    return f"Mean {wording.RANK_NAMES[ranking.kind]} (lower is better)"


def _note(panel: Panel, *sentences: str) -> str:
    return " ".join([*sentences, *panel.notes])


def rank_bars(panel: Panel, ranking: stats.Ranking, highlight: frozenset[str]) -> specs.RankBars:
    order = best_first(panel, ranking.mean_ranks)
    return specs.RankBars(
        methods=_named(panel, order),
        ranks=ranking.mean_ranks[order],
        axis_label=_axis_label(ranking),
        note=_note(panel, f"Over {len(panel.datasets)} data sets."),
        highlight=highlight,
    )


def can_draw_cd(comparison: Comparison) -> bool:
    """In any other family, the lack of a bar would pass for a difference that was never tested."""
    return comparison.covers_all_pairs or comparison.pairs.sole_control() is not None


def cd_diagram(
    comparison: Comparison, ranking: stats.Ranking, highlight: frozenset[str]
) -> specs.CdDiagram:
    if not can_draw_cd(comparison):
        raise InputError(
            "A diagram shows all pairs, or one control against the rest, but this --control "
            "matches several methods. Name all its factors, or hold the others with --by."
        )
    panel = comparison.panel
    order = best_first(panel, ranking.mean_ranks)
    control = None if comparison.covers_all_pairs else comparison.pairs.sole_control()
    return specs.CdDiagram(
        methods=_named(panel, order),
        ranks=ranking.mean_ranks[order],
        axis_label=_axis_label(ranking),
        differs=comparison.verdicts[np.ix_(order, order)] != 0,
        control=None if control is None else order.tolist().index(control),
        critical_difference=critical_difference(comparison),
        note=_note(panel, wording.figure_note(comparison)),
        highlight=highlight,
    )


def pair_matrix(
    comparison: Comparison, ranking: stats.Ranking, highlight: frozenset[str]
) -> specs.PairMatrix:
    panel, pairs = comparison.panel, comparison.pairs
    scores = oriented(panel)
    counts = stats.sign_pairs(scores, pairs.first, pairs.second)
    order = best_first(panel, ranking.mean_ranks)
    ranked = np.ix_(order, order)
    return specs.PairMatrix(
        methods=_named(panel, order),
        mean_difference=_mean_differences(scores)[ranked],
        wins=comparison.square(counts.wins, counts.losses)[ranked],
        ties=comparison.square(counts.ties, counts.ties)[ranked],
        verdict=comparison.verdicts[ranked],
        metric=wording.metric_name(panel),
        note=_note(panel, wording.figure_note(comparison)),
        highlight=highlight,
    )


def _mean_differences(scores: Floats) -> Floats:
    """Row minus column over the data sets that both have; NaN where either has a failed run."""
    present = np.isfinite(scores)
    sums = np.where(present, scores, 0).T @ present
    shared = present.T.astype(float) @ present
    failed = np.isinf(scores).sum(axis=0) > 0
    usable = (shared > 0) & ~failed & ~failed[:, np.newaxis]
    # Equal means differ by the rounding of their sums, which would be printed as 3.7e-17.
    differences = np.where(np.isclose(sums, sums.T, rtol=1e-13, atol=0), 0, sums - sums.T)
    return np.where(usable, differences / np.maximum(shared, 1), np.nan)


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
        note=_note(panel, f"{wording.figure_note(comparison).removesuffix('.')}: {p}."),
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
        note=_note(panel, sampling_sentence(panel, kind, draws, seed), rope_sentence(rope)),
        highlight=highlight,
    )


def profile(
    panels: Sequence[Panel], x: str | None, highlights: Sequence[frozenset[str]]
) -> specs.Profile:
    """Mean scores against a numeric attribute of the data sets or factor of the methods."""
    known = [*panels[0].attributes, *varying_factors(panels[0])]
    if x is None:
        raise InputError("A profile needs --x: a numeric column of the data sets or the methods.")
    if x not in known:
        raise unknown_name("column for --x", x, known)
    frames = [_profile_means(panel, x) for panel in panels]
    lines = list(dict.fromkeys(line for frame in frames for line in frame.columns))
    drawn = tuple(
        specs.ProfilePanel(
            title=group_title({k: v for k, v in panel.group.items() if k != "metric"}),
            metric=wording.metric_name(panel),
            x=frame.index.to_numpy(dtype=float),
            y=frame.reindex(columns=lines).to_numpy(dtype=float),
        )
        for panel, frame in zip(panels, frames, strict=True)
    )
    highlight = frozenset(
        line
        for panel, own in zip(panels, highlights, strict=True)
        for method, line in zip(panel.methods, _line_names(panel, x), strict=True)
        if method in own
    )
    shared_notes = [note for note in panels[0].notes if all(note in p.notes for p in panels)]
    return specs.Profile(
        methods=tuple(lines),
        x_label=x,
        panels=drawn,
        note=" ".join(shared_notes),
        highlight=highlight,
    )


def _line_names(panel: Panel, x: str) -> list[str]:
    """The line that each method belongs to."""
    if x in panel.attributes:
        return list(panel.methods)
    others = [factor for factor in varying_factors(panel) if factor != x]
    return [name or wording.metric_name(panel) for name in joined_levels(panel, others)]


def _profile_means(panel: Panel, x: str) -> pd.DataFrame:
    require_magnitudes(panel, "A profile")
    if x in panel.attributes:
        scores = pd.DataFrame(panel.values, columns=list(panel.methods))
        return scores.groupby(_numbers(panel.attributes[x], x)).mean()
    keys = pd.MultiIndex.from_arrays([_numbers(panel.factors[x], x), _line_names(panel, x)])
    means = pd.Series(panel.values.mean(axis=0), keys).groupby(level=[0, 1]).mean().unstack()
    return means[list(dict.fromkeys(_line_names(panel, x)))]


def _numbers(levels: Sequence[str], column: str) -> Floats:
    values = pd.to_numeric(pd.Series(levels).str.removesuffix("%"), errors="coerce")
    numeric = values.to_numpy(dtype=float)
    if not np.isfinite(numeric).all():
        level = levels[int(np.argmin(np.isfinite(numeric)))]
        raise InputError(f"--x needs a column of numbers, but {column} holds '{level}'.")
    return numeric
