"""`bayes`: how probable it is that a method is practically better, equivalent or worse."""

from typing import Annotated, Any, Unpack

from imbstats import stats
from imbstats.analysis import (
    BayesianKind,
    BayesianTest,
    checked_rope,
    find_posterior,
    on_scale_of_rope,
)
from imbstats.keywords import Help, public
from imbstats.render import Table
from imbstats.selection import Request
from imbstats.tables import bayes_result
from imbstats.verbs import shared
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --rope 1 --control SMOTE"


@public
def bayes(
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
    rope: Annotated[
        float | None,
        Help(
            "the largest difference that does not matter, in the metric's units; "
            "with --relative, a share",
            "SIZE",
            common=True,
        ),
    ] = None,
    kind: Annotated[
        BayesianKind,
        Help(
            "signed-rank (default), sign, or hierarchical, which uses the folds",
            "KIND",
            serves="tests over several data sets",
        ),
    ] = "signed-rank",
    alpha: Annotated[float, Help("mark probabilities from 1 - LEVEL", "LEVEL")] = 0.05,
    draws: shared.Draws = stats.DRAWS,
    seed: shared.Seed = 0,
    folds: shared.Folds = None,
    test_fraction: shared.TestFraction = None,
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Table:
    """Bayesian tests with a region of practical equivalence.

    Examples
    --------
    >>> import imbstats
    >>> table = imbstats.bayes(imbstats.example(), rope=1.0, methods="SMOTE", against="OSS")
    >>> bool(table.data.p_better[0] > 0.95)
    True
    """
    request = Request.of(locals())
    test = BayesianTest(checked_rope(rope), kind, alpha, draws, seed, folds, test_fraction)
    posteriors = [
        find_posterior(on_scale_of_rope(panel, test.rope, kind, relative), pairs, test)
        for panel, pairs in request.paired_panels(methods, against, control)
    ]
    return tabulate(request, "bayes", [bayes_result(each, request.digits) for each in posteriors])
