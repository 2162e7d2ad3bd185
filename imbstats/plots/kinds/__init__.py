"""A module for each `--kind` of figure, with its numbers, its caption and its drawing.

A report that is printed as text makes `cd` and `ranks` too, so they import matplotlib on use.
"""
