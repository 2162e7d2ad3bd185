"""Time reading large results files beside `pandas.read_csv` and a pivot.

Run `python benchmarks/reading.py`. Each timing is a fresh process, with imports left out; the two
tools take turns, and the best of five runs counts. Memory is the process's peak.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from imbstats.reading import read_results
from imbstats.selection.select import select

RUNS = 5


def long_table(**levels: int) -> pd.DataFrame:
    names = [[f"{name}{i}" for i in range(count)] for name, count in levels.items()]
    frame = pd.MultiIndex.from_product(names, names=list(levels)).to_frame(index=False)
    frame["accuracy"] = np.random.default_rng(0).random(len(frame))
    return frame.sample(frac=1, random_state=0)


def wide_table(datasets: int, methods: int) -> pd.DataFrame:
    scores = np.random.default_rng(0).random((datasets, methods)).round(4)
    frame = pd.DataFrame(scores, columns=[f"method{j}" for j in range(methods)])
    return frame.rename(lambda i: f"dataset{i}").rename_axis("dataset").reset_index()


TABLES = {
    "long, 1,000,000 rows, 17 digits": lambda: long_table(dataset=10_000, method=100),
    "long, 1,000,000 rows, 4 digits": lambda: long_table(dataset=100_000, method=10).round(4),
    "long, 1,000,000 rows with folds": lambda: long_table(dataset=1000, method=100, fold=10),
    "wide, 5,000 data sets by 1,000": lambda: wide_table(5000, 1000),
}


def with_imbstats(path: str) -> np.ndarray:
    return select(read_results(path), higher_is_better=True)[0].values


def with_pandas(path: str) -> np.ndarray:
    frame = pd.read_csv(path)
    if "fold" in frame:
        return frame.pivot_table("accuracy", "dataset", "method").to_numpy()
    if "method" in frame:
        return frame.pivot(index="dataset", columns="method", values="accuracy").to_numpy()
    return frame.set_index("dataset").to_numpy()


def measure(tool: str, path: str) -> None:
    start = time.process_time()
    values = {"imbstats": with_imbstats, "pandas": with_pandas}[tool](path)
    seconds = time.process_time() - start
    print(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, values.mean())


def in_new_process(*arguments: object) -> list[float]:
    command = [sys.executable, __file__, *map(str, arguments)]
    return [float(word) for word in subprocess.check_output(command, text=True).split()]


def main() -> None:
    print(f"{'file':34}{'imbstats':>9}{'pandas':>9}{'ratio':>7}{'memory':>9}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "results.csv"
        for name in TABLES:
            # A child starts with its parent's peak memory, so the parent makes no table itself.
            in_new_process("write", path, name)
            runs = [
                [in_new_process(tool, path) for tool in ("imbstats", "pandas")] for _ in range(RUNS)
            ]
            (ours, memory, our_mean), (theirs, _, their_mean) = np.min(runs, axis=0)
            assert np.isclose(our_mean, their_mean)
            print(f"{name:34}{ours:7.2f} s{theirs:7.2f} s{ours / theirs:7.1f}{memory:6.0f} MB")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["write", path, name]:
            TABLES[name]().to_csv(path, index=False)
        case [tool, path]:
            measure(tool, path)
        case _:
            main()
