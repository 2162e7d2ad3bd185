"""`trend`: does a gain depend on the data sets' size or type, or on another factor?"""

from typing import Annotated, Any, Unpack

from imbstats.analysis import TrendTest, find_trend, parse_adjustments
from imbstats.errors import InputError, listed
from imbstats.keywords import Help, public
from imbstats.reading import Scores, find_name
from imbstats.render import Table
from imbstats.selection import Request
from imbstats.tables import trend_result
from imbstats.verbs import shared
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --on imbalance_ratio --control Base"

On = Annotated[
    str | None,
    Help(
        "a column that describes the data sets, or a factor of the methods", "COLUMN", common=True
    ),
]


@public
def trend(
    scores: Any,
    *,
    on: On = None,
    methods: shared.Methods = None,
    against: shared.Against = None,
    control: shared.Control = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    alpha: shared.Alpha = 0.05,
    adjust: shared.Adjust = "holm",
    draws: Annotated[
        int | None,
        Help(
            "how many permutations; 50,000, or more for a large family",
            "COUNT",
            serves="a trend on a column that describes the data sets",
        ),
    ] = None,
    seed: shared.Seed = 0,
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Table:
    """Test whether one method's gain over another depends on a column.

    Examples
    --------
    >>> import imbstats
    >>> rows = [
    ...     {"dataset": f"d{n}", "size": n, "method": name, "accuracy": 0.8 + gain}
    ...     for n in range(1, 7)
    ...     for name, gain in [("new", 0.01 * n), ("old", 0)]
    ... ]
    >>> imbstats.trend(rows, on="size").data[["statistic", "p_value", "estimate"]].round(4)
       statistic  p_value  estimate
    0        1.0   0.0028      0.01
    """
    request = Request.of(locals())
    test = TrendTest(_column(request.scores, on), alpha, parse_adjustments(adjust), draws, seed)
    results = [
        trend_result(find_trend(panel, pairs, test), request.digits)
        for panel, pairs in request.paired_panels(methods, against, control)
    ]
    return tabulate(request, "trend", results)


def _column(scores: Scores, on: str | None) -> str:
    known = [*scores.attributes, *(scores.factors if len(scores.factors) > 1 else ())]
    if on is not None and ((known and on not in scores.levels("metric")) or on in scores.factors):
        return find_name("column for --on", on, [*scores.attributes, *scores.factors])
    if on is None and known:
        raise InputError(f"Give --on: the column that a gain may depend on, of {listed(known)}.")
    raise InputError(
        f"--on takes a column that describes the data sets, and {scores.name} was read with "
        f"{listed(scores.attributes) or 'none'}. Add one, such as each data set's size, or if the "
        f"file has it, say so with --role '{on or 'size'}=attribute'."
    )
