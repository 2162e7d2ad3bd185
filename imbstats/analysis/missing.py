"""Missing scores and folds: refuse them, or apply the rule that the user chose."""

from dataclasses import replace

import numpy as np

from imbstats.analysis.panel import Floats, Panel
from imbstats.errors import InputError, check_choice, listed
from imbstats.reading import words
from imbstats.reading.table import Ints, Mask

POLICIES = ("refuse", "drop", "worst", "pairwise")
MOST_CELLS_LISTED = 8
RUN = "repeated run"
_MEANS = "Each score is the mean of"


def mean_of_folds(folds: Floats) -> Floats:
    """Means over the last axis without its NaN, the same to the bit for any order of folds."""
    if folds.shape[-1] == 1:
        return folds[..., 0].copy()
    ordered = np.sort(folds, axis=-1)
    counts = (~np.isnan(ordered)).sum(axis=-1)
    shares = ordered / np.maximum(counts, 1)[..., None]
    means = np.nansum(shares, axis=-1)
    # Where signs cancel, rounding errors are large beside the mean: cut the sum to the digits
    # that the folds can hold.
    sizes = np.nansum(np.abs(shares), axis=-1)
    cancels = (np.abs(means) < 0.01 * sizes) & (sizes > 1e-280) & (sizes < 1e280)
    count = counts[cancels]
    unit = 10.0 ** (np.floor(np.log10(sizes[cancels] * count)) - 13)
    means[cancels] = np.round(means[cancels] * count / unit) * unit / count
    # The mean of equal folds is their value, and that of no folds is NaN.
    return np.asarray(np.clip(means, ordered[..., 0], np.fmax.reduce(ordered, axis=-1)))


def spread_of_folds(folds: Floats, means: Floats) -> Floats:
    """Sample standard deviations over the last axis; NaN with fewer than two folds."""
    counts = (~np.isnan(folds)).sum(axis=-1)
    gaps = np.sort(folds, axis=-1) - means[..., None]
    # Squares of scores such as 1e-200 would vanish, so the gaps are scaled first.
    scale = np.fmax(np.fmax.reduce(np.abs(gaps), axis=-1), np.finfo(float).tiny)
    squares = np.nansum((gaps / scale[..., None]) ** 2, axis=-1)
    return np.asarray(scale * np.sqrt(squares / np.where(counts > 1, counts - 1, np.nan)))


def note_of_means(counts: Ints, what: str) -> str:
    """The sentence on how many folds or repeated runs each score is the mean of."""
    counts = counts[counts > 0]
    fewest, most = (int(counts.min()), int(counts.max())) if counts.size else (0, 0)
    count = str(most) if fewest == most else f"{fewest} to {most}"
    return f"{_MEANS} {count} {what}{'s' * (most != 1)}."


def _resample(panel: Panel) -> str:
    """What the panel's notes call its folds."""
    are_runs = any(note.startswith(_MEANS) and RUN in note for note in panel.notes)
    return RUN if are_runs else "fold"


def settle_missing(
    panel: Panel, missing: str | None = "refuse", fill: float | None = None
) -> Panel:
    """Apply a rule for missing scores and folds, and record it in the notes.

    A fold is missing if another method has it on the same data set.
    """
    missing = missing or "refuse"
    check_choice("--missing", missing, POLICIES)
    if fill is not None and (missing != "worst" or not np.isfinite(fill)):
        raise InputError("--fill is the finite score of a failed run, and needs --missing worst.")
    if panel.folds is None and not np.isnan(panel.values).any():
        return panel
    gaps = _gaps(panel)
    incomplete = np.isnan(panel.values) | gaps.any(axis=2)
    if not incomplete.any():
        return panel
    cells = _cells(panel, incomplete, gaps)
    if missing == "refuse":
        raise InputError(
            f"Scores are missing: {cells}.{_misspelling(panel, incomplete)} Add them (a run whose "
            "status is a failure has none), or choose a rule: --missing drop leaves out those "
            "data sets, --missing worst ranks a failed run last, and --missing pairwise uses what "
            "each pair of methods shares." + _fewer_runs(panel, gaps)
        )
    if missing == "drop":
        settled, note = _drop(panel, incomplete, gaps)
    elif missing == "worst":
        settled, note = _worst(panel, incomplete, gaps, fill)
    else:
        settled, note = _pairwise(panel, gaps)
    notes = [*settled.notes, note.format(cells=cells)]
    empty = np.asarray(np.isnan(settled.values).all(axis=1))
    if empty.all():
        raise InputError(
            f"No data set is left under --missing {missing}, because scores are missing: {cells}. "
            "Leave out the incomplete methods, or choose another rule."
        )
    if empty.any():
        notes.append(f"No method has a score on {_names(settled, empty)}: left out.")
        settled = _with_datasets(settled, ~empty)
    remains = missing if np.isnan(settled.values).any() else None
    return replace(settled, missing=remains, notes=tuple(notes))


def _gaps(panel: Panel) -> Mask:
    """The folds that a method lacks and another has."""
    if panel.folds is None:
        return np.zeros((*panel.values.shape, 1), dtype=bool)
    absent = np.isnan(panel.folds)
    return absent & ~absent.all(axis=1, keepdims=True)


