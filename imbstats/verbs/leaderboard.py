"""`leaderboard`: methods by aggregates or by metrics, with intervals."""

from dataclasses import replace
from typing import Annotated, Any, Unpack

from imbstats import stats
from imbstats.analysis import (
    Leaderboard,
    References,
    Resampling,
    default_aggregates,
    rank_leaders,
    take_references,
    with_display_names,
)
from imbstats.keywords import Help, as_names, choices_in, keywords_of, public, took_effect
from imbstats.render import Table
from imbstats.selection import Panel, Request
from imbstats.tables import leaderboard_result
from imbstats.verbs import shared
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --aggregate mean iqm elo -o best.tex"

_INTERVALS = "intervals, which need 5 data sets, or 5 runs on one"


@public
def leaderboard(
    scores: Any,
    *,
    aggregate: shared.Aggregate = None,
    normalize: shared.Normalize = None,
    methods: shared.OnlyMethods = None,
    control: Annotated[
        str | None, Help("the method that skill is measured against", serves="the skill score")
    ] = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    target: shared.Target = None,
    resample: shared.Resample = None,
    alpha: Annotated[
        float, Help("intervals cover with probability 1 - LEVEL", "LEVEL", serves=_INTERVALS)
    ] = 0.05,
    draws: shared.Draws = stats.RESAMPLES,
    seed: shared.Seed = 0,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Table:
    """Aggregate each method's scores over data sets, with intervals.

    Examples
    --------
    >>> import imbstats
    >>> table = imbstats.leaderboard(imbstats.example(), aggregate=["win-rate", "elo"])
    >>> list(table.data)
    ['method', 'aggregate', 'estimate', 'ci_low', 'ci_high', 'resample']
    """
    request = Request.of(locals())
    groups: dict[tuple[str, ...], list[Leaderboard]] = {}
    shares_table = _shares_table(request)
    for board in leaderboards(request, brief=shares_table):
        levels = board.panel.group.items()
        key = (level for name, level in levels if name != "metric" or not shares_table)
        groups.setdefault(tuple(key), []).append(board)
    results = [leaderboard_result(boards, request.digits) for boards in groups.values()]
    return tabulate(request, "leaderboard", results)


def leaderboards(request: Request, brief: bool = False) -> list[Leaderboard]:
    """One for each metric and `by` group. `brief` cuts the default aggregates to the first."""
    took_effect("resample")
    given = {name: value for name, value in request.keywords.items() if value is not None}
    resampling = Resampling(**keywords_of(Resampling, given))
    names = list(dict.fromkeys(choices_in(given.get("aggregate"))))
    control = request.display_name(given["control"]) if "control" in given else None
    boards = []
    for panel, references in competitors(request):
        chosen = names or default_aggregates(panel, references, brief)
        target = given.get("target")
        boards.append(rank_leaders(panel, chosen, resampling, references, control, target))
    return boards


def competitors(request: Request) -> list[tuple[Panel, References | None]]:
    """Each panel without the methods that `normalize` takes as references, and those references."""
    keywords = request.keywords
    taken = [take_references(panel, keywords["normalize"]) for panel in request.selected]
    gone = {name for _, references in taken if references for name in references.names}
    renaming = {old: new for old, new in request.renaming.items() if old not in gone}
    selected = [panel for panel, _ in taken]
    competing = replace(request, selected=selected, keywords={**keywords, "rename": renaming})
    panels = competing.panels(keywords["methods"], fewest=1)
    return [
        (panel, references and with_display_names(references, request.renaming))
        for panel, (_, references) in zip(panels, taken, strict=True)
    ]


def _shares_table(request: Request) -> bool:
    """Several metrics stand side by side, unless `--by metric` asks for a table of each."""
    split = "metric" in (name.casefold() for name in as_names(request.keywords["by"]))
    return not split and len({panel.metric for panel in request.selected}) > 1
