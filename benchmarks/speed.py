"""Time every function and verb of imbstats beside its peer, on tables from a fresh seed.

python benchmarks/speed.py [api] [command] [scaling] [--only pairwise ...] [--seed N]
"""

import argparse
import compileall
import math
import os
import secrets
import subprocess
import sys
import tempfile
import time
import tracemalloc
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import peers

import imbstats
from imbstats import stats

SMALL, MEDIUM, LARGE = (24, 13), (112, 40), (300, 100)
SECONDS_PER_ROW = 2.0
# A child's peak memory starts at its parent's, so a small process stands between.
MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


def friedman(frame):
    return stats.rank_methods(frame.to_numpy(), "friedman")


def rank_tests(frame):
    scores = imbstats.read_results(frame)
    verbs = (imbstats.ranks, imbstats.omnibus, imbstats.posthoc)
    return [verb(scores, kind="friedman") for verb in verbs]


def rank_tests_on_arrays(frame):
    ranking = friedman(frame)
    pairs = stats.posthoc_pairs(ranking, *np.triu_indices(frame.shape[1], 1))
    return stats.omnibus(ranking), stats.adjust(pairs.pvalue, "holm")


def figure(frame):
    with tempfile.TemporaryDirectory() as folder:
        imbstats.save_plot(frame, Path(folder, "cd.pdf"))


API = {
    "pairwise": (imbstats.pairwise, peers.pairwise),
    "bayes": (partial(imbstats.bayes, rope=0.01), peers.bayes),
    "ranks+omnibus+posthoc": (rank_tests, peers.rank_tests),
    "ranks": (partial(imbstats.ranks, kind="friedman"), peers.ranks),
    "omnibus": (partial(imbstats.omnibus, kind="friedman"), peers.omnibus),
    "posthoc": (partial(imbstats.posthoc, kind="friedman"), peers.posthoc),
    "nemenyi": (partial(imbstats.posthoc, kind="friedman", adjust="nemenyi"), peers.nemenyi),
    "stats.ranks+omnibus+posthoc": (rank_tests_on_arrays, peers.rank_tests),
    "stats.rank_methods": (friedman, peers.ranks),
    "stats.omnibus": (lambda frame: stats.omnibus(friedman(frame)), peers.omnibus),
    "contrast": (imbstats.contrast, peers.contrast),
    "summary": (lambda frame: imbstats.summary(frame).to_latex(), peers.summary),
    "compare": (lambda frame: imbstats.compare(frame).to_text(), peers.compare),
    "plot": (figure, peers.plot),
}
COMMANDS = {
    "compare": "compare",
    "compare --format latex": "compare",
    "compare -o report.tex": "compare figure.pdf",
    "compare -o report.html": "compare figure.svg",
    "pairwise": "pairwise",
    "bayes --rope 0.01": "bayes",
    "ranks --kind friedman": "ranks",
    "omnibus --kind friedman": "omnibus",
    "posthoc --kind friedman": "posthoc",
    "contrast": "contrast",
    "summary --format latex": "summary",
    "plot -o cd.pdf": "plot figure.pdf",
}


def make_table(rng, size, decimals):
    """Data sets of different difficulty, methods of different merit. Two decimals tie often."""
    n, k = size
    values = rng.uniform(0.55, 0.85, (n, 1)) + rng.normal(0, 0.01, k) + rng.normal(0, 0.025, size)
    index = pd.Index([f"data{i}" for i in range(n)], name="dataset")
    return pd.DataFrame(values.round(decimals), index, [f"method{j}" for j in range(k)])


def call(function, frame):
    start = time.perf_counter()
    function(frame)
    return time.perf_counter() - start


def peak_megabytes(function, frame):
    tracemalloc.start()
    function(frame)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def process(*arguments):
    """Seconds and peak resident megabytes of a Python process."""
    command = [sys.executable, "-S", "-c", MEASURE, sys.executable, *arguments]
    return tuple(map(float, subprocess.check_output(command).split()))


