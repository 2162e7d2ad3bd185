from functools import cache

import pytest


@cache
def _partitions(k):
    if k == 0:
        return [()]
    return [
        (*rest, block) for rest in _partitions(k - 1) for block in range(max(rest, default=-1) + 2)
    ]


@pytest.fixture(scope="session")
def partitions():
    """All partitions of k methods, each as a tuple of block numbers."""
    return _partitions
