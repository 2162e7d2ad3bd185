"""What speed.py and growth.py share: made-up tables, timed processes and Markdown rows."""

import argparse
import compileall
import contextlib
import os
import secrets
import subprocess
import sys
import tempfile
import time
import warnings
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

import imbstats

TIES = {"light": 4, "heavy": 2}
"""The decimals of the scores."""
SECONDS_PER_TURN = 0.03
# A child's peak memory starts at its parent's, so a small process stands between.
MEASURE = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
elapsed, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
print(elapsed, cpu, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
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


def shape(size):
    return "{:,} × {:,}".format(*size)


def report(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*titles):
    report(*titles)
    report(*["---"] * len(titles))


class Bench:
    """One run of a script, with the options of its command line."""

    def __init__(self, options):
        self.options, self.rng = options, np.random.default_rng(options.seed)

    def wants(self, title):
        return not self.options.only or any(word in title for word in self.options.only)

    def detail(self, line):
        if self.options.each:
            print(line, file=sys.stderr)

    def call(self, function, *arguments):
        """The least seconds that a function takes. A quick one is repeated, as `timeit` does."""
        clock = time.process_time if self.options.cpu else time.perf_counter
        times = []
        while sum(times) < SECONDS_PER_TURN:
            start = clock()
            function(*arguments)
            times.append(clock() - start)
        return min(times)

    def process(self, *arguments, may_refuse=False):
        """The time and peak resident memory of a Python process, which must not fail."""
        command = [sys.executable, "-S", "-c", MEASURE, sys.executable, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        elapsed, cpu, megabytes, status = map(float, done.stdout.split())
        if status and not (may_refuse and "past the limit" in done.stderr):
            sys.exit(f"{' '.join(arguments)} ended with status {status:g}:\n{done.stderr}")
        return Cost(cpu if self.options.cpu else elapsed, megabytes, bool(status))


@contextlib.contextmanager
def prepared(description):
    """A `Bench` in an empty folder. Only the table goes to standard output."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", nargs="+", help="the rows that hold one of these words")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--each", action="store_true", help="list the times of each table")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args()
    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "pandas"))
    print(f"Seed {options.seed}, Python {sys.version.split()[0]}, {versions}.", file=sys.stderr)
    warnings.simplefilter("ignore")
    package = Path(imbstats.__file__).resolve().parent
    os.environ.update(MPLBACKEND="agg", PYTHONPATH=str(package.parent))
    compileall.compile_dir(package, quiet=1)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        yield Bench(options)
