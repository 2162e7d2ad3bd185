"""How firm each claim is: without any one data set, and by two other tests."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from imbstats import stats
from imbstats.analysis.inputs import is_relative, oriented
from imbstats.analysis.pairs.comparison import Comparison, compare_pairs, compare_ranks
from imbstats.analysis.pairs.pair_tests import Unadjusted
from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.progress import tracked
from imbstats.selection import Pairs, Panel

MOST_DIFFERENCES = 10**9
"""Data sets squared, times pairs: every data set costs one more pass over the table."""
MOST_TESTS = 10**7
"""Data sets times pairs."""


@dataclass(frozen=True, eq=False)
class Sensitivity:
    """An entry per claim that one method is better than another."""

    comparison: Comparison
    ranking: stats.Ranking
    claims: Pairs
    p_adjusted: Floats
    worst_p: Floats
    broken_by: list[list[str]]
    posthoc_agrees: Mask
    sign_agrees: Mask


def check_sensitivity(comparison: Comparison, ranking: stats.Ranking) -> Sensitivity:
    """Test the whole family again without each data set, since the adjustment binds its pairs."""
    panel, pairs, procedure = comparison.panel, comparison.pairs, comparison.procedure
    rows = np.flatnonzero(comparison.verdict)
    verdict = comparison.verdict[rows]
    procedure = replace(procedure, adjust=procedure.adjust[:1])
    worst_p = np.zeros(len(rows))
    broken_by: list[list[str]] = [[] for _ in rows]
    repeats = _without_each(replace(comparison, procedure=procedure)) if len(rows) else ()
    for dataset, again in zip(panel.datasets, repeats, strict=False):
        worst_p = np.maximum(worst_p, again.p_adjusted[rows])
        for claim in np.flatnonzero(again.verdict[rows] != verdict):
            broken_by[claim].append(dataset)
    by_ranks = compare_ranks(panel, pairs, procedure, ranking)
    by_signs = compare_pairs(
        panel, pairs, replace(procedure, test="sign", zeros="demsar", p_method="auto")
    )
    first, second = pairs.first[rows], pairs.second[rows]
    winners, losers = np.where(verdict > 0, [first, second], [second, first])
    return Sensitivity(
        comparison,
        ranking,
        claims=replace(pairs, first=winners, second=losers),
        p_adjusted=comparison.p_adjusted[rows],
        worst_p=worst_p,
        broken_by=broken_by,
        posthoc_agrees=by_ranks.verdict[rows] == verdict,
        sign_agrees=by_signs.verdict[rows] == verdict,
    )


def _without_each(comparison: Comparison) -> Iterator[Comparison]:
    """The family's verdicts without each data set in turn."""
    panel, pairs, procedure = comparison.panel, comparison.pairs, comparison.procedure
    steps = tracked(range(len(panel.datasets)), "Leaving out data sets")
    if comparison.tested.test != "wilcoxon" or procedure.p_method != "auto":
        for i in steps:
            yield compare_pairs(_without(panel, i), pairs, procedure)
        return
    p_values, leads = stats.wilcoxon_without_each(
        oriented(panel),
        pairs.first,
        pairs.second,
        zeros=procedure.zeros,
        alternative=procedure.alternative,
        relative=is_relative(panel),
    )
    for i in steps:
        tested = Unadjusted("wilcoxon", {}, p_values[i], leads[i])
        adjusted = {name: procedure.adjusted(name, p_values[i], pairs) for name in procedure.adjust}
        yield replace(comparison, tested=tested, adjusted=adjusted)


def leader_changes(panel: Panel, ranking: stats.Ranking) -> list[str]:
    """The data sets without which the first place is another's, or shared."""
    scores, relative = oriented(panel), ranking.kind != "friedman" and is_relative(panel)
    return [
        dataset
        for i, dataset in enumerate(tracked(panel.datasets, "Ranking without each data set"))
        if stats.rank_methods(np.delete(scores, i, 0), ranking.kind, relative=relative).leaders
        != ranking.leaders
    ]


def check_size(panel: Panel, pairs: Pairs) -> None:
    """Refuse a table that is too small for the check, or too large, before any test is run."""
    took_effect("sensitivity")
    count = len(panel.datasets)
    if count < 3:
        raise InputError("--sensitivity leaves out one data set, so it needs three or more.")
    if count * len(pairs) > MOST_TESTS or count * count * len(pairs) > MOST_DIFFERENCES:
        raise InputError(
            f"--sensitivity would repeat {len(pairs):,} tests {count:,} times, which is past its "
            f"limit (data sets times pairs up to {MOST_TESTS:,}, and that times the data sets up "
            f"to {MOST_DIFFERENCES:,}). Name a --control, or narrow the methods with --where."
        )


def _without(panel: Panel, dataset: int) -> Panel:
    # Tests over data sets read no folds, so those need not be copied.
    return replace(panel, folds=None).with_datasets(np.arange(len(panel.datasets)) != dataset)
