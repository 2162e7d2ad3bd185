"""Time leaderboards and the hierarchical test beside their peers, and compare the results.

    python benchmarks/leaderboard.py FOLDER [JOB ...]

The peers cannot be installed together, so each gets an environment in FOLDER, made by uv. Their
results are kept there too, since they take about a quarter of an hour; delete them to run again.
Times are processor times, without imports. If Stan's first compilation times out, run again.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

import imbstats

PACKAGES = {
    "rliable": ["rliable==1.2.0", "pandas==2.3.3", "arch==7.2.0"],
    "bencheval": ["bencheval==0.1.0"],
    "fev": ["fev==0.10.0"],
    "baycomp": ["baycomp==1.0.3", "pystan==3.10.0", "httpstan==4.13.0", "setuptools<80"],
}


def rewards():
    rng = np.random.default_rng(1)
    return rng.lognormal(
        rng.normal(-0.3, 0.4, (26, 1, 1)) + rng.normal(0, 0.2, (26, 5, 1)), 0.3, (26, 5, 10)
    )


def errors():
    rng = np.random.default_rng(2)
    return rng.lognormal(rng.normal(-2, 0.5, (112, 1, 1)) + rng.normal(0, 0.15, (40, 1)), 0.2)


def folds(seed, datasets, count, gain, spread, noise, degrees=30):
    """Two methods whose difference varies by `spread` between data sets and by `noise` within."""
    rng = np.random.default_rng(seed)
    base = rng.normal(rng.uniform(0.6, 0.85, (datasets, 1)), 0.02, (datasets, count))
    gains = gain + spread * rng.standard_t(degrees, (datasets, 1))
    noises = noise * rng.uniform(0.5, 1.5, (datasets, 1)) * rng.normal(size=base.shape)
    return np.stack([base + gains + noises, base], axis=1).round(4)


def long_table(scores, metric, axis):
    n, k, r = scores.shape
    levels = [[f"t{i}" for i in range(n)], [f"m{j}" for j in range(k)], range(r)]
    index = pd.MultiIndex.from_product(levels, names=["dataset", "method", axis])
    frame = pd.DataFrame({metric: scores.ravel()}, index).reset_index()
    return frame if r > 1 else frame.drop(columns=axis)


def leaderboard(compared, **options):
    def job(frame):
        data = imbstats.leaderboard(frame, **options).data
        estimates = data.set_index(["aggregate", "method"]).estimate
        return [estimates[name, method] for name in compared for method in frame.method.unique()]

    return job


def improvement(frame):
    table = imbstats.pairwise(frame, improvement=True, resample="runs", draws=2_000)
    return table.data.p_improvement


def hierarchical(frame):
    count = min(frame.fold.nunique(), 10)
    data = imbstats.bayes(frame, kind="hierarchical", rope=0.01, folds=count).data
    return data.loc[0, ["p_better", "p_equivalent", "p_worse"]]


FOUR = ["median", "iqm", "mean", "optimality-gap"]
OF_BENCHEVAL = ["rank", "win-rate", "improvability"]
OF_FEV = ["win-rate", "skill"]
RUNS, ERRORS, FOLDS = ("reward", "run"), ("error", "run"), ("accuracy", "fold")
# Each job: the peer and its function, the scores and their columns, ours, and the goal.
JOBS = {
    "aggregates": (
        "rliable", "aggregates", rewards(), RUNS,
        leaderboard(FOUR, aggregate=FOUR, resample="runs", draws=50_000), 40,
    ),
    "improvement": ("rliable", "improvement", rewards(), RUNS, improvement, 1_000),
    "bencheval": (
        "bencheval", "bencheval", errors(), ERRORS,
        leaderboard(OF_BENCHEVAL, aggregate=["elo", *OF_BENCHEVAL], draws=1_000), 10,
    ),
    "fev": (
        "fev", "fev", errors(), ERRORS,
        leaderboard(OF_FEV, aggregate=OF_FEV, control="m0", draws=1_000), 10,
    ),
    **{
        f"hierarchical-{name}": ("baycomp", "hierarchical", scores, FOLDS, hierarchical, 100)
        for name, scores in {
            "24x10": folds(1, 24, 10, gain=0.008, spread=0.01, noise=0.02),
            "6x5": folds(2, 6, 5, gain=0.01, spread=0.015, noise=0.02),
            "heavy-tails": folds(3, 30, 10, gain=0.002, spread=0.006, noise=0.015, degrees=1.5),
            "no-spread": folds(4, 15, 10, gain=-0.009, spread=0, noise=0.03),
            "repeats": folds(5, 12, 30, gain=0.003, spread=0.03, noise=0.02),
        }.items()
    },
}  # fmt: skip


def python_of(peer, folder):
    python = folder / peer / "bin" / "python"
    if not python.exists():
        # The peers' pinned libraries are older than the Python that the project needs.
        subprocess.run(["uv", "venv", "--python", "3.11", folder / peer], check=True)
        subprocess.run(["uv", "pip", "install", "--python", python, *PACKAGES[peer]], check=True)
    return python


def run_peer(name, peer, function, scores, folder):
    """The peer's seconds and values. baycomp leaves a cache in the folder where it runs."""
    kept = folder / f"{name}.json"
    if not kept.exists():
        np.save(folder / f"{name}.npy", scores)
        (folder / "last-sample.pickle").unlink(missing_ok=True)
        script = Path(__file__).resolve().with_name("leaderboard_peers.py")
        command = [python_of(peer, folder), "-I", script, function, f"{name}.npy"]
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
        kept.write_text(done.stdout.splitlines()[-1])
    return json.loads(kept.read_text())


def run_ours(job, frame):
    """The median of five turns, after one that imports."""
    values, seconds = job(frame), []
    for _ in range(5):
        start = time.process_time()
        job(frame)
        seconds.append(time.process_time() - start)
    return np.median(seconds), np.array(values, dtype=float)


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    print("| job | peer | its seconds | ours | times as fast | goal | largest gap in values |")
    print("| --- " * 7 + "|")
    for name in sys.argv[2:] or JOBS:
        peer, function, scores, columns, job, goal = JOBS[name]
        theirs, expected = run_peer(name, peer, function, scores, folder)
        ours, values = run_ours(job, long_table(scores, *columns))
        figures = f"{theirs:.2f} | {ours:.3f} | {theirs / ours:,.0f} | {goal:,}"
        print(
            f"| {name} | {peer} | {figures} | {np.abs(values - expected).max():.2g} |", flush=True
        )
