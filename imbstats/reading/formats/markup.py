"""The text of a cell, without its LaTeX, Markdown or HTML."""

import html
import re
import unicodedata

from imbstats.reading.formats.spelling import BOLD

ARGUMENT = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
OPTIONAL = r"(?:\[[^\]\n]*\])?"
# Commands whose first arguments are not content. Compiling this is slow, so it waits for a use.
LAYOUT = (
    rf"\\(?:multirow\*?{OPTIONAL}{ARGUMENT}{OPTIONAL}(?:{ARGUMENT}|\*){OPTIONAL}"
    rf"|specialrule(?:{ARGUMENT}){{3}}|(?:rule|fontsize|resizebox){OPTIONAL}(?:{ARGUMENT}){{2}}"
    rf"|(?:(?:top|mid|bottom)rule|addlinespace|footnotemark|makebox|hdashline){OPTIONAL}"
    r"|(?:c(?:mid|dash)?(?:rule|line)|[hX]hline|(?:text|cell|row|arrayrule)?color|colorbox"
    r"|[hv]?phantom|[hv]space|cite[a-z]*|label|caption|footnote|tnote|(?:rotate|scale|par|raise)box"
    rf"|noalign|begin|end|href)\*?{OPTIONAL}(?:\([^()]*\))?{ARGUMENT})"
)
_SYMBOLS = {
    "pm": "±", "textpm": "±", "times": "×", "cdot": "·", "ast": "*", "star": "*", "sim": "~",
    "dag": "†", "dagger": "†", "ddag": "‡", "ddagger": "‡", "bullet": "•", "circ": "◦",
    "uparrow": "↑", "downarrow": "↓", "approx": "≈", "infty": "∞", "textminus": "-", "leq": "≤",
    "le": "≤", "geq": "≥", "ge": "≥", "textless": "<", "textgreater": ">", "textbackslash": "\\",
    "textbar": "|", "textasciitilde": "~", "textasciicircum": "^", "checkmark": "✓",
    "textdagger": "†", "textpercent": "%", "textunderscore": "_", "textendash": "-",
    "textemdash": "-", "newline": "\n",
}  # fmt: skip
_STYLE = re.compile(
    r"(text|math).*|.*(rule|line|size|series|shape|head|foot|box|font|style|strut)|left|right"
    r"|bf|bm|it|em|emph|rm|sc|sf|tt|ul|num|small|tiny|large|boldmath|boldsymbol|quad|centering"
)
_TOKEN = re.compile(r"\\([A-Za-z]+)(\s*\{(?!\}))?|\\(.)|[{}$~]|_(?=[{\s]*\\)", re.DOTALL)
_GAP = "\0"
_DECIMAL = r"\d*\.\d+(?:[eE][-+]?\d+)?"
_LATEX_BOLD = re.compile(r"\\(textbf|mathbf|bf|bm|bfseries|boldsymbol|boldmath)\b")
_MARKDOWN_BOLD = re.compile(r"\*\*.+\*\*|__.+__|<(b|strong)>")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*\*|__|\*|_|`)(?=\S)(.+?)(?<=[^\s\\])\1(?!\w)")
_TAG = re.compile(
    r"(?<!\\)</?(?:[abiup]|em|strong|ins|su[bp]|span|font|mark|small|code|div|img|center|nobr)"
    r"\b[^>]*>"
)


def plain_latex(source: str) -> str:
    r"""A cell's text.

    >>> plain_latex(r"$\mathit{85.3}_{\pm 1.2}^{\dagger}$"), plain_latex(r"$\alpha$-k\_NN")
    ('85.3± 1.2^†', 'α-k_NN')
    """
    text = re.sub(r"\\textsuperscript(?=\{)", "^", re.sub(LAYOUT, "", " ".join(source.split())))
    text = _TOKEN.sub(lambda token: _plain_token(token) or _GAP, text)
    # Markup between two numbers sets off a deviation, and must never join their digits.
    text = re.sub(rf"(?<=[eE]){_GAP}*([-+]){_GAP}*", r"\1", text.strip())
    gap = rf"{_GAP}*[_{_GAP}][ {_GAP}]*"
    text = re.sub(rf"({_DECIMAL}){gap}({_DECIMAL})(?=[\W{_GAP}]*$)", r"\1(\2)", text)
    text = re.sub(rf"(?<=\d){_GAP}+(?=\d)", "_", text).replace(_GAP, "")
    return _spaced(text) + BOLD * bool(_LATEX_BOLD.search(source))


def _plain_token(token: re.Match[str]) -> str:
    command, has_argument, escaped = token.groups()
    if escaped:
        return escaped if escaped in "%&_#${}" else " " if escaped in " ;:," else ""
    if not command:
        return " " if token[0] == "~" else ""
    if command in _SYMBOLS:
        return _SYMBOLS[command]
    try:
        case = "CAPITAL" if command[0].isupper() else "SMALL"
        letter = command.upper().removeprefix("VAR").replace("LAMBDA", "LAMDA")
        return unicodedata.lookup(f"GREEK {case} LETTER {letter}")
    except KeyError:
        # A paper's own \best{...} wraps a score, while its \ours is a name.
        return "" if has_argument or _STYLE.fullmatch(command) else command


def plain_markdown(source: str) -> str:
    r"""A cell's text.

    >>> plain_markdown(r" *85.3* $\pm$ 1.2 "), plain_markdown(r"[k\_NN](https://example.org)")
    ('85.3 ± 1.2', 'k_NN')
    """
    text = re.sub(r"(?<!\\)\$+([^$]+)\$+", lambda math: plain_latex(math[1]), source)
    text = re.sub(r"!\[[^\[\]]*\]\([^()]*\)", "", text)
    text = re.sub(r"(?<!\\)\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*\)", r"\1", text)
    text = re.sub(r"(?<![\d.])10<sup>([-−+]?\d+)</sup>", r"10^\1", text)
    text = re.sub(r"<sup>[^<]*</sup>", "", re.sub(r"(?<=\d)<sub>(?=\d)", " ± ", text))
    text = re.sub(r"(?<!\\)</?br ?/?>", "\n", _TAG.sub("", text))
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    text = re.sub(r"\\([^\w\s]|_)", r"\1", html.unescape(text))
    return _spaced(text) + BOLD * bool(_MARKDOWN_BOLD.search(source))


def _spaced(text: str) -> str:
    """Single spaces, and a line break only before what is no deviation."""
    return re.sub(r" ?\n ?(?=[±(])", " ", re.sub(r"[^\S\n]+", " ", text)).strip()
