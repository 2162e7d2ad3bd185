"""Measure `diagnose` on generated data whose overlap is known, and print a Markdown table."""

import numpy as np
import pandas as pd
from scipy.stats import ortho_group

from imblearn_core import diagnose, make_overlap

SEEDS = range(100, 110)
# Rows, inputs, imbalance, and whether the inputs are rotated so that all of them matter.
SHAPES = [(200, 2, 3, False), (1000, 20, 4, False), (1000, 5, 4, True), (4000, 5, 20, False)]
CASES = ["no overlap", "negative", "positive"]


def trial(rows: int, inputs: int, imbalance: int, rotated: bool, case: str, seed: int) -> dict:
    """One data set: without overlap, with 50% of experiment I, or with 2 positives per negative."""
    overlap = {"no overlap": 0, "negative": 0.5, "positive": 0.5 / imbalance}[case]
    data = make_overlap(
        overlap,
        experiment="II" if case == "positive" else "I",
        n_samples=rows,
        n_features=inputs,
        imbalance=imbalance,
        random_state=seed,
    )
    positive = data.y == "positive"
    limits = (100 - 100 * overlap, 100) if case == "positive" else (50, 50 + 50 * overlap)
    shares = data.X.x1.between(*limits).groupby(positive).mean().to_numpy()
    X = data.X @ ortho_group.rvs(inputs, random_state=seed) if rotated else data.X
    found = diagnose(X, data.y)
    region = found.region
    return {
        "error": 100 * np.abs([region.negative_share, region.positive_share] - shares),
        "right": region.dominant == case,
        "open": region.dominant == "unclear",
        "wrong": region.dominant not in {case, "unclear"},
        "rule found": found.rule_of_thumb and case == "positive",
        "rule wrong": found.rule_of_thumb and case != "positive",
    }


def summarise(rows: int, inputs: int, imbalance: int, rotated: bool) -> dict:
    """One line of the table."""
    trials = pd.DataFrame(
        trial(rows, inputs, imbalance, rotated, case, seed) for case in CASES for seed in SEEDS
    )
    errors = np.concatenate(trials.pop("error"))
    return {
        "rows": rows,
        "inputs": f"{inputs}, rotated" if rotated else str(inputs),
        "imbalance": imbalance,
        "mean error": round(errors.mean(), 1),
        "worst error": round(errors.max(), 1),
        **trials.sum(),
    }


if __name__ == "__main__":
    print(pd.DataFrame(summarise(*shape) for shape in SHAPES).to_markdown(index=False))
