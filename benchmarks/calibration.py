"""How often does each test reject a null hypothesis that is true?

Simulates tables of 5 to 100 data sets and 2 to 20 methods, and prints the tables in
docs/statistics.md: for each scenario, each test's mean (and highest) false-positive rate over the
sizes, in percent.

    python -m benchmarks.calibration
"""

import argparse
import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special
from tabulate import tabulate

from benchmarks.calibration_designs import ALPHA, DESIGNS
from imbstats import stats

BLOCK = 250
"""Tables simulated together, from one seed."""
SIZES = tuple(itertools.product((5, 10, 24, 100), (2, 3, 6, 20)))
SCENARIOS = ("normal", "ties", "spreads", "two groups", "unequal noise")
GROUP_GAP = 2.0
"""How much better the second group of methods is, in standard deviations."""
ADJUSTMENTS = ("holm", "hochberg", "shaffer", "li", "finner", "benjamini-hochberg")

DEFAULT_TESTS = (
    "Wilcoxon + Holm, all pairs",
    "Wilcoxon + Holm, control",
    "Wilcoxon, one pair",
    "Hodges-Lehmann interval, one pair",
    "Omnibus, aligned",
    "Omnibus, friedman",
    "Omnibus, quade",
    "Omnibus, Skillings-Mack",
)

Floats = NDArray[np.float64]
Rates = dict[str, float]


