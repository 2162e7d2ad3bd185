"""A table's cells and titles as pieces of plain text with a look, for Word and Typst."""

import re
from typing import Literal, NamedTuple

from imbstats.layout import DIGIT_SPACE, Cell, Column, Emphasis, one_line
from imbstats.render.fitting import Tabular, joints

BREAK = "\u200b"
"""Where a line may break, with no width of its own."""
_MINUS = re.compile(r"(?<![a-df-z\d])-(?=\d|inf)")
_SYMBOL = re.compile(
    r"(?<![^ (])(?P<symbol>[pαρ]|(?:F|χ²)\([\d., ]+\)) (?P<relation>[=≤<]) "
    r"(?P<value>\d+(?:\.\d+)?(?:e-\d+)?)"
    r"|(?<=; )R\+(?= is)|(?<=effect )r(?= is)|(?<= )t(?= test)|(?<= )p(?=-value)"
    r"|\(a − b\)/\(\|a\| \+ \|b\|\)"
)
_POSSESSIVE = re.compile(r"(?<=[^\W\d])'(?=s\b)")
_POWER = re.compile(r"(?<=\d)e\+?(−?)0*(\d+)")


class Piece(NamedTuple):
    """Text, never markup."""

    text: str
    look: Emphasis | Literal["italic", "small"] = ""
    is_raised: bool = False


def name_pieces(text: str, tabular: Tabular, room: float) -> list[Piece]:
    """A word that is too long for its column gets places to break, where LaTeX would break it."""
    words = one_line(text).split(" ")
    fits = [tabular.lines(word, room) == 1 for word in words]
    broken = (w if fit else BREAK.join(joints(w)) for w, fit in zip(words, fits, strict=True))
    return [Piece(" ".join(broken))]


def title_pieces(column: Column, tabular: Tabular, room: float) -> list[Piece]:
    """Our own symbols, such as p and R+, are set as mathematics."""
    if not re.fullmatch(r"[^$\\]*\$[A-Za-z](\^[+-])?\$[^$\\]*", column.latex):
        return name_pieces(column.title, tabular, room)
    before, symbol, after = column.latex.split("$")
    sign = Piece(symbol[2:].replace("-", "−"), is_raised=True)
    pieces = [Piece(before), Piece(symbol[0], "italic"), sign, Piece(after)]
    return [piece for piece in pieces if piece.text]


def prose_pieces(text: str) -> list[Piece]:
    """A paragraph, caption or note, with its symbols in italics and its formulas unbroken."""
    text, pieces, start = _POSSESSIVE.sub("’", one_line(text)), [], 0
    for match in _SYMBOL.finditer(text):
        pieces.append(Piece(text[start : match.start()]))
        formula = f"{match['symbol']} {match['relation']} " if match["value"] else match[0]
        for part in re.split(r"([^\W\d²]|(?<=R)\+)", formula.replace(" ", "\xa0")):
            pieces.append(Piece(part, "italic" if part.isalpha() else "", is_raised=part == "+"))
        pieces += _with_powers(_signed(match["value"] or ""))
        start = match.end()
    return [piece for piece in [*pieces, Piece(text[start:])] if piece.text]


class CellSetter:
    """Splits the cells of one tabular into what they say, their deviation and their mark."""

    def __init__(self, tabular: Tabular) -> None:
        self.tabular, self.compact = tabular, tabular.layout.is_compact()

    def body(self, j: int, cell: Cell) -> list[Piece]:
        if self.tabular.layout.columns[j].kind != "number":
            (name,) = name_pieces(cell.text, self.tabular, self.tabular.widths[j])
            return [name._replace(look=cell.emphasis)]
        text = _signed(DIGIT_SPACE.join(map(one_line, cell.text.split(DIGIT_SPACE))))
        pieces = [Piece(text)] if self.compact else _with_powers(text)
        return [piece._replace(look=cell.emphasis) for piece in pieces]

    def deviation(self, j: int, cell: Cell) -> list[Piece]:
        text = self.tabular.layout.columns[j].beside(cell.deviation).replace(" ", "")
        return [Piece(_signed(text), "small")] if text else []

    def mark(self, cell: Cell) -> list[Piece]:
        """Letters are raised. Other marks keep the size of the text: a small bullet is a speck."""
        return [Piece(cell.mark, is_raised=cell.mark.isalpha())] if cell.mark else []

    def room_after(self, j: int) -> float:
        """The points that a column keeps for deviations beside its scores."""
        column, setting = self.tabular.layout.columns[j], self.tabular.setting
        if setting.stacked or not column.widest_deviation:
            return 0
        return 1 + setting.small.number_width(column.deviation_room.replace(" ", ""), True)


def _with_powers(number: str) -> list[Piece]:
    parts = _POWER.sub("×10\0\\1\\2\0", number).split("\0")
    return [Piece(part, is_raised=i % 2 == 1) for i, part in enumerate(parts) if part]


def _signed(number: str) -> str:
    return _MINUS.sub("−", number).replace("inf", "∞")
