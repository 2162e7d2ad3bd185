"""How wide text prints and where it breaks, without running TeX. An estimate is never too small."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from imbstats.layout import DIGIT_SPACE, one_line
from imbstats.render.fitting.glyphs import lacks_glyph

# Widths in em, from the fonts' metrics and rounded up.
COMPUTER_MODERN = {
    0.28: "!',.:;[]il·|", 0.34: " -fj", 0.4: "I()trs", 0.45: "cez", 0.5: "0123456789/$*ago^~{}\\",
    0.53: 'Jkqvxy?"`', 0.56: "Sbdhnpu_", 0.63: "LZ", 0.69: "EFP", 0.74: "BCRTw", 0.84: "#%m",
    0.92: "M", 1.03: "W—…",
}  # fmt: skip
TIMES = {
    0.25: ",.", 0.35: " ", 0.28: "/:;ijlt", 0.34: "!'()-I[]fr", 0.39: "Js",
    0.45: "?acez",
    0.5: "#$*0123456789bdghknopquvxy_–", 0.57: "FPS+=", 0.62: "ELTZ", 0.67: "BCR",
    0.73: "ADGHKNOQUVXYw", 0.84: "%", 0.93: "M@", 1.0: "W—…",
}  # fmt: skip
WIDTHS = {
    is_times: {character: width for width, alike in table.items() for character in alike}
    for is_times, table in ((False, COMPUTER_MODERN), (True, TIMES))
}
USUAL_WIDTH = {False: 0.79, True: 0.95}
"""Also of symbols, which come from Computer Modern in any document."""
CUTS = {6: 7.34, 7: 7.98, 8: 8.51, 9: 9.26}
"""The em of Computer Modern, whose smaller cuts are wider for their size."""
CODE_POINT_WIDTH = 5.2
EXPONENT = re.compile(r"(?<=\d)e([-+]?\d+)")
SIGNS = "+-<>≤±"
SCRIPT_POINTS = 6
BOLD_FORMULAS = 1.17
DIGITS_TO_ZERO = str.maketrans(f"123456789{DIGIT_SPACE}", "0" * 10)
LONGEST_RUN = 14
"""Characters. A longer word gets places to break, so that it fits a narrow column."""
JOINTS = re.compile(r"(?<=[^\W_][/_=,-])(?=\w)|(?<=[a-z]{3})(?=[A-Z][a-z])|(?<=\w)(?=\()")


@dataclass(frozen=True)
class Font:
    """A typeface at a size. Any but Times is measured as Computer Modern, which is wide."""

    is_times: bool
    points: int

    def width(self, text: str) -> float:
        em = self.points if self.is_times else CUTS.get(self.points, self.points)
        return _ems(text, self.is_times) * em

    @lru_cache(maxsize=1024)  # noqa: B019 - fonts are few, and each setting asks again
    def number_width(self, text: str, compact: bool, bold: bool = False) -> float:
        """Signs and powers of ten are mathematics, which is wider, and wider still in bold."""
        formulas, script = Font(False, self.points), Font(False, SCRIPT_POINTS)
        exponents = [] if compact else [each.lstrip("+") for each in EXPONENT.findall(text)]
        rest = text if compact else EXPONENT.sub("", text)
        plain = "".join(character for character in rest if character not in SIGNS)
        symbols = formulas.width("−" * (len(rest) - len(plain)) + "−00" * len(exponents))
        symbols += sum(script.width(each.replace("-", "−")) + 0.5 for each in exponents)
        return self.width(plain) + symbols * (BOLD_FORMULAS if bold else 1)

    def wrap(self, text: str, room: float, hang: float = 0) -> list[float]:
        """The widths of the lines, of which all but the first are indented by `hang`.

        One is wider than `room` only if it cannot be broken.
        """
        if (whole := self.width(text)) <= room + 1e-6:
            return [whole]
        lines: list[float] = []
        for word in one_line(text).split():
            space = self.width(" ")
            for piece in map(self.width, joints(word)):
                if lines and lines[-1] + space + piece <= room + 1e-6:
                    lines[-1] += space + piece
                else:
                    lines.append(piece + hang if lines else piece)
                space = 0
        return lines or [0]


@lru_cache(maxsize=8192)
def _ems(text: str, is_times: bool) -> float:
    known, usual = WIDTHS[is_times], USUAL_WIDTH[is_times]
    return sum(known.get(c) or (CODE_POINT_WIDTH if lacks_glyph(c) else usual) for c in text)


def joints(word: str) -> list[str]:
    """The pieces between which a word may break: at its separators, or within a long run.

    >>> joints("RandomForest-CS")
    ['Random', 'Forest-', 'CS']
    """
    pieces = []
    for piece in JOINTS.split(word):
        step = LONGEST_RUN if len(piece) <= LONGEST_RUN else LONGEST_RUN // 2
        pieces += [piece[i : i + step] for i in range(0, len(piece), step)]
    return pieces


def shapes(numbers: Iterable[str]) -> set[str]:
    """Digits are equally wide, so a column has only a few shapes to measure."""
    return set("\n".join(numbers).translate(DIGITS_TO_ZERO).split("\n"))
