"""Print the table of growth in docs/performance.md, from made-up scores and a fresh seed.

python benchmarks/growth.py [--only WORD ...] [--seed N] [--cpu]
"""

from pathlib import Path

import numpy as np
import pandas as pd
from measuring import as_frame, header, make_table, prepared, report, shape

SIZES = (30, 20), (300, 20), (30, 200)
"""The usual size, and ten times its data sets or its methods, which are 100 times the pairs."""
RUNS = 51
# Each command, with a far larger table and what that holds.
COMMANDS = {
    "compare": ((100_000, 13), "light"),
    "compare --sensitivity": ((100, 200), "light"),
    "pairwise": ((30, 5_000), "light"),
    "pairwise --control method0": ((100_000, 200), "light"),
    "pairwise --effects": ((10_000, 20), "light"),
    "ranks": ((30, 5_000), "light"),
    "posthoc": ((30, 1_000), "light"),
    "contrast": ((30, 1_000), "light"),
    "summary": ((10_000, 20), "light"),
    "summary --control method0 --test rank-sum": None,
    "bayes --rope 0.01": ((15_000, 30), "0 or 1"),
    "leaderboard": ((30, 1_000), "light"),
    "plot -o cd.pdf": ((30, 1_000), "light"),
    "plot --kind pair --methods method0 method1 -o pair.svg": ((100_000, 13), "light"),
}


def make_runs(rng, size):
    """Errors of independent runs, with ties."""
    problems, methods = (
        [f"{name}{i}" for i in range(n)] for name, n in zip(("f", "method"), size, strict=True)
    )
    index = pd.MultiIndex.from_product(
        [problems, methods, range(RUNS)], names=["problem", "method", "run"]
    )
    return pd.DataFrame({"error": rng.lognormal(size=len(index)).round(3)}, index)


def make_scores(rng, size, kind):
    if kind == "0 or 1":
        return as_frame((rng.random(size) < rng.uniform(0.6, 0.8, size[1])).astype(np.int8))
    return make_runs(rng, size) if kind == "runs" else make_table(rng, size, kind)


def cost(bench, command, size, kind):
    """The cell for one run."""
    path = Path(f"{size[0]}x{size[1]} {kind}", "scores.csv")
    if not path.exists():
        path.parent.mkdir()
        make_scores(bench.rng, size, kind).to_csv(path)
    verb, *flags = command.split()
    found = bench.process("-m", "imbstats", verb, str(path), *flags, may_refuse=True)
    return f"{'refused in ' * found.refused}{found.seconds:.1f} s, {found.megabytes:,.0f} MB"


def main(bench):
    header("command", *map(shape, SIZES), "a large table", "its cost")
    for command in filter(bench.wants, COMMANDS):
        title = f"`{command.split(' --methods')[0].replace('method0', 'A')}`"
        if large := COMMANDS[command]:
            size, kind = large
            cells = [cost(bench, command, own, "light") for own in SIZES]
            table = shape(size) + " of 0 or 1" * (kind == "0 or 1")
            report(title, *cells, table, cost(bench, command, size, kind))
        else:
            cells = [cost(bench, command, own, "runs") for own in SIZES]
            report(f"{title}, {RUNS} runs", *cells, "", "")


if __name__ == "__main__":
    with prepared(__doc__) as bench:
        main(bench)
