"""Scores to panels: the metric, split, filters, direction, scale, missing scores and pairs."""
