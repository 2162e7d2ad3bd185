"""The former place of `wilcoxon_pairs`, until benchmarking/ imports it from paired/."""

from imbstats.stats.paired import wilcoxon_pairs

__all__ = ["wilcoxon_pairs"]
