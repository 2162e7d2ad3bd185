"""The same comparison at each level of a factor, as in an ablation."""

from dataclasses import dataclass, replace

import numpy as np

from imbstats.array_types import Ints
from imbstats.errors import InputError, listed
from imbstats.selection import Pairs, Panel, joined_levels, varying_factors


@dataclass(frozen=True, eq=False)
class Crossing:
    """Comparisons by levels, with a panel and pairs that name them without the factor."""

    panel: Panel
    pairs: Pairs
    levels: tuple[str, ...]
    first: Ints
    second: Ints


def across_levels(panel: Panel, pairs: Pairs, factor: str) -> Crossing:
    """Gather the pairs that differ only in their level of the factor."""
    others = [name for name in varying_factors(panel) if name != factor]
    _check_held(panel, pairs, factor, others)
    names, level_of = joined_levels(panel, others), panel.factors[factor]
    meetings: dict[tuple[str, str], dict[str, tuple[int, int]]] = {}
    for a, b in zip(pairs.first.tolist(), pairs.second.tolist(), strict=True):
        if level_of[a] == level_of[b]:
            sides = (b, a) if (names[b], names[a]) in meetings else (a, b)
            meetings.setdefault((names[sides[0]], names[sides[1]]), {})[level_of[a]] = sides
    levels = tuple(dict.fromkeys(level for met in meetings.values() for level in met))
    whole = [met for met in meetings.values() if len(met) == len(levels) > 1]
    if not whole:
        raise InputError(
            f"No two methods meet at every {factor}, or it has only one level. Keep two or more "
            "levels at which they do, with --where."
        )
    if partial := [f"{a} vs. {b}" for (a, b), met in meetings.items() if len(met) < len(levels)]:
        note = f"Left out, as they do not meet at every {factor}: {listed(partial, 4)}."
        panel = panel.with_note(note)
    first, second = np.array([[met[level] for level in levels] for met in whole]).transpose(2, 0, 1)
    factors = {**panel.factors, factor: ("",) * len(names)}
    held = tuple(name for name in pairs.held if name != factor)
    return Crossing(
        replace(panel, methods=tuple(names), factors=factors),
        Pairs(first[:, 0], second[:, 0], pairs.kind, held),
        levels,
        first,
        second,
    )


def _check_held(panel: Panel, pairs: Pairs, factor: str, others: list[str]) -> None:
    if len(set(panel.factors[factor])) < 2:
        raise InputError(
            f"All the methods compared have the same {factor}, so there is no trend to test. "
            f"Leave {factor} out of --by, --where and the methods' names."
        )
    if not others:
        raise InputError(
            f"The methods differ only in {factor}, so there is no gain to follow across it. Give "
            "--on a column that describes the data sets, or a second factor of the methods."
        )
    if pairs.kind != "all" and factor not in pairs.held:
        raise InputError(
            f"The gain is taken at each {factor}, so the methods must be named without it, as in "
            f"'{panel.factors[others[0]][0]}'."
        )
