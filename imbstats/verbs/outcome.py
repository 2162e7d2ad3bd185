"""All that `compare` computes, apart from how a report or a file of numbers presents it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from imbstats import analysis
from imbstats.array_types import Ints
from imbstats.errors import InputError
from imbstats.keywords import as_names, took_effect
from imbstats.selection import Pairs, Panel, Request, check_family

MOST_PRINTED_SCORES = 10_000


class Outcome(NamedTuple):
    """What was found in one `by` group. On one data set there are no ranks and no omnibus tests."""

    comparison: analysis.Comparison
    order: Ints
    """The methods, best first."""
    standing: analysis.Standing | None = None
    tests: Sequence[analysis.OmnibusTest] = ()
    summary: analysis.Summary | None = None
    posterior: analysis.Posterior | None = None
    """The Bayesian test of the pairs that a report lists."""
    sensitivity: analysis.Sensitivity | None = None

    @property
    def panel(self) -> Panel:
        return self.comparison.panel


def outcomes(request: Request) -> list[Outcome]:
    """The outcome of each `by` group, for a request with the keywords of `compare`."""
    keywords = request.keywords
    methods, against, control = (keywords[name] for name in ("methods", "against", "control"))
    has_sides = as_names(methods) or as_names(against) or control
    if keywords["alternative"] != "two-sided" and not has_sides:
        raise InputError(
            "A one-sided test needs its sides named beforehand, or the data would pick them. "
            "Give --control, or --methods and --against."
        )
    if keywords["p_method"] == "keel" and not (as_names(methods) and as_names(against)):
        raise InputError(analysis.KEEL_NEEDS_SIDES)
    procedure = analysis.Procedure.of(keywords)
    found = []
    for panel, pairs in request.paired_panels(methods, against, control):
        check_family(len(pairs), len(panel.datasets))  # before the ranks, which take long
        if keywords["sensitivity"]:
            analysis.check_size(panel, pairs)
        analyse = _on_one_dataset if len(panel.datasets) == 1 else _over_datasets
        found.append(analyse(request, panel, pairs, procedure))
    return found


def _over_datasets(
    request: Request, panel: Panel, pairs: Pairs, procedure: analysis.Procedure
) -> Outcome:
    keywords = request.keywords
    rankings = [analysis.rank_panel(panel, keywords["kind"])]
    if rankings[0].kind != "friedman":
        rankings.append(analysis.rank_panel(panel, "friedman"))
    order = analysis.best_first(panel, rankings[0].mean_ranks)
    pairs = analysis.focus_first(pairs, order, procedure.alternative)
    comparison = analysis.compare_pairs(panel, pairs, procedure)
    standing = analysis.Standing(comparison, rankings)
    tests = [
        analysis.rank_test(ranking, uncorrected=keywords["uncorrected"], seed=keywords["seed"])
        for ranking in rankings
    ]
    if procedure.test == "t":
        tests.append(analysis.anova_test(panel))
    summary = firmness = None
    if panel.values.size <= MOST_PRINTED_SCORES:
        summary = analysis.summarise(panel, rankings[-1], _marks(panel, pairs, procedure))
    if keywords["sensitivity"]:
        firmness = analysis.check_sensitivity(comparison, rankings[0])
    posterior = None if keywords["rope"] is None else _posterior(request, standing)
    return Outcome(comparison, order, standing, tests, summary, posterior, firmness)


def _marks(panel: Panel, pairs: Pairs, procedure: analysis.Procedure) -> analysis.Marks | None:
    """Each data set's own tests against the control, where the file allows them."""
    control = pairs.sole_control()
    if pairs.kind == "all" or control is None or panel.folds is None:
        return None
    try:
        return analysis.marks_against(panel, panel.methods[control], replace(procedure, test=None))
    except InputError:
        if procedure.folds is None and procedure.test_fraction is None:
            return None
        raise


def _posterior(request: Request, standing: analysis.Standing) -> analysis.Posterior:
    took_effect("rope")
    keywords, comparison = request.keywords, standing.comparison
    rope = analysis.checked_rope(keywords["rope"])
    test = analysis.BayesianTest(rope, alpha=comparison.procedure.alpha, seed=keywords["seed"])
    panel = analysis.on_scale_of_rope(standing.panel, rope, test.kind, keywords["relative"])
    listed = comparison.pairs.take(analysis.shown_rows(comparison.pairs, standing.order))
    return analysis.find_posterior(panel, listed, test)


def _on_one_dataset(
    request: Request, panel: Panel, pairs: Pairs, procedure: analysis.Procedure
) -> Outcome:
    """Folds get the corrected and the correlated t test, and runs the rank-sum test."""
    order = analysis.order_on_one_dataset(panel)
    pairs = analysis.focus_first(pairs, order, procedure.alternative)
    comparison = analysis.compare_pairs(panel, pairs, procedure)
    fraction = comparison.tested.test_fraction
    if fraction is None:
        return Outcome(comparison, order)
    took_effect("rope")
    rope = analysis.checked_rope(request.keywords["rope"] or 0.0)
    listed = pairs.take(analysis.shown_rows(pairs, order))
    test = analysis.BayesianTest(rope, alpha=procedure.alpha, test_fraction=fraction)
    return Outcome(comparison, order, posterior=analysis.find_posterior(panel, listed, test))
