"""Do the intervals cover, and do the best set and `trend` hold their level? Prints Markdown tables.

    python benchmarks/interval_coverage.py [--studies 1000] [intervals] [levels]

Each study is drawn from a population whose true aggregates are known from a far larger draw.
"""

import argparse

import numpy as np

from imbstats import stats
from imbstats.stats import AGGREGATES, benchmarking

METHODS = 5
DRAWS = 2_000
NAMES = [*AGGREGATES, "improvement"]
PAIRS = np.arange(1, METHODS), np.zeros(METHODS - 1, dtype=int)
TARGET = -0.25
"""An error of 0.25 closes the optimality gap, and counts as solved."""
SHAPES = {"even": 0.3, "skewed": 1.0}
"""The standard deviation of the logarithm of the data sets' difficulty."""
SIZES = [("datasets", 5, 1), ("datasets", 10, 1), ("datasets", 24, 1), ("datasets", 100, 1)]
SIZES += [("datasets", 10, 3), ("runs", 10, 3), ("runs", 26, 10), ("runs", 1, 5)]


def expected_errors(rng, datasets, spread):
    """Each method is about 10% better than the one before, give or take 25% on a data set."""
    difficulty = rng.normal(np.log(0.3), spread, (datasets, 1))
    return np.exp(difficulty - 0.1 * np.arange(METHODS) + rng.normal(0, 0.25, (datasets, METHODS)))


def runs_around(rng, errors, runs):
    return -errors[..., None] * rng.lognormal(-0.02, 0.2, (*errors.shape, runs))


def intervals(scores, **options):
    found = benchmarking.aggregate(scores, AGGREGATES, control=0, target=TARGET, **options)
    return found | {"improvement": benchmarking.improvement_pairs(scores, *PAIRS, **options)}


def truth_of(scores):
    return {name: own.estimate for name, own in intervals(scores, draws=100).items()}


def drawn_studies(rng, over, datasets, runs, spread, studies, populations):
    """Studies with their truth. Runs are redrawn on several fixed sets of data sets."""
    if over == "datasets":

        def study(count):
            errors = expected_errors(rng, count, spread)
            return -errors if runs == 1 else runs_around(rng, errors, runs)

        truth = truth_of(study(20_000))
        for _ in range(studies):
            yield study(datasets), truth
        return
    quantiles = np.exp(-0.02 + 0.2 * np.sort(rng.normal(size=(500, 1000)), axis=None)[500::1000])
    for _ in range(populations):
        errors = expected_errors(rng, datasets, spread)
        truth = truth_of(-errors[..., None] * quantiles / quantiles.mean())
        for _ in range(studies // populations):
            yield runs_around(rng, errors, runs), truth


def coverage(over, datasets, runs, spread, studies, draws=DRAWS, populations=20, seed=0):
    """For each aggregate, the share of intervals that hold the truth, over all methods."""
    rng, covered = np.random.default_rng(seed), {name: [] for name in NAMES}
    for study, (scores, truth) in enumerate(
        drawn_studies(rng, over, datasets, runs, spread, studies, populations)
    ):
        for name, own in intervals(scores, resample=over, draws=draws, seed=study).items():
            holds = (own.low - 1e-9 <= truth[name]) & (truth[name] <= own.high + 1e-9)
            given = ~np.isnan(own.low)
            given[0] &= name != "skill"  # The control's skill is 0 by definition.
            covered[name] += holds[given].tolist()
    return {name: np.mean(own) if own else np.nan for name, own in covered.items()}


def best_set_misses(datasets, methods, studies, seed=0):
    """All methods are equal, which is the hardest case for whichever is called the best."""
    rng = np.random.default_rng(seed)
    tables = rng.normal(size=(studies, datasets, methods))
    return 1 - np.mean([benchmarking.best_set(table).mean() for table in tables])


def trend_errors(kind, datasets, studies, seed=0):
    """How often Holm finds a trend in some of 4 gains that have none, and intervals miss 0."""
    rng, errors, misses = np.random.default_rng(seed), [], []
    for study in range(studies):
        table = (rng.standard_t(3, (datasets, 3 * METHODS)) + np.arange(3 * METHODS) % 5).round(1)
        if kind.endswith("of a factor"):
            shift = METHODS * np.arange(2 if kind.startswith("two") else 3)
            found = benchmarking.interaction_pairs(
                table, *(side[:, None] + shift for side in PAIRS)
            )
        else:
            count = {"a number": datasets, "two types": 2, "three types": 3}[kind]
            x = rng.lognormal(size=datasets) if count == datasets else np.arange(datasets) % count
            found = benchmarking.trend_pairs(
                table, *PAIRS, x, ordered=count == datasets, draws=DRAWS, seed=study
            )
        errors.append((stats.adjust(found.pvalue, "holm") <= 0.05).any())
        misses.append(np.mean((found.low > 1e-9) | (found.high < -1e-9)))
    return np.mean(errors), np.mean(misses)


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_intervals(studies):
    row("resampled", "data sets × runs", "difficulty", *NAMES)
    row(*["---"] * (3 + len(NAMES)))
    for over, datasets, runs in SIZES:
        for shape, spread in list(SHAPES.items())[: 1 if datasets == 1 else 2]:
            shares = coverage(over, datasets, runs, spread, studies).values()
            row(over, f"{datasets} × {runs}", shape, *(f"{100 * share:.1f}" for share in shares))


def print_levels(studies):
    row("question", "data sets", "wrong verdicts", "intervals that cover")
    row(*["---"] * 4)
    for datasets in (10, 24):
        for methods in (4, 13):
            misses = best_set_misses(datasets, methods, studies)
            row(f"best set of {methods} methods", datasets, f"{100 * misses:.1f}", "")
        levels = ("two levels of a factor", "three levels of a factor")
        for kind in ("a number", "two types", "three types", *levels):
            errors, misses = trend_errors(kind, datasets, studies)
            row(f"trend on {kind}", datasets, f"{100 * errors:.1f}", f"{100 - 100 * misses:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["intervals", "levels"])
    parser.add_argument("--studies", type=int, default=1000)
    arguments = parser.parse_args()
    for name in arguments.tables:
        {"intervals": print_intervals, "levels": print_levels}[name](arguments.studies)
        print()
