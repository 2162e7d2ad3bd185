"""Independent runs on one problem: the rank-sum test."""

from imbstats.stats.runs.rank_sum import RankSumPairs, rank_sum_pairs

__all__ = ["RankSumPairs", "rank_sum_pairs"]
