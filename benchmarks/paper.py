"""Time `imbstats build` beside the same commands run one by one: python benchmarks/paper.py"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

import imbstats

REPEATS = 3
OUTPUTS = {
    "main.tex": "summary",
    "ranks.tex": "ranks",
    "omnibus.tex": "omnibus",
    "wilcoxon.tex": "pairwise",
    "posthoc.tex": "posthoc",
    "cd.pdf": "plot",
    "numbers.tex": "numbers",
    "report.docx": "compare",
}


def study() -> bytes:
    """9 methods on 30 data sets, with 5 seeds by 5 folds."""
    levels = [[f"d{i}" for i in range(30)], [f"m{j}" for j in range(9)], range(5), range(5)]
    index = pd.MultiIndex.from_product(levels, names=["dataset", "method", "seed", "fold"])
    scores = np.random.default_rng(0).normal(0.8, 0.03, len(index)) + 0.002 * index.codes[1]
    return pd.DataFrame({"accuracy": scores}, index).to_csv().encode()


def cpu_seconds(results: bytes, commands: Sequence[Sequence[str]]) -> float:
    """The processor time of the commands, in a new folder."""
    outputs = "".join(f"outputs.'{name}'.verb = '{verb}'\n" for name, verb in OUTPUTS.items())
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "results.csv").write_bytes(results)
        Path(folder, "imbstats.toml").write_text(f"input = 'results.csv'\n{outputs}")
        before = os.times()
        for words in commands:
            command = [sys.executable, "-m", "imbstats", *words]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    singles = [[verb, "results.csv", "-o", name] for name, verb in OUTPUTS.items()]
    for title, results in ("Table 3", imbstats.example().read_bytes()), ("6,750 rows", study()):
        one_by_one, built = (
            min(cpu_seconds(results, commands) for _ in range(REPEATS))
            for commands in (singles, [["build"]])
        )
        print(f"{title}: one by one {one_by_one:.2f} s, build {built:.2f} s")


if __name__ == "__main__":
    main()
