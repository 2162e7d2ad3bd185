"""Which methods are compared: factors that a name mentions are crossed, the others held equal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, listed, unknown_name
from imbstats.keywords import Names, as_names
from imbstats.selection.limits import check_family
from imbstats.selection.panel import Panel

Levels = dict[str, str]


@dataclass(frozen=True, eq=False)
class Pairs:
    """A family of comparisons, as indices into a panel's methods."""

    first: Ints
    second: Ints
    kind: Literal["all", "control", "chosen"]
    held: tuple[str, ...] = ()
    """The factors on which the two methods of every pair agree."""

    def __len__(self) -> int:
        return len(self.first)

    def take(self, rows: Ints) -> Pairs:
        return replace(self, first=self.first[rows], second=self.second[rows])

    def names(self, panel: Panel, pair: int) -> tuple[str, str]:
        return panel.methods[self.first[pair]], panel.methods[self.second[pair]]

    def labels(self, panel: Panel) -> Sequence[str]:
        """Each method's name without the factors held equal."""
        if not self.held:
            return panel.methods
        return joined_levels(panel, [f for f in varying_factors(panel) if f not in self.held])

    def shared_datasets(self, panel: Panel) -> Floats:
        """For each pair, the number of data sets on which both ran. A failed run is a run."""
        ran = (~np.isnan(panel.values) | (panel.missing == "worst")).astype(float)
        counts: Floats = (ran.T @ ran)[self.first, self.second]
        return counts

    def sole_control(self) -> int | None:
        """The method that all others stand against, if the family has that shape."""
        sides = (side for side in (self.first, self.second) if (side == side[0]).all())
        return next((int(side[0]) for side in sides), None)


def varying_factors(panel: Panel) -> list[str]:
    return [factor for factor, levels in panel.factors.items() if len(set(levels)) > 1]


def joined_levels(panel: Panel, factors: Sequence[str]) -> list[str]:
    """Each method's levels of these factors. An alias stands once for all those that it covers."""
    parts = {factor: list(panel.factors[factor]) for factor in factors}
    for levels, alias in panel.aliases:
        covered = [factor for factor in factors if factor in levels]
        for j in _having(panel, levels):
            for factor in covered:
                parts[factor][j] = alias if factor == covered[0] else ""
    return [
        "/".join(filter(None, (part[j] for part in parts.values())))
        for j in range(len(panel.methods))
    ]


