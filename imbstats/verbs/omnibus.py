"""`omnibus`: do the methods differ at all?"""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, Literal, Unpack

from imbstats import stats
from imbstats.analysis import anova_test, has_magnitudes, rank_panel, rank_test
from imbstats.keywords import Help, choices_in, public, took_effect
from imbstats.render import Table
from imbstats.selection import Request
from imbstats.tables import omnibus_result
from imbstats.verbs import shared
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --kind friedman anova"
TestKind = Literal[stats.RankName, "anova"]


@public
def omnibus(
    scores: Any,
    *,
    methods: shared.OnlyMethods = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    kind: Annotated[
        TestKind | Sequence[TestKind] | None,
        Help(
            "aligned, friedman, quade (by default those that exist) or anova", "KIND", common=True
        ),
    ] = None,
    alpha: shared.Alpha = 0.05,
    p_method: Annotated[
        stats.OmnibusPMethodName,
        Help(
            "auto (default; permutations for small tables), asymptotic or permutation",
            serves="omnibus tests on ranks",
        ),
    ] = "auto",
    uncorrected: shared.Uncorrected = False,
    seed: shared.Seed = 0,
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Table:
    """Test whether all methods perform alike.

    Examples
    --------
    >>> import imbstats
    >>> imbstats.omnibus(imbstats.example()).data.test.tolist()
    ['Aligned ranks', 'Friedman', 'Iman-Davenport', 'Quade']
    """
    request = Request.of(locals())
    run = partial(rank_test, uncorrected=uncorrected, seed=seed, p_method=p_method)
    results = []
    for panel in request.panels(methods):
        kinds: Sequence[Any] = choices_in(kind)
        if not kinds:
            kinds = stats.RANK_KINDS if has_magnitudes(panel) else ["friedman"]
        if set(kinds) != {"anova"}:
            took_effect("p_method")
        tests = [
            anova_test(panel) if name == "anova" else run(rank_panel(panel, name)) for name in kinds
        ]
        results.append(omnibus_result(panel, tests, alpha, request.digits))
    return tabulate(request, "omnibus", results)
