"""`omnibus`: do the methods differ at all?"""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, Literal, Unpack

from imbstats import stats
from imbstats.analysis import anova_test, check_alpha, has_magnitudes, rank_panel, rank_test
from imbstats.keywords import Help, choices_in, public, took_effect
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
from imbstats.tables import omnibus_result
from imbstats.verbs.options import Alpha, OnlyMethods, RankName, Seed, Uncorrected
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --kind friedman anova"
TestKind = Literal[RankName, "anova"]


@public
def omnibus(
    scores: Any,
    *,
    methods: OnlyMethods = None,
    metric: Metric = None,
    where: Where = None,
    by: By = None,
    lower_is_better: LowerIsBetter = False,
    higher_is_better: HigherIsBetter = False,
    missing: Missing = "refuse",
    kind: Annotated[
        TestKind | Sequence[TestKind] | None,
        Help(
            "aligned, friedman, quade (by default those that exist) or anova", "KIND", common=True
        ),
    ] = None,
    alpha: Alpha = 0.05,
    p_method: Annotated[
        Literal["auto", "asymptotic", "permutation"],
        Help(
            "auto (default; permutations for small tables), asymptotic or permutation",
            serves="omnibus tests on ranks",
        ),
    ] = "auto",
    uncorrected: Uncorrected = False,
    seed: Seed = 0,
    relative: Relative = False,
    absolute: Absolute = False,
    **options: Unpack[Options],
) -> Table:
    """Test whether all methods perform alike.

    Examples
    --------
    >>> import imbstats
    >>> imbstats.omnibus(imbstats.example()).data.test.tolist()
    ['Aligned ranks', 'Friedman', 'Iman-Davenport', 'Quade']
    """
    request = Request.of(locals())
    check_alpha(alpha)
    run = partial(rank_test, uncorrected=uncorrected, seed=seed, p_method=p_method)
    results = []
    for panel in request.panels(methods):
        kinds = choices_in(kind) or (stats.RANK_KINDS if has_magnitudes(panel) else ["friedman"])
        if set(kinds) != {"anova"}:
            took_effect("p_method")
        tests = [
            anova_test(panel) if name == "anova" else run(rank_panel(panel, name)) for name in kinds
        ]
        results.append(omnibus_result(panel, tests, alpha, request.digits))
    return tabulate(request, "omnibus", results)
