"""What a figure's caption says of how it was made."""

from imbstats.selection.panel import Panel


def note_on(panel: Panel, *sentences: str) -> str:
    return " ".join([*sentences, *panel.notes])
