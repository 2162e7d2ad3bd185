"""`contrast`: the size of every pair's difference."""

from typing import Any, Unpack

from imbstats.analysis import estimate_contrasts
from imbstats.keywords import public
from imbstats.render import Table
from imbstats.selection import Request
from imbstats.tables import contrast_result
from imbstats.verbs import shared
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv"


@public
def contrast(
    scores: Any,
    *,
    methods: shared.OnlyMethods = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Table:
    """Estimate from medians how far apart each two methods are.

    This is known as contrast estimation.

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
