"""`posthoc`: tests of pairs on mean ranks."""

from typing import Any, Unpack

from imbstats.analysis import Procedure, compare_ranks, rank_panel
from imbstats.keywords import public
from imbstats.render import Table
from imbstats.selection import Request
from imbstats.tables import comparison_result
from imbstats.verbs import shared
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --control SMOTE --adjust holm li"


@public
def posthoc(
    scores: Any,
    *,
    methods: shared.Methods = None,
    against: shared.Against = None,
    control: shared.Control = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    kind: shared.RankKind = None,
    alpha: shared.Alpha = 0.05,
    adjust: shared.Adjust = "holm",
    alternative: shared.Alternative = "two-sided",
    variance: shared.Variance = "calibrated",
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Table:
    """Test pairs of methods by the difference of their mean ranks.

    A pair's p-value depends on the other methods ranked, and is too small where two methods are
    much noisier than the rest. `pairwise` has neither fault.

    Examples
    --------
    >>> import imbstats
    >>> table = imbstats.posthoc(imbstats.example(), control="SMOTE", adjust=["holm", "finner"])
    >>> len(table.data), "p_finner" in table.data
    (12, True)
    """
    request = Request.of(locals())
    procedure = Procedure.of(request.keywords)
    comparisons = [
        compare_ranks(panel, pairs, procedure, rank_panel(panel, kind))
        for panel, pairs in request.paired_panels(methods, against, control)
    ]
    return tabulate(request, "posthoc", [comparison_result(c, request.digits) for c in comparisons])
