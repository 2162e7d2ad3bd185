"""`ranks`: the methods in order of mean rank."""

from typing import Any, Unpack

from imbstats.analysis import best_set, check_alpha, rank_panel, rank_test
from imbstats.keywords import public
from imbstats.render import Table
from imbstats.selection import (
    Absolute,
    By,
    HigherIsBetter,
    LowerIsBetter,
    Metric,
    Missing,
    Options,
    Relative,
    Request,
    Where,
)
from imbstats.tables import ranks_result
from imbstats.verbs.options import Alpha, OnlyMethods, RankKind, Seed, Uncorrected
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --kind friedman"


@public
def ranks(
    scores: Any,
    *,
    methods: OnlyMethods = None,
    metric: Metric = None,
    where: Where = None,
    by: By = None,
    lower_is_better: LowerIsBetter = False,
    higher_is_better: HigherIsBetter = False,
    missing: Missing = "refuse",
    kind: RankKind = None,
    alpha: Alpha = 0.05,
    uncorrected: Uncorrected = False,
    seed: Seed = 0,
    relative: Relative = False,
    absolute: Absolute = False,
    **options: Unpack[Options],
) -> Table:
    """Mean ranks, and the methods that could be the best.

    Examples
    --------
    >>> import imbstats
    >>> imbstats.ranks(imbstats.example(), kind="friedman").data.method[0]
    'SMOTE'
    """
    request = Request.of(locals())
    check_alpha(alpha)
    results = []
    for panel in request.panels(methods):
        ranking = rank_panel(panel, kind)
        test = rank_test(ranking, uncorrected=uncorrected, seed=seed)
        best = best_set(panel, alpha)
        results.append(ranks_result(panel, ranking, best, alpha, test, request.digits))
    return tabulate(request, "ranks", results)
