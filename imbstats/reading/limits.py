"""The largest input that is read. More is refused before it can exhaust the memory."""

from imbstats.errors import InputError

LIMITS = {
    "bytes": 1_000_000_000,
    "cells": 50_000_000,
    "columns": 200_000,
    "scores": 20_000_000,
    "data sets": 1_000_000,
    "methods": 5_000,
}


def check_size(rows: int, columns: int, origin: str) -> None:
    check_limit("columns", columns, origin)
    check_limit("cells", rows * columns, origin)


def check_limit(what: str, count: int, origin: str) -> None:
    """Refuse more of something than `LIMITS` allows."""
    if count > LIMITS[what]:
        raise InputError(
            f"{origin} is too large: it holds more than {LIMITS[what]:,} {what}. "
            "Leave out what the comparison does not need, or split it."
        )
