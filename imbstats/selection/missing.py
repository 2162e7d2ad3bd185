"""Missing scores and folds: refuse them, or apply the rule that the user chose."""

from dataclasses import replace

import numpy as np

from imbstats.array_types import Mask
from imbstats.errors import InputError, listed
from imbstats.layout import counted
from imbstats.reading import words
from imbstats.selection.fill import check_fill
from imbstats.selection.folds import with_folds
from imbstats.selection.panel import Panel
from imbstats.selection.scale import without_scale

MOST_CELLS_LISTED = 8
MOST_CELLS_NOTED = 4


def settle_missing(
    panel: Panel, missing: str = "refuse", fill: float | None = None, *, for_pairs: bool = True
) -> Panel:
    """Apply a rule for missing scores and folds, and record it in the notes.

    A paired fold is missing if another method has it on the same data set. Unless pairs are to
    be tested, a failed fold of a single data set needs no score.
    """
    if fill is not None and missing != "worst":
        raise InputError("--fill is the score of a failed run, and needs --missing worst.")
    if panel.folds is None and not np.isnan(panel.values).any():
        return panel
    gaps = _gaps(panel)
    incomplete = _incomplete(panel, gaps)
    if not incomplete.any():
        return panel
    if missing == "refuse":
        raise InputError(f"{missing_sentence(panel)} Add them, or choose a rule with --missing.")
    is_long = incomplete.sum() > MOST_CELLS_NOTED and len(panel.datasets) > 1
    cells = _counts(panel, incomplete) if is_long else _cells(panel, incomplete, gaps)
    if missing == "drop":
        settled, note = _drop(panel, incomplete, gaps)
    elif missing == "worst":
        if for_pairs and fill is None and len(panel.datasets) == 1 and panel.design != "runs":
            raise InputError(
                "On one data set's folds, --missing worst needs --fill: a failed run's score."
            )
        settled, note = _worst(panel, incomplete, gaps, fill, cells)
    else:
        settled, note = _pairwise(panel, gaps, cells)
    if np.isnan(settled.values).all():
        raise InputError(
            f"No data set is left under --missing {missing}, because scores are missing: {cells}. "
            "Leave out the incomplete methods, or choose another rule."
        )
    return _recorded(settled, missing, note)


def missing_sentence(panel: Panel) -> str:
    """Which scores are missing."""
    gaps = _gaps(panel)
    incomplete = _incomplete(panel, gaps)
    cells = _cells(panel, incomplete, gaps)
    return f"Scores are missing: {cells}.{_misspelling(panel, incomplete)}"


def _incomplete(panel: Panel, gaps: Mask) -> Mask:
    """The cells that lack their score, or that of a fold."""
    return np.asarray(np.isnan(panel.values) | gaps.any(axis=2))


def _recorded(panel: Panel, missing: str, note: str) -> Panel:
    """The panel with the rule that its gaps follow, and without the data sets that are all gaps."""
    notes = [*panel.notes, note]
    empty = np.asarray(np.isnan(panel.values).all(axis=1))
    if empty.any():
        notes.append(f"No method has a score on {_names(panel, empty)}: left out.")
        panel = panel.with_datasets(~empty)
    remains = missing if np.isnan(panel.values).any() else None
    lost = panel.lost if remains == "worst" else None
    return replace(panel, missing=remains, lost=lost, notes=tuple(notes))


def _gaps(panel: Panel) -> Mask:
    """The folds that a method lacks and another has."""
    if panel.folds is None:
        return np.zeros((*panel.values.shape, 1), dtype=bool)
    absent = np.isnan(panel.folds)
    expected = ~absent.all(axis=1, keepdims=True)
    if panel.lost is not None and panel.failures is not None:
        # A fold that is empty for all may have no such metric, but one that failed for all is lost.
        expected = expected | (panel.lost & (panel.failures != "")[..., None]).any(1, keepdims=True)
    if panel.paired or panel.lost is None:
        return absent & expected
    return np.where(np.isnan(panel.values)[..., None], expected, panel.lost)


def _cells(panel: Panel, incomplete: Mask, gaps: Mask) -> str:
    names = []
    for i, j in np.argwhere(incomplete)[:MOST_CELLS_LISTED].tolist():
        count = 0 if np.isnan(panel.values[i, j]) else int(gaps[i, j].sum())
        folds = f" ({counted(count, panel.resample)})" if count else ""
        names.append(f"{panel.methods[j]} on {panel.datasets[i]}{folds}")
    more = incomplete.sum() - len(names)
    return listed([*names, f"{more:,} more"] if more else names)


