"""`bayes`: how probable it is that a method is practically better, equivalent or worse."""

from typing import Annotated, Any, Literal, Unpack

from imbstats.analysis import (
    DRAWS,
    BayesianTest,
    check_alpha,
    checked_rope,
    find_posterior,
    on_scale_of_rope,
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
from imbstats.tables import bayes_result
from imbstats.verbs.options import Against, Control, Draws, Folds, Methods, Seed, TestFraction
from imbstats.verbs.tabulate import tabulate

COMMAND_EXAMPLE = "results.csv --rope 1 --control SMOTE"


@public
def bayes(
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
        Literal["signed-rank", "sign", "hierarchical"],
        Help(
            "signed-rank (default), sign, or hierarchical, which uses the folds",
            "KIND",
            serves="tests over several data sets",
        ),
    ] = "signed-rank",
    alpha: Annotated[float, Help("mark probabilities from 1 - LEVEL", "LEVEL")] = 0.05,
    draws: Draws = DRAWS,
    seed: Seed = 0,
    folds: Folds = None,
    test_fraction: TestFraction = None,
    relative: Relative = False,
    absolute: Absolute = False,
    **options: Unpack[Options],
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
    check_alpha(alpha)
    posteriors = [
        find_posterior(on_scale_of_rope(panel, test.rope, kind, relative), pairs, test)
        for panel, pairs in request.paired_panels(methods, against, control)
    ]
    return tabulate(request, "bayes", [bayes_result(own, request.digits) for own in posteriors])
