"""A family of pairs as tidy columns, and laid out like Tables 15 to 22 of Fernández et al."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from imbstats.layout import Column, Filled, RowGroup, filled, side_by_side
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
    """Put a stub before the results that says who met whom, with the least repetition."""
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
