"""The sentences that say what a leaderboard's aggregates and intervals are."""

import numpy as np

from imbstats.analysis import IN_UNITS, Leaderboard, Resampling, has_runs
from imbstats.errors import listed
from imbstats.layout import counted
from imbstats.prose import wording
from imbstats.selection import Panel
from imbstats.stats import benchmarking

TITLES = {
    "mean": "Mean",
    "median": "Median",
    "iqm": "IQM",
    "optimality-gap": "Optimality gap",
    "rank": "Mean rank",
    "win-rate": "Win rate",
    "elo": "Elo",
    "skill": "Skill",
    "improvability": "Improvability",
    "solved": "Solved",
}
FEWEST_TRUSTED = 10
"""On fewer data sets, some intervals covered less than they say in simulation."""


def claim_sentence(panel: Panel, resampling: Resampling) -> str:
    """What was resampled, and so what an interval is about."""
    n = len(panel.datasets)
    if resampling.resample == "runs":
        these = f"these {n:,} data sets" if n > 1 else panel.datasets[0]
        return f"Intervals resample the runs: they speak of new runs on {these}, not of other data."
    caution = f", and on fewer than {FEWEST_TRUSTED} can be too short" if n < FEWEST_TRUSTED else ""
    sample = counted(n, "data set")
    return f"Intervals resample the {sample}: they speak of new data sets like these{caution}."


def bootstrap_sentence(resampling: Resampling) -> str:
    return (
        f"Percentile bootstrap of {resampling.draws:,} draws (seed {resampling.seed}), widened "
        "for sample size and skew."
    )


def bootstrap_sentences(board: Leaderboard) -> list[str]:
    if not _has_intervals(board):
        return []
    caution = "Each interval is of one method, so overlap is no test of a pair."
    return [bootstrap_sentence(board.resampling), caution]


def _has_intervals(board: Leaderboard) -> bool:
    return any(np.isfinite(each.low).any() for each in board.aggregates.values())


def interval_sentences(board: Leaderboard) -> list[str]:
    """What the intervals are about, or why there are none."""
    lone = len(board.panel.datasets) == 1 and "optimality-gap" in board.aggregates
    gap = ["On one data set, the optimality gap has no interval."] if lone else []
    if _has_intervals(board):
        return [claim_sentence(board.panel, board.resampling), *gap]
    if lone and len(board.aggregates) == 1:
        return gap
    found = board.aggregates.values()
    if not any(np.isfinite(each.estimate).any() for each in found):
        return []
    if board.resampling.resample == "runs":
        return ["There are too few runs for intervals: one data set needs 5."]
    other = "; the runs can be resampled instead" if has_runs(board.panel) else ""
    return [f"Intervals over data sets need at least 5 of them{other}."]


def legend(board: Leaderboard) -> list[str]:
    return [*definitions(board), *gap_sentences(board), *interval_sentences(board)]


def definitions(board: Leaderboard) -> list[str]:
    """What each aggregate is, where its name does not say."""
    panel, words = board.panel, wording.terms(board.panel)
    unit = "runs" if has_runs(panel) else "scores"
    target = "" if board.target is None else f"{board.target:g}"
    control = "" if board.control is None else panel.methods[board.control]
    meanings = {
        "iqm": f"the mean of the middle half of all {unit}",
        "optimality-gap": f"the mean shortfall of the {unit} from {target}",
        "rank": f"Friedman's, where {wording.rank_key(panel)}",
        "win-rate": "the share of meetings with another method on a data set that it wins, "
        "ties counting half",
        "elo": "Bradley-Terry ratings of all meetings, with mean 1000"
        + ("" if panel.missing == "pairwise" else "; they order the methods as mean ranks do"),
        "skill": f"1 minus the geometric mean of its error over that of {control}, each ratio "
        f"kept within 0.01 to {benchmarking.MOST_RATIO:g}",
        "improvability": f"the mean share of its error that the {words.best} method avoids",
        "solved": f"the share of {unit} that " + (f"reach {target}" if target else "did not fail"),
    }
    sentences = [f"{TITLES[n]}: {meanings[n]}." for n in board.aggregates if n in meanings]
    if board.ceiling:
        sentences.append(f"An error is {board.ceiling:g} minus {wording.metric_name(panel)}.")
    return sentences + _normalisation(board)


def _normalisation(board: Leaderboard) -> list[str]:
    if board.references is None:
        return []
    words = wording.terms(board.panel)
    low, high = board.references.names or (f"the {words.worst} method", f"the {words.best}")
    return [f"On each data set, scores are normalised so that {low} has 0 and {high} 1."]


def gap_sentences(board: Leaderboard) -> list[str]:
    """Why a cell is empty or infinite, and what a failed run counts for."""
    panel, sentences = board.panel, []
    lacking = [n for n, each in board.aggregates.items() if np.isnan(each.estimate).any()]
    lacking = [name for name in lacking if name != "elo" or panel.missing == "pairwise"]
    if lacking:
        titles = listed(TITLES[name] for name in lacking)
        sentences.append(f"{titles}: left out where a score that is needed is missing.")
    if "elo" in board.aggregates and not np.isfinite(board.aggregates["elo"].estimate).all():
        sentences.append("A method that always wins, or always loses, has no finite Elo.")
    if panel.missing == "worst" and set(board.aggregates) & set(benchmarking.OF_ERRORS):
        sentences.append("A failed run's error is taken as infinite.")
    in_units = (board.aggregates[name] for name in IN_UNITS if name in board.aggregates)
    if any(np.isinf([each.low, each.high]).any() for each in in_units):
        sentences.append("An infinite limit reaches the failed runs.")
    return sentences
