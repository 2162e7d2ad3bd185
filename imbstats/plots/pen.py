"""The room, the type and the colours that a figure is drawn with."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from imbstats.array_types import Floats
from imbstats.plots import fonts
from imbstats.templates import Typeface

LEADING = 1.25
"""The height of a line, in font sizes."""
LEGIBLE_SIZE, LEAST_SIZE = 5.0, 3.0
PAGE_HEIGHT = 8 * 72
_JOINT = re.compile(r"(?<=[ _/+,;-])(?! )|(?<=[a-z]{2})(?=[A-Z][a-z])")
Colour = tuple[float, float, float, float]
Keywords = dict[str, Any]
"""Of a call to matplotlib."""


@dataclass(frozen=True)
class Pen:
    """Lengths are in points. Text that is written with it is never read as mathtext or TeX."""

    width: float
    height: float | None
    """None where the figure may take the height that it needs."""
    size: float
    typeface: Typeface | None = None
    highlight: frozenset[str] = frozenset()
    figure: Figure | None = None
    """Ours to resize and arrange; None on a user's axes."""
    viewer_has_fonts: bool = False
    _widths: dict[tuple[str, bool], float] = field(default_factory=dict)
    """Measured at size 1."""

    def fitted(self, height_with: Callable[[Pen], float]) -> Pen:
        """The pen with the largest type, up to its own, at which the content fits the height."""
        pen, room = self, self.height or PAGE_HEIGHT
        while (needed := height_with(pen)) > room and pen.size > LEAST_SIZE:
            pen = pen.sized(pen.size - 0.5)
        if pen.size < min(LEGIBLE_SIZE, self.size):
            warnings.warn(
                f"The labels fit this figure only at {pen.size:g} points. Give it more room, or "
                "show fewer methods or shorter names.",
                stacklevel=2,
            )
        return pen.resized(self.width, needed)

    def resized(self, width: float, height: float) -> Pen:
        """Give the figure this size, unless its height was asked for."""
        if self.height is not None or self.figure is None:
            return self
        self.figure.set_size_inches(width / 72, height / 72)
        return replace(self, width=width, height=height)

    def sized(self, size: float) -> Pen:
        return replace(self, size=size)

    def font(self, text: str = "", bold: bool = False, setting: str = "font.size") -> Keywords:
        """Keywords for a matplotlib text."""
        family = fonts.families(text, self.typeface, bold)
        # Computer Modern's bold is a family of its own, with no second weight.
        weight = {"fontweight": "bold"} if bold and family != ["cmb10"] else {}
        plain = {"parse_math": False, "usetex": False, "linespacing": 1.1}
        return {"fontfamily": family, "fontsize": self.size_of(setting), **weight, **plain}

    def size_of(self, setting: Any) -> float:
        """A size of the user's style, such as "axes.labelsize", in proportion to the pen's."""
        own = FontProperties(size=matplotlib.rcParams[setting]).get_size_in_points()
        return self.size * (1 if self.typeface else own / float(matplotlib.rcParams["font.size"]))

    def measure(self, text: str, bold: bool = False) -> float:
        """The width of the longest line."""
        return self.size * max(self._unit_width(line, bold) for line in text.split("\n"))

    def _unit_width(self, line: str, bold: bool) -> float:
        if (line, bold) not in self._widths:
            font = self.font(line, bold)
            face = FontProperties(family=font["fontfamily"], weight=font.get("fontweight"), size=1)
            width, _, _ = text_to_path.get_text_width_height_descent(line, face, ismath=False)
            self._widths[line, bold] = 1.03 * width  # Hinting widens text on a screen.
        return self._widths[line, bold]

    def wrap(self, text: str, room: float, bold: bool = False) -> str:
        """A user's text in lines that fit the room, broken after a separator where there is one."""
        text = fonts.printable(text, viewer_has_fonts=self.viewer_has_fonts)
        if self.measure(text, bold) <= room:
            return text
        lines = [""]
        for word in _JOINT.split(text):
            for piece in [word] if self.measure(word, bold) <= room else word:
                if lines[-1] and self.measure((lines[-1] + piece).rstrip(), bold) > room:
                    lines.append("")
                lines[-1] += piece
        return "\n".join(line.strip() for line in lines)

    def names(self, methods: Sequence[str], room: float) -> list[str]:
        return [self.wrap(method, room, method in self.highlight) for method in methods]

    def widths(self, methods: Sequence[str], names: Sequence[str]) -> Floats:
        """Of the methods' wrapped names."""
        pairs = zip(methods, names, strict=True)
        return np.array([self.measure(name, method in self.highlight) for method, name in pairs])

    def rows_height(self, names: Sequence[str]) -> float:
        """Of a row for each name. The rows are set apart if there is room to spare."""
        padding = 0.3 if self.height is None and len(names) < 25 else 0
        return self.size * len(names) * (LEADING * line_count(names) + padding)

    def label(self, axis: Axis, text: str, room: float, bold: bool = False) -> None:
        """Name an axis, and set its ticks in the pen's type."""
        font = self.font(text, bold, "axes.labelsize")
        axis.set_label_text(self.sized(font["fontsize"]).wrap(text, room, bold), **font)
        ticks = self.font(setting="xtick.labelsize")
        ticks["fontfamily"] += self.font("−")["fontfamily"] if self.typeface else []
        axis.set_tick_params(
            which="both", labelsize=ticks["fontsize"], labelfontfamily=ticks["fontfamily"]
        )
        axis.get_offset_text().set(fontsize=ticks["fontsize"], fontfamily=ticks["fontfamily"])

    def title(self, ax: Axes, text: str, room: float) -> None:
        ax.set_title(self.wrap(text, room), **self.font(text))

    def name_ticks(self, axis: Axis, methods: Sequence[str], names: Sequence[str]) -> None:
        """Write the methods' wrapped names at 0, 1, 2 and so on."""
        axis.set_ticks(range(len(names)), names)
        axis.set_ticks([], minor=True)
        axis.set_tick_params(length=0)
        axis.grid(False)
        for method, text in zip(methods, axis.get_ticklabels(), strict=True):
            text.set(**self.font(text.get_text(), method in self.highlight))

    @property
    def ink(self) -> Colour:
        return to_rgba(matplotlib.rcParams["text.color"])

    @property
    def muted(self) -> Colour:
        return self.tint(self.ink, 0.62)

    @property
    def main(self) -> Colour:
        return to_rgba("C0")

    @property
    def accent(self) -> Colour:
        return to_rgba("C1")

    def colour_of(self, method: str) -> Colour:
        return self.accent if method in self.highlight else self.main

    def tint(self, colour: Colour, strength: float) -> Colour:
        """A colour mixed with the style's background."""
        paper = to_rgba(matplotlib.rcParams["figure.facecolor"])
        paper = paper if paper[3] else to_rgba("white")
        red, green, blue, _ = (b + strength * (c - b) for c, b in zip(colour, paper, strict=True))
        return red, green, blue, 1.0


def line_count(texts: Sequence[str]) -> int:
    """The lines of the tallest text."""
    return 1 + max(text.count("\n") for text in texts)