def best_of(ours, peer, fewest):
    """The two take turns, so that a busy machine slows both alike."""
    turns = []
    start = time.perf_counter()
    while len(turns) < fewest or time.perf_counter() - start < SECONDS_PER_ROW:
        turns.append((ours(), peer()))
    return min(turn[0] for turn in turns), min(turn[1] for turn in turns)


def pairs_per_timed_pair(size):
    return math.comb(size[1], 2) / peers.BAYES_PAIRS


def report(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*titles):
    print()
    report(*titles)
    report(*["---"] * len(titles))


def report_race(name, size, ties, ours, peer):
    times = (f"{seconds * 1000:,.2f}" for seconds, _ in (ours, peer))
    memory = (f"{megabytes:.1f}" for _, megabytes in (ours, peer))
    report(name, "{} x {}".format(*size), ties, *times, f"{peer[0] / ours[0]:.1f}", *memory)


def race_api(rng, wanted):
    header("function", "table", "ties", "ms", "peer ms", "ratio", "MB", "peer MB")
    for name in filter(wanted, API):
        for function in API[name]:
            function(make_table(rng, (12, 4), 6))  # Imports are the command's cost.
        # On the largest table these peers take minutes.
        for size in (SMALL, MEDIUM) if name in ("bayes", "compare") else (SMALL, MEDIUM, LARGE):
            for ties, decimals in (("few", 6), ("many", 2)):
                frame = make_table(rng, size, decimals)
                ours, peer = best_of(*(partial(call, f, frame) for f in API[name]), fewest=3)
                peer *= pairs_per_timed_pair(size) if name == "bayes" else 1
                memory = (peak_megabytes(function, frame) for function in API[name])
                report_race(name, size, ties, *zip((ours, peer), memory, strict=True))


def race_commands(rng, wanted):
    header("command", "table", "ties", "ms", "peer ms", "ratio", "MB", "peer MB")
    table3 = imbstats.summary(imbstats.example()).data
    table3 = table3.pivot(index="dataset", columns="method", values="score")
    for name in filter(wanted, COMMANDS):
        verb, *flags = name.split()
        job, *output = COMMANDS[name].split()
        tables = {"few": make_table(rng, SMALL, 6), "many": make_table(rng, MEDIUM, 2)}
        if verb == "compare":
            tables["Table 3"] = table3
        for ties, frame in tables.items():
            if verb == "bayes":  # Three methods make the three pairs that the peer does.
                frame = frame.iloc[:, :3]
            frame.to_csv("scores.csv")
            ours = partial(process, "-m", "imbstats", verb, "scores.csv", *flags)
            peer = partial(process, peers.__file__, job, "scores.csv", *output)
            report_race(name, frame.shape, ties, *best_of(ours, peer, fewest=7))


def scaling(rng, wanted):
    header("command", "table", "ties", "seconds", "MB")
    sizes = [(100, 95), (1000, 95), (100, 300), (1000, 300), (10_000, 13), (100_000, 13)]
    for size in sizes if wanted("compare") else ():
        for ties, decimals in (("few", 6), ("many", 2)):
            make_table(rng, size, decimals).to_csv("scores.csv")
            seconds, megabytes = process("-m", "imbstats", "compare", "scores.csv")
            report("compare", "{} x {}".format(*size), ties, f"{seconds:.2f}", f"{megabytes:.0f}")


def main():
    parts = {"api": race_api, "command": race_commands, "scaling": scaling}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--only", nargs="+", help="the verbs or functions to time")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    options = parser.parse_args()
    print(f"Seed {options.seed}, {os.cpu_count()} cores, Python {sys.version.split()[0]}.")
    warnings.simplefilter("ignore")
    os.environ["MPLBACKEND"] = "agg"
    compileall.compile_dir(Path(imbstats.__file__).parent, quiet=1)
    rng = np.random.default_rng(options.seed)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in options.parts:
            parts[part](rng, lambda name: not options.only or name.split()[0] in options.only)


if __name__ == "__main__":
    main()
