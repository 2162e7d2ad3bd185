"""Time the estimators beside Weka, scikit-learn and imbalanced-learn.

    python benchmarks/estimators.py FOLDER [--datasets NAME ...] [--jobs JOB ...]

FOLDER holds the data sets. Ours get the DataFrame as it is loaded, and so pay for encoding it; the
Python peers get a scaled, one-hot array made beforehand. Both sides take turns, and the best time
of each counts: wall time with the peers' default threads, or with --cpu processor time on one
thread, which a busy machine disturbs less. J48 needs a JDK and Weka's jar.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from imblearn import combine, under_sampling
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import minmax_scale, scale
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import imblearn_core as core

DATASETS = ["winequality-white", "satimage", "nursery", "shuttle"]
WIDE_SHAPES = [(10_000, 20), (5_000, 100), (1_000, 300), (4_000, 300), (2_000, 1_000), (300, 1_000)]
TURNS = 7
SECONDS_PER_JOB = 15

# Weka's command line times one fit in a cold JVM. This times a fit for each line it reads.
J48_TIMER = """
import java.io.*;
public class Timer {
    public static void main(String[] args) throws Exception {
        var data = new weka.core.Instances(new BufferedReader(new FileReader(args[0])));
        data.setClassIndex(data.numAttributes() - 1);
        var thread = java.lang.management.ManagementFactory.getThreadMXBean();
        var requests = new BufferedReader(new InputStreamReader(System.in));
        while (requests.readLine() != null) {
            long wall = System.nanoTime(), cpu = thread.getCurrentThreadCpuTime();
            new weka.classifiers.trees.J48().buildClassifier(data);
            wall = System.nanoTime() - wall;
            System.out.println(wall + " " + (thread.getCurrentThreadCpuTime() - cpu));
        }
    }
}
"""


def timed(options, function, *arguments):
    """Make a job that runs a function and gives its seconds."""
    clock = time.process_time if options.cpu else time.perf_counter

    def job():
        start = clock()
        function(*arguments)
        return clock() - start

    return job


def race(ours, peer):
    """Give the best time of each job."""
    ours()
    turns, deadline = [], time.perf_counter() + SECONDS_PER_JOB
    while len(turns) < TURNS and (not turns or time.perf_counter() < deadline):
        turns.append((ours(), peer()))
    return [min(times) for times in zip(*turns, strict=True)]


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
                if not (answer := jvm.stdout.readline()):
                    raise SystemExit("J48 did not run; give Weka's jar with --weka.")
                return int(answer.split()[options.cpu]) / 1e9

            for _ in range(10):
                j48()
            yield "C4.5 fit", race(timed(options, core.C45Classifier().fit, data.X, data.y), j48)


def knn(data, options):
    def run(model, X, y):
        model.fit(X, y).predict(X)

    ours = timed(options, run, core.KNNClassifier(), data.X, data.y)
    peer = timed(options, run, KNeighborsClassifier(3), scale(one_hot(data.X)), data.y.cat.codes)
    yield "kNN fit and predict", race(ours, peer)


def wide_knn(options):
    """Independent Gaussian columns, in which no index can rule anything out."""
    random = np.random.default_rng(0)
    for rows, columns in WIDE_SHAPES:
        X, queries = scale(random.normal(size=(rows, columns))), random.normal(size=(rows, columns))
        y = random.integers(10, size=rows)

        def run(model, X=X, y=y, queries=queries):
            return model.fit(X, y).predict_proba(queries)

        ours, peer = core.KNNClassifier(), KNeighborsClassifier(3)
        assert np.allclose(run(ours), run(peer)), "the neighbours differ"
        times = race(timed(options, run, ours), timed(options, run, peer))
        yield f"{rows:,} x {columns:,}", times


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
        yield (
            name,
            race(
                timed(options, ours.fit_resample, data.X, y),
                timed(options, peer.fit_resample, Z, y),
            ),
        )


def svm(data, options):
    X, y = core.SMOTE(random_state=0).fit_resample(data.X, against_rest(data, options.rank))
    Z = minmax_scale(one_hot(X))
    ours, peer, original = core.SVMClassifier(), SVC(C=100, gamma=0.25), Z[: len(data.X)]
    yield "SVM fit", race(timed(options, ours.fit, X, y), timed(options, peer.fit, Z, y))
    times = race(timed(options, ours.predict, data.X), timed(options, peer.predict, original))
    agreement = (ours.predict(data.X) == peer.predict(original)).mean()
    yield f"SVM predict ({agreement:.2%} agree)", times


def against_rest(data, rank):
    return (data.y == data.y.value_counts().index[rank - 1]).to_numpy(int)


def print_line(name, title, ours, peer):
    print(
        f"| {name} | {title} | {1e3 * ours:.1f} | {1e3 * peer:.1f} | {peer / ours:.1f} |",
        flush=True,
    )


def main():
    jobs = {job.__name__: job for job in (c45, knn, samplers, svm)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder")
    parser.add_argument("--datasets", nargs="+", default=DATASETS)
    parser.add_argument("--jobs", nargs="+", default=[*jobs, "wide"], choices=[*jobs, "wide"])
    parser.add_argument(
        "--rank", type=int, default=2, help="which class, by size, stands against the rest"
    )
    parser.add_argument("--weka", default="/usr/share/java/weka.jar")
    parser.add_argument("--cpu", action="store_true", help="processor time on one thread")
    options = parser.parse_args()
    if options.cpu:
        threadpool_limits(1)
    print("| data set | job | ours (ms) | peer (ms) | ratio |\n| --- | --- | ---: | ---: | ---: |")
    on_data = [jobs[job] for job in options.jobs if job != "wide"]
    for name in options.datasets if on_data else ():
        data = core.load_dataset(name, data=options.folder)
        for job in on_data:
            for title, times in job(data, options):
                print_line(name, title, *times)
    for shape, times in wide_knn(options) if "wide" in options.jobs else ():
        print_line(f"noise, {shape}", "kNN fit and predict", *times)


if __name__ == "__main__":
    main()
