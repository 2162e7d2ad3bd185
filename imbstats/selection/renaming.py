"""Display names for methods, levels, data sets and the metric."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from imbstats.errors import InputError, unknown_name
from imbstats.keywords import Names, as_names
from imbstats.selection.pairs import joined_levels, readings_of, varying_factors
from imbstats.selection.panel import Panel


def parse_renaming(rename: Names | Mapping[str, str], panels: Sequence[Panel]) -> dict[str, str]:
    """A mapping, or "old=new" strings, checked against the names that the panels have."""
    if not rename:
        return {}
    known = dict.fromkeys(name for panel in panels for name in _names(panel))
    if isinstance(rename, Mapping):
        entries = [(str(old), str(new)) for old, new in rename.items()]
    else:
        entries = [_split(entry, known) for entry in as_names(rename)]
    for old, _ in entries:
        if old not in known and not any(_combinations(panel, old) for panel in panels):
            raise unknown_name("name to rename", old, known)
    return dict(entries)


def _names(panel: Panel) -> list[str]:
    levels = [level for factor in panel.factors.values() for level in factor]
    metric = [panel.metric] if panel.metric else []
    return [*panel.methods, *levels, *metric, *panel.group.values(), *panel.datasets]


def _combinations(panel: Panel, name: str) -> list[dict[str, str]]:
    """The levels of several factors that a name such as 'direct/none' stands for."""
    return [levels for levels in readings_of(panel, name) if len(levels) > 1]


def _split(entry: str, known: Mapping[str, None]) -> tuple[str, str]:
    """Either name may hold '=' itself, so cut where the left side is a known name."""
    cuts = [i for i, character in enumerate(entry) if character == "="]
    if not cuts:
        raise InputError(f"--rename takes OLD=NEW, but '{entry}' has no '='.")
    cut = max((i for i in cuts if entry[:i] in known), default=cuts[0])
    return entry[:cut], entry[cut + 1 :]


def renamed(panel: Panel, names: Mapping[str, str]) -> Panel:
    """A method takes its own new name if it has one, and otherwise those of its levels."""
    if not names:
        return panel

    def each(old: Iterable[str]) -> tuple[str, ...]:
        return tuple(names.get(name, name) for name in old)

    metric = panel.metric and names.get(panel.metric, panel.metric)
    relabelled = replace(
        panel,
        notes=tuple(note.replace(f" {panel.metric} is ", f" {metric} is ") for note in panel.notes),
        factors={factor: each(levels) for factor, levels in panel.factors.items()},
        aliases=tuple(
            (dict(zip(levels, each(levels.values()), strict=True)), new)
            for old, new in names.items()
            for levels in _combinations(panel, old)
        ),
        datasets=each(panel.datasets),
        metric=metric,
        group=dict(zip(panel.group, each(panel.group.values()), strict=True)),
    )
    from_levels = joined_levels(relabelled, varying_factors(panel) or list(panel.factors))
    methods = tuple(map(names.get, panel.methods, from_levels, strict=True))
    for kind, new_names in (("methods", methods), ("data sets", relabelled.datasets)):
        name, count = Counter(new_names).most_common(1)[0]
        if count > 1:
            raise InputError(f"--rename gives {count} {kind} the name '{name}'. Keep them apart.")
    return replace(relabelled, methods=methods)
