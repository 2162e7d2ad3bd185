"""A Markdown or LaTeX table, as pasted from a paper, to a grid of plain cells."""

import html
import re
import unicodedata
from dataclasses import replace

from imbstats.errors import InputError
from imbstats.reading.table import Grid

_ARGUMENT = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_OPTIONAL = r"(?:\[[^\]\n]*\])?"
_ENVIRONMENT = r"(?:tabular[x*y]?|longtable|tblr)"
_BEGIN = re.compile(rf"\\begin\{{{_ENVIRONMENT}\}}(?:\s*(?:\[[^\]]*\]|{_ARGUMENT}(?!\s*&))){{1,3}}")
_END = re.compile(rf"\\end\{{{_ENVIRONMENT}\}}")
_LINE_BREAKS = re.compile(
    rf"\\begin\{{tabular\}}{_OPTIONAL}{_ARGUMENT}([^&]*?)\\end\{{tabular\}}"
    rf"|\\(?:makecell|shortstack|thead){_OPTIONAL}({_ARGUMENT})"
)
_ROW_END = re.compile(r"\\\\\*?(?:\[-?[\d.]+\w\w\])?|\\tabularnewline")
# Commands whose first arguments are not content.
_LAYOUT = re.compile(
    rf"\\(?:multirow{_OPTIONAL}{_ARGUMENT}(?:{_ARGUMENT}|\*)|specialrule(?:{_ARGUMENT}){{3}}"
    rf"|rule{_OPTIONAL}(?:{_ARGUMENT}){{2}}|(?:top|mid|bottom)rule{_OPTIONAL}|addlinespace{_OPTIONAL}"
    r"|(?:c(?:mid)?(?:rule|line)|hhline|(?:text|cell|row)?color|colorbox|[hv]?phantom|[hv]space"
    r"|cite[pt]?|label|caption|footnote(?:mark)?|tnote|rotatebox|noalign)"
    rf"\*?{_OPTIONAL}(?:\(\w*\))?{_ARGUMENT}|footnotemark{_OPTIONAL})"
)
_SPAN = re.compile(rf"\s*\\multicolumn\s*\{{(\d{{1,3}})\}}\s*{_ARGUMENT}")
_SYMBOLS = {
    "pm": "±",
    "textpm": "±",
    "times": "×",
    "cdot": "·",
    "ast": "*",
    "star": "*",
    "sim": "~",
    "dag": "†",
    "dagger": "†",
    "ddag": "‡",
    "ddagger": "‡",
    "bullet": "•",
    "circ": "◦",
    "uparrow": "↑",
    "downarrow": "↓",
    "approx": "≈",
    "infty": "∞",
    "textminus": "-",
    "leq": "≤",
    "le": "≤",
    "geq": "≥",
    "ge": "≥",
    "textless": "<",
    "textgreater": ">",
    "textbackslash": "\\",
    "textbar": "|",
    "textasciitilde": "~",
    "textasciicircum": "^",
}
_STYLE = re.compile(
    r"(text|math).*|.*(rule|line|size|series|shape|head|foot|box|font)"
    r"|bf|bm|it|em|emph|rm|sc|sf|tt|ul|num|small|tiny|large|boldmath|boldsymbol|quad|centering"
)
_TOKEN = re.compile(r"\\([A-Za-z]+)(\s*\{(?!\}))?|\\(.)|[{}$~]|_(?=\{?\s*\\pm)", re.DOTALL)
_GAP = "\0"
_MARKDOWN_RULE = re.compile(r"[\s|:+=]*-[-\s|:+=]*")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*\*|__|\*|_|`)(?=\S)(.+?)(?<=[^\s\\])\1(?!\w)")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|ins|sub|span|font|mark)\b[^>]*>|<sup>[^-−<]*</sup>")


def grid_of_markup(text: str, origin: str) -> Grid:
    """The cells of the one table in the text, without their markup."""
    is_latex = _BEGIN.search(text) or re.search(r"(?m)^[^|\n]*&.*\\\\", text)
    return _latex(text, origin) if is_latex else _markdown(text, origin)


def _latex(text: str, origin: str) -> Grid:
    text = re.sub(r"(?<!\\)%.*", "", text)
    caption = re.search(rf"\\caption{_OPTIONAL}({_ARGUMENT})", text)
    text = _LINE_BREAKS.sub(lambda cell: _ROW_END.sub(" ", cell[1] or cell[2] or ""), text)
    starts = list(_BEGIN.finditer(text))
    _check_one(len(starts), origin)
    start = starts[0].end() if starts else 0
    line = text.count("\n", 0, start) + 1
    rows, lines = [], []
    for source in _ROW_END.split(_END.split(text[start:])[0]):
        row = []
        for cell in re.split(r"(?<!\\)&", _LAYOUT.sub("", source)):
            row.append(_plain_latex(_SPAN.sub("", cell)))
            if span := _SPAN.search(cell):
                row += [""] * (int(span[1]) - 1)
        rows.append(row)
        lines.append(line + source.partition("&")[0].count("\n"))
        line += source.count("\n")
    titles = (_plain_latex(caption[1]),) if caption else ()
    return replace(Grid.of_rows(rows, lines, origin), titles=titles)


def _plain_latex(source: str) -> str:
    r"""A cell's text.

    >>> _plain_latex(r"$\mathbf{85.3}_{\pm 1.2}^{\dagger}$"), _plain_latex(r"$\alpha$-k\_NN")
    ('85.3± 1.2^†', 'α-k_NN')
    """
    source = re.sub(r"\\textsuperscript(?=\{)", "^", source)
    text = _TOKEN.sub(lambda token: _plain_token(token) or _GAP, source)
    # Markup between two numbers sets off a deviation, and must never join their digits.
    text = re.sub(rf"(\.\d+){_GAP}*[_{_GAP}]{_GAP}*(\d*\.\d+){_GAP}*$", r"\1(\2)", text.strip())
    text = re.sub(rf"(?<=\d){_GAP}+(?=\d)", " ", text)
    return " ".join(text.replace(_GAP, "").split())


def _plain_token(token: re.Match[str]) -> str:
    command, has_argument, escaped = token.groups()
    if escaped:
        return escaped if escaped in "%&_#${}" else " " if escaped in " ;:" else ""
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


def _markdown(text: str, origin: str) -> Grid:
    rows, lines, titles = [], [], []
    tables, in_table = 0, False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if _MARKDOWN_RULE.fullmatch(line):
            tables += "|" in line and not in_table
            in_table = in_table or "|" in line
        elif "|" in line:
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            rows.append([_plain_markdown(cell) for cell in cells])
            lines.append(number)
        elif line and not rows:
            titles.append(line.lstrip("# "))
        else:
            in_table = False
    _check_one(tables, origin)
    return replace(Grid.of_rows(rows, lines, origin), titles=tuple(titles[-1:]))


def _plain_markdown(source: str) -> str:
    r"""A cell's text.

    >>> _plain_markdown(r" **85.3** $\pm$ 1.2 "), _plain_markdown(r"[k\_NN](https://example.org)")
    ('85.3 ± 1.2', 'k_NN')
    """
    text = re.sub(r"(?<!\\)\$([^$]+)\$", lambda math: _plain_latex(math[1]), source)
    text = re.sub(r"(?<!\\)\[([^\[\]]*)\]\([^()]*\)", r"\1", text)
    text = re.sub(r"(?<=10)<sup>(.*?)</sup>", r"^\1", text) if "×" in text else text
    text = re.sub(r"(?<!\\)<br ?/?>", " ", _TAG.sub("", re.sub(r"(?<=\d)<sub>(?=\d)", " ± ", text)))
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    return re.sub(r"\\([^\w\s]|_)", r"\1", html.unescape(text)).strip()


def _check_one(tables: int, origin: str) -> None:
    if tables > 1:
        raise InputError(
            f"{origin} holds {tables} tables. Put each in a file of its own; "
            "several files can be read together."
        )
