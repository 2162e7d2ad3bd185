"""How firm each claim is: without any one data set, and by two other tests."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from imbstats import stats
from imbstats.analysis import wording
from imbstats.analysis.comparison import Comparison, compare_pairs, compare_ranks
from imbstats.analysis.pair_table import pair_columns
from imbstats.analysis.ranking import rank_panel
from imbstats.analysis.request import Result
from imbstats.array_types import Floats, Mask
from imbstats.errors import InputError, listed
from imbstats.layout import numbers
from imbstats.layout.columns import Filled, filled, side_by_side
from imbstats.layout.model import Column, Layout
from imbstats.progress import tracked
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel

MOST_DIFFERENCES = 10**9
"""Data sets squared, times pairs: every data set costs one more pass over the table."""
MOST_TERMINAL_ROWS = 40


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
    for i in tracked(range(len(panel.datasets) if len(rows) else 0), "Leaving out data sets"):
        again = compare_pairs(_without(panel, i), pairs, procedure)
        worst_p = np.maximum(worst_p, again.p_adjusted[rows])
        for claim in np.flatnonzero(again.verdict[rows] != verdict):
            broken_by[claim].append(panel.datasets[i])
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


def leader_changes(panel: Panel, ranking: stats.Ranking, relative: bool) -> list[str]:
    """The data sets without which the first place is another's, or shared."""
    return [
        dataset
        for i, dataset in enumerate(tracked(panel.datasets, "Ranking without each data set"))
        if rank_panel(_without(panel, i), ranking.kind, relative).leaders != ranking.leaders
    ]


def check_size(panel: Panel, pairs: Pairs) -> None:
    """Refuse a table that is too small for the check, or too large, before any test is run."""
    count = len(panel.datasets)
    if count < 3:
        raise InputError("--sensitivity leaves out one data set, so it needs three or more.")
    if count * count * len(pairs) > MOST_DIFFERENCES:
        raise InputError(
            f"--sensitivity would repeat {len(pairs):,} tests {count:,} times, which is past its "
            f"limit (data sets squared, times pairs, up to {MOST_DIFFERENCES:,}). Name a "
            "--control, or narrow the methods with --where."
        )


def _without(panel: Panel, dataset: int) -> Panel:
    # Tests over data sets read no folds, so those need not be copied.
    return replace(panel, folds=None).with_datasets(np.arange(len(panel.datasets)) != dataset)


def sensitivity_result(found: Sensitivity) -> Result:
    panel = found.comparison.panel
    results = {
        "p_adjusted": found.p_adjusted,
        "worst_p_adjusted": found.worst_p,
        "survives": [not datasets for datasets in found.broken_by],
        "broken_by": [", ".join(datasets) for datasets in found.broken_by],
        "posthoc_agrees": found.posthoc_agrees,
        "sign_agrees": found.sign_agrees,
    }
    return Result(panel, pair_columns(panel, found.claims, results), partial(_layout, found))


def _layout(found: Sensitivity) -> Layout:
    panel, claims = found.comparison.panel, found.claims
    sides = zip(claims.first, claims.second, strict=True)

    def agreement(title: str, agrees: Mask) -> Filled:
        return filled(Column(title, "text", "Agrees"), ("yes" if a else "no" for a in agrees))

    columns = [
        filled(Column("Claim", "stub"), (" > ".join(panel.methods[j] for j in s) for s in sides)),
        filled(Column("Worst p", latex="Worst $p$"), map(numbers.p_value, found.worst_p)),
        filled(Column("Lost without", "text"), (listed(d, 2) or "none" for d in found.broken_by)),
        agreement("Ranks", found.posthoc_agrees),
        agreement("Sign", found.sign_agrees),
    ]
    note = (
        "A > B: A is significantly better. Worst p is the largest adjusted p-value with any one "
        "data set left out; the next column names those without which the claim is lost. Ranks is "
        f"the post-hoc test on mean {wording.RANK_NAMES[found.ranking.kind]}s and Sign the exact "
        "sign test, both with the same adjustment."
    )
    return Layout(
        "How firm each significant difference is.",
        *side_by_side(columns),
        notes=[note, wording.figure_note(found.comparison), *panel.notes],
        most_terminal_rows=MOST_TERMINAL_ROWS,
    )
