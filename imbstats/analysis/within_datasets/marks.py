"""Each method against a control, on the folds or runs of each data set."""

from dataclasses import dataclass

import numpy as np

from imbstats import stats
from imbstats.analysis.inputs import oriented_folds
from imbstats.analysis.procedure import Procedure
from imbstats.analysis.within_datasets.design import fitting_test, seeds_of, share_tested
from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection import Panel, require_methods, sole_method


@dataclass(frozen=True, eq=False)
class Marks:
    """The tests, data sets by methods. NaN is a cell that was not tested."""

    control: int
    test: str
    alpha: float
    p_values: Floats
    lead: Floats
    """Positive where the test's own statistic favours the method over the control."""
    a12: Floats | None = None
    test_fractions: tuple[float, ...] = ()

    @property
    def verdicts(self) -> Ints:
        """1 where a method is significantly better than the control, -1 where worse, else 0."""
        return np.where(self.p_values <= self.alpha, np.sign(self.lead), 0).astype(np.int64)

    def tallies(self) -> Ints:
        """k x 3: the data sets where each method is better, not shown to differ, and worse."""
        verdicts = np.where(np.isnan(self.p_values), np.nan, self.verdicts)
        return np.column_stack([(verdicts == verdict).sum(axis=0) for verdict in (1, 0, -1)])


def marks_against(panel: Panel, name: str, procedure: Procedure) -> Marks:
    """Test every cell on its own. A cell that lacks the scores for its test is left unmarked."""
    took_effect("alpha", "test")
    require_methods(panel)
    control = sole_method(panel, name, "--control")
    samples = [oriented_folds(panel, i) for i in range(len(panel.datasets))]
    if fitting_test(panel, procedure) == "rank-sum":
        return _on_runs(np.array(samples), control, procedure.alpha)
    return _on_folds(panel, samples, control, procedure)


def _on_runs(runs: Floats, control: int, alpha: float) -> Marks:
    count, _, methods = runs.shape
    others = np.delete(np.arange(methods), control)
    absent = np.asarray(np.isnan(runs).all(axis=1))
    runs[:, 0][absent] = 0  # A stand-in whose tests are dropped, so that one call serves all.
    result = stats.rank_sum_pairs(runs, others, np.full_like(others, control))
    p_values, a12 = np.full((2, count, methods), np.nan)
    p_values[:, others], a12[:, others] = result.pvalue, result.a12
    untested = absent | absent[:, [control]]
    p_values[untested] = a12[untested] = np.nan
    return Marks(control, "rank-sum", alpha, p_values, a12 - 0.5, a12)


def _on_folds(panel: Panel, samples: list[Floats], control: int, procedure: Procedure) -> Marks:
    p_values, lead = np.full((2, *panel.values.shape), np.nan)
    fractions = set()
    for i, folds in enumerate(samples):
        fractions.add(fraction := share_tested(panel, i, procedure.folds, procedure.test_fraction))
        (scored,) = (~np.isnan(panel.values[i])).nonzero()
        others = scored[scored != control]
        if control not in scored or not len(others):
            continue
        try:
            result = stats.corrected_t_pairs(
                folds,
                others,
                np.full_like(others, control),
                test_fraction=fraction,
                seeds=seeds_of(panel, i),
            )
        except InputError as error:
            raise InputError(f"On {panel.datasets[i]}: {error.message}") from error
        p_values[i, others], lead[i, others] = result.pvalue, result.mean_difference
    return Marks(
        control, "corrected-t", procedure.alpha, p_values, lead, None, tuple(sorted(fractions))
    )
