"""The columns that several tables share: who met whom, p-values and intervals."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from imbstats.analysis import ADJUSTMENTS
from imbstats.array_types import Floats, Mask
from imbstats.layout import Column, Filled, RowGroup, filled, numbers, side_by_side
from imbstats.selection import Pairs, Panel
from imbstats.tidy import with_leading


def pair_columns(panel: Panel, pairs: Pairs, results: dict[str, Any]) -> dict[str, Any]:
    """The factors held equal, the two methods, then the results."""
    labels = np.array(pairs.labels(panel), dtype=object)
    held = {f: np.array(panel.factors[f], dtype=object)[pairs.first] for f in pairs.held}
    names = {"method": labels[pairs.first], "against": labels[pairs.second]}
    return with_leading(held, names | results)


def pair_rows(
    panel: Panel, pairs: Pairs, results: Sequence[Filled]
) -> tuple[list[Column], list[RowGroup]]:
    """Say who met whom with the least repetition, as Tables 15 to 22 of Fernández et al. do."""
    labels = pairs.labels(panel)
    firsts, seconds = ([labels[j] for j in side] for side in (pairs.first, pairs.second))
    held = list(pairs.held)
    one_first, one_second = len(set(firsts)) == 1, len(set(seconds)) == 1
    subgroups = [""] * len(pairs)
    if one_first and one_second and held:
        # Table 15: the same two levels in every row, so the last factor held names the row.
        factor = held.pop()
        stub = filled(Column(factor, "stub"), (panel.factors[factor][j] for j in pairs.first))
        spanner = f"{firsts[0]} vs. {seconds[0]}"
        results = [Filled(c._replace(spanner=c.spanner or spanner), cells) for c, cells in results]
    elif one_first and len(pairs) > 1:
        stub = filled(Column(f"{firsts[0]} vs.", "stub"), seconds)
    elif one_second and not one_first:
        stub = filled(Column(f"Method vs. {seconds[0]}", "stub"), firsts)
    else:
        meetings = (f"{first} vs. {second}" for first, second in zip(firsts, seconds, strict=True))
        stub = filled(Column("Comparison", "stub"), meetings)
        subgroups = subgroups if one_second else firsts
    titles = [", ".join(panel.factors[factor][j] for factor in held) for j in pairs.first]
    return side_by_side([stub, *results], list(zip(titles, subgroups, strict=True)))


def p_results(raw: Floats, adjusted: Mapping[str, Floats], deciding: Floats) -> dict[str, Any]:
    """The tidy p-values. Several adjustments each get a column of their own name too."""
    results = {"p_value": raw, "p_adjusted": deciding}
    if len(adjusted) > 1:
        results |= {f"p_{name.replace('-', '_')}": p for name, p in adjusted.items()}
    return results


def p_columns(
    raw: Floats, adjusted: Mapping[str, Floats], significant: Mask, show: numbers.Format
) -> list[Filled]:
    """Emphasis goes to the column that decides: the first adjustment, or without one the raw."""
    deciding, columns = next(iter(adjusted), "none"), []
    for name, p_values in {"none": raw, **adjusted}.items():
        prefix, keys = ("", ["p_value"]) if name == "none" else (f"{ADJUSTMENTS[name].title} ", [])
        if name == deciding:
            keys.append("p_adjusted")
        column = Column(f"{prefix}p", latex=f"{prefix}$p$", keys=keys)
        bold = significant if name == deciding else None
        columns.append(filled(column, map(show, p_values.tolist()), bold))
    return columns


def interval_column(
    low: Floats,
    high: Floats,
    show: numbers.Format,
    alpha: float,
    spanner: str = "",
    keys: Sequence[str] = ("ci_low", "ci_high"),
) -> Filled:
    texts = (
        numbers.ABSENT if np.isnan(start) else numbers.spelled(f"[{show(start)}, {show(end)}]")
        for start, end in zip(low.tolist(), high.tolist(), strict=True)
    )
    return filled(Column(f"{numbers.confidence(alpha)} CI", spanner=spanner, keys=keys), texts)
