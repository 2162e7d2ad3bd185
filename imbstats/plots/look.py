"""The size and type that a caller asks of a figure. This module does not import matplotlib."""

from dataclasses import dataclass
from typing import Literal

Typeface = Literal["times", "computer-modern", "libertine"]


@dataclass(frozen=True, kw_only=True)
class Look:
    """What is left as None comes from matplotlib's settings."""

    width: float | None = None
    """Inches."""
    height: float | None = None
    """Inches. By default, what the figure's content needs."""
    font: Typeface | None = None
    """The typeface of the page that the figure goes on."""
    font_size: float | None = None
    """Points. Text is made smaller only where it would not fit."""
