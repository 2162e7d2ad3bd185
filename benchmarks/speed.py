"""Time the functions and verbs of imbstats beside their peers, on tables from a fresh seed.

python benchmarks/speed.py [api] [command] [knn] [--only pairwise ...] [--seed N]
"""

import math
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import peers
from measuring import TIES, header, make_table, process, report, run, shape

import imbstats
from imbstats import stats

SMALL, MEDIUM, LARGE = (24, 13), (112, 40), (300, 100)
SECONDS_PER_ROW = 0.4
"""Turns go on for at least this long."""


def data(verb, **keywords):
    """A verb as far as its DataFrame."""
    return lambda frame: verb(frame, **keywords).data


def rank_tests(frame):
    scores = imbstats.read_results(frame)
    verbs = (imbstats.ranks, imbstats.omnibus, imbstats.posthoc)
    return [verb(scores, kind="friedman").data for verb in verbs]


def rank_tests_on_arrays(frame):
    ranking = stats.rank_methods(frame.to_numpy(), "friedman")
    pairs = stats.posthoc_pairs(ranking, *np.triu_indices(frame.shape[1], 1))
    return stats.omnibus(ranking), stats.adjust(pairs.pvalue, "holm")


def wilcoxon_on_arrays(frame):
    tests = stats.wilcoxon_pairs(frame.to_numpy(), *np.triu_indices(frame.shape[1], 1))
    return stats.adjust(tests.pvalue, "holm")


def figure(frame):
    with tempfile.TemporaryDirectory() as folder:
        imbstats.save_plot(frame, Path(folder, "cd.pdf"))


THREE = (SMALL, MEDIUM, LARGE)
FOR_WILCOXON = (SMALL, (55, 20), (85, 25), MEDIUM, (300, 40), (1000, 20))
# Each row: ours, the peer, the goal (with many ties, if that differs) and the sizes.
API = {
    "pairwise": (data(imbstats.pairwise), peers.pairwise, (15, 10), FOR_WILCOXON),
    "stats.wilcoxon_pairs": (wilcoxon_on_arrays, peers.pairwise, (15, 10), FOR_WILCOXON),
    "bayes": (data(imbstats.bayes, rope=0.01), peers.bayes, (200,), (SMALL, (112, 20))),
    "ranks+omnibus+posthoc": (rank_tests, peers.rank_tests, (1,), THREE),
    "stats.ranks+omnibus+posthoc": (rank_tests_on_arrays, peers.rank_tests, (4,), THREE),
    "ranks": (data(imbstats.ranks, kind="friedman"), peers.ranks, (1,), THREE),
    "omnibus": (data(imbstats.omnibus, kind="friedman"), peers.omnibus, (1,), THREE),
    "posthoc": (data(imbstats.posthoc, kind="friedman"), peers.posthoc, (1,), THREE),
    "nemenyi": (
        data(imbstats.posthoc, kind="friedman", adjust="nemenyi"),
        peers.nemenyi,
        (1,),
        THREE,
    ),
    "contrast": (data(imbstats.contrast), peers.contrast, (2,), THREE),
    "summary": (lambda frame: imbstats.summary(frame).to_latex(), peers.summary, (2,), THREE),
    "compare": (lambda frame: imbstats.compare(frame).to_text(), peers.compare, (2,), THREE[:2]),
    "plot": (figure, peers.plot, (2,), THREE[:2]),
}
QUICK_ENOUGH = {"ranks", "omnibus", "posthoc", "nemenyi"}
"""A single call of these that takes under 2 ms has met its goal."""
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


def call(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def best_of(ours, peer, fewest):
    """The two take turns, so that a busy machine slows both alike."""
    turns = []
    start = time.perf_counter()
    while len(turns) < fewest or time.perf_counter() - start < SECONDS_PER_ROW:
        turns.append((ours(), peer()))
    return min(turn[0] for turn in turns), min(turn[1] for turn in turns)


def race(ours, peer, goal, excused=False):
    """The cells of a race. A ratio that misses its goal is bold."""
    ratio = f"{peer / ours:.1f}" if peer / ours >= goal or excused else f"**{peer / ours:.1f}**"
    return f"{ours * 1000:,.2f}", f"{peer * 1000:,.2f}", ratio, goal


def race_api(rng, wanted):
    header("function", "table", "ties", "ms", "peer ms", "ratio", "goal")
    for name in filter(wanted, API):
        *functions, goals, sizes = API[name]
        for function in functions:
            function(make_table(rng, (12, 3), "few"))  # Imports are the command's cost.
        for size in sizes:
            for ties in TIES if sizes is FOR_WILCOXON else ("few", "many"):
                frame = make_table(rng, size, ties)
                turns = (partial(call, function, frame) for function in functions)
                ours, peer = best_of(*turns, fewest=2 if name == "bayes" else 3)
                if name == "bayes":
                    peer *= math.comb(size[1], 2) / peers.BAYES_PAIRS
                goal = goals[-1] if ties == "many" else goals[0]
                excused = name in QUICK_ENOUGH and ours < 0.002
                report(name, shape(size), ties, *race(ours, peer, goal, excused))


def race_commands(rng, wanted):
    header("command", "table", "ties", "ms", "peer ms", "ratio", "goal", "MB", "peer MB")
    table3 = imbstats.summary(imbstats.example()).data
    table3 = table3.pivot(index="dataset", columns="method", values="score")
    for name in filter(wanted, COMMANDS):
        verb, *flags = name.split()
        job, *output = COMMANDS[name].split()
        tables = {"Table 3": table3} if name == "compare" else {}
        tables |= {"few": make_table(rng, SMALL, "few"), "many": make_table(rng, MEDIUM, "many")}
        for ties, frame in tables.items():
            if verb == "bayes":  # Two methods make the one pair that the peer does.
                frame = frame.iloc[:, :2]
            frame.to_csv("scores.csv")
            ours, peer = best_of(
                partial(process, "-m", "imbstats", verb, "scores.csv", *flags),
                partial(process, peers.__file__, job, "scores.csv", *output),
                fewest=7 if ties == "Table 3" else 3,
            )
            cells = race(ours.seconds, peer.seconds, 6 if ties == "Table 3" else 2)
            memory = (f"{cost.megabytes:.0f}" for cost in (ours, peer))
            report(name, shape(frame.shape), ties, *cells, *memory)


def race_knn(rng, wanted):
    from imblearn_core import KNNClassifier

    def knn(train, labels, test):
        return KNNClassifier().fit(train, labels).predict(test)

    header("estimator", "rows × columns", "ms", "peer ms", "ratio", "goal")
    for size in ((5_000, 100), (2_000, 1_000)) if wanted("knn") else ():
        train, test = rng.normal(size=(2, *size))
        arguments = train, rng.integers(3, size=len(train)), test
        turns = (partial(call, function, *arguments) for function in (knn, peers.knn))
        report("kNN", shape(size), *race(*best_of(*turns, fewest=4), 1))


if __name__ == "__main__":
    run({"api": race_api, "command": race_commands, "knn": race_knn}, __doc__)
