"""The count of the votes that binary classifiers cast."""

import numpy as np
from scipy.special import softmax

from imblearn_core.arrays import Floats, Ints
from imblearn_core.rows import Rows

# Far below any real difference in votes, and far above the rounding in a sum of them.
_SLIVER = 1e-12


def head_starts(rows: Rows) -> Floats:
    """Give each class the sliver of a vote that settles ties: the more frequent, then the first.

    Unlike a rule applied afterwards, this keeps the winner the class with the largest share.
    """
    starts = np.full(len(rows.labels), -np.inf)
    by_frequency = rows.present[np.argsort(-rows.totals[rows.present], kind="stable")]
    starts[by_frequency[::-1]] = np.arange(len(by_frequency)) * _SLIVER
    return starts


class Tally:
    """Votes, with a line per class and a column per row. They may be margins, and so negative."""

    def __init__(self, starts: Floats, n_rows: int) -> None:
        self._starts = starts
        self.votes = starts[:, None].repeat(n_rows, axis=1)
        self.of_margins = False
        self.pair_shares: list[Floats] = []

    @property
    def favourite(self) -> int:
        """The class that was most frequent in training."""
        return int(self._starts.argmax())

    def winners(self) -> Ints:
        """Give the class with the most votes for each row."""
        winners: Ints = self.votes.argmax(axis=0)
        return winners

    def shares(self) -> Floats:
        """Give each row's votes as shares that sum to 1."""
        if self.of_margins:
            return softmax(self.votes, axis=0).T
        # Where no class has a vote, all get about the same share.
        votes = np.maximum(self.votes + 1e3 * _SLIVER, 0)
        shares: Floats = votes / votes.sum(axis=0)
        return shares.T
