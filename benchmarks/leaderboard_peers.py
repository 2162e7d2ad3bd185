"""One job as a user of another library would do it, run by that library's own Python.

    python leaderboard_peers.py JOB SCORES.npy

The last line printed is JSON: the processor time of the job, without imports, and its values.
"""

import json
import os
import sys
import time
from itertools import combinations

import numpy as np


def by_method(scores):
    return {f"m{j}": scores[:, j].T for j in range(scores.shape[1])}


def long_errors(scores, task, method, error):
    import pandas as pd

    rows = [(f"t{i}", f"m{j}", value) for (i, j), value in np.ndenumerate(scores[..., 0])]
    return pd.DataFrame(rows, columns=[task, method, error])


def aggregates(scores):
    from rliable import library, metrics

    four = [metrics.aggregate_median, metrics.aggregate_iqm, metrics.aggregate_mean]
    four.append(metrics.aggregate_optimality_gap)

    def job():
        points, _ = library.get_interval_estimates(
            by_method(scores), lambda own: np.array([each(own) for each in four]), reps=50_000
        )
        return np.transpose(list(points.values())).ravel()

    return job


def improvement(scores):
    from rliable import library, metrics

    runs = by_method(scores)
    pairs = {f"{a},{b}": (runs[a], runs[b]) for a, b in combinations(runs, 2)}

    def job():
        chance = metrics.probability_of_improvement
        return list(library.get_interval_estimates(pairs, chance, reps=2_000)[0].values())

    return job


def bencheval(scores):
    from bencheval.evaluator import BenchmarkEvaluator

    errors = long_errors(scores, "task", "method", "metric_error")
    elo = {"BOOTSTRAP_ROUNDS": 1_000, "round_decimals": None}

    def job():
        board = BenchmarkEvaluator(columns_to_agg_extra=None).leaderboard(errors, elo_kwargs=elo)
        board = board.loc[list(by_method(scores))]
        return board[["rank", "winrate", "improvability"]].to_numpy().T.ravel()

    return job


def fev(scores):
    from fev import analysis

    errors = long_errors(scores, "dataset_path", "model_name", "test_error").assign(
        quantile_levels="[]", fev_version="0.10.0"
    )

    def job():
        board = analysis.leaderboard(errors, baseline_model="m0", n_resamples=1_000)
        return board.loc[list(by_method(scores)), ["win_rate", "skill_score"]].to_numpy().T.ravel()

    return job


def hierarchical(scores):
    from baycomp import HierarchicalTest

    x, y, runs = scores[:, 0], scores[:, 1], max(scores.shape[2] // 10, 1)
    HierarchicalTest(x[:3], y[:3], rope=0.01, nsamples=10, chains=1)  # Stan compiles once, untimed.
    return lambda: HierarchicalTest(x, y, rope=0.01, runs=runs, nsamples=10_000).probs()


def processor_time():
    """With that of finished child processes, in which Stan samples."""
    return time.process_time() + sum(os.times()[2:4])


def finish_children():
    import multiprocessing

    for child in multiprocessing.active_children():
        child.terminate()
        child.join()


if __name__ == "__main__":
    job = globals()[sys.argv[1]](np.load(sys.argv[2]))
    start = processor_time()
    values = job()
    finish_children()
    print(json.dumps([processor_time() - start, np.ravel(values).tolist()]))
