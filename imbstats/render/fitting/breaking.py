"""Where a long name may break."""

import re

LONGEST_RUN = 14
"""Characters. A longer word gets places to break, so that it fits a narrow column."""
JOINTS = re.compile(r"(?<=[^\W_][/_=,-])(?=\w)|(?<=[a-z]{3})(?=[A-Z][a-z])|(?<=\w)(?=\()")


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
