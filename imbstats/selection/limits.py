"""Limits on a family of pairs, in what drives its cost. They are checked before any work."""

from imbstats.errors import InputError

MOST_PAIRS = 2_000_000
MOST_DIFFERENCES = 1_000_000_000
"""Pairs times data sets."""
CHEAPER = "Compare with one --control, or keep fewer methods with --where."


def check_family(pairs: int, datasets: int = 1, most: int = MOST_DIFFERENCES) -> None:
    """Refuse more pairs, or more differences, than can be tested in about a minute."""
    if pairs > MOST_PAIRS:
        raise InputError(f"{pairs:,} pairs are past the limit of {MOST_PAIRS:,}. {CHEAPER}")
    if pairs * datasets > most:
        raise InputError(
            f"{pairs:,} pairs times {datasets:,} data sets are past the limit of {most:,} "
            f"differences. {CHEAPER}"
        )
