"""What speed.py and growth.py share: made-up tables, timed processes and Markdown rows."""

import argparse
import compileall
import contextlib
import os
import secrets
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

import imbstats

TIES = {"few": 6, "light": 4, "many": 2}
"""The decimals of the scores."""
# A child's peak memory starts at its parent's, so a small process stands between.
MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    refused: bool = False


def make_table(rng, size, ties):
    """Data sets of different difficulty, and methods of different merit."""
    n, k = size
    values = rng.uniform(0.55, 0.85, (n, 1)) + rng.normal(0, 0.01, k) + rng.normal(0, 0.025, size)
    return as_frame(values.round(TIES[ties]))


def as_frame(values):
    index = pd.Index([f"data{i}" for i in range(len(values))], name="dataset")
    return pd.DataFrame(values, index, [f"method{j}" for j in range(values.shape[1])])


def process(*arguments, may_refuse=False):
    """The time and peak resident memory of a Python process, which must not fail."""
    command = [sys.executable, "-S", "-c", MEASURE, sys.executable, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    seconds, megabytes, status = map(float, done.stdout.split())
    if status and not (may_refuse and status == 2):
        sys.exit(f"{' '.join(arguments)} ended with status {status:g}:\n{done.stderr}")
    return Cost(seconds, megabytes, bool(status))


def shape(size):
    return "{:,} × {:,}".format(*size)


def report(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*titles):
    print()
    report(*titles)
    report(*["---"] * len(titles))


def run(parts, description):
    """Run the parts that the command line names, in an empty folder and on a fresh seed."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--only", nargs="+", help="the verbs or functions to time")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    options = parser.parse_args()
    print(f"Seed {options.seed}, {os.cpu_count()} cores, Python {sys.version.split()[0]}.")
    warnings.simplefilter("ignore")
    package = Path(imbstats.__file__).resolve().parent
    os.environ.update(MPLBACKEND="agg", PYTHONPATH=str(package.parent))
    compileall.compile_dir(package, quiet=1)
    rng = np.random.default_rng(options.seed)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for part in options.parts:
            parts[part](rng, lambda name: not options.only or name.split()[0] in options.only)
