"""The analysis behind each kind of figure. What it then shows is in `imbstats.plots.kinds`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from imbstats import analysis, plots, stats
from imbstats.errors import InputError, check_choice, listed
from imbstats.keywords import as_names, took_effect
from imbstats.layout import without_metric
from imbstats.plots import highlighted
from imbstats.reading import find_name
from imbstats.selection import (
    Pairs,
    Panel,
    Request,
    all_pairs,
    choose_pairs,
    require_shared_datasets,
)
from imbstats.verbs.leaderboard import competitors, leaderboards

RANK_BASED = ("nemenyi", "bonferroni-dunn")
MOST_GAIN_PANELS = 15
Figures = Iterator[tuple[Mapping[str, str], plots.Chart]]
"""Each figure, after the levels of its `by` group."""


def _ranks(request: Request) -> Figures:
    for panel in request.panels(request.keywords["methods"]):
        ranking = analysis.rank_panel(panel, request.keywords["ranking"])
        yield panel.group, plots.RankBars(panel, ranking, highlighted(request, panel))


def _cd(request: Request) -> Figures:
    procedure, control = _two_sided(request), _used(request, "control")
    for whole in request.panels(request.keywords["methods"]):
        panel, pairs = choose_pairs(whole, None, None, control and request.display_name(control))
        require_shared_datasets(panel, pairs)
        ranking = analysis.rank_panel(panel, request.keywords["ranking"] or "friedman")
        if procedure.adjust[0] in RANK_BASED:
            comparison = analysis.compare_ranks(panel, pairs, procedure, ranking)
        else:
            comparison = analysis.compare_pairs(panel, pairs, procedure)
        yield panel.group, plots.CdDiagram(comparison, ranking, highlighted(request, panel))


def _matrix(request: Request) -> Figures:
    for panel in request.panels(request.keywords["methods"]):
        pairs = all_pairs(len(panel.methods))
        require_shared_datasets(panel, pairs)
        ranking = analysis.rank_panel(panel, request.keywords["ranking"])
        comparison = analysis.compare_pairs(panel, pairs, _two_sided(request))
        yield panel.group, plots.PairMatrix(comparison, ranking, highlighted(request, panel))


def _pair(request: Request) -> Figures:
    for panel, pairs in _one_pair(request):
        comparison = analysis.compare_pairs(panel, pairs, _procedure(request))
        yield panel.group, plots.PairScatter(comparison, highlighted(request, panel))


def _simplex(request: Request) -> Figures:
    name, keywords = _used(request, "test") or "wilcoxon", request.keywords
    check_choice("test for a simplex", name, ("wilcoxon", "sign"))
    took_effect("draws", "seed")
    test = analysis.BayesianTest(
        analysis.checked_rope(_used(request, "rope")),
        "sign" if name == "sign" else "signed-rank",
        draws=stats.DRAWS if keywords["draws"] is None else keywords["draws"],
        seed=keywords["seed"],
    )
    for whole, pairs in _one_pair(request):
        panel = analysis.on_scale_of_rope(whole, test.rope, test.kind, keywords["relative"])
        posterior = analysis.find_posterior(panel, pairs, test)
        yield panel.group, plots.Simplex(posterior, highlighted(request, panel))


def _profile(request: Request) -> Figures:
    panels = request.panels(request.keywords["methods"], fewest=1)
    highlights = [highlighted(request, panel) for panel in panels]
    if (x := _used(request, "x")) is None:
        raise InputError("A profile needs --x: a numeric column of the data sets or the methods.")
    yield {}, plots.MeanProfile(panels, x, highlights)


def _forest(request: Request) -> Figures:
    """The rows of a report's table of pairs, decided in the same family."""
    sides = request.keywords["methods"], _used(request, "against"), _used(request, "control")
    for panel, chosen in request.paired_panels(*sides):
        order = analysis.best_first(
            panel, analysis.rank_panel(panel, request.keywords["ranking"]).mean_ranks
        )
        pairs = analysis.focus_first(chosen, order, "two-sided")
        comparison = analysis.compare_pairs(panel, pairs, _two_sided(request))
        highlight = highlighted(request, panel)
        yield panel.group, plots.Forest(comparison, analysis.shown_rows(pairs, order), highlight)


