"""An estimate and its interval, as two printed columns."""

import numpy as np

from imbstats.array_types import Floats
from imbstats.layout import Column, Filled, filled, numbers


def interval_column(
    low: Floats,
    high: Floats,
    show: numbers.Format,
    alpha: float,
    spanner: str = "",
    keys: tuple[str, ...] = ("ci_low", "ci_high"),
) -> Filled:
    texts = (
        numbers.ABSENT if np.isnan(start) else numbers.spelled(f"[{show(start)}, {show(end)}]")
        for start, end in zip(low.tolist(), high.tolist(), strict=True)
    )
    return filled(Column(f"{100 * (1 - alpha):g}% CI", spanner=spanner, keys=keys), texts)
