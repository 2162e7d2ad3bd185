"""A family's raw and adjusted p-values as printed columns."""

from collections.abc import Mapping

from imbstats.analysis import ADJUSTMENTS
from imbstats.array_types import Floats, Mask
from imbstats.layout import Column, Filled, filled, numbers


def p_columns(
    raw: Floats, adjusted: Mapping[str, Floats], significant: Mask, digits: int | None
) -> list[Filled]:
    """Emphasis goes to the column that decides: the first adjustment, or without one the raw."""
    deciding, columns = next(iter(adjusted), "none"), []
    for name, p_values in {"none": raw, **adjusted}.items():
        prefix = "" if name == "none" else f"{ADJUSTMENTS[name].title} "
        texts = (numbers.p_value(p, digits) for p in p_values.tolist())
        keys = ("p_value",) * (name == "none") + ("p_adjusted",) * (name == deciding)
        column = Column(f"{prefix}p", latex=f"{prefix}$p$", keys=keys)
        columns.append(filled(column, texts, significant if name == deciding else None))
    return columns
