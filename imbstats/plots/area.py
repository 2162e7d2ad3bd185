"""The room that a figure has, and how its text is measured and wrapped to fit there."""

import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from imbstats.array_types import Floats
from imbstats.plots import fonts
from imbstats.templates import Typeface

LEADING = 1.25
"""The height of a line, in font sizes."""
SMALL_SIZE, LEGIBLE_SIZE, LEAST_SIZE = 6.5, 5.0, 3.0
"""Type shrinks to the first for a better arrangement, and further only to fit at all."""
PAGE_HEIGHT = 8 * 72
_JOINT = re.compile(r"(?<=[ _/+,;-])(?! )|(?<=[a-z]{2})(?=[A-Z][a-z])")
Keywords = dict[str, Any]
"""Of a call to matplotlib."""


@dataclass(frozen=True)
class Area:
    """Lengths are in points. Its text is never read as mathtext or TeX."""

    width: float
    height: float | None
    """None where the figure may take the height that it needs."""
    font_size: float
    typeface: Typeface | None = None
    highlight: frozenset[str] = frozenset()
    figure: Figure | None = None
    """Ours to resize and arrange; None on a user's axes."""
    viewer_has_fonts: bool = False
    _widths: dict[tuple[str, bool], float] = field(default_factory=dict)
    """Measured at size 1."""

    def fitted(self, height_with: Callable[[Area], float]) -> Area:
        """The area with the largest type, up to its own, at which the content fits the height."""
        room = self.height or PAGE_HEIGHT
        area = self.shrunk_while(lambda area: height_with(area) > room, LEAST_SIZE)
        if area.font_size < min(LEGIBLE_SIZE, self.font_size):
            warnings.warn(
                f"The labels fit this figure only at {area.font_size:g} points. Give it more room, "
                "or show fewer methods or shorter names.",
                stacklevel=2,
            )
        return area.resized(self.width, height_with(area))

    def shrunk_while(self, is_crowded: Callable[[Area], bool], least: float) -> Area:
        """The area with the largest type that is not crowded, down to `least` points."""
        area = self
        while area.font_size > least and is_crowded(area):
            area = area.with_font_size(area.font_size - 0.5)
        return area

    def resized(self, width: float, height: float) -> Area:
        """Give the figure this size, unless its height was asked for."""
        if self.height is not None or self.figure is None:
            return self
        self.figure.set_size_inches(width / 72, height / 72)
        return replace(self, width=width, height=height)

    def with_font_size(self, size: float) -> Area:
        return replace(self, font_size=size)

    def font(self, text: str = "", bold: bool = False, setting: str = "font.size") -> Keywords:
        """Keywords for a matplotlib text."""
        family = fonts.families(text, self.typeface, bold)
        # Computer Modern's bold is a family of its own, with no second weight.
        weight = {"fontweight": "bold"} if bold and family != ["cmb10"] else {}
        plain = {"parse_math": False, "usetex": False, "linespacing": 1.1}
        return {"fontfamily": family, "fontsize": self.size_of(setting), **weight, **plain}

    def size_of(self, setting: Any) -> float:
        """A size of the user's style, such as "axes.labelsize", in proportion to the area's."""
        size = FontProperties(size=matplotlib.rcParams[setting]).get_size_in_points()
        proportion = 1 if self.typeface else size / float(matplotlib.rcParams["font.size"])
        return self.font_size * proportion

    def measure(self, text: str, bold: bool = False) -> float:
        """The width of the longest line."""
        return self.font_size * max(self._unit_width(line, bold) for line in text.split("\n"))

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

    def wrap_names(self, methods: Sequence[str], room: float) -> list[str]:
        return [self.wrap(method, room, method in self.highlight) for method in methods]

    def name_widths(self, methods: Sequence[str], names: Sequence[str]) -> Floats:
        """Of the methods' wrapped names."""
        pairs = zip(methods, names, strict=True)
        return np.array([self.measure(name, method in self.highlight) for method, name in pairs])

    def rows_height(self, names: Sequence[str]) -> float:
        """Of a row for each name. The rows are set apart if there is room to spare."""
        padding = 0.3 if self.height is None and len(names) < 25 else 0
        return self.font_size * len(names) * (LEADING * line_count(names) + padding)

    def label_axis(self, axis: Axis, text: str, room: float, bold: bool = False) -> None:
        """Name an axis, and set its ticks in the area's type."""
        font = self.font(text, bold, "axes.labelsize")
        axis.set_label_text(self.with_font_size(font["fontsize"]).wrap(text, room, bold), **font)
        ticks = self.font(setting="xtick.labelsize")
        ticks["fontfamily"] += self.font("−")["fontfamily"] if self.typeface else []
        axis.set_tick_params(
            which="both", labelsize=ticks["fontsize"], labelfontfamily=ticks["fontfamily"]
        )
        axis.get_offset_text().set(fontsize=ticks["fontsize"], fontfamily=ticks["fontfamily"])

    def name_ticks(self, axis: Axis, methods: Sequence[str], names: Sequence[str]) -> None:
        """Write the methods' wrapped names at 0, 1, 2 and so on."""
        axis.set_ticks(range(len(names)), names)
        axis.set_ticks([], minor=True)
        axis.set_tick_params(length=0)
        axis.grid(False)
        for method, text in zip(methods, axis.get_ticklabels(), strict=True):
            text.set(**self.font(text.get_text(), method in self.highlight))


def line_count(texts: Sequence[str]) -> int:
    """The lines of the tallest text."""
    return 1 + max(text.count("\n") for text in texts)
