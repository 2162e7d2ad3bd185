"""The verdict in words. Every sentence reads a result that a table of the report also shows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from imbstats.analysis.adjustments import ADJUSTMENTS
from imbstats.analysis.comparison import Comparison
from imbstats.analysis.omnibus import OmnibusTest
from imbstats.analysis.sensitivity import Sensitivity
from imbstats.analysis.standing import Standing, focus_of
from imbstats.errors import listed
from imbstats.layout import numbers
from imbstats.layout.numbers import counted
from imbstats.prose import omnibus
from imbstats.prose.caveats import caveats
from imbstats.prose.wording import (
    RANK_NAMES,
    capitalised,
    name_of_test,
    of_metric,
    sidedness,
    terms,
    too_few_datasets,
)
from imbstats.selection.panel import Panel

MOST_WINNERS_NAMED = 6
MOST_RIVALS_NAMED, MOST_UNDECIDED_NAMED = 10, 6
KEEL_CAUTION = "These are KEEL's p-values, which cannot show that a first-named method loses."


def findings(
    standing: Standing, tests: Sequence[OmnibusTest], shown: Mapping[str, Any], percent: bool
) -> list[str]:
    """`shown` holds the columns of the comparisons that the report lists."""
    comparison = standing.comparison
    counts = comparison.tested.statistics
    if "wins" in counts and not (counts["wins"].any() or counts["losses"].any()):
        return [
            "The methods compared tie on every data set.",
            "That does not show that they are equivalent on other data.",
        ]
    return [
        _best_set_sentence(standing),
        *_ranking_sentences(standing),
        *pair_sentences(comparison, focus_of(comparison.pairs, standing.order), standing.order),
        *_size_sentences(comparison, shown, percent),
        omnibus.verdict(tests, comparison.procedure.alpha),
        *caveats(standing, tests),
        *too_few_datasets(comparison),
        *([KEEL_CAUTION] if comparison.procedure.p_method == "keel" else []),
    ]


def _names(panel: Panel, methods: Iterable[int]) -> str:
    return listed(panel.methods[j] for j in methods)


def _best_set_sentence(standing: Standing) -> str:
    panel = standing.panel
    ending = "-scoring" * panel.direction_assumed
    best = terms(panel).best + ending
    members = [j for j in standing.order.tolist() if standing.could_be_best[j]]
    opening = f"With {100 * (1 - standing.comparison.procedure.alpha):g}% confidence"
    subject = f"the {best} of the {len(panel.methods):,} methods{of_metric(panel)}"
    if len(panel.methods) == 2:
        subject = f"the {terms(panel).better}{ending} of the two methods{of_metric(panel)}"
    if len(members) == len(panel.methods):
        return f"These data rule out no method as the {best}{of_metric(panel)}."
    if len(members) == 1:
        return f"{opening}, {panel.methods[members[0]]} is {subject}."
    if len(members) == 2:
        return f"{opening}, {subject} is {' or '.join(panel.methods[j] for j in members)}."
    return f"{opening}, {subject} is one of {_names(panel, members)}."


def _ranking_sentences(standing: Standing) -> list[str]:
    sentences: list[str] = []
    for ranking in standing.rankings:
        leaders = ranking.leaders
        rank = f"mean {RANK_NAMES[ranking.kind]}"
        if sentences and leaders == standing.rankings[0].leaders:
            continue
        if len(leaders) == len(standing.panel.methods):
            sentences.append(f"All methods have the same {rank}.")
        else:
            verb = "ranks" if len(leaders) == 1 else "rank"
            value = numbers.fixed(ranking.mean_ranks.min(), 2)
            claim = f"{_names(standing.panel, leaders)} {verb} first by {rank} ({value})"
            sentences.append(f"{claim}{_beaten_leader(standing, leaders)}.")
    return sentences


def _beaten_leader(standing: Standing, leaders: Sequence[int]) -> str:
    """A first place in the ranking must not pass for a verdict that the tests contradict."""
    winners = np.flatnonzero((standing.comparison.verdicts[:, leaders] > 0).any(axis=1))
    if not len(winners):
        return ""
    whom = "it" if len(leaders) == 1 else "one of them"
    verb = "beats" if len(winners) == 1 else "beat"
    return f", but {_names(standing.panel, winners)} {verb} {whom} significantly"


def pair_sentences(comparison: Comparison, focus: int | None, order: Iterable[int]) -> list[str]:
    """How many pairs differ, and who beats whom."""
    panel, verdicts = comparison.panel, comparison.verdicts
    significant = int(np.count_nonzero(comparison.verdict))
    if not significant:
        return [
            _count_sentence(comparison, significant),
            "That does not show that the methods are equivalent: these data may be too few to "
            "tell them apart.",
        ]
    ranked, words = list(order), terms(panel)
    tested = np.ones(len(comparison.pairs), dtype=bool)
    met = comparison.square(tested, tested)

    def beats(j: int, sign: int) -> str:
        """Those that it met with this verdict; many are counted, and the tables name them."""
        others = [other for other in ranked if met[j, other] and verdicts[j, other] == sign]
        total = int(met[j].sum())
        if len(others) <= (MOST_RIVALS_NAMED if sign else MOST_UNDECIDED_NAMED):
            return _names(panel, others)
        if len(others) == total:
            return f"{'all' if sign else 'any'} of the other {total:,} methods"
        if sign:
            return f"{len(others):,} of the other {total:,} methods"
        return f"the remaining {len(others):,}"

    sentences = [_count_sentence(comparison, significant)]
    if focus is not None:
        relations = {
            f"significantly {words.better} than": beats(focus, 1),
            f"significantly {words.worse} than": beats(focus, -1),
            _undecided(comparison, focus): beats(focus, 0),
        }
        clauses = [f"{how} {whom}" for how, whom in relations.items() if whom]
        sentences.append(f"{panel.methods[focus]} is {'; it is '.join(clauses)}.")
        if verdicts[focus].any():
            return sentences
    winners = [j for j in ranked if (verdicts[j] > 0).any()]
    for j in winners[:MOST_WINNERS_NAMED]:
        sentences.append(f"{panel.methods[j]} is significantly {words.better} than {beats(j, 1)}.")
    if len(winners) > MOST_WINNERS_NAMED:
        sentences.append(f"{counted(len(winners) - MOST_WINNERS_NAMED, 'more method')} won a test.")
    return sentences


def _undecided(comparison: Comparison, focus: int) -> str:
    alternative = comparison.procedure.alternative
    if comparison.procedure.p_method == "keel":
        alternative = "greater"
    if alternative == "two-sided":
        return "not shown to differ from"
    words = terms(comparison.panel)
    could_win = (alternative == "greater") == (comparison.pairs.first[0] == focus)
    return f"not shown to be {words.better if could_win else words.worse} than"


def _size_sentences(comparison: Comparison, shown: Mapping[str, Any], percent: bool) -> list[str]:
    if "estimate" not in shown:
        return []
    relative = comparison.panel.relative
    is_sized = shown["significant"] & ~np.isnan(shown["estimate"])
    # With many ties the estimate is no difference at all, and the counts say more.
    is_tied = is_sized & (shown["estimate"] == (1 if relative else 0))
    counts = [_counts_sentence(shown, row) for row in np.flatnonzero(is_tied)[:MOST_WINNERS_NAMED]]
    estimates = shown["estimate"][is_sized & ~is_tied]
    if not len(estimates):
        return counts
    sizes = np.maximum(estimates, 1 / estimates) if relative else np.abs(estimates)
    percent = percent and not relative
    show = numbers.effect_format(shown, percent)
    span = " to ".join(dict.fromkeys([show(sizes.min()), show(sizes.max())]))
    span += " percentage points" * percent
    noun, verb = ("difference", "is") if len(sizes) == 1 else ("differences", "are")
    if len(shown["estimate"]) < len(comparison.pairs):
        noun += f" involving {shown['method'][0]}"
    other = "other " * bool(counts)
    return [
        *counts,
        f"The {other}significant {noun} {verb} estimated at {'a factor of ' * relative}{span}.",
    ]


def _counts_sentence(shown: Mapping[str, Any], row: int) -> str:
    wins, ties, losses = (int(shown[name][row]) for name in ("wins", "ties", "losses"))
    return (
        f"Against {shown['against'][row]}, {shown['method'][row]} has {counted(wins, 'win')}, "
        f"{counted(ties, 'tie')} and {losses or 'no'} loss{'es' * (losses != 1)}."
    )


def _count_sentence(comparison: Comparison, significant: int) -> str:
    total, test = len(comparison.pairs), by_the_test(comparison)
    if total == 1:
        outcome = "significant" if significant else "not significant"
        p = numbers.p_phrase(comparison.p_adjusted[0])
        return f"{test}, the difference is {outcome} ({p})."
    if significant == total:
        return f"{test}, {'both' if total == 2 else f'all {total:,}'} differences are significant."
    how_many = f"{significant:,}" if significant else "none"
    verb = "is" if significant < 2 else "are"
    return f"{test}, {how_many} of the {total:,} differences {verb} significant."


def by_the_test(comparison: Comparison) -> str:
    """What opens the sentence that counts the differences."""
    test = f"By the {name_of_test(comparison)}"
    if comparison.procedure.alternative != "two-sided":
        test += f" ({sidedness(comparison)})"
    if len(comparison.pairs) == 1:
        return test
    adjustment = ADJUSTMENTS[comparison.procedure.adjust[0]]
    return test + (
        f" with {adjustment.title} adjustment" if adjustment.promise else " without adjustment"
    )


def firmness_sentences(found: Sensitivity, leader_changes: Sequence[str]) -> list[str]:
    first_place = "first place in the ranking stays the same without any one data set"
    if leader_changes:
        first_place = f"first place changes without any one of {listed(leader_changes, most=6)}"
    sentences = [capitalised(f"{first_place}.")]
    if total := len(found.claims):
        surviving = sum(not datasets for datasets in found.broken_by)
        sentences.append(
            f"Significant differences that survive leaving out any one data set: {surviving} of "
            f"{total}. The post-hoc test on ranks confirms {found.posthoc_agrees.sum()} of "
            f"{total}, and the sign test {found.sign_agrees.sum()} of {total}."
        )
    return sentences
