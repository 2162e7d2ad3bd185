"""`pairwise`: a family of pairs as one table."""

from typing import Annotated, Any, Unpack

from imbstats import stats
from imbstats.analysis import (
    Procedure,
    Resampling,
    compare_pairs,
    find_improvement,
    require_datasets,
)
from imbstats.keywords import Help, public
from imbstats.render import Table
from imbstats.selection import Request
from imbstats.tables import comparison_result, with_improvement
from imbstats.verbs import shared
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --methods ROS SMOTE --against Base OVO"


@public
def pairwise(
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
    test: shared.Test = None,
    alpha: shared.Alpha = 0.05,
    adjust: shared.Adjust = "holm",
    alternative: shared.Alternative = "two-sided",
    zeros: shared.Zeros = "demsar",
    p_method: shared.PMethod = "auto",
    effects: Annotated[
        bool, Help("add Hodges-Lehmann differences and rank-biserial correlations")
    ] = False,
    improvement: Annotated[bool, Help("add the probability of improvement")] = False,
    resample: shared.Resample = None,
    draws: shared.Draws = stats.RESAMPLES,
    seed: shared.Seed = 0,
    folds: shared.Folds = None,
    test_fraction: shared.TestFraction = None,
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Table:
    """Test pairs of methods, each on its own scores.

    Examples
    --------
    >>> import imbstats
    >>> table = imbstats.pairwise(imbstats.example("table09"), methods="ROS", against="Base")
    >>> table.data[["method", "against", "r_plus", "r_minus"]]
      method against  r_plus  r_minus
    0    ROS    Base   221.0     79.0
    """
    request = Request.of(locals())
    procedure = Procedure.of(request.keywords)
    results = []
    for panel, pairs in request.paired_panels(methods, against, control):
        if effects:
            require_datasets(panel, "--effects")
        comparison = compare_pairs(panel, pairs, procedure)
        result = comparison_result(comparison, request.digits, effects=effects)
        if improvement:
            resampling = Resampling(resample, draws, seed, alpha)
            result = with_improvement(result, find_improvement(panel, pairs, resampling))
        results.append(result)
    return tabulate(request, "pairwise", results)