def _counts(panel: Panel, incomplete: Mask) -> str:
    """How often each method lacks a score, which tells a reader more than the first few cells."""
    counts = incomplete.sum(axis=0)
    lacking = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    names = [
        f"{panel.methods[j]} on {counted(counts[j], 'data set')}"
        for j in lacking[:MOST_CELLS_LISTED]
    ]
    more = len(lacking) - len(names)
    return listed([*names, counted(more, "more method")] if more else names)


def has_fewer_runs(panel: Panel) -> bool:
    """A method that lacks the same runs on every data set was probably run less often."""
    # The folds of a single data set are tested in pairs, which averaging would undo.
    has_repeats = panel.folds_per_repeat is not None and len(panel.datasets) > 1
    has_runs = panel.resample != "fold" or has_repeats
    has_failed = panel.failures is not None and (panel.failures != "").any()
    if not has_runs or not panel.paired or has_failed or np.isnan(panel.values).any():
        return False
    gaps = _gaps(panel)
    each = 1 if panel.folds_per_repeat is None else panel.folds_per_repeat[:, np.newaxis]
    return bool(gaps.all(axis=0).any() and not (gaps.sum(axis=2) % each).any())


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
    return listed(panel.datasets_at(rows), MOST_CELLS_LISTED)


def _drop(panel: Panel, incomplete: Mask, gaps: Mask) -> tuple[Panel, str]:
    if panel.folds is not None and len(panel.datasets) == 1:
        lost = gaps.any(axis=1, keepdims=True) if panel.paired else gaps
        what = panel.resample.capitalize()
        note = f"{what}s with a missing score are left out: {lost.sum()}."
        _require_scores(panel, "there is nothing to compare")
        return with_folds(panel, np.where(lost, np.nan, panel.folds)), note
    rows = np.asarray(incomplete.any(axis=1))
    what = "1 data set is" if rows.sum() == 1 else f"{rows.sum():,} data sets are"
    note = f"{what} left out for missing scores: {_names(panel, rows)}."
    kept = panel.with_datasets(~rows)
    if len(kept.datasets) == 1:  # One data set has one scale.
        kept = without_scale(kept)
    return (kept if kept.folds is None or rows.all() else with_folds(kept, kept.folds)), note


def _worst(
    panel: Panel, incomplete: Mask, gaps: Mask, fill: float | None, cells: str
) -> tuple[Panel, str]:
    if fill is None:
        values = np.where(incomplete, np.nan, panel.values)
        spread = None if panel.spread is None else np.where(incomplete, np.nan, panel.spread)
        note = f"Failed runs rank last: {cells}."
        if panel.folds is not None:  # Failed runs count among those that were made.
            panel = replace(panel, notes=with_folds(panel, np.where(gaps, 0, panel.folds)).notes)
        return replace(panel, values=values, spread=spread, lost=gaps), note
    check_fill(panel, incomplete, fill)
    if panel.folds is not None:
        panel = with_folds(panel, np.where(gaps, fill, panel.folds))
    values = np.where(np.isnan(panel.values), fill, panel.values)
    return replace(panel, values=values), f"Failed runs score {fill:g}: {cells}."


def _require_scores(panel: Panel, consequence: str) -> None:
    if absent := [panel.methods[j] for j in np.flatnonzero(np.isnan(panel.values).all(axis=0))]:
        raise InputError(
            f"There is no score at all for {listed(absent)}, so {consequence}. Leave out such "
            "methods with --where, or rank failed runs last with --missing worst."
        )


def _pairwise(panel: Panel, gaps: Mask, cells: str) -> tuple[Panel, str]:
    _require_scores(panel, "no pair shares any")
    note = f"Each pair uses the scores that it shares; missing are {cells}."
    partial = gaps & ~np.isnan(panel.values)[..., None]
    if panel.folds is None or not panel.paired or not partial.any():
        return panel, note
    # Means over different folds are not paired, so each data set keeps its common folds.
    common = with_folds(panel, np.where(partial.any(axis=1, keepdims=True), np.nan, panel.folds))
    note += f" Means are over the {panel.resample}s that all methods on a data set share."
    return replace(common, folds=panel.folds), note
