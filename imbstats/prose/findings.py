"""The verdict in words. Every sentence reads a result that a table of the report also shows."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from imbstats.analysis import ADJUSTMENTS, Comparison, OmnibusTest, Sensitivity, Standing, focus_of
from imbstats.errors import listed
from imbstats.layout import counted, numbers
from imbstats.prose import omnibus
from imbstats.prose.caveats import OMNIBUS_POOLS, PAIRS_DECIDE, caveats
from imbstats.prose.sizes import Sizes
from imbstats.prose.wording import (
    RANK_NAMES,
    name_of_test,
    of_metric,
    sidedness,
    terms,
    too_few_datasets,
)
from imbstats.selection import Panel

MOST_WINNERS_NAMED, MOST_ALTERNATIVES = 6, 4
MOST_RIVALS_NAMED, MOST_UNDECIDED_NAMED = 10, 6
KEEL_CAUTION = "These are KEEL's p-values, which cannot show that a first-named method loses."
NOT_EQUIVALENT = (
    "That does not show that the methods are equivalent: these data may be too few to tell them "
    "apart."
)
GENERAL_CAUTIONS = {NOT_EQUIVALENT, OMNIBUS_POOLS, PAIRS_DECIDE, KEEL_CAUTION}
"""They hold no result, so a report of several metrics says each once."""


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
    focus, sizes = focus_of(comparison.pairs, standing.order), Sizes(standing, shown, percent)
    return [
        _best_set_sentence(standing),
        *_ranking_sentences(standing),
        *([omnibus.verdict(tests, comparison.procedure.alpha)] if tests else []),
        *pair_sentences(comparison, focus, standing.order, sizes),
        *sizes.counts(),
        *caveats(standing, tests),
        *too_few_datasets(comparison),
        *([KEEL_CAUTION] if comparison.procedure.p_method == "keel" else []),
    ]


def _names(panel: Panel, methods: Iterable[int]) -> str:
    return listed(panel.methods[j] for j in methods)


def _either(panel: Panel, methods: Sequence[int]) -> str:
    *others, last = (panel.methods[j] for j in methods)
    return f"{', '.join(others)} or {last}" if others else last


def _best_set_sentence(standing: Standing) -> str:
    panel, words = standing.panel, terms(standing.panel)
    members = [j for j in standing.order.tolist() if standing.could_be_best[j]]
    opening = f"With {numbers.confidence(standing.comparison.procedure.alpha)} confidence"
    subject = f"the {words.best_method} of the {len(panel.methods):,} methods{of_metric(panel)}"
    if len(panel.methods) == 2:
        better = f"{words.better}-scoring" if panel.direction_assumed else words.better
        subject = f"the {better} of the two methods{of_metric(panel)}"
    if len(members) == len(panel.methods):
        return f"These data rule out no method as the {words.best_method}{of_metric(panel)}."
    if len(members) == 1:
        return f"{opening}, {panel.methods[members[0]]} is {subject}."
    if len(members) <= MOST_ALTERNATIVES:
        return f"{opening}, {subject} is {_either(panel, members)}."
    return f"{opening}, {subject} is among {_names(panel, members)}."


def _ranking_sentences(standing: Standing) -> list[str]:
    """Rankings that agree on first place share a sentence."""
    sentences: list[str] = []
    for leaders, rankings in groupby(standing.rankings, key=lambda ranking: ranking.leaders):
        ranks = {RANK_NAMES[each.kind]: each.mean_ranks.min() for each in rankings}
        if len(leaders) == len(standing.panel.methods):
            sentences.append(f"All methods have the same mean {listed(ranks)}.")
            continue
        verb = "ranks" if len(leaders) == 1 else "rank"
        by = listed(f"{name} ({numbers.two_places(rank)})" for name, rank in ranks.items())
        was_named = not sentences and np.flatnonzero(standing.could_be_best).tolist() == [*leaders]
        who = "It" if was_named and len(leaders) == 1 else _names(standing.panel, leaders)
        claim = f"{who} {verb} first by mean {by}"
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


def pair_sentences(
    comparison: Comparison, focus: int | None, order: Iterable[int], sizes: Sizes | None = None
) -> list[str]:
    """How many pairs differ, and who beats whom."""
    panel, verdicts = comparison.panel, comparison.verdicts
    significant = int(np.count_nonzero(comparison.verdict))
    if not significant:
        return [_count_sentence(comparison, significant), NOT_EQUIVALENT]
    ranked, words = list(order), terms(panel)
    tested = np.ones(len(comparison.pairs), dtype=bool)
    met = comparison.square(tested, tested)

    def outcome(j: int, sign: int) -> str:
        others = [other for other in ranked if met[j, other] and verdicts[j, other] == sign]
        if not others:
            return ""
        whom = _rivals(panel, others, int(met[j].sum()), is_decided=bool(sign))
        if not sign:
            return f"{_undecided(comparison, j)} {whom}"
        relation = words.better if sign > 0 else words.worse
        margin = sizes.margin(j, others) if sizes else ""
        return f"{words.verb} significantly {relation} than {whom}{margin}"

    sentences = [_count_sentence(comparison, significant)]
    if focus is not None:
        clauses = filter(None, (outcome(focus, sign) for sign in (1, -1, 0)))
        sentences.append(f"{panel.methods[focus]} {'; it '.join(clauses)}.")
        if verdicts[focus].any():
            return sentences
    winners = [j for j in ranked if (verdicts[j] > 0).any()]
    sentences += [f"{panel.methods[j]} {outcome(j, 1)}." for j in winners[:MOST_WINNERS_NAMED]]
    if len(winners) > MOST_WINNERS_NAMED:
        sentences.append(f"{counted(len(winners) - MOST_WINNERS_NAMED, 'more method')} won a test.")
    return sentences


def _rivals(panel: Panel, rivals: Sequence[int], met: int, is_decided: bool) -> str:
    """Some of the methods that one method `met`. Many are counted, and the tables name them."""
    count = len(rivals)
    field = "methods that it was compared with" if met < len(panel.methods) - 1 else "other methods"
    if count == met > MOST_UNDECIDED_NAMED:
        return f"{'all' if is_decided else 'any of the'} {met:,} {field}"
    if is_decided:
        is_long = count > MOST_RIVALS_NAMED
        return f"{count:,} of the {met:,} {field}" if is_long else _names(panel, rivals)
    return f"the remaining {count:,}" if count > MOST_UNDECIDED_NAMED else _either(panel, rivals)


def _undecided(comparison: Comparison, focus: int) -> str:
    alternative = comparison.procedure.alternative
    if comparison.procedure.p_method == "keel":
        alternative = "greater"
    if alternative == "two-sided":
        return "is not shown to differ from"
    words = terms(comparison.panel)
    could_win = (alternative == "greater") == (comparison.pairs.first[0] == focus)
    verb = "score" if comparison.panel.direction_assumed else "be"
    return f"is not shown to {verb} {words.better if could_win else words.worse} than"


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
    how = f"with {adjustment.title}" if adjustment.promise else "without"
    return f"{test} {how} adjustment"


def firmness_sentences(found: Sensitivity, leader_changes: Sequence[str]) -> list[str]:
    sentences = ["Leaving out any one data set does not change the first place."]
    if leader_changes:
        which = "any one of " if len(leader_changes) > 1 else ""
        sentences = [f"Leaving out {which}{listed(leader_changes, 6)} changes the first place."]
    if total := len(found.claims):
        surviving = sum(not datasets for datasets in found.broken_by)
        sentences.append(
            f"Of {counted(total, 'significant difference')}, {surviving} "
            f"{'holds' if surviving == 1 else 'hold'} whichever data set is left out; the post-hoc "
            f"test on ranks confirms {found.posthoc_agrees.sum()}, and the sign test "
            f"{found.sign_agrees.sum()}."
        )
    return sentences
