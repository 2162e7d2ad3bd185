"""The figures of all methods in the order of their mean ranks."""

import numpy as np

from imbstats import stats
from imbstats.analysis import Comparison, best_first, critical_difference, is_relative, oriented
from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, listed
from imbstats.plots import specs
from imbstats.plots.results.notes import with_direction, words_for
from imbstats.prose import wording
from imbstats.selection import Panel

_RATIO = "Geometric mean ratio of"


def _named(panel: Panel, order: Ints) -> tuple[str, ...]:
    return tuple(panel.methods[j] for j in order)


def _axis_label(panel: Panel, ranking: stats.Ranking) -> str:
    return with_direction(f"Mean {wording.RANK_NAMES[ranking.kind]}", panel, rises=False)


def rank_bars(panel: Panel, ranking: stats.Ranking, highlight: frozenset[str]) -> specs.RankBars:
    order = best_first(panel, ranking.mean_ranks)
    return specs.RankBars(
        methods=_named(panel, order),
        ranks=ranking.mean_ranks[order],
        axis_label=_axis_label(panel, ranking),
        **words_for(panel, f"Over {len(panel.datasets)} data sets."),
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
        axis_label=_axis_label(panel, ranking),
        limits=None if ranking.kind == "aligned" else (1, len(order)),
        differs=comparison.verdicts[np.ix_(order, order)] != 0,
        control=None if control is None else order.tolist().index(control),
        critical_difference=critical_difference(comparison),
        **words_for(panel, wording.figure_note(comparison)),
        caveat=_upset(comparison, order),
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
    quantity, differences = _gaps(panel)
    return specs.PairMatrix(
        methods=_named(panel, order),
        mean_difference=differences[ranked],
        quantity=f"{quantity} {wording.metric_name(panel)}",
        ratios=quantity == _RATIO,
        wins=comparison.square(counts.wins, counts.losses)[ranked],
        ties=comparison.square(counts.ties, counts.ties)[ranked],
        verdict=comparison.verdicts[ranked],
        **words_for(panel, wording.figure_note(comparison)),
        caveat=_upset(comparison, order),
        highlight=highlight,
    )


def _upset(comparison: Comparison, order: Ints) -> str:
    """Ranks and pairwise tests can disagree, and the first place must not pass for the best."""
    panel = comparison.panel
    better = [panel.methods[j] for j in order if comparison.verdicts[j, order[0]] > 0]
    if not better:
        return ""
    leader, rivals = panel.methods[order[0]], listed(better, 3)
    worse = wording.terms(panel).worse
    return f"{leader} ranks first, but its scores are significantly {worse} than those of {rivals}."


def _gaps(panel: Panel) -> tuple[str, Floats]:
    """What the cells of the matrix hold on the panel's scale, and their values."""
    scores = oriented(panel)
    if not is_relative(panel):
        return "Mean difference in", _mean_differences(scores)
    if not (panel.values <= 0).any():
        return _RATIO, _mean_differences(np.sign(scores) * np.log(np.abs(scores)))
    rows = []
    for own in scores.T[..., np.newaxis]:
        with np.errstate(invalid="ignore"):
            shares = np.where(own == scores, 0, (own - scores) / (np.abs(own) + np.abs(scores)))
            shared = ~np.isnan(own) & ~np.isnan(scores)
            rows.append(np.where(shared, shares, 0).sum(axis=0) / shared.sum(axis=0))
    return "Mean (a − b)/(|a| + |b|) of", np.array(rows)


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
