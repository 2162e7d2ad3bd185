"""`power`: how many data sets it takes to find a difference of a given size."""

from typing import Annotated, Any, Literal, Unpack

from imbstats.analysis import STUDIES, Goal, check_alpha, checked_effect, plan_study, require_unit
from imbstats.keywords import Help, public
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
from imbstats.tables import power_result
from imbstats.verbs.options import Against, Alpha, Control, Draws, Methods, Seed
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
    methods: Methods = None,
    against: Against = None,
    control: Control = None,
    metric: Metric = None,
    where: Where = None,
    by: By = None,
    lower_is_better: LowerIsBetter = False,
    higher_is_better: HigherIsBetter = False,
    missing: Missing = "refuse",
    power: Annotated[float, Help("the chance of finding it that is wanted", "SHARE")] = 0.8,
    alpha: Alpha = 0.05,
    adjust: Annotated[
        Literal["holm", "bonferroni", "none"], Help("the adjustment that the study will use")
    ] = "holm",
    draws: Draws = STUDIES,
    seed: Seed = 0,
    relative: Relative = False,
    absolute: Absolute = False,
    **options: Unpack[Options],
) -> Table:
    """Find how many data sets it takes to show a difference of a given size.

    Examples
    --------
    >>> import imbstats
    >>> table = imbstats.power(imbstats.example(), effect=1, methods="SMOTE", against="Base")
    >>> bool(table.data.datasets_needed[0] > 24)
    True
    """
    request = Request.of(locals())
    goal = Goal(checked_effect(effect), power, alpha, adjust, draws, seed)
    check_alpha(alpha)
    results = []
    for panel, pairs in request.paired_panels(methods, against, control):
        require_unit(panel, "--effect", goal.effect, relative)
        results.append(power_result(plan_study(panel, pairs, goal), request.digits))
    return tabulate(request, "power", results)
