"""What a classifier said about some rows: all that a metric may look at."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from imblearn_core.arrays import Bools, Floats, Ints
from imblearn_core.datasets import Dataset

Counts = list[list[int]]
"""A confusion matrix, as [true class, predicted class, rows] for each entry that is not 0."""


class NoProbabilitiesError(ValueError):
    """A metric needs probabilities, and the classifier gives none."""


@dataclass(frozen=True, eq=False)
class Answers:
    """Classes are positions among the categories of `data.y`; `scores` has a column for each.

    `positive` is None where more than two classes count alike. Answers that are rebuilt from a
    checkpoint lack some fields, and a metric that needs those fails on them.
    """

    data: Dataset
    positive: int | None
    true: Ints
    predicted: Ints
    rows: Bools | None = None
    kept_scores: Floats | None = None
    are_probabilities: bool = False
    seconds: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def from_counts(cls, data: Dataset, positive: int | None, counts: Counts) -> Answers:
        true, predicted, rows = np.array(counts).T
        return cls(data, positive, true.repeat(rows), predicted.repeat(rows))

    @property
    def counts(self) -> Counts:
        # In order of appearance, so that rebuilt answers add up their classes in the same order.
        size = len(self.labels)
        codes, pairs = pd.factorize(self.true.astype(np.intp) * size + self.predicted)
        counts: Counts = np.column_stack([*divmod(pairs, size), np.bincount(codes)]).tolist()
        return counts

    @property
    def labels(self) -> NDArray[Any]:
        return np.asarray(self.data.y.array.categories)

    @property
    def classes(self) -> Ints:
        """The classes that have rows in the data set, in the order of their sorted labels."""
        present: Ints = np.unique(self.data.y.cat.codes)
        return present[np.argsort(self.labels[present])]

    @property
    def scores(self) -> Floats:
        if self.kept_scores is None:
            raise LookupError("the scores were not kept")
        return self.kept_scores

    @property
    def probabilities(self) -> Floats:
        if not self.are_probabilities:
            raise NoProbabilitiesError("the classifier gives no probabilities")
        # Shares that were summed can pass 1 by a rounding, which scikit-learn refuses.
        return self.scores.clip(0, 1)
