"""The analysis behind each kind of figure."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from imbstats.analysis.bayes import checked_rope
from imbstats.analysis.comparison import compare_pairs, compare_ranks
from imbstats.analysis.oriented import require_datasets
from imbstats.analysis.procedure import KEEL_NEEDS_SIDES, Procedure
from imbstats.analysis.ranking import best_first, rank_panel
from imbstats.analysis.standing import focus_first, shown_rows
from imbstats.errors import InputError, check_choice
from imbstats.keywords import as_names, took_effect
from imbstats.plots import Spec, results
from imbstats.selection.pairs import Pairs, all_pairs, choose_pairs, require_shared_datasets
from imbstats.selection.panel import Panel
from imbstats.selection.request import Request

RANK_BASED = ("nemenyi", "bonferroni-dunn")
Figures = Iterator[tuple[Panel, Spec]]
"""Each figure, with the panel of its `by` group."""


def _ranks(request: Request) -> Figures:
    for panel in request.panels(request.keywords["methods"]):
        ranking = rank_panel(panel, request.keywords["ranking"])
        yield panel, results.rank_bars(panel, ranking, _highlighted(request, panel))


def _cd(request: Request) -> Figures:
    procedure, control = _two_sided(request), _used(request, "control")
    for whole in request.panels(request.keywords["methods"]):
        panel, pairs = choose_pairs(whole, None, None, control and request.display_name(control))
        require_shared_datasets(panel, pairs)
        ranking = rank_panel(panel, request.keywords["ranking"] or "friedman")
        if procedure.adjust[0] in RANK_BASED:
            comparison = compare_ranks(panel, pairs, procedure, ranking)
        else:
            comparison = compare_pairs(panel, pairs, procedure)
        yield panel, results.cd_diagram(comparison, ranking, _highlighted(request, panel))


def _matrix(request: Request) -> Figures:
    for panel in request.panels(request.keywords["methods"]):
        ranking = rank_panel(panel, request.keywords["ranking"])
        pairs = all_pairs(len(panel.methods))
        require_shared_datasets(panel, pairs)
        comparison = compare_pairs(panel, pairs, _two_sided(request))
        yield panel, results.pair_matrix(comparison, ranking, _highlighted(request, panel))


def _pair(request: Request) -> Figures:
    for panel, pairs in _one_pair(request):
        comparison = compare_pairs(panel, pairs, _procedure(request))
        yield panel, results.pair_scatter(comparison, _highlighted(request, panel))


def _simplex(request: Request) -> Figures:
    test, draws, seed = _used(request, "test"), request.keywords["draws"], request.keywords["seed"]
    check_choice("test for a simplex", test or "wilcoxon", ("wilcoxon", "sign"))
    kind, rope = "sign" if test == "sign" else "signed-rank", checked_rope(_used(request, "rope"))
    for panel, pairs in _one_pair(request):
        highlight = _highlighted(request, panel)
        yield (
            panel,
            results.simplex(panel, pairs, highlight, rope=rope, kind=kind, draws=draws, seed=seed),
        )


def _profile(request: Request) -> Figures:
    panels = request.panels(request.keywords["methods"], fewest=1)
    highlights = [_highlighted(request, panel) for panel in panels]
    yield replace(panels[0], group={}), results.profile(panels, request.keywords["x"], highlights)


def _forest(request: Request) -> Figures:
    """The rows of a report's table of pairs, decided in the same family."""
    sides = request.keywords["methods"], _used(request, "against"), _used(request, "control")
    for panel, chosen in request.paired_panels(*sides):
        order = best_first(panel, rank_panel(panel, request.keywords["ranking"]).mean_ranks)
        pairs = focus_first(chosen, order, "two-sided")
        comparison = compare_pairs(panel, pairs, _two_sided(request))
        highlight = _highlighted(request, panel)
        yield panel, results.forest(comparison, shown_rows(pairs, order), highlight)


def _performance_profile(request: Request) -> Figures:
    for panel in request.panels(request.keywords["methods"]):
        yield panel, results.performance_profile(panel, _highlighted(request, panel))


def _score_profile(request: Request) -> Figures:
    for panel in request.panels(request.keywords["methods"], fewest=1):
        yield panel, results.score_profile(panel, _highlighted(request, panel))


def _tradeoff(request: Request) -> Figures:
    for group, panels in _metrics_by_group(request):
        if len(panels) != 2:
            raise InputError("A trade-off is between two metrics. Name them with --metric.")
        yield group, results.tradeoff(panels, _highlighted(request, panels[0]))


KINDS: dict[str, Callable[[Request], Figures]] = {
    "cd": _cd,
    "ranks": _ranks,
    "matrix": _matrix,
    "pair": _pair,
    "simplex": _simplex,
    "profile": _profile,
    "forest": _forest,
    "performance-profile": _performance_profile,
    "score-profile": _score_profile,
    "tradeoff": _tradeoff,
}


def _used(request: Request, keyword: str) -> Any:
    """A keyword's value. One that no figure asks for is refused as idle."""
    took_effect(keyword)
    return request.keywords[keyword]


def _highlighted(request: Request, panel: Panel) -> frozenset[str]:
    return results.highlighted(request, panel, request.keywords["highlight"])


def _procedure(request: Request) -> Procedure:
    took_effect("test", "alpha", "adjust")
    return Procedure.of(request.keywords)


def _two_sided(request: Request) -> Procedure:
    if request.keywords["p_method"] == "keel":
        raise InputError(KEEL_NEEDS_SIDES)
    return _procedure(request)


def _metrics_by_group(request: Request) -> Iterator[tuple[Panel, list[Panel]]]:
    """Each `by` group with its panels, one for each metric."""
    groups: dict[tuple[tuple[str, str], ...], list[Panel]] = {}
    for panel in request.panels(request.keywords["methods"]):
        levels = tuple(each for each in panel.group.items() if each[0] != "metric")
        groups.setdefault(levels, []).append(panel)
    for levels, panels in groups.items():
        yield replace(panels[0], group=dict(levels)), panels


def _pairs(request: Request) -> list[tuple[Panel, Pairs]]:
    """Two methods that are named alone stand against each other."""
    methods, against = as_names(request.keywords["methods"]), as_names(_used(request, "against"))
    control = _used(request, "control")
    if len(methods) == 2 and not against and not control:
        methods, against = methods[:1], methods[1:]
    chosen = request.paired_panels(methods, against, control)
    for panel, _ in chosen:
        require_datasets(panel, "This figure")
    return chosen


def _one_pair(request: Request) -> list[tuple[Panel, Pairs]]:
    chosen = _pairs(request)
    for panel, pairs in chosen:
        if len(pairs) > 1:
            raise InputError(
                f"This figure shows one pair, not {len(pairs)}. Name it, as in --methods "
                f"'{panel.methods[pairs.first[0]]}' '{panel.methods[pairs.second[0]]}'."
            )
    return chosen
