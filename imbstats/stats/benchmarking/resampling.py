"""The bootstrap behind every interval of a leaderboard.

A resample is a count for each data set, or for each run, so that most statistics of thousands of
resamples are one matrix product.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError, check_choice
from imbstats.progress import tracked
from imbstats.stats.arrays import as_numbers, batches, check_draws, refuse_plus_infinity
from imbstats.stats.choices import RESAMPLED

FEWEST_RUNS = 3
FEWEST_DEGREES = 4
"""With fewer degrees of freedom, no interval from resampling covers as it says."""
CELLS_AT_ONCE = 2**18


def as_runs(scores: ArrayLike) -> Floats:
    """Check N x k or N x k x R scores, and sort each cell's runs, with the missing ones last."""
    runs = as_numbers(scores, "scores")
    if runs.ndim not in (2, 3) or not runs.size:
        raise InputError(
            "scores must be data sets by methods, or data sets by methods by runs, but their "
            f"shape is {runs.shape}."
        )
    refuse_plus_infinity(runs)
    return np.sort(np.atleast_3d(runs), axis=2)


def draw_counts(rng: np.random.Generator, rows: int, picks: int, size: int) -> Ints:
    """Rows x size: how often each of `size` things comes up in `picks` draws with replacement."""
    picked = rng.integers(size, size=(rows, picks), dtype=np.uint32)
    places = picked + np.arange(0, rows * size, size)[:, None]
    return np.bincount(places.ravel(), minlength=rows * size).reshape(rows, size)


@dataclass(frozen=True, eq=False)
class Sample:
    """A batch of B resamples. An axis that is the same in all of them has length 1."""

    runs: Floats
    """N x k x R, as observed."""
    datasets: Floats
    """B x N: how often each data set counts."""
    run_counts: Sequence[Floats] | None = None
    """Per method, N x R x B: how often each run counts. None where each counts once."""

    def cell_means(self, values: Floats) -> Floats:
        """B x N x k means of a value per run."""
        present = ~np.isnan(self.runs)
        with np.errstate(invalid="ignore"):
            shares = np.where(present, values, 0.0) / present.sum(axis=2, keepdims=True)
        whole: Floats = shares.sum(axis=2)
        if self.run_counts is None:
            return whole[None]
        usable = np.isfinite(whole)
        shares[~usable] = 0
        means = np.stack([(shares[:, j, None] @ c)[:, 0] for j, c in enumerate(self.run_counts)])
        means[~usable.T] = whole.T[~usable.T][:, None]
        return means.T

    @cached_property
    def means(self) -> Floats:
        """B x N x k mean scores."""
        return self.cell_means(self.runs)

    def average(self, cells: Floats) -> Floats:
        """B x m means over the data sets of B x N x m finite values, skipping NaN."""
        present = ~np.isnan(cells[0])
        filled = cells if present.all() else np.where(present, cells, 0.0)
        total = self.datasets @ filled[0] if self.run_counts is None else filled.sum(axis=1)
        with np.errstate(invalid="ignore"):
            means: Floats = total / (self.datasets @ present)
        return means


Statistic = Callable[[Sample], Floats]
"""From a batch of resamples to B x m values."""


class Bootstrap:
    """Resamples of whole data sets, or of each method's runs within each data set."""

    def __init__(self, runs: Floats, over: str, draws: int, seed: int) -> None:
        check_choice("--resample", over, RESAMPLED)
        check_draws(draws, seed)
        self.runs, self.over, self.draws, self.seed = runs, over, draws, seed
        self.sizes: Ints = (~np.isnan(runs)).sum(axis=2)
        self.observed = Sample(runs, np.ones((1, len(runs))))
        fewest = self.sizes[np.isfinite(runs).any(axis=2)].min(initial=FEWEST_RUNS)
        if over == "runs" and fewest < FEWEST_RUNS:
            raise InputError(
                f"--resample runs needs at least {FEWEST_RUNS} runs of every method on every data "
                f"set, and one has {fewest}. Add runs, or use --resample datasets."
            )

    def distributions(self, statistics: Sequence[Statistic]) -> list[Floats]:
        """For each statistic, m x draws values, all from the same resamples."""
        parts = [[statistic(sample).T for statistic in statistics] for sample in self._samples()]
        return [np.concatenate(pieces, axis=1) for pieces in zip(*parts, strict=True)]

    def _samples(self) -> Iterator[Sample]:
        rng = np.random.default_rng(self.seed)
        n, k, r = self.runs.shape
        # Methods share a batch's counts of runs at different offsets, so a batch must be longer.
        cells = max(CELLS_AT_ONCE, 2 * k * n * r)
        for batch in tracked(batches(self.draws, n * r, cells), "Resampling"):
            size = batch.stop - batch.start
            if self.over == "datasets":
                yield Sample(self.runs, draw_counts(rng, size, n, n).astype(np.float64))
            else:
                yield Sample(self.runs, self.observed.datasets, self._run_counts(rng, size))

    def _run_counts(self, rng: np.random.Generator, size: int) -> list[Floats]:
        """Runs are independent, so in one resample no two methods have the same counts."""
        n, k, r = self.runs.shape
        drawn: dict[bytes, Floats] = {}
        for sizes in self.sizes.T:
            if sizes.tobytes() in drawn:
                continue
            counts = drawn[sizes.tobytes()] = np.zeros((n, r, size + k))
            for runs in np.unique(sizes[sizes > 0]).tolist():
                rows = np.flatnonzero(sizes == runs)
                picked = draw_counts(rng, len(rows) * (size + k), runs, runs)
                counts[rows, :runs] = picked.reshape(len(rows), -1, runs).transpose(0, 2, 1)
        return [drawn[sizes.tobytes()][:, :, j : j + size] for j, sizes in enumerate(self.sizes.T)]
