"""`compare`: the whole analysis, as the results section of a paper."""

from collections.abc import Mapping
from typing import Annotated, Any, Unpack

from imbstats.keywords import Help, as_names, declared, public, without_defaults
from imbstats.render import Report
from imbstats.selection import Request
from imbstats.verbs import shared
from imbstats.verbs.outcome import outcomes
from imbstats.verbs.report import assemble

COMMAND_EXAMPLE = "results.csv --control SMOTE -o report.tex"


@public
def compare(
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
    kind: shared.RankKind = None,
    test: shared.Test = None,
    alpha: shared.Alpha = 0.05,
    adjust: shared.Adjust = "holm",
    alternative: shared.Alternative = "two-sided",
    zeros: shared.Zeros = "demsar",
    p_method: shared.PMethod = "auto",
    uncorrected: shared.Uncorrected = False,
    sensitivity: Annotated[
        bool, Help("show how firm each significant difference is", serves="several data sets")
    ] = False,
    seed: shared.Seed = 0,
    rope: Annotated[
        float | None,
        Help(
            "the largest difference that does not matter, in the file's units",
            "SIZE",
            serves="the Bayesian tests, which take folds or several data sets",
        ),
    ] = None,
    folds: shared.Folds = None,
    test_fraction: shared.TestFraction = None,
    highlight: shared.Highlight = None,
    no_spread: shared.NoSpread = False,
    percent: shared.Percent = False,
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Report:
    """Rank the methods, test them, and say what follows.

    Examples
    --------
    >>> import imbstats
    >>> report = imbstats.compare(imbstats.example(), control="Base")
    >>> [table.name for table in report.tables]
    ['ranks', 'omnibus', 'pairwise', 'summary']
    """
    request = Request.of(locals())
    keywords = {**request.scores.options, **request.keywords}
    recorded = {name: _for_json(keywords[name]) for name in sorted(keywords)}
    return assemble(request, outcomes(request), without_defaults(recorded, declared(compare)))


def _for_json(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _for_json(each) for key, each in value.items()}
    return value if isinstance(value, str | int | float | None) else as_names(value)
