"""Test explanations for the gaps between our results and the printed ones; write gaps.csv.gz.

    python reports/multiclass/gaps.py DATA_FOLDER

The methods of Tables 3 and 14 are run on the 17 sets of under 2,000 rows in two further ways:
with other seeds, which shows how far chance alone moves a column, and with the departures from
the published definitions that KEEL's source or the printed figures suggest. These are probes, not
methods to use: nothing in results.csv.gz comes from them.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from imblearn_core import (
    SMOTE,
    C45Classifier,
    Method,
    OneVsOne,
    RandomOverSampler,
    read_study,
    run_study,
)
from imblearn_core.base import Classifier
from imblearn_core.datasets import PAPER_DATASETS
from imblearn_core.neighbours import HVDM
from imblearn_core.sampling.base import Sampler
from imblearn_core.sampling.cleaning import survivors

SMALL = [name for name, entry in PAPER_DATASETS.items() if sum(entry.counts) < 2000]
OTHER_SEEDS = [1, 2, 3]


def range_distances(queries, rows):
    """Euclidean distance on columns scaled by their range, with nominal values as their codes."""
    span = np.maximum(np.ptp(rows.X, axis=0), 1e-12)
    return cdist(queries / span, rows.X / span)


def unsquared_hvdm(queries, rows):
    metric = HVDM(rows)
    return cdist(np.nan_to_num(metric.embed(queries)), metric.embed(rows.X), "cityblock")


def three_nearest_unequal(distances):
    distances[distances == 0] = np.inf
    nearest = np.empty((len(distances), 3), dtype=np.intp)
    for place in nearest.T:
        place[:] = distances.argmin(axis=1)
        distances[np.arange(len(distances)), place] = np.inf
    return nearest


def outvoted(rows):
    neighbours = three_nearest_unequal(range_distances(rows.X, rows))
    return neighbours, (rows.y[neighbours] != rows.y[:, None]).sum(axis=1) >= 2


class SilentLeaves(OneVsOne):
    """A tree that is a single leaf casts no vote."""

    def _vote(self, tally, classes, model, X):
        if model.n_nodes_ > 1:
            super()._vote(tally, classes, model, X)


class OneWayTomek(Sampler):
    def resample_rows(self, rows):
        distances = range_distances(rows.X, rows)
        np.fill_diagonal(distances, np.inf)
        nearest = distances.argmin(axis=1)
        linked = rows.y[nearest] != rows.y
        linked[nearest[linked]] = True
        return rows.take(survivors(rows.y, linked & (rows.y != rows.smallest)))


class IncrementalOSS(OneWayTomek):
    """After Tomek links, keep each majority row that its three nearest kept rows get wrong."""

    def resample_rows(self, rows):
        rows = super().resample_rows(rows)
        distances, minority = range_distances(rows.X, rows), rows.y == rows.smallest
        kept = minority.copy()
        for row in np.random.RandomState(0).permutation(np.flatnonzero(~minority)):
            store = np.flatnonzero(kept)
            voters = store[np.argsort(distances[row, store], kind="stable")[:3]]
            kept[row] = minority[voters].mean() >= 0.5
        return rows.take(np.flatnonzero(kept))


class SkippingNCL(Sampler):
    def resample_rows(self, rows):
        neighbours, unwanted = outvoted(rows)
        minority = rows.y == rows.smallest
        unwanted[neighbours[unwanted & minority]] = True
        return rows.take(survivors(rows.y, unwanted & ~minority))


class SkippingSMOTEENN(SMOTE):
    def resample_rows(self, rows):
        grown = super().resample_rows(rows)
        return grown.take(survivors(grown.y, outvoted(grown)[1]))


class SkippingKNN(Classifier):
    """Three neighbours, none of them at distance 0."""

    def __init__(self, distances):
        self.distances = distances

    def _learn(self, rows):
        self._rows = rows

    def score_rows(self, X):
        rows = self._rows
        neighbours = three_nearest_unequal(self.distances(X, rows))
        voters = rows.y[neighbours][..., None] == np.arange(len(rows.labels))
        votes = (voters * rows.weights[neighbours][..., None]).sum(axis=1)
        return votes / votes.sum(axis=1, keepdims=True)


def departing(method):
    """The method with KEEL's resampler in place of ours, and with silent leaves under OVO."""
    if method.scheme == "direct":
        return method
    samplers = {
        "NCL": SkippingNCL(),
        "OSS": IncrementalOSS(),
        "TMK": OneWayTomek(),
        "SL": RandomOverSampler(),
        "SMT-ENN": SkippingSMOTEENN(),
    }
    scheme = SilentLeaves if method.scheme == "OVO" else type(method.wrapper)
    sampler = samplers.get(method.preprocessing, method.wrapper.sampler)
    wrapper = scheme(sampler=sampler, cost_sensitive=method.wrapper.cost_sensitive)
    return Method(method.scheme, method.preprocessing, wrapper)


def studies():
    paper = read_study("multiclass").select(datasets=SMALL)
    trees = paper.select(classifiers=["C4.5"], schemes=["direct", "OVO"])
    neighbours = paper.select(classifiers=["kNN"], schemes=["direct", "OVA"])
    for seed in OTHER_SEEDS:
        yield f"seed {seed}", replace(trees, seed=seed)
        yield f"seed {seed}", replace(neighbours, seed=seed)
    base, *others = map(departing, neighbours.methods)
    for name, classifier, methods in [
        ("C4.5", C45Classifier(), [departing(method) for method in trees.methods]),
        ("kNN", SkippingKNN(range_distances), [base]),
        ("kNN", SkippingKNN(unsquared_hvdm), others),
    ]:
        yield "departures", replace(paper, classifiers={name: classifier}, methods=methods)


def main(data):
    parts = []
    for variant, study in studies():
        results = run_study(study, data=data, progress=True)
        if not results.failures.empty:
            sys.exit(results.failures.to_string())
        parts.append(results.scores.assign(variant=variant))
    labels = ["variant", "dataset", "classifier", "scheme", "preprocessing", "split"]
    means = pd.concat(parts).groupby(labels, sort=False)[["avacc", "mfm"]].mean()
    means.round(5).to_csv(
        Path(__file__).with_name("gaps.csv.gz"), compression={"method": "gzip", "mtime": 0}
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
