"""A figure as a list of shapes and labels, placed in points from its top left corner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from numpy.typing import ArrayLike

from imbstats.plots import fonts

TEXT_WIDTH = 432.0
"""Six inches."""
NARROW_WIDTH = 324.0
"""Legible both as it is and reduced to a column of 3.3 inches."""
MARGIN = 4.0
NAME_SIZE = 9.0
SMALL_SIZE = 8.0
NOTE_SIZE = 7.5
LEADING = 1.25

# Blue and vermilion are Okabe and Ito's. No meaning rests on colour alone.
INK = "#1a1a1a"
MUTED = "#595959"
RULE = "#8c8c8c"
GRID = "#e4e4e4"
BLUE = "#0072b2"
ACCENT = "#b84a00"
WHITE = "#ffffff"

Align = Literal["left", "center", "right"]


def name_size(methods: Sequence[str]) -> float:
    """The size of type for a list of names: smaller if they are many or long."""
    return SMALL_SIZE if len(methods) > 25 or max(map(len, methods)) > 30 else NAME_SIZE


@dataclass(frozen=True)
class Shape:
    """A path, filled, stroked or both."""

    path: Path
    fill: str = "none"
    stroke: str = "none"
    width: float = 0.0
    dashes: tuple[float, ...] = ()


@dataclass(frozen=True)
class Block:
    """Text broken into lines, whose size is known before it is placed."""

    lines: tuple[str, ...]
    size: float
    colour: str
    bold: bool

    @property
    def width(self) -> float:
        return max(fonts.text_width(line, self.size, self.bold) for line in self.lines)

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING


@dataclass(frozen=True)
class Label:
    """One line of a block, anchored on its baseline."""

    text: str
    x: float
    y: float
    align: Align
    upright: bool
    block: Block


@dataclass(frozen=True)
class Symbol:
    """How a series looks: its marker, and its line if it has one."""

    marker: str
    colour: str
    hollow: bool = False
    size: float = 5.0
    line_width: float = 0.0
    dashes: tuple[float, ...] = ()


@dataclass
class Sheet:
    """What a layout fills. `height` is how far down it has got."""

    highlight: frozenset[str]
    installed_fonts_only: bool
    width: float = TEXT_WIDTH
    height: float = MARGIN
    shapes: list[Shape] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(label.text for label in self.labels)

    def block(
        self,
        text: str,
        size: float = SMALL_SIZE,
        room: float = np.inf,
        colour: str = INK,
        bold: bool = False,
    ) -> Block:
        """Wrap text to `room` points."""
        text = fonts.printable(text, installed_fonts_only=self.installed_fonts_only)
        return Block(fonts.wrap(text, room, size, bold), size, colour, bold)

    def name(
        self, method: str, size: float, room: float, before: str = "", after: str = ""
    ) -> Block:
        """A method's name, which stands out if it is highlighted."""
        stands_out = method in self.highlight
        colour = ACCENT if stands_out else INK
        return self.block(before + method + after, size, room, colour, stands_out)

    def write(
        self, block: Block, x: float, y: float, align: Align = "center", upright: bool = False
    ) -> None:
        """Place a block with the middle of its lines at `y` or, reading upwards, at `x`."""
        for number, line in enumerate(block.lines):
            shift = (number + 0.5) * block.size * LEADING - block.height / 2 + 0.33 * block.size
            at = (x + shift, y) if upright else (x, y + shift)
            self.labels.append(Label(line, *at, align, upright, block))

    def paragraph(self, block: Block, x: float, align: Align = "center") -> None:
        """Place a block under all that is there."""
        self.write(block, x, self.height + block.height / 2, align)
        self.height += block.height

    def lines(
        self,
        lines: Sequence[ArrayLike],
        colour: str,
        width: float,
        dashes: tuple[float, ...] = (),
    ) -> None:
        """Stroke lines, each a sequence of points. NaN leaves a gap."""
        paths = [Path(line) for line in lines]
        if paths:
            self.shapes.append(
                Shape(Path.make_compound_path(*paths), "none", colour, width, dashes)
            )

    def polygons(self, corners: ArrayLike, colour: str) -> None:
        """Fill polygons, given as an array of polygon by corner by coordinate."""
        if np.size(corners):
            self.shapes.append(Shape(Path.make_compound_path_from_polys(np.array(corners)), colour))

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        """Fill a rectangle."""
        self.polygons([[(left, top), (right, top), (right, bottom), (left, bottom)]], colour)

    def markers(self, points: ArrayLike, symbol: Symbol) -> None:
        """Put a marker on each point."""
        style = MarkerStyle(symbol.marker)
        outline = style.get_path().transformed(style.get_transform())
        corners = np.asarray(outline.vertices) * (symbol.size, -symbol.size)
        paths = [Path(corners + point, outline.codes) for point in np.reshape(points, (-1, 2))]
        if paths:
            fill = WHITE if symbol.hollow else symbol.colour
            self.shapes.append(Shape(Path.make_compound_path(*paths), fill, symbol.colour, 0.7))

    def legend(self, entries: Sequence[tuple[Symbol, Block]]) -> None:
        """Add a key under all that is there: on one line if it fits, else in columns."""
        sample = 24.0 if any(symbol.line_width for symbol, _ in entries) else 7.0
        gap, room = 12.0, self.width - 2 * MARGIN
        widths = np.array([sample + 4 + block.width + gap for _, block in entries])
        if widths.sum() - gap > room:
            widths = np.full(max(1, int((room + gap) // widths.max())), widths.max())
        lefts = (self.width - widths.sum() + gap) / 2 + np.cumsum(widths) - widths
        self.height += 5
        for start in range(0, len(entries), len(lefts)):
            row = entries[start : start + len(lefts)]
            height = max(block.height for _, block in row) + 2
            y = self.height + height / 2
            for left, (symbol, block) in zip(lefts, row, strict=False):
                if symbol.line_width:
                    line = [(left, y), (left + sample, y)]
                    self.lines([line], symbol.colour, symbol.line_width, symbol.dashes)
                self.markers((left + sample / 2, y), symbol)
                self.write(block, left + sample + 4, y, "left")
            self.height += height

    def finish(self, *sentences: str) -> None:
        """End the figure with its note."""
        note = " ".join(s if s.endswith(".") else f"{s}." for s in sentences if s)
        if note:
            self.height += 6
            block = self.block(note, NOTE_SIZE, 0.98 * (self.width - 2 * MARGIN), MUTED)
            self.paragraph(block, MARGIN, "left")
        self.height += MARGIN
