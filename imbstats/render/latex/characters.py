"""Any text as LaTeX that needs no package, and an estimate of how wide it prints."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from imbstats.layout.model import DIGIT_SPACE, one_line

ASCII = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    # After a row's \\, a bare [ or * would be read as its argument.
    **{character: f"{{{character}}}" for character in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
}
GREEK = (
    "αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu "
    "µmu νnu ξxi πpi ρrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma "
    "ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega"
)
SYMBOLS = (
    "±pm ×times ÷div ·cdot •bullet ◦circ ≤leq ≥geq ≠neq ≈approx ∞infty →rightarrow ←leftarrow "
    "↑uparrow ↓downarrow †dagger ‡ddagger ℓell √surd ∈in ⋆star"
)
LETTERS = "ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi …dots §S °textdegree €texteuro £pounds"
SPELLINGS = {
    **ASCII,
    DIGIT_SPACE: r"\phantom{0}",
    **{entry[0]: f"$\\{entry[1:]}$" for entry in f"{GREEK} {SYMBOLS}".split()},
    **{entry[0]: f"\\{entry[1:]}{{}}" for entry in LETTERS.split()},
    **{digit: f"$^{value}$" for value, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{digit: f"$_{value}$" for value, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    "−": "$-$",
    "–": "--",
    "—": "---",
    "‘": "`",
    "’": "'",
    "“": "``",
    "”": "''",
}
ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)

_ARGUMENT = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
RAW = re.compile(rf"(\$[^$]+\$|~?\\[A-Za-z]+(?:{_ARGUMENT})*|\\[^A-Za-z])")
NUMBER = re.compile(r"(?<![\w.])(-?)(\d+(?:\.\d+)?|inf)(?:e([-+]?\d+))?")
EQUATION = re.compile(r"(?<![^ (])(p|\$\\alpha\$|\$\\rho\$) = (\d\.\d+(?:e-\d+)?)")
LONGEST_RUN = 7.5
"""Em. A longer word gets places to break, so that it fits the narrowest wrapped column."""

# Widths in em, of Computer Modern and rounded up.
WIDTHS = {
    character: width
    for characters, width in {
        "ijl.,:;!|'[]·": 0.28,
        " -": 0.34,
        "frstI()": 0.4,
        "cez": 0.45,
        "0123456789/ago*$^~{}\\": 0.5,
        "bdhknpquvxyJS_": 0.56,
        "BCEFLPTZ": 0.72,
        "m%": 0.84,
        "MW—…": 1.03,
    }.items()
    for character in characters
}
USUAL_WIDTH = 0.79
CODE_POINT_WIDTH = 5.2
POWER_OF_TEN_WIDTH = 1.4
DIGITS_TO_ZERO = str.maketrans(f"123456789{DIGIT_SPACE}", "0" * 10)


def escape(text: str, raw: bool = False) -> str:
    r"""Text as LaTeX. With `raw`, $math$ and \commands{} in it stay as they are.

    >>> print(escape("k_NN & α"), escape(r"$k$_NN", raw=True))
    k\_NN \& $\alpha$ $k$\_NN
    """
    if not raw:
        return _escape(text)
    pieces = RAW.split(text)
    return "".join(piece if i % 2 else _escape(piece) for i, piece in enumerate(pieces))


def prose(text: str, raw: bool = False) -> str:
    """Sentences as LaTeX, with each "p = 0.01" set as one unbroken formula."""
    return EQUATION.sub(
        lambda match: f"${match[1].strip('$')}$~=~{number(match[2])}", escape(text, raw)
    )


def number(text: str) -> str:
    r"""A cell of numbers as LaTeX, with true minus signs and powers of ten.

    >>> print(number("-1.6e-30"))
    $-$1.6${\times}10^{-30}$
    """

    def typeset(match: re.Match[str]) -> str:
        sign, digits, exponent = match.groups()
        power = rf"${{\times}}10^{{{int(exponent)}}}$" if exponent else ""
        return ("$-$" if sign else "") + digits.replace("inf", r"$\infty$") + power

    if not text.strip("0123456789./"):  # Most cells: nothing to change.
        return text
    return NUMBER.sub(typeset, "".join(map(_character, text)))


def _escape(text: str) -> str:
    words = unicodedata.normalize("NFC", one_line(text)).split(" ")
    return " ".join(map(_word, words))


@lru_cache(maxsize=4096)
def _word(word: str) -> str:
    spelled = [_character(character) for character in word]
    if word.startswith("'"):
        spelled[0] = "`"
    for i in range(1, len(word)):
        if word[i] == word[i - 1] and word[i] in "-'":
            spelled[i] = "{}" + spelled[i]  # Two of these would print as one dash or quote.
    if width(word) > LONGEST_RUN:
        for i in _break_points(word):
            spelled[i] += r"\allowbreak{}"
    return "".join(spelled)


def _break_points(word: str) -> list[int]:
    """Where a long word may break: after its separators, or anywhere in a long run without one."""
    points = []
    run = 0.0
    for i, character in enumerate(word[:-1]):
        run += width(character)
        if character in "/_-=" or run + width(word[i + 1]) > LONGEST_RUN:
            points.append(i)
            run = 0.0
    return points


@lru_cache(maxsize=4096)
def _character(character: str) -> str:
    if character.isascii() or character in SPELLINGS:
        return SPELLINGS.get(character, character)
    decomposed = unicodedata.normalize("NFD", character)
    letter, accent = decomposed[0], decomposed[1:]
    if letter.isascii() and letter.isalpha() and accent in ACCENTS:
        return f"\\{ACCENTS[accent]}{{{letter}}}"
    # pdfLaTeX has no glyph for the rest; XeLaTeX and LuaLaTeX may.
    return rf"\ifdefined\Umathchar{{}}{character}\else{{[U+{ord(character):04X}]}}\fi{{}}"


@lru_cache(maxsize=4096)
def width(text: str) -> float:
    """About how wide the text prints, in em."""
    return sum(
        CODE_POINT_WIDTH
        if "Umathchar" in _character(character)
        else WIDTHS.get(character, USUAL_WIDTH)
        for character in text
    )


def widest_number(texts: Sequence[str]) -> float:
    """Digits are equally wide, so a column has only a few shapes to measure."""
    shapes = set("\n".join(texts).translate(DIGITS_TO_ZERO).split("\n"))
    minus_sign = USUAL_WIDTH - WIDTHS["-"]
    return max(
        width(shape) + shape.count("-") * minus_sign + shape.count("e") * POWER_OF_TEN_WIDTH
        for shape in shapes
    )
