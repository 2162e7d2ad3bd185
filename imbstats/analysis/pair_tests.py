"""The tests of a pair on its own scores, before any adjustment."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from numpy.typing import NDArray

from imbstats import stats
from imbstats.analysis.oriented import (
    oriented,
    oriented_folds,
    require_datasets,
    require_magnitudes,
    share_tested,
)
from imbstats.analysis.procedure import Procedure
from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection.pairs import Pairs
from imbstats.selection.panel import Panel


class Unadjusted(NamedTuple):
    """Unadjusted results, an entry per pair."""

    test: str
    statistics: Mapping[str, NDArray[Any]]
    p_value: Floats
    lead: NDArray[Any]
    """Positive where the test's own statistic favours the first method."""
    approximate: bool = False
    test_fraction: float | None = None
    rank_biserial: Floats | None = None


def run_test(panel: Panel, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    """The test that was asked for, or the one that fits the panel."""
    test = procedure.test or ("wilcoxon" if len(panel.datasets) > 1 else "corrected-t")
    run = {"wilcoxon": _wilcoxon, "sign": _sign, "t": _paired_t, "corrected-t": _corrected_t}[test]
    if test != "corrected-t":
        require_datasets(panel, f"--test {test}")
    return run(panel, pairs, procedure)


def _fields(result: object, *names: str) -> dict[str, NDArray[Any]]:
    return {name: getattr(result, name) for name in names}


def _wilcoxon(panel: Panel, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    took_effect("zeros", "p_method")
    result = stats.wilcoxon_pairs(
        oriented(panel),
        pairs.first,
        pairs.second,
        zeros=procedure.zeros,
        alternative=procedure.alternative,
        p_method=procedure.p_method,
        relative=panel.relative,
    )
    statistics = _fields(result, "n", "wins", "ties", "losses", "r_plus", "r_minus")
    lead = result.r_plus - result.r_minus
    approximate = bool(result.approximate.any())
    return Unadjusted(
        "wilcoxon", statistics, result.pvalue, lead, approximate, rank_biserial=result.rank_biserial
    )


def _sign(panel: Panel, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    result = stats.sign_pairs(
        oriented(panel), pairs.first, pairs.second, alternative=procedure.alternative
    )
    statistics = _fields(result, "n", "wins", "ties", "losses")
    return Unadjusted("sign", statistics, result.pvalue, result.wins - result.losses)


def _paired_t(panel: Panel, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    require_magnitudes(panel, "The t test", pair_by_pair=True)
    result = stats.paired_t_pairs(
        oriented(panel),
        pairs.first,
        pairs.second,
        alternative=procedure.alternative,
        relative=panel.relative,
    )
    statistics = _fields(result, "n", "mean_difference", "statistic")
    statistics["p_normality"] = result.normality_pvalue
    return Unadjusted("t", statistics, result.pvalue, result.mean_difference)


def _corrected_t(panel: Panel, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    if len(panel.datasets) > 1 or panel.relative:
        raise InputError(
            "The corrected t test compares differences on the folds of one data set. Pick one "
            "with --where dataset=NAME, and leave out --relative; or use 'summary --control NAME'."
        )
    require_magnitudes(panel, "The corrected t test")
    folds = oriented_folds(panel, 0)
    fraction = share_tested(panel, 0, procedure.folds, procedure.test_fraction)
    result = stats.corrected_t_pairs(
        folds, pairs.first, pairs.second, test_fraction=fraction, alternative=procedure.alternative
    )
    statistics = _fields(result, "n", "mean_difference", "statistic")
    return Unadjusted(
        "corrected-t", statistics, result.pvalue, result.mean_difference, test_fraction=fraction
    )
