"""Whether scores are compared by plain or by relative differences."""

from dataclasses import replace

import numpy as np

from imbstats import stats
from imbstats.errors import InputError
from imbstats.keywords import took_effect
from imbstats.reading import is_proportion
from imbstats.selection.panel import Panel

RELATIVE = "compared by their relative differences, (a − b)/(|a| + |b|)"


def settle_scale(panel: Panel, relative: bool = False, absolute: bool = False) -> Panel:
    """Plain differences add up across data sets, so the largest scale would decide alone."""
    if relative and absolute:
        raise InputError("--relative and --absolute contradict. Give only one.")
    differ = (
        len(panel.datasets) > 1 and not _is_bounded(panel) and stats.scales_differ(panel.values)
    )
    took_effect("relative" if differ else "absolute")  # It confirms the default.
    if absolute or not (relative or differ) or len(panel.datasets) == 1:
        return panel
    subject = "The data sets differ in scale, so scores" if differ else "Scores"
    return replace(panel, relative=True).with_note(f"{subject} are {RELATIVE}.")


def without_scale(panel: Panel) -> Panel:
    """The panel for an analysis that takes no relative differences, and must not say it does."""
    notes = tuple(note for note in panel.notes if RELATIVE not in note)
    return replace(panel, relative=False, notes=notes)


def _is_bounded(panel: Panel) -> bool:
    """Proportions and the usual gains share one scale, however small some of them are."""
    lowest, highest = (edge.reduce(panel.values, axis=None) for edge in (np.fmin, np.fmax))
    fits = (lowest >= -1 and highest <= 1) or (lowest >= 0 and highest <= 100)
    return bool(fits and (panel.higher_is_better.all() or is_proportion(panel.metric or "")))
