"""Time the estimators beside Weka, scikit-learn and imbalanced-learn.

    python benchmarks/estimators.py FOLDER [--datasets NAME ...] [--jobs JOB ...]

FOLDER holds the data sets. Ours get the DataFrame as it is loaded, and so pay for encoding it; the
Python peers get a scaled, one-hot array made beforehand, and their default threads. Both sides
take turns, and the best wall time of each counts. J48 needs a JDK and Weka's jar.
"""

import argparse
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import pandas as pd
from imblearn import combine, under_sampling
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import minmax_scale, scale
from sklearn.svm import SVC

import imblearn_core as core

DATASETS = ["winequality-white", "satimage", "nursery", "shuttle"]
TURNS = 7
SECONDS_PER_JOB = 15

# Weka's command line times one fit in a cold JVM. This times a fit for each line it reads.
J48_TIMER = """
import java.io.*;
public class Timer {
    public static void main(String[] args) throws Exception {
        var data = new weka.core.Instances(new BufferedReader(new FileReader(args[0])));
        data.setClassIndex(data.numAttributes() - 1);
        var requests = new BufferedReader(new InputStreamReader(System.in));
        while (requests.readLine() != null) {
            new weka.classifiers.trees.J48().buildClassifier(data);
            System.out.println();
        }
    }
}
"""


def race(ours, peer):
    """Give the best time of each."""
    ours()
    best, deadline = [float("inf")] * 2, time.perf_counter() + SECONDS_PER_JOB
    for _ in range(TURNS):
        for side, job in enumerate((ours, peer)):
            start = time.perf_counter()
            job()
            best[side] = min(best[side], time.perf_counter() - start)
        if time.perf_counter() > deadline:
            break
    return best


def one_hot(X):
    return pd.get_dummies(X).to_numpy(float)


def write_arff(data, path):
    table = data.X.assign(label=data.y)
    lines = ["@relation data"]
    for position, (_, column) in enumerate(table.items()):
        nominal = column.dtype == "category"
        kind = "{" + ",".join(map(str, column.cat.categories)) + "}" if nominal else "real"
        lines.append(f"@attribute a{position} {kind}")
    path.write_text("\n".join([*lines, "@data", table.to_csv(header=False, index=False)]))


def c45(data, options):
    with tempfile.TemporaryDirectory() as folder:
        source, arff = Path(folder, "Timer.java"), Path(folder, "data.arff")
        source.write_text(J48_TIMER)
        write_arff(data, arff)
        command = ["java", "-cp", options.weka, source, arff]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as jvm:

            def j48():
                print(file=jvm.stdin, flush=True)
                if not jvm.stdout.readline():
                    raise SystemExit("J48 did not run; give Weka's jar with --weka.")

            for _ in range(10):
                j48()
            yield "C4.5 fit", race(lambda: core.C45Classifier().fit(data.X, data.y), j48)


def knn(data, options):
    Z, y = scale(one_hot(data.X)), data.y.cat.codes.to_numpy()
    yield (
        "kNN fit and predict",
        race(
            lambda: core.KNNClassifier().fit(data.X, data.y).predict(data.X),
            lambda: KNeighborsClassifier(3).fit(Z, y).predict(Z),
        ),
    )


def samplers(data, options):
    Z = scale(one_hot(data.X))
    pairs = {
        "SMOTE+ENN": (core.SMOTEENN(random_state=0), combine.SMOTEENN(random_state=0)),
        "NCL": (core.NeighbourhoodCleaningRule(), under_sampling.NeighbourhoodCleaningRule()),
        "Tomek links": (core.TomekLinks(), under_sampling.TomekLinks()),
        "OSS": (
            core.OneSidedSelection(random_state=0),
            under_sampling.OneSidedSelection(random_state=0),
        ),
    }
    y = against_rest(data, options.rank)
    for name, (ours, peer) in pairs.items():
        yield name, race(partial(ours.fit_resample, data.X, y), partial(peer.fit_resample, Z, y))


def svm(data, options):
    X, y = core.SMOTE(random_state=0).fit_resample(data.X, against_rest(data, options.rank))
    Z = minmax_scale(one_hot(X))
    ours, peer, original = core.SVMClassifier(), SVC(C=100, gamma=0.25), Z[: len(data.X)]
    yield "SVM fit", race(partial(ours.fit, X, y), partial(peer.fit, Z, y))
    times = race(partial(ours.predict, data.X), partial(peer.predict, original))
    agreement = (ours.predict(data.X) == peer.predict(original)).mean()
    yield f"SVM predict ({agreement:.2%} agree)", times


def against_rest(data, rank):
    return (data.y == data.y.value_counts().index[rank - 1]).to_numpy(int)


def main():
    jobs = {job.__name__: job for job in (c45, knn, samplers, svm)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder")
    parser.add_argument("--datasets", nargs="+", default=DATASETS)
    parser.add_argument("--jobs", nargs="+", default=list(jobs), choices=jobs)
    parser.add_argument(
        "--rank", type=int, default=2, help="which class, by size, stands against the rest"
    )
    parser.add_argument("--weka", default="/usr/share/java/weka.jar")
    options = parser.parse_args()
    print("| data set | job | ours (ms) | peer (ms) | ratio |\n| --- | --- | ---: | ---: | ---: |")
    for name in options.datasets:
        data = core.load_dataset(name, data=options.folder)
        for job in options.jobs:
            for title, (ours, peer) in jobs[job](data, options):
                cells = f"{1e3 * ours:.1f} | {1e3 * peer:.1f} | {peer / ours:.1f}"
                print(f"| {name} | {title} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
