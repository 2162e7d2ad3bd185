"""The matrix that one analysis looks at: one metric, one split, data sets by methods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from imbstats.array_types import Floats, Ints, Mask

_BY_CELL = ("spread", "train", "folds", "lost", "failures")
Design = Literal["folds", "runs", "seeds"]
"""Folds share training rows, and runs are independent. Bare seeds or repeats may be either."""


@dataclass(frozen=True, eq=False)
class Panel:
    """Scores of k methods on N data sets, in the file's own units and order."""

    values: Floats
    """N x k, folds averaged. NaN where a score is missing."""
    datasets: tuple[str, ...]
    methods: tuple[str, ...]
    """Unique names: each method's levels of the factors that vary, joined by '/'."""
    factors: Mapping[str, tuple[str, ...]]
    """For each factor, every method's level. A flat table has the one factor 'method'."""
    attributes: Mapping[str, tuple[str, ...]]
    """For each column that describes the data sets, every data set's value."""
    metric: str | None
    higher_is_better: Mask
    """One direction per data set."""
    group: Mapping[str, str]
    """The `--by` levels that this panel stands for; empty without `--by`."""
    direction_assumed: bool = False
    """Nothing told the direction, so the output says 'higher' and never 'better'."""
    relative: bool = False
    """Whether scores are compared by relative differences, as where scales differ."""
    decimals: int | None = None
    """Decimals that the input printed; None where it was not rounded for print."""
    spread: Floats | None = None
    """N x k standard deviations, over folds or as the cells gave them."""
    train: Floats | None = None
    """N x k training scores, for display only."""
    folds: Floats | None = None
    """N x k x R scores of the folds or runs, padded with NaN."""
    design: Design = "folds"
    paired: bool = True
    """Whether a place on the last axis of `folds` is the same fold or run for every method."""
    lost: Mask | None = None
    """N x k x R: the folds or runs that were made and have no score."""
    folds_per_repeat: Ints | None = None
    """Per data set; None unless the file tells folds from repeats or seeds."""
    seeds: Ints | None = None
    """N x R: each fold's seed, where seeds may only restart the models on fixed folds."""
    failures: NDArray[np.object_] | None = None
    """N x k: the file's word for a failed run, such as 'timeout', or ''."""
    missing: str | None = None
    """'worst' or 'pairwise' while `values` still holds NaN under that policy."""
    aliases: tuple[tuple[Mapping[str, str], str], ...] = ()
    """Display names that stand for the levels of several factors at once."""
    notes: tuple[str, ...] = ()
    """Sentences that every output must carry: direction, split, folds, missing scores."""

    @property
    def resample(self) -> str:
        """What messages call one entry of `folds`."""
        return "fold" if self.design == "folds" else "run"

    @property
    def has_both_directions(self) -> bool:
        return bool(self.higher_is_better.any() != self.higher_is_better.all())

    def datasets_at(self, rows: Mask) -> list[str]:
        return list(compress(self.datasets, rows))

    def with_methods(self, columns: Sequence[int]) -> Panel:
        """The panel of these methods alone, in this order."""
        keep = list(columns)
        return replace(
            self,
            values=self.values[:, keep],
            methods=tuple(self.methods[j] for j in keep),
            factors={name: tuple(levels[j] for j in keep) for name, levels in self.factors.items()},
            **{name: array[:, keep] for name, array in self._arrays(*_BY_CELL)},
        )

    def with_datasets(self, keep: Mask) -> Panel:
        """The panel of these data sets alone."""
        arrays = self._arrays("values", "higher_is_better", "folds_per_repeat", "seeds", *_BY_CELL)
        return replace(
            self,
            datasets=tuple(compress(self.datasets, keep)),
            attributes={name: tuple(compress(row, keep)) for name, row in self.attributes.items()},
            **{name: array[keep] for name, array in arrays},
        )

    def with_note(self, note: str) -> Panel:
        return replace(self, notes=(*self.notes, note))

    def _arrays(self, *names: str) -> list[tuple[str, Any]]:
        return [(name, array) for name in names if (array := getattr(self, name)) is not None]
