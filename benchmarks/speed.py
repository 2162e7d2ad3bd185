"""Print the table of ratios in docs/performance.md, from made-up scores and a fresh seed.

python benchmarks/speed.py [--only WORD ...] [--seed N] [--each] [--cpu]
"""

import math
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import peers
from measuring import header, make_table, prepared, report, shape

import imbstats
from imbstats import stats

SMALL, MEDIUM, LARGE = (24, 13), (112, 40), (300, 100)
FOR_WILCOXON = (SMALL, (55, 20), (85, 25), MEDIUM, (300, 40), (1000, 20))
SECONDS_PER_TABLE = 0.3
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


def summary(frame):
    return imbstats.summary(frame).to_latex()


def compare(frame):
    return imbstats.compare(frame).to_text()


def plot(frame):
    with tempfile.TemporaryDirectory() as folder:
        imbstats.save_plot(frame, Path(folder, "cd.pdf"))


class Call(NamedTuple):
    """A row that is timed inside Python."""

    title: str
    ours: Callable
    peer: Callable
    goal: int
    sizes: Sequence[tuple[int, int]] = (SMALL, MEDIUM, LARGE)
    ties: Sequence[str] = ("light", "heavy")


# Each command, with the arguments of peers.py that do its job.
COMMANDS = {
    "compare": "compare",
    "compare -o report.tex": "compare figure.pdf",
    "compare -o report.docx": "compare figure.png",
    "numbers": "compare",
    "pairwise": "pairwise",
    "ranks": "ranks",
    "omnibus": "omnibus",
    "posthoc": "posthoc",
    "contrast": "contrast",
    "summary --format latex": "summary",
    "plot -o cd.pdf": "plot figure.pdf",
    "leaderboard": "leaderboard",
    "trend --on size --control method0": "trend",
    "power --effect 0.01 --control method0": "power",
}
CALLS = [
    *(
        Call(f"{title}, {ties[-1]} ties", ours, peers.pairwise, goal, FOR_WILCOXON, ties)
        for title, ours in (
            ("Wilcoxon and Holm on arrays", wilcoxon_on_arrays),
            ("`pairwise`", data(imbstats.pairwise)),
        )
        for ties, goal in ((["light"], 15), (["heavy"], 10))
    ),
    Call("ranks, omnibus and post-hoc on arrays", rank_tests_on_arrays, peers.rank_tests, 4),
    Call("`ranks`, `omnibus` and `posthoc`", rank_tests, peers.rank_tests, 1),
    Call("`bayes`", data(imbstats.bayes, rope=0.01), peers.bayes, 200, (SMALL, (112, 20))),
    Call("`contrast`", data(imbstats.contrast), peers.contrast, 2),
    Call("`summary` as LaTeX", summary, peers.summary, 2, (SMALL, MEDIUM)),
    Call("`compare` as text", compare, peers.compare, 2, (SMALL, MEDIUM)),
    Call("`save_plot`", plot, peers.plot, 2, (SMALL, MEDIUM)),
]


def best_of(ours, peer, fewest):
    """The two take turns, so that a busy machine slows both alike."""
    turns = []
    start = time.perf_counter()
    while len(turns) < fewest or time.perf_counter() - start < SECONDS_PER_TABLE:
        turns.append((ours(), peer()))
    return min(turn[0] for turn in turns), min(turn[1] for turn in turns)


def race_command(bench, command, frame, turns=2):
    verb, *flags = command.split()
    job, *output = COMMANDS[command].split()
    if verb == "trend":
        frame.insert(0, "size", bench.rng.integers(100, 10_000, len(frame)))
    frame.to_csv("scores.csv")
    return best_of(
        lambda: bench.process("-m", "imbstats", verb, "scores.csv", *flags).seconds,
        lambda: bench.process(peers.__file__, job, "scores.csv", *output).seconds,
        turns,
    )


def race_call(bench, call, frame):
    turns = (partial(bench.call, function, frame) for function in (call.ours, call.peer))
    if call.peer is not peers.bayes:
        return best_of(*turns, fewest=3)
    ours, peer = best_of(*turns, fewest=1)
    return ours, peer * math.comb(frame.shape[1], 2)


def span(values):
    """The least and the greatest, to two digits or whole."""
    ends = (f"{v:,.0f}" if v >= 9.95 else f"{v:.1f}" for v in (min(values), max(values)))
    return " to ".join(dict.fromkeys(ends))


def row(bench, title, job, goal, races):
    """`races` has the two times for each table. Ratios are bold if any misses the goal."""
    ratios = [peer / ours for ours, peer in races.values()]
    for (table, (ours, peer)), ratio in zip(races.items(), ratios, strict=True):
        bench.detail(f"{title}, {table}: {ours * 1000:.2f} and {peer * 1000:.2f} ms, {ratio:.2f}")
    shown = span(ratios) if min(ratios) >= goal else f"**{span(ratios)}**"
    report(title, peers.NAMES[job], span([ours * 1000 for ours, _ in races.values()]), shown, goal)


def main(bench):
    header("work", "peer", "ms", "times as fast", "goal")
    if bench.wants(title := "`imbstats compare` on Table 3"):
        table = imbstats.summary(imbstats.example()).data
        frame = pd.pivot_table(table, "score", "dataset", "method", observed=True)
        row(bench, title, "compare", 6, {"Table 3": race_command(bench, "compare", frame, 7)})
    for command, job in COMMANDS.items():
        if bench.wants(title := f"`imbstats {command.split(' --')[0]}`"):
            races = {
                shape(size): race_command(bench, command, make_table(bench.rng, size, ties))
                for size, ties in ((SMALL, "light"), (MEDIUM, "heavy"))
            }
            row(bench, title, job.split()[0], 2, races)
    for call in (call for call in CALLS if bench.wants(call.title)):
        for function in (call.ours, call.peer):
            function(make_table(bench.rng, (12, 3), "light"))  # Imports are the command's cost.
        races = {
            f"{shape(size)}, {ties}": race_call(bench, call, make_table(bench.rng, size, ties))
            for size, ties in product(call.sizes, call.ties)
        }
        row(bench, call.title, call.peer.__name__, call.goal, races)


if __name__ == "__main__":
    with prepared(__doc__) as bench:
        main(bench)
