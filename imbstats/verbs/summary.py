"""`summary`: the results table."""

from typing import Annotated, Any, Literal, Unpack

from imbstats import stats
from imbstats.analysis import Procedure, marks_against, rank_panel, summarise, with_medians
from imbstats.keywords import Help, as_names, public, took_effect
from imbstats.render import Table
from imbstats.selection import Request
from imbstats.tables import Precision, Shown, summary_result
from imbstats.verbs import shared
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --second -o results.md"


@public
def summary(
    scores: Any,
    *,
    methods: shared.OnlyMethods = None,
    control: Annotated[
        str | None,
        Help(
            "mark significant wins and losses against it on each data set",
            common=True,
            serves="marks, which need the folds or runs of each cell",
        ),
    ] = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    kind: Annotated[
        stats.RankName,
        Help("the mean rank below the table", "KIND", serves="ranks over several data sets"),
    ] = "friedman",
    second: Annotated[bool, Help("underline the second best")] = False,
    median: Annotated[bool, Help("medians and interquartile ranges of the runs")] = False,
    extremes: Annotated[bool, Help("add each cell's best and worst run")] = False,
    no_spread: shared.NoSpread = False,
    percent: shared.Percent = False,
    test: Annotated[
        Literal["corrected-t", "rank-sum"] | None,
        Help(
            "corrected-t (default for folds) or rank-sum (for runs)",
            serves="the marks of --control",
        ),
    ] = None,
    alpha: Annotated[
        float, Help("the level of the marks", "LEVEL", serves="the marks of --control")
    ] = 0.05,
    folds: shared.Folds = None,
    test_fraction: shared.TestFraction = None,
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Table:
    """The results table: data sets by methods, with means and ranks.

    Examples
    --------
    >>> import imbstats
    >>> imbstats.summary(imbstats.example()).data.head(1)
      dataset method  score  train
    0     aut   Base  80.76  94.19
    """
    request = Request.of(locals())
    procedure = Procedure.of(request.keywords)
    shown = Shown(
        Precision.of(request), second, train=not options.get("split"), spread=not no_spread
    )
    if as_names(methods) and control is not None:
        methods = [*as_names(methods), control]
    results = []
    for panel in request.panels(methods, fewest=1):
        marks = None
        if control is not None and panel.folds is not None:
            took_effect("control")
            marks = marks_against(panel, request.display_name(control), procedure)
        shown_panel = with_medians(panel) if median else panel
        ranking = rank_panel(shown_panel, kind) if min(panel.values.shape) > 1 else None
        found = summarise(shown_panel, ranking, marks, is_median=median, extremes=extremes)
        results.append(summary_result(found, shown))
    return tabulate(request, "summary", results)
