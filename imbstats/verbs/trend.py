"""`trend`: does a gain depend on the data sets' size or type, or on another factor?"""

from typing import Annotated, Any, Unpack

from imbstats.analysis import Trend, TrendTest, check_alpha, find_trend, parse_adjustments
from imbstats.errors import InputError, listed
from imbstats.keywords import Help, public
from imbstats.reading import find_name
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
from imbstats.tables import trend_result
from imbstats.verbs.options import Adjust, Against, Alpha, Control, Methods, Seed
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
    methods: Methods = None,
    against: Against = None,
    control: Control = None,
    metric: Metric = None,
    where: Where = None,
    by: By = None,
    lower_is_better: LowerIsBetter = False,
    higher_is_better: HigherIsBetter = False,
    missing: Missing = "refuse",
    alpha: Alpha = 0.05,
    adjust: Adjust = "holm",
    draws: Annotated[
        int | None,
        Help(
            "how many permutations; 50,000, or more for a large family",
            "COUNT",
            serves="a trend on a column that describes the data sets",
        ),
    ] = None,
    seed: Seed = 0,
    relative: Relative = False,
    absolute: Absolute = False,
    **options: Unpack[Options],
) -> Table:
    """Test whether the gain of one method over another depends on a column.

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
    return tabulate(
        request, "trend", [trend_result(own, request.digits) for own in trends(request)]
    )


def trends(request: Request) -> list[Trend]:
    """One family for each metric and `by` group."""
    keywords = request.keywords
    test = TrendTest(
        _column(request),
        keywords["alpha"],
        parse_adjustments(keywords.get("adjust")),
        keywords.get("draws"),
        keywords["seed"],
    )
    check_alpha(test.alpha)
    chosen = request.paired_panels(keywords["methods"], keywords["against"], keywords["control"])
    return [find_trend(panel, pairs, test) for panel, pairs in chosen]


def _column(request: Request) -> str:
    scores, on = request.scores, request.keywords["on"]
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
