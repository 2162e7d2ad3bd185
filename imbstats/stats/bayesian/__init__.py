"""Bayesian tests of two methods."""
