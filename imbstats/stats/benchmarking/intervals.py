"""From a bootstrap distribution to an interval that covers as it says on small studies."""

from dataclasses import dataclass

import numpy as np
lazy from scipy import special

from imbstats.array_types import Floats, Mask
from imbstats.stats.benchmarking.resampling import FEWEST_DEGREES, Bootstrap
from imbstats.stats.ties import TOLERANCE


@dataclass(frozen=True, eq=False)
class Intervals:
    """Estimates and their limits. NaN stands for what the scores cannot tell."""

    estimate: Floats
    low: Floats
    high: Floats

    def clipped(self, least: float, most: float) -> Intervals:
        return Intervals(self.estimate, self.low.clip(least, most), self.high.clip(least, most))

    def holding(self, low: Floats, high: Floats) -> Intervals:
        """Widened to these limits, where there is an interval at all."""
        return Intervals(self.estimate, np.minimum(self.low, low), np.maximum(self.high, high))


@dataclass(frozen=True, eq=False)
class Freedom:
    """How much was resampled, for each estimate."""

    count: Floats
    """The data sets, or the runs within one."""
    degrees: Floats

    @classmethod
    def of(cls, bootstrap: Bootstrap) -> Freedom:
        """Of each method."""
        sizes = bootstrap.sizes
        if bootstrap.over == "datasets":
            count = (sizes > 0).sum(axis=0).astype(np.float64)
            return cls(count, count - 1)
        runs = np.where(np.isfinite(bootstrap.runs), bootstrap.runs, np.nan)
        gaps = np.nan_to_num(runs - np.nansum(runs / sizes.clip(1)[..., None], 2, keepdims=True))
        gaps /= np.abs(gaps).max(axis=(0, 2), keepdims=True).clip(np.finfo(float).tiny)
        cell_degrees = np.maximum(sizes - 1, 1)
        variances = np.square(gaps).sum(axis=2) / cell_degrees / sizes.clip(1)
        # Satterthwaite's degrees, less their bias: a few noisy data sets may hold all the variance.
        squares = (variances**2 / (cell_degrees + 2)).sum(axis=0)
        most = (sizes - 1).clip(0).sum(axis=0).astype(np.float64)
        degrees = np.divide(variances.sum(axis=0) ** 2, squares, out=most + 2, where=squares > 0)
        count = np.where(sizes > 1, sizes, sizes.max()).min(axis=0).astype(np.float64)
        return cls(count, np.minimum(np.maximum(degrees - 2, FEWEST_DEGREES), most))


def from_draws(
    estimate: Floats, draws: Floats, freedom: Freedom, alpha: float, *, skew: float = 1.0
) -> Intervals:
    """Percentile intervals, expanded for the size of the study.

    Unless `skew` is 0, each also holds Student's interval, with that multiple of Johnson's
    correction on the side of the longer tail: resamples of a few scores never reach far enough.
    """
    enough = (freedom.degrees >= FEWEST_DEGREES) & np.isfinite(estimate)
    t = special.stdtrit(np.maximum(freedom.degrees, 1), 1 - alpha / 2)
    inflation = np.sqrt(freedom.count / np.maximum(freedom.count - 1, 1))
    ordered = np.sort(draws, axis=1)
    last = np.maximum((~np.isnan(ordered)).sum(axis=1) - 1, 0)
    outside = np.floor(special.ndtr(-inflation * t) * last).astype(np.int64)
    rows = np.arange(len(draws))
    low, high = ordered[rows, outside], ordered[rows, last - outside]
    if skew:
        deviation, skewness = _shape(draws)
        error, lean = inflation * deviation, skew * skewness * (2 * t**2 + 1) / 6
        low = np.fmin(low, estimate - error * (t - lean))
        high = np.fmax(high, estimate + error * (t + lean))
    low, high = np.minimum(low, estimate), np.maximum(high, estimate)
    still = np.isclose(low, high, rtol=10 * TOLERANCE, atol=0)
    low, high = np.where(still, estimate, low), np.where(still, estimate, high)
    return Intervals(estimate, np.where(enough, low, np.nan), np.where(enough, high, np.nan))


def mirrored(found: Intervals, weight: float) -> Intervals:
    """Lengthen the shorter arm by this share of what it lacks beside the longer.

    Where noise biases an estimate, resampling adds that bias again, and the truth lies on the
    other side.
    """
    with np.errstate(invalid="ignore"):
        lean = np.nan_to_num(found.low + found.high - 2 * found.estimate, posinf=0, neginf=0)
    return found.holding(found.low - weight * lean, found.high - weight * lean)


def stretched(found: Intervals, one_signed: Mask) -> Intervals:
    """Take a long arm that points away from zero on the scale of logarithms.

    Times, errors and shortfalls have long tails. A study that missed the tail has both a small
    mean and a small spread, so the spread at the true mean is larger than it looks.
    """
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        inner, outer = np.sort([found.low, found.high] / found.estimate - 1, axis=0)
        far = np.where(one_signed & (outer > -inner), found.estimate * np.exp(outer), found.low)
    return found.holding(far, far)


def _shape(draws: Floats) -> tuple[Floats, Floats]:
    """The standard deviation and the skewness of each row's finite values."""
    finite = np.isfinite(draws)
    count = finite.sum(axis=1).clip(1)
    gaps = np.where(finite, draws, 0.0)
    gaps -= (gaps.sum(axis=1) / count)[:, None]
    gaps *= finite
    # Cubes of scores such as 1e-200 would vanish.
    scale = np.abs(gaps).max(axis=1).clip(np.finfo(float).tiny)
    gaps /= scale[:, None]
    squares = gaps * gaps
    variance = squares.sum(axis=1) / count
    third = np.einsum("ij,ij->i", squares, gaps) / count
    return scale * np.sqrt(variance), third / np.maximum(variance, 1e-30) ** 1.5


def unseen_share(count: Floats, alpha: float) -> Floats:
    """How common an outcome can be that never came up in `count` tries."""
    share: Floats = 1 - (alpha / 2) ** (1 / np.maximum(count, 1))
    return share


def binomial_limits(share: Floats, count: Floats, alpha: float) -> tuple[Floats, Floats]:
    """Agresti and Coull's interval for a share of `count` tries."""
    z = special.ndtri(1 - alpha / 2)
    centre = (share * count + z**2 / 2) / (count + z**2)
    margin = z * np.sqrt(centre * (1 - centre) / (count + z**2))
    return centre - margin, centre + margin
