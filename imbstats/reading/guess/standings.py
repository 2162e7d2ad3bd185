"""What a table's own ranks or wins, which are left out, say about the direction of its scores."""

import numpy as np

from imbstats.array_types import Floats
from imbstats.reading.guess import checks, words
from imbstats.reading.guess.draft import Draft

# Whether the better method has more of it.
_SIGNS = {"win": 1, "wins": 1} | dict.fromkeys(("rank", "ranks", "ranking", "avgrank"), -1)


def ranked_higher(draft: Draft) -> bool | None:
    """Whether the methods with high scores lead by those ranks or wins; None if they don't tell."""
    methods = draft.varying("method")
    if len(methods) != 1 or any(axis.levels[1:] for axis in draft.having("metric")):
        return None
    found = set()
    for sign, standing in _standings(draft, methods[0].in_header):
        own = np.full(len(methods[0].levels), np.nan)
        own[methods[0].labels.codes[np.isfinite(standing)]] = checks.finite(standing)
        scores = draft.matrix(methods[0], plain=True)
        centred = [checks.ranks(each) - 0.5 for each in scores.T[:200]]
        by_scores = np.nansum(np.reshape(centred, (-1, len(own))), axis=0)
        agreement = sign * checks.correlation(own, by_scores)
        if abs(agreement) > checks.TOGETHER:
            found.add(agreement > 0)
    return found.pop() if len(found) == 1 else None


def _standings(draft: Draft, are_rows: bool) -> list[tuple[int, Floats]]:
    """The rows or columns of ranks or wins, each with its sign."""
    if not are_rows:
        # In a long table, such a column ranks each run and not each method.
        titles = draft.ignored_columns if draft.in_header("dataset") else {}
        fields = [field for field in draft.records.fields if field.title in titles]
        return [(sign, draft.scores(field)) for field in fields if (sign := _sign(field.title))]
    return [
        (sign, np.array([draft.scores(field)[row] for field in draft.scored]))
        for axis, level in draft.ignored_rows
        if axis in draft.axes and (sign := _sign(level))
        for row in np.flatnonzero(draft.axes[axis].labels.among([level]))[:1]
    ]


def _sign(name: str) -> int:
    return sum({_SIGNS.get(word, 0) for word in words.tokens(name)})
