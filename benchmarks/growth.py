"""How the time and peak memory of each command grow, on tables from a fresh seed.

python benchmarks/growth.py [verbs] [extremes] [--only pairwise ...] [--seed N]
"""

import numpy as np
import pandas as pd
from measuring import as_frame, header, make_table, process, report, run, shape

USUAL, MORE_DATASETS, MORE_METHODS = (30, 20), (300, 20), (30, 200)
"""Ten times the methods are a hundred times the pairs."""
VERBS = (
    "compare",
    "compare --sensitivity",
    "pairwise",
    "pairwise --effects",
    "ranks",
    "omnibus",
    "posthoc",
    "contrast",
    "summary",
    "bayes --rope 0.01",
    "leaderboard",
    "plot -o cd.pdf",
)
ON_RUNS = "summary --control method0 --test rank-sum"
RUNS = 51
EXTREMES = {
    ((30, 5_000), "light"): (
        "compare",
        "pairwise",
        "posthoc",
        "contrast",
        "pairwise --control method0",
    ),
    ((30, 500), "light"): ("compare", "pairwise", "posthoc", "contrast"),
    ((15_000, 30), "0 or 1"): ("bayes --rope 0.01", "compare"),
    ((100, 200), "light"): ("compare --sensitivity",),
    ((100, 200), "many"): ("compare --sensitivity",),
    ((100_000, 13), "light"): ("compare", "plot --kind pair --methods method0 method1 -o pair.svg"),
    ((100_000, 200), "light"): ("compare", "pairwise --control method0"),
}


def cost(command, may_refuse=False):
    """The cells for one run on scores.csv."""
    verb, *flags = command.split()
    found = process("-m", "imbstats", verb, "scores.csv", *flags, may_refuse=may_refuse)
    return f"{'refused in ' * found.refused}{found.seconds:.2f} s, {found.megabytes:,.0f} MB"


def make_runs(rng, size):
    """Errors of independent runs, with ties."""
    problems, methods = (
        [f"{name}{i}" for i in range(n)] for name, n in zip(("f", "method"), size, strict=True)
    )
    index = pd.MultiIndex.from_product(
        [problems, methods, range(RUNS)], names=["problem", "method", "run"]
    )
    return pd.DataFrame({"error": rng.lognormal(size=len(index)).round(3)}, index)


def verbs(rng, wanted):
    sizes = (USUAL, MORE_DATASETS, MORE_METHODS)
    header("command", *map(shape, sizes))
    for command in filter(wanted, (*VERBS, ON_RUNS)):
        cells = []
        for size in sizes:
            frame = make_runs(rng, size) if command == ON_RUNS else make_table(rng, size, "light")
            frame.to_csv("scores.csv")
            cells.append(cost(command))
        report(command + f" ({RUNS} runs)" * (command == ON_RUNS), *cells)


def extremes(rng, wanted):
    header("command", "table", "ties", "cost")
    for (size, ties), commands in EXTREMES.items():
        if not any(map(wanted, commands)):
            continue
        if ties == "0 or 1":
            frame = as_frame((rng.random(size) < rng.uniform(0.6, 0.8, size[1])).astype(np.int8))
        else:
            frame = make_table(rng, size, ties)
        frame.to_csv("scores.csv")
        for command in filter(wanted, commands):
            report(command, shape(size), ties, cost(command, may_refuse=True))


if __name__ == "__main__":
    run({"verbs": verbs, "extremes": extremes}, __doc__)