def true_levels(scenario: str, k: int) -> Floats:
    """Methods on the same level make a true null. The first two always do."""
    return GROUP_GAP * ((np.arange(k) >= max(2, k // 2)) & (scenario == "two groups"))


def make_scores(scenario: str, n: int, k: int, rng: np.random.Generator) -> Floats:
    noise = rng.normal(size=(n, k))
    if scenario == "ties":
        noise = noise.round()
    elif scenario == "spreads":
        noise *= rng.lognormal(sigma=1.5, size=(n, 1))
    elif scenario == "unequal noise":
        noise[:, :2] *= 4
    return rng.integers(50, 90, size=(n, 1)) + noise


def wilcoxon_pvalues(tables: list[Floats]) -> Iterator[tuple[str, ArrayLike]]:
    """Each test's p-values, a row per table, for all pairs, those of method 0, or the first."""
    k = tables[0].shape[1]
    first, second = np.triu_indices(k, 1)
    # Side by side, the tables are one wide table whose pairs are all tested in one call.
    wide, starts = np.hstack(tables), k * np.arange(len(tables))
    pairs = (np.add.outer(starts, side).ravel() for side in (first, second))
    raw = stats.wilcoxon_pairs(wide, *pairs).pvalue.reshape(len(tables), -1)
    yield "Wilcoxon, one pair", raw[:, :1]
    yield "Wilcoxon + no adjustment, all pairs", raw
    for method in ("holm", "li"):
        adjusted = [stats.adjust(p[: k - 1], method) for p in raw]
        yield f"Wilcoxon + {method.title()}, control", adjusted
    for method in ADJUSTMENTS:
        adjusted = [stats.adjust(p, method, first=first, second=second) for p in raw]
        yield f"Wilcoxon + {method.title()}, all pairs", adjusted
    interval = stats.hodges_lehmann_pairs(wide, starts, starts + 1, alpha=ALPHA)
    yield "Hodges-Lehmann interval, one pair", np.c_[(interval.low <= 0) & (interval.high >= 0)]


def posthoc_pvalues(kind: str, rankings: list[stats.Ranking]) -> Iterator[tuple[str, ArrayLike]]:
    first, second = np.triu_indices(len(rankings[0].mean_ranks), 1)
    raw = [stats.posthoc_pairs(ranking, first, second).pvalue for ranking in rankings]
    classic = [stats.posthoc_pairs(r, [0], [1], variance="classic").pvalue for r in rankings]
    yield f"Post-hoc {kind}, one pair", [p[:1] for p in raw]
    yield f"Post-hoc {kind}, one pair, classic", classic
    yield f"Post-hoc {kind} + Holm, all pairs", [stats.adjust(p) for p in raw]


def with_gaps(table: Floats, rng: np.random.Generator) -> Floats:
    gaps = rng.random(table.shape) < 0.15
    gaps[0] = False
    return np.where(gaps, np.nan, table)


def all_pvalues(
    scenario: str, tables: list[Floats], rng: np.random.Generator
) -> Iterator[tuple[str, ArrayLike]]:
    yield from wilcoxon_pvalues(tables)
    rankings = {kind: [stats.rank_methods(t, kind) for t in tables] for kind in stats.RANK_KINDS}
    for kind, ranked in rankings.items():
        yield from posthoc_pvalues(kind, ranked)
    # Omnibus tests ask whether all methods are interchangeable, which here they are not.
    if scenario in ("two groups", "unequal noise"):
        return
    rankings["Skillings-Mack"] = [stats.rank_methods(with_gaps(t, rng), "friedman") for t in tables]
    for kind, ranked in rankings.items():
        tests = [stats.omnibus(ranking, seed=int(rng.integers(2**31))) for ranking in ranked]
        yield f"Omnibus, {kind}", [[test.pvalue] for test in tests]


def block_rates(scenario: str, n: int, k: int, seed: int) -> Rates:
    """The share of BLOCK tables in which each test rejects at least one true null."""
    rng = np.random.default_rng([seed, SCENARIOS.index(scenario), n, k])
    levels = true_levels(scenario, k)
    tables = [levels + make_scores(scenario, n, k, rng) for _ in range(BLOCK)]
    null = np.equal.outer(levels, levels)[np.triu_indices(k, 1)]
    rates = {}
    for test, pvalues in all_pvalues(scenario, tables, rng):
        rejected = np.asarray(pvalues) <= ALPHA
        rates[test] = float((rejected & null[: rejected.shape[1]]).any(axis=1).mean())
    return rates


def false_positive_rates(scenario: str, n: int, k: int, blocks: int) -> Rates:
    parts = [block_rates(scenario, n, k, seed) for seed in range(blocks)]
    return {test: float(np.mean([part[test] for part in parts])) for test in parts[0]}


def design_rates(design: Callable[..., Any], size: object, blocks: int) -> Rates:
    parts = [dict(design(size, BLOCK, np.random.default_rng(seed))) for seed in range(blocks)]
    return {test: float(np.mean([part[test] for part in parts])) for test in parts[0]}


def chance_limit(tables: int, cells: int) -> float:
    """The rate that the highest of so many cells stays under, 99 times in 100, at level ALPHA."""
    return ALPHA - float(special.ndtri(0.01 / cells)) * math.sqrt(ALPHA * (1 - ALPHA) / tables)


def cell(test: str, sizes: list[Rates], limit: float) -> str:
    if test not in sizes[0]:
        return ""
    rates = [100 * size[test] for size in sizes]
    text = f"{np.mean(rates):.1f} ({max(rates):.1f})"
    return f"**{text}**" if max(rates) > 100 * limit else text


def designs_as_markdown(blocks: int, limit: float) -> str:
    results = [[design_rates(d, size, blocks) for size in sizes] for d, sizes in DESIGNS.items()]
    rows = [[test, cell(test, sizes, limit)] for sizes in results for test in sizes[0]]
    return tabulate(rows, ["test", "rejected"], tablefmt="github", disable_numparse=True)


def as_markdown(results: dict[str, list[Rates]], limit: float) -> str:
    """`results` holds, for each scenario, the rates at every size."""
    others = sorted(set(results[SCENARIOS[0]][0]) - set(DEFAULT_TESTS))
    rows = [
        [test, *(cell(test, sizes, limit) for sizes in results.values())]
        for test in (*DEFAULT_TESTS, *others)
    ]
    return tabulate(rows, ["test", *results], tablefmt="github", disable_numparse=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--blocks", type=int, default=16, help=f"of {BLOCK} tables, for each size")
    blocks = parser.parse_args().blocks
    results = {
        scenario: [false_positive_rates(scenario, n, k, blocks) for n, k in SIZES]
        for scenario in SCENARIOS
    }
    limit = chance_limit(blocks * BLOCK, len(SIZES) * len(SCENARIOS))
    print(as_markdown(results, limit), designs_as_markdown(blocks, limit), sep="\n\n")
    print(f"\nBold: above {limit:.1%}, which is more than chance explains.")


if __name__ == "__main__":
    main()
