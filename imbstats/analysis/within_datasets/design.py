"""Which test fits the folds or runs of a data set, and how much its test sets overlap."""

from imbstats.analysis.procedure import Procedure
from imbstats.array_types import Ints
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.selection import Panel

_FOLDS = "--folds (10 for ten-fold cross-validation, however often it was repeated)"
_FRACTION = "--test-fraction (0.3 for 70/30 splits)"


def fitting_test(panel: Panel, procedure: Procedure) -> str:
    """The rank-sum test for independent runs, and the corrected t test for resampled rows."""
    if procedure.test == "rank-sum" and panel.design == "folds" and panel.folds is not None:
        raise InputError(
            "Folds share training rows, and the rank-sum test needs independent runs. Leave out "
            "--test, or if these are runs, say so with --role 'fold=run'."
        )
    is_resampled = procedure.folds is not None or procedure.test_fraction is not None
    if procedure.test or is_resampled or panel.design == "folds":
        return procedure.test or "corrected-t"
    if panel.design == "seeds":
        raise InputError(
            "The table does not say what differs between its seeds or repeats. If they are "
            "independent runs on one problem or test set, give --test rank-sum. If each drew "
            f"another test set, give {_FRACTION} or {_FOLDS}."
        )
    return "rank-sum"


def share_tested(panel: Panel, dataset: int, folds: int | None, fraction: float | None) -> float:
    """The share of a data set's rows that one test set holds."""
    took_effect("folds", "test_fraction")
    if folds is not None and fraction is not None:
        raise InputError("--folds and --test-fraction say the same thing: give one of the two.")
    if not panel.paired and panel.folds_per_repeat is not None:
        raise InputError(
            "This test pairs the methods fold by fold, and their seeds or repeats differ. Number "
            "alike those that have the same folds. If a method has fewer, compare the shared ones "
            "with --missing pairwise, in place of --average-repeats."
        )
    if not panel.paired and panel.design != "runs":
        raise InputError(
            "This test pairs the methods fold by fold, and the table does not say which of their "
            "scores belong together. Add a column named 'fold', or if these are independent runs, "
            "give --test rank-sum."
        )
    if fraction is not None:
        if not 0 < fraction < 1:
            raise InputError(f"--test-fraction is a share between 0 and 1, not {fraction}.")
        return fraction
    if folds is not None and folds < 2:
        raise InputError(f"--folds counts the folds of a cross-validation: 2 or more, not {folds}.")
    if folds is None and panel.folds_per_repeat is not None:
        folds = int(panel.folds_per_repeat[dataset])
    if folds is None and panel.design == "runs":
        raise InputError(
            "This test is for resampled test sets, and the table has independent runs, which "
            "pairwise compares by the rank-sum test. If each drew another test set, give "
            f"{_FRACTION}."
        )
    if folds is None or folds < 2:
        raise InputError(
            "This test must know how much a data set's test sets overlap, and the table does "
            f"not tell folds from repeats. Give {_FOLDS} or {_FRACTION}."
        )
    return 1 / folds


def seeds_of(panel: Panel, dataset: int) -> Ints | None:
    """Each fold's seed, where seeds may only restart the models on the same folds."""
    if panel.seeds is None or panel.folds_per_repeat is None or panel.folds_per_repeat[dataset] < 2:
        return None
    seeds: Ints = panel.seeds[dataset]
    return seeds
