import numpy as np
import pytest

import imbstats
from imbstats import InputError
from imbstats.selection.limits import check_family


@pytest.fixture(scope="module")
def wide():
    return imbstats.read_results(np.random.default_rng(0).uniform(0.6, 0.9, (8, 2100)))


@pytest.mark.parametrize("verb", ["compare", "pairwise", "posthoc", "contrast"])
def test_too_many_pairs_are_refused_with_a_cheaper_question(wide, verb):
    with pytest.raises(InputError, match=r"2,203,950 pairs are past the limit.*control"):
        getattr(imbstats, verb)(wide)


def test_the_cheaper_question_is_answered(wide):
    control = wide.data.method.iloc[0]
    assert len(imbstats.pairwise(wide, control=control).data) == 2099


def test_pairs_times_data_sets_have_a_limit():
    check_family(19_900, 50_000)
    with pytest.raises(InputError, match="19,900 pairs times 100,000 data sets"):
        check_family(19_900, 100_000)