def _cells(panel: Panel, incomplete: Mask, gaps: Mask) -> str:
    places = np.argwhere(incomplete)
    names = []
    for i, j in places[:MOST_CELLS_LISTED].tolist():
        count = 0 if np.isnan(panel.values[i, j]) else int(gaps[i, j].sum())
        folds = f" ({count} {_resample(panel)}{'s' * (count > 1)})" if count else ""
        names.append(f"{panel.methods[j]} on {panel.datasets[i]}{folds}")
    more = len(places) - len(names)
    return listed([*names, f"{more:,} more"] if more else names)


def _fewer_runs(panel: Panel, gaps: Mask) -> str:
    """A method that lacks the same runs on every data set was probably run less often."""
    has_runs = _resample(panel) == RUN or panel.folds_per_repeat is not None
    if not has_runs or np.isnan(panel.values).any() or not gaps.all(axis=0).any():
        return ""
    return " If some methods were run less often, --average-repeats averages each one's own runs."


def _misspelling(panel: Panel, incomplete: Mask) -> str:
    """A name that is spelled in two ways leaves gaps under both."""
    for names, axis in ((panel.methods, 0), (panel.datasets, 1)):
        seen: dict[str, str] = {}
        for i in np.flatnonzero(incomplete.any(axis=axis))[:1000]:
            other = seen.setdefault("".join(words.tokens(names[i])), names[i])
            if other != names[i]:
                return f" If '{other}' and '{names[i]}' are the same, spell them alike."
    return ""


def _names(panel: Panel, rows: Mask) -> str:
    return listed((panel.datasets[i] for i in np.flatnonzero(rows)), MOST_CELLS_LISTED)


def _drop(panel: Panel, incomplete: Mask, gaps: Mask) -> tuple[Panel, str]:
    if panel.folds is not None and len(panel.datasets) == 1:
        lost = gaps.any(axis=1, keepdims=True)
        what = _resample(panel).capitalize()
        note = f"{what}s with a missing score are left out (--missing drop): {lost.sum()}."
        return _with_folds(panel, np.where(lost, np.nan, panel.folds)), note
    rows = np.asarray(incomplete.any(axis=1))
    names = _names(panel, rows).replace("{", "{{").replace("}", "}}")
    note = f"Data sets with missing scores are left out (--missing drop): {names}."
    return _with_datasets(panel, ~rows), note


def _worst(panel: Panel, incomplete: Mask, gaps: Mask, fill: float | None) -> tuple[Panel, str]:
    if fill is None:
        if len(panel.datasets) == 1:
            raise InputError("On one data set, --missing worst needs --fill: a failed run's score.")
        values = np.where(incomplete, np.nan, panel.values)
        spread = None if panel.spread is None else np.where(incomplete, np.nan, panel.spread)
        folds = (
            None if panel.folds is None else np.where(incomplete[..., None], np.nan, panel.folds)
        )
        note = "Failed runs rank last (--missing worst): {cells}."
        return replace(panel, values=values, spread=spread, folds=folds), note
    if panel.folds is not None:
        panel = _with_folds(panel, np.where(gaps, fill, panel.folds))
    values = np.where(np.isnan(panel.values), fill, panel.values)
    return replace(
        panel, values=values
    ), f"Failed runs score {fill:g} (--missing worst): {{cells}}."


def _pairwise(panel: Panel, gaps: Mask) -> tuple[Panel, str]:
    if absent := [panel.methods[j] for j in np.flatnonzero(np.isnan(panel.values).all(axis=0))]:
        raise InputError(
            f"There is no score at all for {listed(absent)}, so no pair shares any. Name the "
            "other methods with --methods, or rank failed runs last with --missing worst."
        )
    note = "Each pair uses the scores that it shares (--missing pairwise); missing are {cells}."
    partial = gaps & ~np.isnan(panel.values)[..., None]
    if panel.folds is None or not partial.any():
        return panel, note
    # Means over different folds are not paired, so each data set keeps its common folds.
    common = _with_folds(panel, np.where(partial.any(axis=1, keepdims=True), np.nan, panel.folds))
    note += f" Means are over the {_resample(panel)}s that all methods on a data set share."
    return replace(common, folds=panel.folds), note


def _with_folds(panel: Panel, folds: Floats) -> Panel:
    means = mean_of_folds(folds)
    counted = note_of_means((~np.isnan(folds)).sum(axis=2), _resample(panel))
    notes = tuple(counted if note.startswith(_MEANS) else note for note in panel.notes)
    spread = spread_of_folds(folds, means)
    return replace(panel, folds=folds, values=means, spread=spread, notes=notes)


def _with_datasets(panel: Panel, keep: Mask) -> Panel:
    rows = np.flatnonzero(keep)
    arrays = ("values", "higher_is_better", "spread", "train", "folds", "folds_per_repeat")
    return replace(
        panel,
        datasets=tuple(panel.datasets[i] for i in rows),
        attributes={name: tuple(own[i] for i in rows) for name, own in panel.attributes.items()},
        **{name: own[rows] for name in arrays if (own := getattr(panel, name)) is not None},
    )
