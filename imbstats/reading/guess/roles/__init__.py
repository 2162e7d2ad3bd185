"""A role for each axis: first by names, then by the design, and else by asking."""

from imbstats.reading.guess.roles.columns import name_header
from imbstats.reading.guess.roles.failures import find_failures
from imbstats.reading.guess.roles.keys import describe_rest, describes_datasets, find_keys
from imbstats.reading.guess.roles.naming import name_columns
from imbstats.reading.guess.roles.placing import place_rest
from imbstats.reading.guess.roles.runs import check_runs
from imbstats.reading.guess.roles.sides import find_sides

__all__ = [
    "check_runs", "describe_rest", "describes_datasets", "find_failures", "find_keys", "find_sides",
    "name_columns", "name_header", "place_rest",
]  # fmt: skip
