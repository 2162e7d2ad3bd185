"""`leaderboard`: methods by aggregates or by metrics, with intervals."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Unpack

from imbstats.analysis import (
    RESAMPLES,
    Leaderboard,
    Resampling,
    check_alpha,
    default_aggregates,
    rank_leaders,
    take_references,
    with_display_names,
)
from imbstats.keywords import Help, Names, as_names, choices_in, public, took_effect
from imbstats.render import Table
from imbstats.selection import (
    Absolute,
    By,
    HigherIsBetter,
    LowerIsBetter,
    Metric,
    Missing,
    Options,
    Request,
    Where,
)
from imbstats.tables import leaderboard_result
from imbstats.verbs.options import Draws, OnlyMethods, Seed
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --aggregate mean iqm win-rate elo -o leaderboard.tex"

AggregateName = Literal[
    "mean", "median", "iqm", "optimality-gap", "rank", "win-rate", "elo", "skill", "improvability",
    "solved",
]  # fmt: skip
_INTERVALS = "intervals, which need 5 data sets, or 5 runs on one"
Aggregate = Annotated[
    AggregateName | Sequence[AggregateName] | None,
    Help(
        "mean, median, iqm, optimality-gap, rank, win-rate, elo, skill, improvability or solved; "
        "the first orders the methods",
        common=True,
    ),
]
Normalize = Annotated[
    Names,
    Help(
        "min-max, or the two methods that score 0 and 1",
        common=True,
        serves="the mean, median, IQM, optimality gap and share solved",
    ),
]
Target = Annotated[
    float | None,
    Help("the score to be reached", "SCORE", serves="the optimality gap and the share solved"),
]
Resample = Annotated[
    Literal["datasets", "runs"] | None,
    Help(
        "datasets (default) for a claim about new data sets, or runs for one about these",
        "WHAT",
        serves="intervals from resampling",
    ),
]


@public
def leaderboard(
    scores: Any,
    *,
    aggregate: Aggregate = None,
    normalize: Normalize = None,
    methods: OnlyMethods = None,
    control: Annotated[
        str | None, Help("the method that skill is measured against", serves="the skill score")
    ] = None,
    metric: Metric = None,
    where: Where = None,
    by: By = None,
    lower_is_better: LowerIsBetter = False,
    higher_is_better: HigherIsBetter = False,
    missing: Missing = "refuse",
    target: Target = None,
    resample: Resample = None,
    alpha: Annotated[
        float, Help("intervals cover with probability 1 - LEVEL", "LEVEL", serves=_INTERVALS)
    ] = 0.05,
    draws: Draws = RESAMPLES,
    seed: Seed = 0,
    absolute: Absolute = False,
    **options: Unpack[Options],
) -> Table:
    """Aggregate each method's scores over the data sets, with intervals.

    Examples
    --------
    >>> import imbstats
    >>> table = imbstats.leaderboard(imbstats.example(), aggregate=["win-rate", "elo"])
    >>> list(table.data)
    ['method', 'aggregate', 'estimate', 'ci_low', 'ci_high', 'resample']
    """
    request = Request.of(locals())
    groups: dict[tuple[str, ...], list[Leaderboard]] = {}
    for board in leaderboards(request, brief=_shares_table(request)):
        levels = board.panel.group.items()
        key = (level for name, level in levels if name != "metric" or not _shares_table(request))
        groups.setdefault(tuple(key), []).append(board)
    results = [leaderboard_result(boards, request.digits) for boards in groups.values()]
    return tabulate(request, "leaderboard", results)


def leaderboards(request: Request, brief: bool = False) -> list[Leaderboard]:
    """One for each metric and `by` group. `brief` cuts the default aggregates to the first."""
    keywords, resampling = request.keywords, resampling_of(request)
    names = list(dict.fromkeys(choices_in(keywords.get("aggregate"))))
    control = keywords.get("control")
    control = None if control is None else request.display_name(control)
    taken = [take_references(panel, keywords.get("normalize")) for panel in request.selected]
    gone = {name for _, own in taken if own for name in own.names}
    renaming = {old: new for old, new in request.renaming.items() if old not in gone}
    selected = [panel for panel, _ in taken]
    competing = replace(request, selected=selected, keywords={**keywords, "rename": renaming})
    boards = []
    for panel, (_, own) in zip(competing.panels(keywords.get("methods"), 1), taken, strict=True):
        references = own and with_display_names(own, request.renaming)
        chosen = names or default_aggregates(panel, references, brief)
        target = keywords.get("target")
        boards.append(rank_leaders(panel, chosen, resampling, references, control, target))
    return boards


def resampling_of(request: Request) -> Resampling:
    took_effect("resample")
    given = {name: request.keywords.get(name) for name in Resampling.__annotations__}
    resampling = Resampling(**{name: own for name, own in given.items() if own is not None})
    check_alpha(resampling.alpha)
    return resampling


def _shares_table(request: Request) -> bool:
    """Several metrics stand side by side, unless `--by metric` asks for a table of each."""
    split = "metric" in (name.casefold() for name in as_names(request.keywords["by"]))
    return not split and len({panel.metric for panel in request.selected}) > 1
