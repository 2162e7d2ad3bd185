"""`contrast`: the size of every pair's difference."""

from typing import Any, Unpack

from imbstats.analysis import estimate_contrasts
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
from imbstats.tables import contrast_result
from imbstats.verbs.options import OnlyMethods
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv"


@public
def contrast(
    scores: Any,
    *,
    methods: OnlyMethods = None,
    metric: Metric = None,
    where: Where = None,
    by: By = None,
    lower_is_better: LowerIsBetter = False,
    higher_is_better: HigherIsBetter = False,
    missing: Missing = "refuse",
    relative: Relative = False,
    absolute: Absolute = False,
    **options: Unpack[Options],
) -> Table:
    """Contrast estimation from medians: how much better each method is than each other.

    Examples
    --------
    >>> import imbstats
    >>> list(imbstats.contrast(imbstats.example()).data)
    ['method', 'against', 'estimate']
    """
    request = Request.of(locals())
    results = [
        contrast_result(panel, estimate_contrasts(panel), request.digits)
        for panel in request.panels(methods)
    ]
    return tabulate(request, "contrast", results)
