"""`ranks`: the methods in order of mean rank."""

from typing import Any, Unpack

from imbstats.analysis import best_set, rank_panel, rank_test
from imbstats.keywords import public
from imbstats.render import Table
from imbstats.selection import Request
from imbstats.tables import ranks_result
from imbstats.verbs import shared
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --kind friedman"


@public
def ranks(
    scores: Any,
    *,
    methods: shared.OnlyMethods = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    kind: shared.RankKind = None,
    alpha: shared.Alpha = 0.05,
    uncorrected: shared.Uncorrected = False,
    seed: shared.Seed = 0,
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Table:
    """Mean ranks, and the methods that could be the best.

    Examples
    --------
    >>> import imbstats
    >>> imbstats.ranks(imbstats.example(), kind="friedman").data.method[0]
    'SMOTE'
    """
    request = Request.of(locals())
    results = []
    for panel in request.panels(methods):
        ranking = rank_panel(panel, kind)
        test = rank_test(ranking, uncorrected=uncorrected, seed=seed)
        best = best_set(panel, alpha)
        results.append(ranks_result(panel, ranking, best, alpha, test, request.digits))
    return tabulate(request, "ranks", results)
