"""Any text as LaTeX that needs no package."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

from imbstats.layout import one_line
from imbstats.render.fitting import LONGEST_RUN, joints, spelling

_ARGUMENT = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
RAW = re.compile(rf"(\$[^$]+\$|~?\\[A-Za-z]+(?:{_ARGUMENT})*|\\[^A-Za-z])")
NUMBER = re.compile(r"(?<![\w.\\])(-?)(\d+(?:\.\d+)?|inf)(?:e([-+]?\d+))?")
EQUATION = re.compile(
    r"(?<![^ (])(p|\$\\alpha\$|\$\\rho\$|(?:F|\$\\chi\$\$\^2\$)\([\d., ]+\)) "
    r"(=|\$\\leq\$|\\textless\{\}) (\d+(?:\.\d+)?(?:e-\d+)?)"
)
SYMBOLS_IN_PROSE = {
    r"(a $-$ b)/(\textbar{}a\textbar{} + \textbar{}b\textbar{})": "$(a-b)/(|a|+|b|)$",
    "; R+ is": "; $R^+$ is",
    "effect r is": "effect $r$ is",
    " t test": " $t$~test",
    " p-value": " $p$-value",
}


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
    >>> print(number("[−∞, inf]"))
    {[}$-$$\infty$, $\infty${]}
    """

    def typeset(match: re.Match[str]) -> str:
        sign, digits, exponent = match.groups()
        power = rf"${{\times}}10^{{{int(exponent)}}}$" if exponent else ""
        if exponent and compact:
            power = "e" + exponent.replace("-", "$-$").replace("+", "$+$")
        return ("$-$" if sign else "") + digits.replace("inf", r"$\infty$") + power

    if not text.strip("0123456789./"):  # Most cells: nothing to change.
        return text
    spelled = (f"${c}$" if c in "<>" else spelling(c) for c in text)
    return NUMBER.sub(typeset, "".join(spelled))


def _escape(text: str, wrapped: bool) -> str:
    words = unicodedata.normalize("NFC", one_line(text)).split(" ")
    return " ".join(_word(word, wrapped) for word in words)


@lru_cache(maxsize=4096)
def _word(word: str, wrapped: bool) -> str:
    spelled = [spelling(character) for character in word]
    if word.startswith("'"):
        spelled[0] = "`"
    for i in range(1, len(word)):
        if word[i] == word[i - 1] and word[i] in "-'":
            spelled[i] = "{}" + spelled[i]  # Two of these would print as one dash or quote.
    if wrapped or len(word) > LONGEST_RUN + 6:
        for end in accumulate(map(len, joints(word)[:-1])):
            spelled[end - 1] += "" if word[end - 1] == "-" else r"\allowbreak{}"
    return "".join(spelled)
