"""Time the multi-class study beside the same design built from scikit-learn and imbalanced-learn.

python benchmarks/study.py [DATASET ...] [--folds N] [--jobs N] [--rounds N]

The peer has the 69 cells of every fold, the same folds and as many processes. Where those
libraries lack a method it takes the nearest that is no dearer: CART for C4.5, Euclidean distance
for HVDM, SMOTE for Safe-Level SMOTE, and plain kNN for cost-sensitive kNN.
"""

import argparse
import time
import warnings
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
from imblearn.combine import SMOTEENN
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import (
    EditedNearestNeighbours,
    NeighbourhoodCleaningRule,
    OneSidedSelection,
    RandomUnderSampler,
    TomekLinks,
)
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator
from sklearn.metrics import precision_recall_fscore_support
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from imblearn_core import load_dataset, read_study, run_study
from imblearn_core.datasets import stratified_folds

DATASETS = ["contraceptive", "flare", "page-blocks", "winequality-red", "yeast"]
STUDY = read_study("multiclass")


class SmallClassSMOTE(BaseEstimator):
    """imbalanced-learn's SMOTE, with no more neighbours than the smallest class allows."""

    def __init__(self, strategy="auto", clean=False):
        self.strategy = strategy
        self.clean = clean

    def fit_resample(self, X, y):
        k = min(5, min(Counter(y).values()) - 1)
        sampler = SMOTE(sampling_strategy=self.strategy, k_neighbors=k, random_state=0)
        if self.clean:
            enn = EditedNearestNeighbours(sampling_strategy="all", kind_sel="mode")
            sampler = SMOTEENN(smote=sampler, enn=enn)
        return sampler.fit_resample(X, y)


def static_sizes(y):
    original, sizes = Counter(y), Counter(y)
    for _ in original:
        smallest = min(sizes, key=sizes.get)
        sizes[smallest] += original[smallest]
    return dict(sizes)


def peer_model(classifier, scheme, preprocessing):
    weights = "balanced" if preprocessing == "CS" else None
    learner = {
        "C4.5": DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=2, class_weight=weights, random_state=0
        ),
        "SVM": SVC(C=100, gamma=0.25, class_weight=weights),
        "kNN": KNeighborsClassifier(3),
    }[classifier]
    sampler = {
        "Global-CS": RandomOverSampler(random_state=0),
        "Static-SMT": SmallClassSMOTE(static_sizes),
        "NCL": NeighbourhoodCleaningRule(),
        "OSS": OneSidedSelection(random_state=0),
        "RUS": RandomUnderSampler(random_state=0),
        "TMK": TomekLinks(),
        "ROS": RandomOverSampler(random_state=0),
        "SL": SmallClassSMOTE(),
        "SMT-ENN": SmallClassSMOTE(clean=True),
        "SMOTE": SmallClassSMOTE(),
    }.get(preprocessing)
    model = learner if sampler is None else make_pipeline(sampler, learner)
    wrap = {"OVO": OneVsOneClassifier, "OVA": OneVsRestClassifier}.get(scheme)
    return make_pipeline(MinMaxScaler(), wrap(model) if wrap else model)


def peer_cell(model, X, y, is_test):
    """The cell's test average accuracy, or NaN where the libraries give up."""
    with warnings.catch_warnings(action="ignore"):
        try:
            predicted = model.fit(X[~is_test], y[~is_test]).predict(X)
        except ValueError:
            return np.nan
        for rows in ~is_test, is_test:
            _, recall, _, _ = precision_recall_fscore_support(
                y[rows], predicted[rows], labels=np.unique(y[rows]), average="macro"
            )
    return recall


def peer(data, jobs):
    X, y = pd.get_dummies(data.X).to_numpy(float), data.y.cat.codes.to_numpy()
    cells = product(STUDY.classifiers, STUDY.methods, np.unique(data.folds))
    return Parallel(jobs)(
        delayed(peer_cell)(peer_model(name, m.scheme, m.preprocessing), X, y, data.folds == fold)
        for name, m, fold in cells
    )


def ours(data, jobs):
    scores = run_study(replace(STUDY, datasets=[data]), jobs=jobs).scores
    return scores.avacc[scores.split == "test"].tolist()


def with_folds(name, n_folds):
    data = load_dataset(name)
    return replace(data, folds=stratified_folds(data.y.cat.codes.to_numpy(), n_folds, [0]))


def timed(run, data, jobs):
    # Neither side is charged for imports or numba. With several jobs, ours starts its workers anew.
    run(with_folds("new-thyroid", 2), jobs)
    clock = time.process_time if jobs == 1 else time.perf_counter
    start = clock()
    scores = run(data, jobs)
    return clock() - start, scores


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("datasets", nargs="*", default=DATASETS)
    parser.add_argument("--folds", type=int, default=10)
    parser.add_argument("--jobs", type=int, default=1, help="with 1, the times are CPU times")
    parser.add_argument("--rounds", type=int, default=1, help="take the best of this many")
    options = parser.parse_args()
    print("| data set | ours (s) | peer (s) | ratio | our avacc | peer's avacc | peer's failures |")
    print("| --- | --: | --: | --: | --: | --: | --: |")
    for name in options.datasets:
        data = with_folds(name, options.folds)
        rounds = [
            [timed(run, data, options.jobs) for run in (ours, peer)] for _ in range(options.rounds)
        ]
        (fast, our_scores), (slow, peer_scores) = map(min, zip(*rounds, strict=True))
        print(
            f"| {name} | {fast:.1f} | {slow:.1f} | {slow / fast:.1f} | {np.mean(our_scores):.3f} "
            f"| {np.nanmean(peer_scores):.3f} | {np.isnan(peer_scores).sum()} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
