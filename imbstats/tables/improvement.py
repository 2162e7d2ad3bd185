"""The probability of improvement, as further columns of a family's table."""

from dataclasses import replace
from functools import partial

import numpy as np

from imbstats.analysis import Improvement, has_runs
from imbstats.layout import Column, Layout, RowGroup, filled, numbers
from imbstats.prose import bootstrap_sentence, claim_sentence
from imbstats.tables.columns import interval_column
from imbstats.tables.result import Result

KEYS = ("p_improvement", "improvement_low", "improvement_high")
SPANNER = "Improvement"


def with_improvement(result: Result, improvement: Improvement) -> Result:
    found = improvement.found
    added = dict(zip(KEYS, (found.estimate, found.low, found.high), strict=True))
    return Result(result.panel, {**result.columns, **added}, partial(_layout, result, improvement))


def _layout(result: Result, improvement: Improvement) -> Layout:
    layout, found, panel = result.lay_out(), improvement.found, improvement.panel
    show, notes = numbers.two_places, []
    added = [filled(Column("Prob.", spanner=SPANNER, keys=KEYS[:1]), map(show, found.estimate))]
    if not np.isnan(found.low).all():
        resampling, alpha = improvement.resampling, improvement.resampling.alpha
        added.append(interval_column(found.low, found.high, show, alpha, SPANNER, KEYS[1:]))
        notes = ["The chance's interval is Agresti and Coull's, for new data sets like these."]
        if has_runs(panel):
            notes = [claim_sentence(panel, resampling), bootstrap_sentence(resampling)]
    cells = zip(*(each.cells for each in added), strict=True)
    groups = [RowGroup(g.title, [[*row, *next(cells)] for row in g.rows]) for g in layout.groups]
    duel = "a run of the first method beats a run of the other"
    duel = duel if has_runs(panel) else "the first method beats the other"
    key = f"{SPANNER}: the chance that {duel} on a data set; ties count half."
    return replace(
        layout,
        columns=[*layout.columns, *(each.column for each in added)],
        groups=groups,
        legend=[*layout.legend, key],
        notes=[*layout.notes, *notes],
    )
