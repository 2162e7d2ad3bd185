"""What pandoc must be told to keep all of our LaTeX. It reads both ways of a condition."""

PLAIN_MEANINGS = {
    r"\rlap": r"\def\rlap#1{#1}",
    r"\smash": r"\def\smash#1{#1}",
    r"\boldmath": r"\def\boldmath{}",
    r"\rotatebox": r"\def\rotatebox#1#2{#2}",
    r"\resizebox": r"\def\resizebox#1#2#3{#3}",
    r"\parbox[": r"\renewcommand{\parbox}[3][]{#3}",
    r"\AtEndDocument": r"\def\AtEndDocument#1{#1}",
}


def for_pandoc(source: str) -> str:
    """Source that LaTeX skips."""
    return rf"\ifdefined\pandoc{source}\fi"


def plain_meanings(body: str) -> str:
    """Definitions for the commands in `body` whose content pandoc would drop."""
    needed = "".join(meaning for command, meaning in PLAIN_MEANINGS.items() if command in body)
    return needed and f"{for_pandoc(needed)} % LaTeX skips what is for pandoc.\n"
