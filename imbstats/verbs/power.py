"""`power`: how many data sets it takes to find a difference of a given size."""

from typing import Annotated, Any, Literal, Unpack

from imbstats import stats
from imbstats.analysis import Goal, checked_effect, plan_study, require_unit
from imbstats.keywords import Help, public
from imbstats.render import Table
from imbstats.selection import Request
from imbstats.tables import power_result
from imbstats.verbs import shared
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --effect 1 --control Base"


@public
def power(
    scores: Any,
    *,
    effect: Annotated[
        float | None,
        Help(
            "the difference to be found, in the metric's units; with --relative, a share",
            "SIZE",
            common=True,
        ),
    ] = None,
    methods: shared.Methods = None,
    against: shared.Against = None,
    control: shared.Control = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    power: Annotated[float, Help("the chance of finding it that is wanted", "SHARE")] = 0.8,
    alpha: shared.Alpha = 0.05,
    adjust: Annotated[
        Literal["holm", "bonferroni", "none"], Help("the adjustment that the study will use")
    ] = "holm",
    draws: shared.Draws = stats.STUDIES,
    seed: shared.Seed = 0,
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Table:
    """Find how many data sets it takes to show a given difference.

    Examples
    --------
    >>> import imbstats
    >>> table = imbstats.power(imbstats.example(), effect=1, methods="SMOTE", against="Base")
    >>> bool(table.data.datasets_needed[0] > 24)
    True
    """
    request = Request.of(locals())
    goal = Goal(checked_effect(effect), power, alpha, adjust, draws, seed)
    results = []
    for panel, pairs in request.paired_panels(methods, against, control):
        require_unit(panel, "--effect", goal.effect, relative)
        results.append(power_result(plan_study(panel, pairs, goal), request.digits))
    return tabulate(request, "power", results)