def _performance_profile(request: Request) -> Figures:
    for panel in request.panels(request.keywords["methods"]):
        yield panel.group, plots.PerformanceProfile(panel, highlighted(request, panel))


def _score_profile(request: Request) -> Figures:
    took_effect("normalize")
    for panel, references in competitors(request):
        yield panel.group, plots.ScoreProfile(panel, references, highlighted(request, panel))


def _tradeoff(request: Request) -> Figures:
    every = request.panels(request.keywords["methods"])
    for group, places in _metrics_by_group(every):
        panels = [every[i] for i in places]
        if len(panels) != 2:
            raise InputError("A trade-off is between two metrics. Name them with --metric.")
        yield group, plots.TradeOff(panels, highlighted(request, panels[0]))


def _leaderboard(request: Request) -> Figures:
    took_effect("aggregate", "alpha")
    boards = leaderboards(request, brief=True)
    for group, places in _metrics_by_group([board.panel for board in boards]):
        highlight = highlighted(request, boards[places[0]].panel)
        yield group, plots.LeaderboardChart([boards[i] for i in places], highlight)


def _gain(request: Request) -> Figures:
    x, attributes = _used(request, "x"), list(request.scores.attributes)
    if x is None or not attributes or x in request.scores.factors:
        raise InputError(
            "A gain needs --x: a column that describes the data sets, such as their size. "
            f"{request.scores.name} has {listed(attributes) or 'none'}."
        )
    alpha, adjust = _used(request, "alpha"), analysis.parse_adjustments(_used(request, "adjust"))
    column = find_name("column for --x", x, attributes)
    test = analysis.TrendTest(
        column, alpha, adjust, request.keywords["draws"], request.keywords["seed"]
    )
    for panel, pairs in _pairs(request):
        if len(pairs) > MOST_GAIN_PANELS:
            raise InputError(
                f"This figure shows up to {MOST_GAIN_PANELS} pairs, not {len(pairs)}. Choose them "
                "with --control, or with --methods and --against."
            )
        trend = analysis.find_trend(panel, pairs, test)
        yield panel.group, plots.GainScatter(trend, highlighted(request, panel))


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
    "leaderboard": _leaderboard,
    "gain": _gain,
}


def _used(request: Request, keyword: str) -> Any:
    """A keyword's value. One that no figure asks for is refused as idle."""
    took_effect(keyword)
    return request.keywords[keyword]


def _procedure(request: Request) -> analysis.Procedure:
    took_effect("test", "alpha", "adjust")
    return analysis.Procedure.of(request.keywords)


def _two_sided(request: Request) -> analysis.Procedure:
    if request.keywords["p_method"] == "keel":
        raise InputError(analysis.KEEL_NEEDS_SIDES)
    return _procedure(request)


def _metrics_by_group(panels: Sequence[Panel]) -> Iterator[tuple[dict[str, str], list[int]]]:
    """Each `by` group with the places of its panels, one for each metric."""
    groups: dict[tuple[tuple[str, str], ...], list[int]] = {}
    for place, panel in enumerate(panels):
        groups.setdefault(tuple(without_metric(panel.group).items()), []).append(place)
    for levels, places in groups.items():
        yield dict(levels), places


def _pairs(request: Request) -> list[tuple[Panel, Pairs]]:
    """Two methods that are named alone stand against each other."""
    methods, against = as_names(request.keywords["methods"]), as_names(_used(request, "against"))
    control = _used(request, "control")
    if len(methods) == 2 and not against and not control:
        methods, against = methods[:1], methods[1:]
    chosen = request.paired_panels(methods, against, control)
    for panel, _ in chosen:
        analysis.require_datasets(panel, "This figure")
    return chosen


def _one_pair(request: Request) -> list[tuple[Panel, Pairs]]:
    chosen = _pairs(request)
    for panel, pairs in chosen:
        if len(pairs) > 1:
            first, second = pairs.names(panel, 0)
            raise InputError(
                f"This figure shows one pair, not {len(pairs)}. Name it, as in --methods "
                f"'{first}' '{second}'."
            )
    return chosen
