"""Timing and simulation scripts. Tests import the simulations."""
