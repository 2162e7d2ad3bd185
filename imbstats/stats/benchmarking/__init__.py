"""What a benchmark reports beyond pairwise tests, on plain arrays."""

from imbstats.stats.benchmarking.best import BestSet, best_set, best_set_from_tests

__all__ = ["BestSet", "best_set", "best_set_from_tests"]
