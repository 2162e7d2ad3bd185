"""The matrix that one analysis looks at: one metric, one split, data sets by methods."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from imbstats.array_types import Floats, Ints, Mask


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
    """N x k x R scores, paired across methods along the last axis and padded with NaN."""
    folds_per_repeat: Ints | None = None
    """Per data set; None unless the file tells folds from repeats."""
    resample: str = "fold"
    """What messages call a fold: it may be a repeated run."""
    missing: str | None = None
    """'worst' or 'pairwise' while `values` still holds NaN under that policy."""
    aliases: tuple[tuple[Mapping[str, str], str], ...] = ()
    """Display names that stand for the levels of several factors at once."""
    notes: tuple[str, ...] = ()
    """Sentences that every output must carry: direction, split, folds, missing scores."""

    def with_methods(self, columns: Sequence[int]) -> Panel:
        """The panel of these methods alone, in this order."""
        keep = list(columns)
        return replace(
            self,
            values=self.values[:, keep],
            methods=tuple(self.methods[j] for j in keep),
            factors={name: tuple(levels[j] for j in keep) for name, levels in self.factors.items()},
            spread=None if self.spread is None else self.spread[:, keep],
            train=None if self.train is None else self.train[:, keep],
            folds=None if self.folds is None else self.folds[:, keep],
        )

    def with_datasets(self, keep: Mask) -> Panel:
        """The panel of these data sets alone."""
        arrays = ("values", "higher_is_better", "spread", "train", "folds", "folds_per_repeat")
        return replace(
            self,
            datasets=tuple(compress(self.datasets, keep)),
            attributes={name: tuple(compress(own, keep)) for name, own in self.attributes.items()},
            **{name: own[keep] for name in arrays if (own := getattr(self, name)) is not None},
        )
