"""`pairwise`: a family of pairs as one table."""

from typing import Annotated, Any, Unpack

from imbstats.analysis import (
    RESAMPLES,
    Procedure,
    Resampling,
    compare_pairs,
    find_improvement,
    require_datasets,
)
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
from imbstats.tables import comparison_result, with_improvement
from imbstats.verbs.leaderboard import Resample
from imbstats.verbs.options import (
    Adjust,
    Against,
    Alpha,
    Alternative,
    Control,
    Draws,
    Folds,
    Methods,
    PMethod,
    Seed,
    Test,
    TestFraction,
    Zeros,
)
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --methods ROS SMOTE --against Base OVO -o table.tex"


@public
def pairwise(
    scores: Any,
    *,
    methods: Methods = None,
    against: Against = None,
    control: Control = None,
    metric: Metric = None,
    where: Where = None,
    by: By = None,
    lower_is_better: LowerIsBetter = False,
    higher_is_better: HigherIsBetter = False,
    missing: Missing = "refuse",
    test: Test = None,
    alpha: Alpha = 0.05,
    adjust: Adjust = "holm",
    alternative: Alternative = "two-sided",
    zeros: Zeros = "demsar",
    p_method: PMethod = "auto",
    effects: Annotated[
        bool, Help("add Hodges-Lehmann differences and rank-biserial correlations")
    ] = False,
    improvement: Annotated[bool, Help("add the probability of improvement")] = False,
    resample: Resample = None,
    draws: Draws = RESAMPLES,
    seed: Seed = 0,
    folds: Folds = None,
    test_fraction: TestFraction = None,
    relative: Relative = False,
    absolute: Absolute = False,
    **options: Unpack[Options],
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
