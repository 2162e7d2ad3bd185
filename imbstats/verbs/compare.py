"""`compare`: the whole analysis, as the results section of a paper."""

from collections.abc import Mapping
from typing import Annotated, Any, Unpack

from imbstats.keywords import Help, as_names, declared, public
from imbstats.render import Report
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
from imbstats.verbs.options import (
    Adjust,
    Against,
    Alpha,
    Alternative,
    Control,
    Folds,
    Highlight,
    Methods,
    NoSpread,
    Percent,
    PMethod,
    RankKind,
    Seed,
    Test,
    TestFraction,
    Uncorrected,
    Zeros,
)
from imbstats.verbs.outcome import outcomes
from imbstats.verbs.report import assemble

COMMAND_EXAMPLE = "results.csv --control SMOTE -o report.tex"


@public
def compare(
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
    kind: RankKind = None,
    test: Test = None,
    alpha: Alpha = 0.05,
    adjust: Adjust = "holm",
    alternative: Alternative = "two-sided",
    zeros: Zeros = "demsar",
    p_method: PMethod = "auto",
    uncorrected: Uncorrected = False,
    sensitivity: Annotated[
        bool, Help("show how firm each significant difference is", serves="several data sets")
    ] = False,
    seed: Seed = 0,
    rope: Annotated[
        float | None,
        Help(
            "the largest difference that does not matter, in the file's units",
            "SIZE",
            serves="the Bayesian tests, which take folds or several data sets",
        ),
    ] = None,
    folds: Folds = None,
    test_fraction: TestFraction = None,
    highlight: Highlight = None,
    no_spread: NoSpread = False,
    percent: Percent = False,
    relative: Relative = False,
    absolute: Absolute = False,
    **options: Unpack[Options],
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
    options_given = _given({**request.scores.options, **request.keywords})
    return assemble(request, outcomes(request), options_given)


def _given(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that differ from their defaults, in a fixed order and fit for JSON."""
    defaults = {name: keyword.default for name, keyword in declared(compare).items()}

    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {str(key): plain(each) for key, each in value.items()}
        return value if isinstance(value, str | int | float | None) else as_names(value)

    settings = {name: plain(keywords[name]) for name in sorted(keywords)}
    return {
        name: value
        for name, value in settings.items()
        if value is not False and value is not None and value != defaults.get(name)
    }
