"""Whatever a file holds, reading gives a result or our own error."""

import contextlib
from functools import partial

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from imbstats.errors import InputError
from imbstats.selection import select as selection
from imbstats.selection.missing import settle_missing
from imbstats.selection.units import check_comparable

select = partial(selection.select, higher_is_better=True)

WORDS = [
    "dataset",
    "method",
    "model",
    "fold",
    "seed",
    "repeat",
    "split",
    "metric",
    "name",
    "index",
    "size",
    "acc",
    "error",
    "score",
    "time",
    "A",
    "B",
    "a",
    "b",
    "train",
    "test",
    "Avg",
    "Mean",
    "std",
    "A_std",
    "B - A",
    "win",
    "Max",
    "fold1",
    "rep1_fold2",
    "a_fold1",
    "Resamples:",
    "params",
    "",
    "",
    "",
    "",
    "NA",
    "-",
    "inf",
    "0",
    "1",
    "2",
    "1",
    "2",
    "0.5",
    "0.25",
    "1,5",
    "1,234",
    "1e308",
    "5 ± 1",
    "3(1.5)",
    "85%",
    '"',
    "{",
    "[",
    "#",
    "\\\\",
    "&",
    "@data",
    "@relation x",
]
CELLS = st.sampled_from(WORDS)
ROWS = st.lists(st.lists(CELLS, max_size=6), max_size=8)
SEPARATORS = st.sampled_from([",", ";", "\t", " ", "  ", " | ", " & "])
ENDS = st.sampled_from(["\n", "\r\n", " \\\\\n", " |\n| "])
OPTIONS = st.sampled_from(
    [{}, {}, {"transpose": True}, {"layout": "long"}, {"layout": "wide"}, {"pattern": "{a}_{b}"}]
)


def analyse(read, content, **options):
    with contextlib.suppress(InputError):
        scores = read(content, **options)
        assert scores.notes
        assert not scores.data.drop(columns=["score", "spread"], errors="ignore").duplicated().any()
        for panel in select(scores, by="metric"):
            assert panel.values.shape == (len(panel.datasets), len(panel.methods))
            assert not np.isinf(panel.values).any()
            check_comparable(settle_missing(panel, "pairwise", None))


@given(st.text() | st.binary())
def test_any_content(read, content):
    analyse(read, content)


@given(
    st.lists(st.lists(st.floats(-1e9, 1e9), min_size=3, max_size=3), min_size=2, max_size=5),
    st.sampled_from([(",", "."), (";", "."), (";", ","), ("\t", "."), (" ", ".")]),
    st.booleans(),
    st.randoms(),
)
def test_what_pandas_writes_is_read_back_exactly(read, rows, marks, is_long, random):
    wide = pd.DataFrame(rows, [f"d{i}" for i in range(len(rows))], ["A", "B", "C"])
    frame = wide.rename_axis("dataset").reset_index()
    if is_long:
        frame = frame.melt("dataset", var_name="method")
        frame = frame.sample(frac=1, random_state=random.randrange(100))
    (panel,) = select(read(frame.to_csv(sep=marks[0], decimal=marks[1], index=False)))
    np.testing.assert_array_equal(panel.values, wide.loc[list(panel.datasets), list(panel.methods)])
