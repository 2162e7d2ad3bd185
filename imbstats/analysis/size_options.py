"""A size that the user names, such as --rope or --effect, keeps the meaning that they gave it."""

from dataclasses import replace

from imbstats.errors import InputError
from imbstats.selection.panel import Panel
from imbstats.selection.scale import RELATIVE


def require_unit(panel: Panel, flag: str, size: float, asked_relative: bool) -> None:
    """Where scales differ, a size in the metric's units must not turn into a share unasked."""
    if panel.relative and size and not asked_relative:
        raise InputError(
            f"The data sets differ in scale, so {flag} {size:g} would be large on some and nothing "
            f"on others. Give it as a share, such as {flag} 0.05 with --relative for 5%, or keep "
            "the metric's units with --absolute."
        )


def without_scale(panel: Panel) -> Panel:
    """The panel for an analysis that takes no relative differences, and must not say it does."""
    notes = tuple(note for note in panel.notes if RELATIVE not in note)
    return replace(panel, relative=False, notes=notes)
