"""The tests of a pair on its own scores, before any adjustment."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from numpy.typing import NDArray

from imbstats import stats
from imbstats.analysis.inputs import (
    is_relative,
    oriented,
    oriented_folds,
    require_datasets,
    require_magnitudes,
)
from imbstats.analysis.procedure import Procedure
from imbstats.analysis.within_datasets.design import fitting_test, seeds_of, share_tested
from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection import Pairs, Panel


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
    if len(panel.datasets) > 1:
        if procedure.test in _ON_ONE_DATASET and panel.folds is None:
            raise InputError(
                f"The {procedure.test} test needs each fold or run on one data set, and this table "
                "has one score per cell. Leave out --test to compare over the data sets."
            )
        if procedure.test in _ON_ONE_DATASET:
            raise InputError(
                f"The {procedure.test} test compares methods on one data set. Pick one with "
                "--where dataset=NAME, or test them all in summary, with --control NAME."
            )
        return _OVER_DATASETS[procedure.test or "wilcoxon"](panel, pairs, procedure)
    if procedure.test in _OVER_DATASETS:
        require_datasets(panel, f"--test {procedure.test}")
    scores = oriented_folds(panel, 0)
    if fitting_test(panel, procedure) == "rank-sum":
        return _rank_sum(scores, pairs, procedure)
    return _corrected_t(panel, scores, pairs, procedure)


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
        relative=is_relative(panel),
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
        relative=is_relative(panel),
    )
    statistics = _fields(result, "n", "mean_difference", "statistic")
    statistics["p_normality"] = result.normality_pvalue
    return Unadjusted("t", statistics, result.pvalue, result.mean_difference)


def _corrected_t(panel: Panel, folds: Floats, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    require_magnitudes(panel, "The corrected t test")
    fraction = share_tested(panel, 0, procedure.folds, procedure.test_fraction)
    result = stats.corrected_t_pairs(
        folds,
        pairs.first,
        pairs.second,
        test_fraction=fraction,
        seeds=seeds_of(panel, 0),
        alternative=procedure.alternative,
    )
    statistics = _fields(result, "n", "mean_difference", "statistic", "df")
    return Unadjusted(
        "corrected-t", statistics, result.pvalue, result.mean_difference, test_fraction=fraction
    )


def _rank_sum(runs: Floats, pairs: Pairs, procedure: Procedure) -> Unadjusted:
    result = stats.rank_sum_pairs(
        runs, pairs.first, pairs.second, alternative=procedure.alternative
    )
    statistics = {"n": result.n_first, "against_n": result.n_second, **_fields(result, "u", "a12")}
    approximate = bool(result.approximate.any())
    return Unadjusted("rank-sum", statistics, result.pvalue, result.a12 - 0.5, approximate)


_OVER_DATASETS = {"wilcoxon": _wilcoxon, "sign": _sign, "t": _paired_t}
_ON_ONE_DATASET = ("corrected-t", "rank-sum")
