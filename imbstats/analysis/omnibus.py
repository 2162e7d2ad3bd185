"""`omnibus`: do the methods differ at all?"""

from collections.abc import Sequence
from functools import partial
from typing import Any, Unpack

import numpy as np

from imbstats import stats
from imbstats.analysis.comparison import check_alpha
from imbstats.analysis.rank_tests import OmnibusTest, anova_test, rank_test
from imbstats.analysis.ranking import rank_panel
from imbstats.analysis.request import Options, Request, Result
from imbstats.analysis.wording import of_metric
from imbstats.errors import check_choice
from imbstats.keywords import Names, as_names
from imbstats.layout import numbers
from imbstats.layout.columns import filled, side_by_side
from imbstats.layout.model import Column, Layout
from imbstats.render.table import Table
from imbstats.selection.panel import Panel


def omnibus(
    scores: Any,
    *,
    kind: Names = None,
    methods: Names = None,
    alpha: float = 0.05,
    p_method: str = "auto",
    uncorrected: bool = False,
    relative: bool = False,
    seed: int = 0,
    **options: Unpack[Options],
) -> Table:
    """Test whether all methods perform alike.

    Parameters
    ----------
    kind : str or list of {"aligned", "friedman", "quade", "anova"}, optional
        By default the three rank tests, or Friedman's alone where scores are missing.
    methods : str or list of str, optional
        Test only these.
    p_method : {"auto", "asymptotic", "permutation"}
        "auto" takes a permutation p-value for small tables.
    uncorrected : bool
        Leave out the correction for ties, as most papers do.
    seed : int
        Of sampled permutations.
    scores, alpha, relative, **options
        As in `pairwise`.

    Examples
    --------
    >>> import imbstats
    >>> imbstats.omnibus(imbstats.example()).data.test.tolist()
    ['Aligned ranks', 'Friedman', 'Iman-Davenport', 'Quade']
    """
    check_alpha(alpha)
    for name in as_names(kind):
        check_choice("kind of test", name, [*stats.RANK_KINDS, "anova"])
    run = partial(rank_test, uncorrected=uncorrected, seed=seed, p_method=p_method)
    request = Request.of(scores, options, relative)
    results = []
    for panel in request.panels(methods):
        kinds = as_names(kind) or (["friedman"] if panel.missing else stats.RANK_KINDS)
        tests = [
            anova_test(panel, relative)
            if name == "anova"
            else run(rank_panel(panel, name, relative))
            for name in kinds
        ]
        results.append(omnibus_result(panel, tests, alpha, request.digits))
    return request.table("omnibus", results)


def omnibus_result(
    panel: Panel, tests: Sequence[OmnibusTest], alpha: float, digits: int | None
) -> Result:
    rows = [form for test in tests for form in test.forms()]
    columns = {
        "test": [row.name for row in rows],
        "statistic": [row.statistic for row in rows],
        "df": [row.df[0] for row in rows],
        "df_error": [row.df[1] if row.df[1:] else np.nan for row in rows],
        "p_value": [row.p_value for row in rows],
        "p_method": [row.p_method for row in rows],
        "kendall_w": [np.nan if row.kendall_w is None else row.kendall_w for row in rows],
    }
    return Result(panel, columns, partial(_layout, panel, rows, alpha, digits))


def _layout(panel: Panel, rows: Sequence[OmnibusTest], alpha: float, digits: int | None) -> Layout:
    p_values = ("≤" * row.is_bound + numbers.p_value(row.p_value, digits) for row in rows)
    columns = [
        filled(Column("Test", "stub"), (row.name for row in rows)),
        filled(Column("Statistic"), (numbers.fixed(row.statistic, 2) for row in rows)),
        filled(Column("df"), (row.degrees() for row in rows)),
        filled(Column("p", latex="$p$"), p_values, (row.p_value <= alpha for row in rows)),
        filled(Column("p from", "text", latex="$p$ from"), (row.p_method for row in rows)),
    ]
    notes = [f"{len(panel.methods):,} methods on {len(panel.datasets):,} data sets."]
    notes += dict.fromkeys(note for row in rows for note in row.notes)
    notes += [f"Kendall's W is {row.kendall_w:.2f}." for row in rows if row.kendall_w is not None]
    return Layout(
        f"Omnibus tests{of_metric(panel)}.",
        *side_by_side(columns),
        notes=[*notes, *panel.notes],
        bold_means=f"rejects at α = {alpha:g} that all methods perform alike",
    )
