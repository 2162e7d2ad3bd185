"""The checks that every statistic makes, and batches of bounded size."""

import numpy as np
from numpy.typing import ArrayLike

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError

BATCH_CELLS = 2**16
"""Cells worked on at once: few enough to stay in the processor's cache."""
MOST_DRAWS = 1_000_000


class PairError(InputError):
    """One pair cannot be tested. `pair` is its index in `first` and `second`.

    >>> PairError("They share no data set.", pair=3).pair
    3
    """

    def __init__(self, message: str, pair: int = 0) -> None:
        super().__init__(message)
        self.pair = pair


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Convert to floats, or say which argument holds something else."""
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be an array of numbers: {error}.") from error


def as_table(scores: ArrayLike, fewest_methods: int = 2) -> Floats:
    """Check an N x k table, in which NaN is a missing score and -inf a failed run."""
    table = as_numbers(scores, "scores")
    if table.ndim != 2 or table.shape[0] < 1 or table.shape[1] < fewest_methods:
        raise InputError(
            "scores must have a row for each data set and a column for each of at least "
            f"{'two methods' if fewest_methods > 1 else 'one method'}, but its shape is "
            f"{table.shape}."
        )
    refuse_plus_infinity(table)
    return table


def refuse_plus_infinity(scores: Floats) -> None:
    if (scores == np.inf).any():
        raise InputError("A score is +inf. Higher is better here, and a failed run is -inf.")


def two_columns(x: ArrayLike, y: ArrayLike) -> Floats:
    """The table of two methods' paired scores."""
    left, right = as_numbers(x, "x"), as_numbers(y, "y")
    if left.ndim != 1 or left.shape != right.shape or not left.size:
        raise InputError(
            "x and y must each hold one score per data set, in the same order, but their "
            f"shapes are {left.shape} and {right.shape}."
        )
    return np.column_stack([left, right])


def as_pairs(first: ArrayLike, second: ArrayLike, k: int) -> tuple[Ints, Ints]:
    """Check the column indices of the pairs."""
    left, right = np.asarray(first), np.asarray(second)
    if left.ndim != 1 or left.shape != right.shape or not left.size:
        raise InputError("first and second must be equally long, non-empty lists of columns.")
    if any(s.dtype.kind not in "iu" or s.min() < 0 or s.max() >= k for s in (left, right)):
        raise InputError(f"first and second must hold whole numbers from 0 to {k - 1}.")
    return left.astype(np.int64, copy=False), right.astype(np.int64, copy=False)


def refuse_failures(table: Floats, what: str) -> None:
    """Refuse failed runs where a statistic needs the size of each difference."""
    if np.isinf(table).any():
        raise InputError(
            f"A failed run has no score to use in {what}. Give it one with --fill, "
            "or use a test that needs only the order of the scores."
        )


def refuse_gaps(table: Floats, what: str) -> None:
    """Refuse failed runs and missing scores where a statistic needs every cell."""
    refuse_failures(table, what)
    refuse_missing(table, what)


def refuse_missing(table: Floats, what: str) -> None:
    if np.isnan(table).any():
        raise InputError(
            f"Every method needs a score on every data set for {what}. Leave out the "
            "incomplete data sets, or use Friedman ranks, which allow missing scores."
        )


def check_share(name: str, value: float) -> None:
    """Refuse a level or a fraction that is not strictly between 0 and 1."""
    if not 0 < value < 1:
        raise InputError(f"{name} must be above 0 and below 1, not {value}.")


def check_count(name: str, value: int, least: int) -> None:
    """Refuse a count that is not whole or is too small."""
    if not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value}.")


def check_draws(draws: int, seed: int, fewest: int = 100, most: int = MOST_DRAWS) -> None:
    """Refuse too few or too many draws, and a seed that numpy would not take."""
    check_count("--draws", draws, fewest)
    check_count("--seed", seed, 0)
    if draws > most:
        raise InputError(f"--draws can be at most {most:,}, which settles three decimals.")


def count_rows(mask: Mask) -> Ints:
    """How many cells of each row are true: eight at a time, which is several times faster."""
    return np.asarray(np.bitwise_count(np.packbits(mask, axis=1)).sum(axis=1, dtype=np.int64))


def batches(count: int, cells_each: int, cells: int = BATCH_CELLS) -> list[slice]:
    """Cut `count` items into slices of about `cells` cells."""
    step = max(1, cells // max(1, cells_each))
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]
