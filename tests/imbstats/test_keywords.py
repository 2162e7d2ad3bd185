"""What every public function makes of the values of its keywords."""

import numpy as np
import pytest

import imbstats
from imbstats import InputError

TABLE = imbstats.example()


def test_numbers_and_switches_take_their_declared_type():
    def solved(target):
        return imbstats.leaderboard(TABLE, aggregate="solved", target=target, draws=1e3).to_csv()

    assert solved(1) == solved(1.0)
    by_numpy, plain = (imbstats.ranks(TABLE, lower_is_better=yes) for yes in (np.True_, True))
    assert by_numpy.to_csv() == plain.to_csv()


@pytest.mark.parametrize(
    ("keyword", "value", "wanted"),
    [
        ("alpha", "0.05", "a number"),
        ("alpha", None, "a number"),
        ("alpha", True, "a number"),
        ("folds", 2.5, "a whole number"),
        ("digits", float("nan"), "a whole number"),
        ("effects", "no", "True or False"),
    ],
)
def test_another_type_is_refused(keyword, value, wanted):
    with pytest.raises(InputError, match=f"^{keyword} takes {wanted}, not {value!r}"):
        imbstats.pairwise(TABLE, **{keyword: value})


def test_messages_and_help_spell_keywords_as_python_does():
    with pytest.raises(InputError) as caught:
        imbstats.ranks(TABLE, lower_is_better="x")
    assert "=True takes" not in str(caught.value)
    assert "missing='worst'" in imbstats.ranks.__doc__
