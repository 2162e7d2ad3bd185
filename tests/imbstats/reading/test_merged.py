"""Labels that stand once for several rows, and folds under bare numbers."""

import io

import numpy as np
import pandas as pd
import pytest

from imbstats.reading import read_results

MEANS = {"A": {"iris": 85, "wine": 65}, "B": {"iris": 75, "wine": 60}}
FOLDS = ["1,90,80", "2,80,70", "1,70,75", "2,60,45"]


@pytest.mark.parametrize(
    "text",
    [
        "accuracy,dataset,method\n.9,iris,A\n,iris,B\n.7,wine,A\n.6,wine,B",
        "A,dataset,B\n.9,iris,.8\n,wine,.7\n.6,zoo,.5",
    ],
)
def test_a_gap_in_a_first_column_of_scores_is_not_filled(text, read):
    for scores in read(text), read_results(pd.read_csv(io.StringIO(text))):
        assert np.isnan(scores.values).sum() == 1
