"""What a table's own ranks or wins, which are left out, say about the direction of its scores."""

import numpy as np

from imbstats.reading.guess import checks
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.vocabulary import words

# Whether the better method has more of it.
_SIGNS = {"win": 1, "wins": 1, "rank": -1, "ranks": -1, "ranking": -1, "avgrank": -1}


def ranked_higher(draft: Draft) -> bool | None:
    """Whether the methods with high scores lead by those ranks or wins; None if they don't tell."""
    methods, found = draft.varying("method"), set()
    if len(methods) != 1 or any(axis.levels[1:] for axis in draft.having("metric")):
        return None
    # In a long table, a column of ranks is about each run and not each method.
    columns = (
        draft.ignored_columns if draft.in_header("dataset") and not methods[0].in_header else {}
    )
    standings = {f.title: draft.scores(f) for f in draft.records.fields if f.title in columns}
    for axis, level in draft.ignored_rows:
        if methods[0].in_header and axis in draft.axes:
            row = np.argmax(draft.axes[axis].labels.among([level]))
            standings[level] = np.array([draft.scores(field)[row] for field in draft.scored])
    for name, cells in standings.items():
        if sign := sum({_SIGNS.get(word, 0) for word in words.tokens(name)}):
            standing = np.full(len(methods[0].levels), np.nan)
            standing[methods[0].labels.codes[np.isfinite(cells)]] = checks.finite(cells)
            by_scores = np.nansum(checks.ranks_within(draft.matrix(methods[0])) - 0.5, axis=1)
            if abs(agreement := sign * checks.correlation(standing, by_scores)) > checks.TOGETHER:
                found.add(agreement > 0)
    return found.pop() if len(found) == 1 else None
