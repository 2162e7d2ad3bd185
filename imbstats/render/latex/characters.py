"""Any text as LaTeX that needs no package."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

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
    '"': r'\texttt{"}',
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
EQUATION = re.compile(
    r"(?<![^ (])(p|\$\\alpha\$|\$\\rho\$|(?:F|\$\\chi\$\$\^2\$)\([\d., ]+\)) "
    r"(=|\$\\leq\$|\\textless\{\}) (\d+(?:\.\d+)?(?:e-\d+)?)"
)
SYMBOLS_IN_PROSE = {
    r"(a $-$ b)/(\textbar{}a\textbar{} + \textbar{}b\textbar{})": "$(a-b)/(|a|+|b|)$",
    "; R+ is": "; $R^+$ is",
    "effect r is": "effect $r$ is",
    " t test": " $t$~test",
}
LONGEST_RUN = 14
"""Characters. A longer word gets places to break, so that it fits a narrow column."""
JOINTS = re.compile(r"(?<=[^\W_][/_=,-])(?=\w)|(?<=[a-z]{3})(?=[A-Z][a-z])|(?<=\w)(?=\()")


def escape(text: str, raw: bool = False, wrapped: bool = False) -> str:
    r"""Text as LaTeX. With `raw`, $math$ and \commands{} in it stay as they are.

    Text that is `wrapped` may break between any of its words' `joints`.

    >>> print(escape("k_NN & α"), escape(r"$k$_NN", raw=True))
    k\_NN \& $\alpha$ $k$\_NN
    """
    if not raw:
        return _escape(text, wrapped)
    pieces = RAW.split(text)
    return "".join(piece if i % 2 else _escape(piece, wrapped) for i, piece in enumerate(pieces))


def prose(text: str, raw: bool = False) -> str:
    """Sentences as LaTeX, with each "p = 0.01" set as one unbroken formula."""

    def formula(match: re.Match[str]) -> str:
        return f"${match[1].replace('$', '')}$~{match[2]}~{number(match[3])}"

    text = EQUATION.sub(formula, escape(text, raw))
    for plain, typeset in SYMBOLS_IN_PROSE.items():
        text = text.replace(plain, typeset)
    return text


def number(text: str, compact: bool = False) -> str:
    r"""A cell of numbers as LaTeX, with true minus signs and powers of ten.

    >>> print(number("-1.6e-30"), number("1.6e-3", compact=True))
    $-$1.6${\times}10^{-30}$ 1.6e$-$3
    """

    def typeset(match: re.Match[str]) -> str:
        sign, digits, exponent = match.groups()
        power = rf"${{\times}}10^{{{int(exponent)}}}$" if exponent else ""
        if exponent and compact:
            power = "e" + exponent.replace("-", "$-$").replace("+", "$+$")
        return ("$-$" if sign else "") + digits.replace("inf", r"$\infty$") + power

    if not text.strip("0123456789./"):  # Most cells: nothing to change.
        return text
    spelled = (f"${c}$" if c in "<>" else _character(c) for c in text)
    return NUMBER.sub(typeset, "".join(spelled))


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


def lacks_glyph(character: str) -> bool:
    """Whether pdfLaTeX prints its code point instead."""
    return "Umathchar" in _character(character)


def _escape(text: str, wrapped: bool) -> str:
    words = unicodedata.normalize("NFC", one_line(text)).split(" ")
    return " ".join(_word(word, wrapped) for word in words)


@lru_cache(maxsize=4096)
def _word(word: str, wrapped: bool) -> str:
    spelled = [_character(character) for character in word]
    if word.startswith("'"):
        spelled[0] = "`"
    for i in range(1, len(word)):
        if word[i] == word[i - 1] and word[i] in "-'":
            spelled[i] = "{}" + spelled[i]  # Two of these would print as one dash or quote.
    if wrapped or len(word) > LONGEST_RUN + 6:
        for end in accumulate(map(len, joints(word)[:-1])):
            spelled[end - 1] += "" if word[end - 1] == "-" else r"\allowbreak{}"
    return "".join(spelled)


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
