"""Omnibus tests as a table."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from imbstats.analysis import OmnibusTest
from imbstats.layout import Column, Layout, filled, numbers, side_by_side
from imbstats.prose import of_metric, omnibus
from imbstats.selection import Panel
from imbstats.tables.result import Result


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
    statistics = (numbers.spelled(numbers.two_places(row.statistic)) for row in rows)
    p_values = (omnibus.p_value(row, digits) for row in rows)
    rejects = (row.p_value <= alpha for row in rows)
    sources = (row.p_method for row in rows)
    columns = [
        filled(Column("Test", "stub"), (row.name for row in rows)),
        filled(Column("Statistic", keys=["statistic"]), statistics),
        filled(Column("df"), (", ".join(omnibus.degrees(row)) for row in rows)),
        filled(Column("p", latex="$p$", keys=["p_value"]), p_values, rejects),
        filled(Column("p from", "text", latex="$p$ from", keys=["p_method"]), sources),
    ]
    notes = [f"{len(panel.methods):,} methods on {len(panel.datasets):,} data sets."]
    notes += dict.fromkeys(note for row in rows for note in omnibus.notes(row))
    notes += [f"Kendall's W is {row.kendall_w:.2f}." for row in rows if row.kendall_w is not None]
    return Layout(
        f"Tests for an overall difference between the methods{of_metric(panel)}.",
        *side_by_side(columns),
        notes=[*notes, *panel.notes],
        bold_means=f"rejects at α = {alpha:g} that all methods perform alike",
    )
