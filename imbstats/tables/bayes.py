"""Posterior probabilities as a table."""

from functools import partial

from imbstats import stats
from imbstats.analysis.comparison import naming_pairs
from imbstats.analysis.oriented import oriented_folds, require_magnitudes
from imbstats.array_types import Floats
from imbstats.layout import numbers
from imbstats.layout.columns import filled
from imbstats.layout.model import Column, Layout
from imbstats.prose import wording
from imbstats.prose.bayes import rope_sentence
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel
from imbstats.tables.pair_rows import pair_columns, pair_rows
from imbstats.tables.result import Result

OUTCOMES = {"p_better": "P(better)", "p_equivalent": "P(equivalent)", "p_worse": "P(worse)"}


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
    return bayes_result(panel, pairs, posterior, [test, rope_sentence(rope)], alpha, digits)


def bayes_result(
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
