"""The data sets that each comparison needs, beside the power that it has."""

from functools import partial

import numpy as np

from imbstats.analysis import ADJUSTMENTS, StudyPlan
from imbstats.layout import Column, Layout, filled, numbers
from imbstats.prose import wording
from imbstats.stats import benchmarking
from imbstats.tables.columns import pair_columns, pair_rows
from imbstats.tables.result import Result


def power_result(plan: StudyPlan, digits: int | None) -> Result:
    needed = plan.found.datasets_needed
    results = {
        "n": plan.found.n,
        "power": plan.found.power,
        "datasets_needed": needed if np.isnan(needed).any() else needed.astype(np.int64),
    }
    columns = pair_columns(plan.panel, plan.pairs, results)
    return Result(plan.panel, columns, partial(_layout, plan, digits))


def _layout(plan: StudyPlan, digits: int | None) -> Layout:
    found, goal, panel = plan.found, plan.goal, plan.panel
    beyond = f">{benchmarking.MOST_DATASETS}"
    needed = (beyond if np.isnan(count) else f"{count:.0f}" for count in found.datasets_needed)
    powers = (numbers.probability(p, 2 if digits is None else digits) for p in found.power)
    are_enough = found.datasets_needed <= found.n
    cells = [
        filled(Column("Data sets now", keys=("n",)), map(str, found.n)),
        filled(Column("Power now", keys=("power",)), powers),
        filled(Column("Data sets needed", keys=("datasets_needed",)), needed, are_enough),
    ]
    size = f"{100 * goal.effect:g}%" if panel.relative else f"{goal.effect:g}"
    return Layout(
        f"Data sets for {100 * goal.power:g}% power to find a difference of {size}"
        f"{wording.of_metric(panel)}.",
        *pair_rows(panel, plan.pairs, cells),
        notes=[*_notes(plan), *panel.notes],
        bold_means="there are enough already",
    )


def _notes(plan: StudyPlan) -> list[str]:
    goal, count = plan.goal, len(plan.pairs)
    level = f"α = {goal.alpha:g}" + (", without adjustment" if count > 1 else "")
    if plan.level < goal.alpha:
        title = ADJUSTMENTS[goal.adjust].title
        level = f"{goal.alpha:g}/{count:,}, the strictest level of {title} over the family"
    return [
        f"Two-sided Wilcoxon signed-rank test at {level}.",
        f"From {goal.draws:,} simulated studies (seed {goal.seed}) whose differences spread as the "
        "observed ones do, smoothed and made symmetric around that size.",
        "The counts are a guide: they hold for new data sets like these, and are as uncertain as "
        "that spread.",
    ]
