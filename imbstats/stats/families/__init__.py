"""Families of tests: adjusted p-values."""
