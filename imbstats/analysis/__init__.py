"""Scores to tables and reports: which pairs, which family, which notes."""