def all_pairs(count: int) -> Pairs:
    check_family(count * (count - 1) // 2)
    first, second = np.triu_indices(count, 1)
    return Pairs(first, second, "all")


def choose_methods(panel: Panel, names: Names, fewest: int = 2) -> Panel:
    """The panel of the methods that the names match, in the order named."""
    if as_names(names):
        panel = panel.with_methods(_matching(panel, [_parse(panel, n) for n in as_names(names)]))
    require_methods(panel, fewest)
    return panel


def require_methods(panel: Panel, fewest: int = 2) -> None:
    if len(panel.methods) < fewest:
        raise InputError(
            f"There is only one method, {panel.methods[0]}, and a comparison needs two. "
            "Give a file for each method, or widen --methods or --where."
        )


def sole_method(panel: Panel, name: str, flag: str) -> int:
    """The column of the one method that a name stands for."""
    matches = choose_methods(panel, name, fewest=1).methods
    if len(matches) > 1:
        raise InputError(
            f"{flag} needs one method, and '{name}' matches {listed(matches, 4)}. Name one in "
            "full, or split the table with --by."
        )
    return panel.methods.index(matches[0])


def choose_pairs(
    panel: Panel, methods: Names, against: Names, control: str | None
) -> tuple[Panel, Pairs]:
    """The pairs that the flags ask for, and the panel cut down to the methods in them."""
    if control is not None and as_names(against):
        raise InputError("--control is --against with one method: give only one of the two.")
    require_methods(panel)
    left = [_parse(panel, name) for name in as_names(methods)]
    right = [_parse(panel, name) for name in as_names(against if control is None else control)]
    if not left and not right:
        return panel, all_pairs(len(panel.methods))
    crossed = {factor for levels in left + right for factor in levels}
    held = [factor for factor in varying_factors(panel) if factor not in crossed]
    sides = _sides(panel, left, right)
    chosen = _cross(panel, *sides, held)
    involved, positions = np.unique(chosen, return_inverse=True)
    paired = set(involved.tolist())
    _check_paired(panel, left + right, paired, held)
    if alone := [panel.methods[j] for j in sorted({*sides[0], *sides[1]} - paired)]:
        note = f"Left out, with no opponent of the same {listed(held)}: {listed(alone, 6)}."
        panel = panel.with_note(note)
    first, second = positions.reshape(-1, 2).T
    pairs = Pairs(first, second, "chosen" if control is None else "control", tuple(held))
    return panel.with_methods(involved.tolist()), pairs


def _sides(panel: Panel, left: list[Levels], right: list[Levels]) -> tuple[list[int], list[int]]:
    """A side that was not named is all the other methods."""
    first, second = _matching(panel, left), _matching(panel, right)
    named = {*first, *second}
    others = [j for j in range(len(panel.methods)) if j not in named] or sorted(named)
    return first or others, second or others


def _check_paired(panel: Panel, named: list[Levels], paired: set[int], held: list[str]) -> None:
    """A name that drops out in silence would shrink the family, and hide a stronger rival."""
    for levels in named:
        matches = _matching(panel, [levels])
        if paired.isdisjoint(matches):
            problem = f"'{'/'.join(levels.values())}' has no opponent"
            if not held:
                raise InputError(f"{problem}. Name a different method on each side.")
            raise InputError(
                f"{problem} of the same {listed(held)}. Factors that no name mentions are held "
                f"equal: name every factor that should differ, as in '{panel.methods[matches[0]]}'."
            )


def _cross(
    panel: Panel, left: list[int], right: list[int], held: Sequence[str]
) -> list[tuple[int, int]]:
    """The pairs that agree on the factors held equal. None stands twice."""
    keys = [tuple(panel.factors[factor][j] for factor in held) for j in range(len(panel.methods))]
    rivals = Counter(keys[b] for b in right)
    check_family(sum(rivals[keys[a]] for a in left))
    pairs: dict[frozenset[int], tuple[int, int]] = {}
    for key in dict.fromkeys(keys):
        opponents = [b for b in right if keys[b] == key]
        for a in (a for a in left if keys[a] == key):
            for b in opponents:
                pairs.setdefault(frozenset((a, b)), (a, b))
    return [(a, b) for a, b in pairs.values() if a != b]


def _matching(panel: Panel, wanted: Sequence[Levels]) -> list[int]:
    found: dict[int, None] = {}
    for levels in wanted:
        matches = _having(panel, levels)
        if not matches:
            raise unknown_name("method", "/".join(levels.values()), panel.methods)
        found |= dict.fromkeys(matches)
    return list(found)


def _having(panel: Panel, levels: Mapping[str, str]) -> list[int]:
    return [
        j
        for j in range(len(panel.methods))
        if all(panel.factors[factor][j] == level for factor, level in levels.items())
    ]


def _parse(panel: Panel, name: str) -> Levels:
    """An exact method name wins; else the name is levels joined by '/'."""
    if name in panel.methods:
        j = panel.methods.index(name)
        return {f: panel.factors[f][j] for f in varying_factors(panel) or panel.factors}
    readings = readings_of(panel, name)
    if len(readings) > 1:
        spelled = ["/".join(f"{f}={level}" for f, level in r.items()) for r in readings]
        raise InputError(f"'{name}' could mean {' or '.join(spelled)}. Write the one you mean.")
    if not readings:
        levels = list(dict.fromkeys(level for f in panel.factors.values() for level in f))
        pieces = name.split("/") if len(panel.factors) > 1 else [name]
        unknown = next((piece for piece in pieces if not readings_of(panel, piece)), name)
        raise unknown_name("method", unknown, levels)
    return readings[0]


def readings_of(panel: Panel, name: str) -> list[Levels]:
    """Every way to read the name as levels of different factors; a level may itself hold '/'."""
    readings = []
    for factor, levels in panel.factors.items():
        for level in dict.fromkeys(levels):
            for spelling in (level, f"{factor}={level}"):
                if name == spelling:
                    readings.append({factor: level})
                elif name.startswith(f"{spelling}/"):
                    rests = readings_of(panel, name[len(spelling) + 1 :])
                    readings += [{factor: level, **rest} for rest in rests if factor not in rest]
    return readings


def require_shared_datasets(panel: Panel, pairs: Pairs) -> None:
    """Two methods that never met would get a verdict from nothing."""
    if panel.missing != "pairwise":
        return
    if (apart := np.flatnonzero(pairs.shared_datasets(panel) == 0)).size:
        first, second = pairs.names(panel, apart[0])
        raise InputError(
            f"{first} and {second} share no data set, so they cannot be compared. Leave one out "
            "with --where, or choose other pairs with --control or --methods and --against."
        )
