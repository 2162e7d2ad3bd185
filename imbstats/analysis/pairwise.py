"""`pairwise` and `posthoc`: a family of pairs as one table."""

from typing import Any, Unpack

from imbstats.analysis.adjustments import parse_adjustments
from imbstats.analysis.comparison import Procedure, compare_pairs, compare_ranks
from imbstats.analysis.comparison_table import comparison_result
from imbstats.analysis.orientation import require_datasets
from imbstats.analysis.ranking import rank_panel
from imbstats.analysis.request import Options, Request
from imbstats.keywords import Names
from imbstats.render.table import Table


def pairwise(
    scores: Any,
    *,
    methods: Names = None,
    against: Names = None,
    control: str | None = None,
    test: str | None = None,
    alpha: float = 0.05,
    adjust: Names = "holm",
    alternative: str = "two-sided",
    zeros: str = "demsar",
    p_method: str = "auto",
    effects: bool = False,
    relative: bool = False,
    folds: int | None = None,
    test_fraction: float | None = None,
    **options: Unpack[Options],
) -> Table:
    """Test pairs of methods, each on its own scores.

    Parameters
    ----------
    scores
        Anything that `read_results` takes or returns.
    methods, against : str or list of str, optional
        The two sides. Either alone stands against all other methods; neither gives all pairs.
    control : str, optional
        One method that the others stand against.
    test : {"wilcoxon", "sign", "t", "corrected-t"}, optional
        By default Wilcoxon, or the corrected t test where there is one data set.
    alpha : float
        The level at which adjusted p-values decide.
    adjust : str or list of str
        Adjustments over all the table's comparisons. The first decides.
    alternative : {"two-sided", "greater", "less"}
        "greater" tests that the first method is better, whatever the metric's direction.
    zeros : {"demsar", "drop", "pratt", "split"}
        What the Wilcoxon test does with zero differences.
    p_method : {"auto", "exact", "normal", "keel"}
        Where the Wilcoxon test's p-values come from.
    effects : bool
        Add the Hodges-Lehmann difference, its interval and the rank-biserial correlation.
    relative : bool
        Compare log ratios instead of differences.
    folds, test_fraction : optional
        For one data set: the folds of one cross-validation, or the share of rows in a test set.
    **options
        The keywords that all analyses share, such as `metric`, `where`, `by` and `missing`.

    Examples
    --------
    >>> import imbstats
    >>> table = imbstats.pairwise(imbstats.example("table09"), methods="ROS", against="Base")
    >>> table.data[["method", "against", "r_plus", "r_minus"]]
      method against  r_plus  r_minus
    0    ROS    Base   221.0     79.0
    """
    procedure = Procedure(
        test=test,
        alpha=alpha,
        adjust=parse_adjustments(adjust),
        alternative=alternative,
        zeros=zeros,
        p_method=p_method,
        relative=relative,
        folds=folds,
        test_fraction=test_fraction,
    )
    request = Request.of(scores, options, relative)
    results = []
    for panel, pairs in request.paired_panels(methods, against, control):
        if effects:
            require_datasets(panel, "--effects")
        comparison = compare_pairs(panel, pairs, procedure)
        results.append(comparison_result(comparison, request.digits, effects=effects))
    return request.table("pairwise", results)


def posthoc(
    scores: Any,
    *,
    kind: str | None = None,
    methods: Names = None,
    against: Names = None,
    control: str | None = None,
    alpha: float = 0.05,
    adjust: Names = "holm",
    alternative: str = "two-sided",
    variance: str = "calibrated",
    relative: bool = False,
    **options: Unpack[Options],
) -> Table:
    """Test pairs of methods by the difference of their mean ranks.

    A pair's p-value depends on the other methods ranked, and is too small where two methods are
    much noisier than the rest. `pairwise` has neither fault.

    Parameters
    ----------
    kind : {"aligned", "friedman", "quade"}, optional
        The ranking. By default aligned, or Friedman where scores are missing.
    variance : {"calibrated", "classic"}
        "classic" is the formula of KEEL and scmamp, for reproducing papers.
    scores, methods, against, control, alpha, adjust, alternative, relative, **options
        As in `pairwise`; `adjust` also takes "nemenyi".

    Examples
    --------
    >>> import imbstats
    >>> table = imbstats.posthoc(imbstats.example(), control="SMOTE", adjust=["holm", "finner"])
    >>> len(table.data), "p_finner" in table.data
    (12, True)
    """
    procedure = Procedure(
        alpha=alpha,
        adjust=parse_adjustments(adjust),
        alternative=alternative,
        variance=variance,
        relative=relative,
    )
    request = Request.of(scores, options, relative)
    comparisons = [
        compare_ranks(panel, pairs, procedure, rank_panel(panel, kind, relative))
        for panel, pairs in request.paired_panels(methods, against, control)
    ]
    return request.table("posthoc", [comparison_result(c, request.digits) for c in comparisons])
