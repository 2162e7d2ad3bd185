"""The few general checks on numbers that confirm a guess, or raise a question.

A matrix here has a row for each level of one axis, and NaN where there is no score.
"""

import numpy as np

from imbstats.array_types import Floats
from imbstats.reading.formats.spelling import printed_decimals

# A method is on another scale if it is this many times off, while the others are closer than CLOSE.
FAR, CLOSE = 5, 2.5
# Above this rank correlation, scores rise and fall together.
TOGETHER = 0.6
MOSTLY = 0.8


def finite(scores: Floats) -> Floats:
    return scores[np.isfinite(scores)]


def median(scores: Floats) -> float:
    some = np.sort(finite(scores))
    return float(some[len(some) // 2] / 2 + some[(len(some) - 1) // 2] / 2) if len(some) else np.nan


def medians(matrix: Floats) -> Floats:
    """Each column's median; NaN for an empty one."""
    if not len(matrix):
        return np.full(matrix.shape[1:], np.nan)
    counts, ordered = (~np.isnan(matrix)).sum(axis=0), np.sort(matrix, axis=0)
    middle = np.take_along_axis(ordered, np.array([counts // 2, (counts - 1) // 2]), axis=0)
    return np.asarray((middle / 2).sum(axis=0))


def is_whole(scores: Floats) -> bool:
    some = finite(scores)
    return bool(len(some)) and not (some % 1).any()


def bound_of(scores: Floats) -> float | None:
    """1 or 100, if nearly all the scores are shares of it."""
    some = finite(scores)
    for bound in (1, 100):
        if len(some) and np.mean((some >= -0.1 * bound) & (some <= bound)) >= 0.95:
            return bound if bound == 1 or median(some) > 10 else None
    return None


def looks_like_accuracy(scores: Floats) -> bool:
    """Whether scores lie within 0 to 1 or 0 to 100, with a median above the middle."""
    low, high = np.fmin.reduce(scores, axis=None), np.fmax.reduce(scores, axis=None)
    middle = 0.5 if high <= 1 else 50
    return bool(low >= 0 and high <= 100 and (scores > middle).sum() >= (scores <= middle).sum())


def ranks(scores: Floats) -> Floats:
    """Pooled ranks between 0 and 1, with ties averaged."""
    ordered = np.sort(finite(scores))
    both = np.searchsorted(ordered, scores, "left") + np.searchsorted(ordered, scores, "right")
    return np.where(np.isfinite(scores), both / max(2 * len(ordered), 1), np.nan)


def ranks_within(matrix: Floats) -> Floats:
    """The ranks within each of the first columns."""
    return np.array([ranks(column) for column in matrix.T[:200]]).reshape(-1, len(matrix)).T


def correlation(one: Floats, other: Floats) -> float:
    """The rank correlation; 0 where there is none to speak of."""
    both = np.isfinite(one) & np.isfinite(other)
    x, y = ranks(one[both]) - 0.5, ranks(other[both]) - 0.5
    return float(x @ y / np.sqrt((x @ x) * (y @ y))) if x.any() and y.any() else 0.0


def follows(scores: Floats, others: Floats) -> bool:
    """Whether scores rise and fall with the others."""
    return correlation(scores, medians(others)) > TOGETHER


def level_effect(matrix: Floats) -> float:
    """The share of the variance of pooled ranks that lies between the levels."""
    centred = ranks(matrix) - 0.5
    counts, sums = np.isfinite(centred).sum(axis=1), np.nansum(centred, axis=1)
    total = np.nansum(centred**2)
    return float((sums**2 / np.maximum(counts, 1)).sum() / total) if total else 0.0


def are_alike(matrix: Floats) -> bool:
    """Whether levels could be repeats: no trend along them, and none that is always higher."""
    cells = matrix[:, np.isfinite(matrix).sum(axis=0) > 1][:, :200]
    levels, cases = cells.shape
    if not cases:
        return True
    trend = np.mean([correlation(np.arange(levels, dtype=float), case) for case in cells.T])
    if abs(trend) > TOGETHER and abs(trend) * np.sqrt(cases * (levels - 1)) > 3:
        return False
    return cases < 10 or level_effect(ranks_within(cells)) < TOGETHER


def are_deviations(matrix: Floats) -> bool:
    """Whether the second of two levels is always small beside the first."""
    return len(matrix) == 2 and matrix.size > 2 and bool((3 * matrix[1] < abs(matrix[0])).all())


def has_trend(matrix: Floats) -> bool:
    """Whether the scores mostly move one way from the first level to the last."""
    cells = map(finite, matrix.T[:200])
    moves = [np.sign(curve[-1] - curve[0]) for curve in cells if len(curve) > 1]
    return bool(moves) and abs(np.mean(moves)) > 0.5


def aggregate_in(scores: Floats, others: Floats, only_mean: bool = False) -> str | None:
    """What these scores are of the others, to the digits that are printed; None if nothing."""
    has = np.isfinite(scores) & np.isfinite(others).any(axis=0)
    if len(others) < 2 or not has.any():
        return None
    some, others = scores[has], others[:, has]
    digits = [printed_decimals(finite(cells)) for cells in (some, others)]
    rounding = sum(0.51 * 10.0**-each for each in digits if each is not None)
    counts = np.isfinite(others).sum(axis=0)
    with np.errstate(all="ignore"):
        mean = np.nansum(others, axis=0) / counts
        squares = np.nansum((others - mean) ** 2, axis=0)
        aggregates = {
            "maximum": np.fmax.reduce(others), "minimum": np.fmin.reduce(others),
            "mean": mean, "median": medians(others), "sum": mean * counts,
            "deviation": np.sqrt(squares / (counts - 1)), "deviation ": np.sqrt(squares / counts),
        }  # fmt: skip
        for name, expected in [("mean", mean)] if only_mean else aggregates.items():
            slack = 1e-6 * np.abs(some) + (0 if name.endswith("imum") else rounding)
            if np.mean(np.abs(some - expected) <= slack) >= 0.9:
                return name.strip()
    return None


def compares(scores: Floats, one: Floats, other: Floats, operator: str) -> bool:
    """Whether scores are the difference or the ratio of two others, to the digits printed."""
    digits = printed_decimals(finite(scores))
    with np.errstate(all="ignore"):
        ways = [] if operator == "/" else [one - other, 100 * (one - other) / other]
        ways += [one / other, 100 * one / other] if operator[0] in "/v" else []
        slack = 0 if digits is None else 0.51 * 10.0**-digits
        return any(np.isclose(abs(scores), abs(way), 0.002, slack).mean() > 0.6 for way in ways)


def is_central(scores: Floats, others: Floats) -> bool:
    """Whether scores lie too close to the mean or the median of many others for chance."""
    has = np.isfinite(scores) & (np.isfinite(others).sum(axis=0) > 4)
    if has.sum() < 4:
        return False
    some, others = scores[has], others[:, has]
    with np.errstate(all="ignore"):
        off = np.abs(some - [np.nanmean(others, axis=0), medians(others)])
        spread = medians(np.abs(others - medians(others)))
        return bool((off < 0.08 * spread).mean(axis=1).max() >= MOSTLY)


def are_ranks_or_counts(scores: Floats, others: Floats) -> bool:
    """Whether scores are mean ranks, or whole numbers such as wins beside fractions."""
    some = finite(scores)
    are_ranks = len(some) > 1 and some.min() >= 1 and abs(some.mean() - (len(some) + 1) / 2) < 0.03
    return bool(are_ranks) or (is_whole(some) and not is_whole(others))


def share_beyond(scores: Floats, others: Floats) -> float:
    """The share of the scores that lie outside the range of all the others."""
    some, low, high = finite(scores), np.fmin.reduce(others, None), np.fmax.reduce(others, None)
    return float(np.mean((some < low) | (some > high)))


def unlike(scores: Floats, others: Floats, are_methods: bool) -> bool:
    """Whether one level's scores are not like the others'."""
    some, typical = finite(scores), finite(others)
    if not some.any() or not len(typical):
        return False
    is_count = is_whole(some) and np.mean(typical % 1 > 0) >= 0.5
    if are_methods:
        is_telling = is_count and min(len(some), len(typical)) > 2
        return _is_unlike_count(scores, others) if is_telling else _is_unlike_method(scores, others)
    # Data sets may differ in scale, unless the scores are shares.
    bound = bound_of(typical)
    is_small = bound == 100 and np.abs(some).max() < min(typical.min() / 3, 10)
    is_large = bound and np.mean((some > bound) | (some < -0.1 * bound)) >= 0.3
    return bool(is_small or is_large or (is_count and share_beyond(some, typical) >= 0.5))


def _is_unlike_count(scores: Floats, others: Floats) -> bool:
    values = set(finite(scores).tolist())
    is_apart = values <= {0, 1} or (
        len(values) > 1 and len(others) > 1 and _lies_apart(scores, others)
    )
    return share_beyond(scores, others) >= 0.5 or (is_apart and not _surely_follows(scores, others))


def _is_unlike_method(scores: Floats, others: Floats) -> bool:
    """Whether scores are on another scale, or lie apart, and do not move with the others."""
    some, (small, large) = finite(scores), sorted((median(scores), median(others)))
    if len(others) < 2 or (large < 2 * small and not _lies_apart(scores, others, 0.5)):
        return False
    centre, bound = medians(others), bound_of(others)
    if 0 < small <= 1 and 50 * small < large < 200 * small and follows(scores, others):
        return False  # fractions beside percentages have a message of their own
    if bound and np.mean(some > 2 * bound) >= 0.5:
        return not _surely_follows(scores, others) or looks_like_accuracy(others)
    if len(some) < 3 or _surely_follows(scores, others):
        return False
    with np.errstate(all="ignore"):
        off = np.abs([median(np.log(np.abs(row / centre))) for row in (scores, *others[:30])])
    if off[0] > np.log(FAR) and median(off[1:]) < np.log(CLOSE) and (some >= 0).all():
        return True
    is_apart = len(set(some.tolist())) >= 8 and _lies_apart(scores, others)
    agree = np.mean([correlation(row, centre) for row in others[:30]]) > MOSTLY
    return bool(is_apart and agree and correlation(scores, centre) < 0.2)


def _lies_apart(scores: Floats, others: Floats, share: float = MOSTLY) -> bool:
    """Whether scores are the highest or the lowest in this share of the cases."""
    outside = (scores < np.fmin.reduce(others)) | (scores > np.fmax.reduce(others))
    return bool(outside.sum() >= share * len(finite(scores)))


def _surely_follows(scores: Floats, others: Floats) -> bool:
    return len(finite(scores)) >= 5 and follows(scores, others)
