"""`bayes`: how probable it is that a method is practically better, equivalent or worse."""

import math
from functools import partial
from typing import Any, Unpack

from imbstats import stats
from imbstats.analysis import wording
from imbstats.analysis.comparison import check_alpha, naming_pairs
from imbstats.analysis.orientation import (
    oriented,
    oriented_folds,
    require_magnitudes,
    share_tested,
)
from imbstats.analysis.pair_table import pair_columns, pair_rows
from imbstats.analysis.request import Options, Request, Result
from imbstats.array_types import Floats
from imbstats.errors import InputError, check_choice
from imbstats.keywords import Names
from imbstats.layout import numbers
from imbstats.layout.columns import filled
from imbstats.layout.model import Column, Layout
from imbstats.render.table import Table
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel

DRAWS = 50_000
OUTCOMES = {"p_better": "P(better)", "p_equivalent": "P(equivalent)", "p_worse": "P(worse)"}


def bayes(
    scores: Any,
    *,
    rope: float | None = None,
    kind: str = "signed-rank",
    methods: Names = None,
    against: Names = None,
    control: str | None = None,
    alpha: float = 0.05,
    draws: int = DRAWS,
    seed: int = 0,
    folds: int | None = None,
    test_fraction: float | None = None,
    **options: Unpack[Options],
) -> Table:
    """Bayesian tests with a region of practical equivalence.

    Parameters
    ----------
    rope : float
        The largest difference that does not matter, in the metric's units. It must be given.
    kind : {"signed-rank", "sign"}
        The test over data sets. One data set gets the correlated t test on its folds instead.
    alpha : float
        Probabilities of at least 1 - alpha are set in bold.
    draws, seed : int
        The sampling of the signed-rank test.
    scores, methods, against, control, folds, test_fraction, **options
        As in `pairwise`.

    Examples
    --------
    >>> import imbstats
    >>> table = imbstats.bayes(imbstats.example(), rope=1.0, methods="SMOTE", against="OSS")
    >>> bool(table.data.p_better[0] > 0.95)
    True
    """
    rope = checked_rope(rope)
    check_alpha(alpha)
    check_choice("kind of Bayesian test", kind, stats.BAYES_KINDS)
    request = Request.of(scores, options)
    results = []
    for panel, pairs in request.paired_panels(methods, against, control):
        if len(panel.datasets) == 1:
            fraction = share_tested(panel, 0, folds, test_fraction)
            results.append(correlated_result(panel, pairs, rope, fraction, alpha, request.digits))
            continue
        posterior = posterior_over_datasets(panel, pairs, rope, kind, draws, seed)
        note = sampling_sentence(panel, kind, draws, seed)
        results.append(
            _result(panel, pairs, posterior, [note, rope_sentence(rope)], alpha, request.digits)
        )
    return request.table("bayes", results)


def checked_rope(rope: float | None) -> float:
    if rope is None or not 0 <= rope < math.inf:
        raise InputError(
            "Give --rope: the largest difference that does not matter, zero or more, in the "
            "metric's units. One point of accuracy is 1 in percent, and 0.01 in fractions."
        )
    return rope


def posterior_over_datasets(
    panel: Panel, pairs: Pairs, rope: float, kind: str, draws: int, seed: int
) -> stats.BayesPairs:
    if kind == "signed-rank":
        require_magnitudes(panel, "The Bayesian signed-rank test", pair_by_pair=True)
    with naming_pairs(panel, pairs):
        return stats.bayes_pairs(
            oriented(panel), pairs.first, pairs.second, rope=rope, kind=kind, draws=draws, seed=seed
        )


def sampling_sentence(panel: Panel, kind: str, draws: int, seed: int) -> str:
    how = "by integration" if kind == "sign" else f"from {draws:,} draws with seed {seed}"
    return f"Bayesian {kind} test over {len(panel.datasets)} data sets, {how}."


def rope_sentence(rope: float) -> str:
    return f"Differences within ±{rope:g} count as equivalent."


def correlated_result(
    panel: Panel, pairs: Pairs, rope: float, fraction: float, alpha: float, digits: int | None
) -> Result:
    """The Bayesian correlated t test on the folds of the panel's one data set."""
    require_magnitudes(panel, "The correlated t test")
    with naming_pairs(panel, pairs):
        posterior = stats.correlated_t_pairs(
            oriented_folds(panel, 0), pairs.first, pairs.second, test_fraction=fraction, rope=rope
        )
    test = f"Bayesian correlated t test on the folds of {panel.datasets[0]}, ρ = {fraction:.3g}."
    return _result(panel, pairs, posterior, [test, rope_sentence(rope)], alpha, digits)


def _result(
    panel: Panel,
    pairs: Pairs,
    posterior: stats.BayesPairs,
    notes: list[str],
    alpha: float,
    digits: int | None,
) -> Result:
    results = {name: getattr(posterior, name) for name in OUTCOMES}
    lay_out = partial(_layout, panel, pairs, results, notes, alpha, digits)
    return Result(panel, pair_columns(panel, pairs, results), lay_out)


def _layout(
    panel: Panel,
    pairs: Pairs,
    results: dict[str, Floats],
    notes: list[str],
    alpha: float,
    digits: int | None,
) -> Layout:
    cells = [
        filled(
            Column(OUTCOMES[name]), (numbers.probability(p, digits) for p in ps), ps >= 1 - alpha
        )
        for name, ps in results.items()
    ]
    return Layout(
        f"Posterior probabilities{wording.of_metric(panel)}.",
        *pair_rows(panel, pairs, cells),
        notes=[
            "Better and worse speak of the first method; nothing is adjusted.",
            *notes,
            *panel.notes,
        ],
        bold_means=f"at least {1 - alpha:g}",
    )
