"""Elo ratings: the Bradley-Terry model, fitted by maximum likelihood to every data set's duels."""

import math

import numpy as np

from imbstats.array_types import Floats, Mask
from imbstats.stats.arrays import batches
from imbstats.stats.benchmarking.best import reachable
from imbstats.stats.benchmarking.resampling import Sample
from imbstats.stats.ties import midranks, slack_of

SCALE = 400 / math.log(10)
MEAN = 1000.0
TIED_DATASETS = 0.01
"""Added to each resample, in which a method may win or lose every duel by chance."""
SETTLED = 2e-4
"""A step this small in a resample's strengths is a thirtieth of an Elo point."""


class Elo:
    """The ratings of one table, and of its resamples.

    A method that wins or loses all its duels with the others has an infinite rating, and one
    that never meets them has none. The largest group that both wins and loses is rated.
    """

    def __init__(self, table: Floats) -> None:
        ranks = _ranks(table)
        scored = np.array([(column[:, None] >= ranks).any(axis=0) for column in ranks.T])
        reaches = reachable(scored)
        together = reaches & reaches.T
        anchor = int(together.sum(axis=1).argmax())
        self.rated: Mask = together[anchor]
        self.estimate: Floats = np.select(
            [reaches[:, anchor], reaches[anchor]], [np.inf, -np.inf], np.nan
        )
        self.present: Floats = (~np.isnan(table[:, self.rated])).astype(float)
        if self.rated.sum() < 2:
            self.estimate[:] = np.nan
            return
        duels = (self.present.T @ self.present)[None]
        wins = self._wins(table[None]).sum(axis=1)
        self.strengths = _newton(np.zeros(wins.shape), wins, duels, 1e-11)
        self.inverse = np.linalg.inv(_information(_chances(self.strengths), duels))[0]
        self.estimate[self.rated] = MEAN + SCALE * self.strengths[0]

    def __call__(self, sample: Sample) -> Floats:
        ratings = np.tile(self.estimate, (max(len(sample.datasets), len(sample.means)), 1))
        k = int(self.rated.sum())
        if k < 2:
            return ratings
        by_dataset = self._wins(sample.means)
        wins = sample.datasets @ by_dataset[0] if len(by_dataset) == 1 else by_dataset.sum(axis=1)
        wins += TIED_DATASETS * k / 2
        weights = np.broadcast_to(sample.datasets, (len(wins), len(self.present)))
        for batch in batches(len(wins), k * k, 2**18):
            duels = self._duels(weights[batch]) + TIED_DATASETS
            ratings[batch, self.rated] = MEAN + SCALE * self._refitted(wins[batch], duels)
        return ratings

    def _wins(self, tables: Floats) -> Floats:
        """B x N x k duels won. A tie is half a win, and so is a method's duel with itself."""
        rated = tables[:, :, self.rated]
        return np.nan_to_num(_ranks(rated.reshape(-1, rated.shape[2])) - 0.5).reshape(rated.shape)

    def _duels(self, weights: Floats) -> Floats:
        """How often each two methods meet: B x k x k, or B x 1 x 1 in a complete table."""
        if self.present.all():
            return np.asarray(weights.sum(axis=1)[:, None, None])
        return (weights[:, None] * self.present.T) @ self.present

    def _refitted(self, wins: Floats, duels: Floats) -> Floats:
        """Most resamples are so near the table that its curvature serves their Newton steps."""
        strengths = np.repeat(self.strengths, len(wins), axis=0)
        for _ in range(10):
            expected = _expected(_chances(strengths.astype(np.float32)), duels)
            step = ((wins - expected) @ self.inverse).clip(-1, 1)
            strengths += step
            moving = np.abs(step).max(axis=1) > SETTLED
            if moving.mean() < 0.05:
                break
        if moving.any():
            strengths[moving] = _newton(strengths[moving], wins[moving], duels[moving], SETTLED)
        return np.asarray(strengths - strengths.mean(axis=1, keepdims=True))


def _ranks(table: Floats) -> Floats:
    """1 for the worst in each row, and NaN for a missing score."""
    missing = np.isnan(table)
    return np.where(missing, np.nan, midranks(np.where(missing, np.inf, table), slack_of(table)))


def _chances(strengths: Floats) -> Floats:
    """B x k x k: the chance that the row's method beats the column's."""
    odds = np.exp(strengths.clip(-80, 80))
    both = odds[:, :, None] + odds[:, None]
    return np.asarray(np.divide(odds[:, :, None], both, out=both))


def _expected(chances: Floats, duels: Floats) -> Floats:
    if duels.shape[1] == 1:
        return np.asarray(np.einsum("bij->bi", chances) * duels[:, 0])
    return np.asarray(np.einsum("bij,bij->bi", chances, duels))


def _information(chances: Floats, duels: Floats) -> Floats:
    """The curvature of the likelihood, plus a constant that holds the mean strength still."""
    links = duels * chances * (1 - chances)
    return np.asarray(links.sum(axis=2)[:, :, None] * np.eye(links.shape[1]) - links + 1)


def _newton(start: Floats, wins: Floats, duels: Floats, tolerance: float) -> Floats:
    strengths, rows = start.copy(), np.arange(len(start))
    for _ in range(200):
        chances = _chances(strengths[rows])
        gradient = wins[rows] - _expected(chances, duels[rows])
        step = np.linalg.solve(_information(chances, duels[rows]), gradient[..., None])[..., 0]
        size = np.abs(step).max(axis=1)
        strengths[rows] += step / np.maximum(size, 1)[:, None]
        rows = rows[size > tolerance]
        if not len(rows):
            break
    return np.asarray(strengths - strengths.mean(axis=1, keepdims=True))
