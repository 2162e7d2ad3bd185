"""`bayes`: how probable it is that a method is practically better, equivalent or worse."""

from typing import Annotated, Any, Literal, Unpack

from imbstats.analysis.bayes import DRAWS, checked_rope, posterior_over_datasets
from imbstats.analysis.design import share_tested
from imbstats.analysis.procedure import check_alpha
from imbstats.keywords import Help, public
from imbstats.prose.bayes import rope_sentence, sampling_sentence
from imbstats.render.table import Table
from imbstats.selection.options import (
    Absolute,
    By,
    HigherIsBetter,
    LowerIsBetter,
    Metric,
    Missing,
    Options,
    Relative,
    Where,
)
from imbstats.selection.request import Request
from imbstats.tables.bayes import bayes_result, correlated_result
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
            "the largest difference that does not matter, in the metric's units",
            "SIZE",
            common=True,
        ),
    ] = None,
    kind: Annotated[
        Literal["signed-rank", "sign"],
        Help("the test over data sets", "KIND", serves="tests over several data sets"),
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
    rope = checked_rope(rope)
    check_alpha(alpha)
    results = []
    for panel, pairs in request.paired_panels(methods, against, control):
        if len(panel.datasets) == 1:
            fraction = share_tested(panel, 0, folds, test_fraction)
            results.append(correlated_result(panel, pairs, rope, fraction, alpha, request.digits))
            continue
        posterior = posterior_over_datasets(panel, pairs, rope, kind, draws, seed)
        note = sampling_sentence(panel, kind, draws, seed)
        results.append(
            bayes_result(
                panel, pairs, posterior, [note, rope_sentence(rope)], alpha, request.digits
            )
        )
    return tabulate(request, "bayes", results)
