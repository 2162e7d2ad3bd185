"""Independent runs on one problem: the rank-sum test."""
