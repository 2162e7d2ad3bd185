from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from imbstats.plots.kinds.cd import cd_bars


@st.composite
def decisions(draw):
    count = draw(st.integers(1, 12))
    share = draw(st.sampled_from([0, 0.05, 0.2, 0.5, 1]))
    upper = np.triu(
        np.random.default_rng(draw(st.integers(0, 999))).random((count, count)) < share, 1
    )
    return upper | upper.T


def joined(spans):
    return {pair for first, last in spans for pair in combinations(range(first, last + 1), 2)}


@settings(max_examples=200)
@given(decisions())
def test_bars_and_unjoined_pairs_are_exactly_the_pairs_that_do_not_differ(differs):
    bars, unjoined = cd_bars(differs)
    alike = [pair for pair in combinations(range(len(differs)), 2) if not differs[pair]]
    assert sorted([*joined(bars), *unjoined]) == alike


@settings(max_examples=200)
@given(decisions())
def test_bars_are_all_the_longest_runs(differs):
    runs = [
        (first, last)
        for first, last in combinations(range(len(differs)), 2)
        if not differs[first : last + 1, first : last + 1].any()
    ]
    longest = [r for r in runs if not any(o != r and o[0] <= r[0] and r[1] <= o[1] for o in runs)]
    assert cd_bars(differs)[0] == longest
