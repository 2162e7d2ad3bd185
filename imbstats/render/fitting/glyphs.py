"""How pdfLaTeX spells each character without a package, and which it lacks."""

import unicodedata
from functools import lru_cache

from imbstats.layout import DIGIT_SPACE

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
    "⁻": "$^-$",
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


@lru_cache(maxsize=4096)
def spelling(character: str) -> str:
    if character.isascii() or character in SPELLINGS:
        return SPELLINGS.get(character, character)
    decomposed = unicodedata.normalize("NFD", character)
    letter, accent = decomposed[0], decomposed[1:]
    if letter.isascii() and letter.isalpha() and accent in ACCENTS:
        return f"\\{ACCENTS[accent]}{{{letter}}}"
    # pdfLaTeX has no glyph for the rest; XeLaTeX and LuaLaTeX may.
    return rf"\ifdefined\Umathchar{{}}{character}\else{{[U+{ord(character):04X}]}}\fi{{}}"


def lacks_glyph(character: str) -> bool:
    """Whether pdfLaTeX prints its code point instead."""
    return "Umathchar" in spelling(character)
