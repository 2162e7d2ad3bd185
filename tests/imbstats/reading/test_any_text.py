"""Whatever a file holds, reading gives a result or our own error."""

import contextlib
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from imbstats.errors import InputError
from imbstats.selection import select as selection
from imbstats.selection.missing import settle_missing
from imbstats.selection.units import check_comparable

select = partial(selection.select, higher_is_better=True)

WORDS = [
    'dataset', 'method', 'model', 'fold', 'seed', 'repeat', 'split', 'metric', 'name', 'index',
    'size', 'acc', 'error', 'score', 'time', 'A', 'B', 'a', 'b', 'train', 'test', 'Avg', 'Mean',
    'std', 'A_std', 'B - A', 'win', 'Max', 'fold1', 'rep1_fold2', 'a_fold1', 'Resamples:',
    'params', '', '', '', '', 'NA', '-', 'inf', '0', '1', '2', '1', '2', '0.5', '0.25', '1,5',
    '1,234', '1e308', '5 ± 1', '3(1.5)', '85%', '"', '{', '[', '#', '\\\\', '&', '@data',
    '@relation x', '',
]  # fmt: skip
CELLS = st.sampled_from(WORDS)
ROWS = st.lists(st.lists(CELLS, max_size=6), max_size=8)
SEPARATORS = st.sampled_from([",", ";", "\t", " ", "  ", " | ", " & "])
ENDS = st.sampled_from(["\n", "\r\n", " \\\\\n", " |\n| "])
OPTIONS = st.sampled_from(
    [{}, {}, {"transpose": True}, {"layout": "long"}, {"layout": "wide"}, {"pattern": "{a}_{b}"}]
)


def analyse(read, content, **options):
    """Whether the content was read and selected."""
    with contextlib.suppress(InputError):
        scores = read(content, **options)
        assert scores.found
        assert not scores.data.drop(columns=["score", "spread"], errors="ignore").duplicated().any()
        for panel in select(scores, by="metric"):
            assert panel.values.shape == (len(panel.datasets), len(panel.methods))
            assert not np.isinf(panel.values).any()
            check_comparable(settle_missing(panel, "pairwise", None))
        return True
    return False


@given(st.text() | st.binary())
@example("A,A,model,win,B\nb,True,A,,win\n0.5,model,A,0.5,0.5")
@example("0.5\nerror,Avg,,85.3,0,Avg\n,rank,,Avg,0,Avg\niris,split,dataset,acc,0.5,Avg")
def test_any_content(read, content):
    analyse(read, content)


@settings(max_examples=200)
@given(ROWS, SEPARATORS, ENDS, OPTIONS)
def test_anything_like_a_table(read, rows, separator, end, options):
    analyse(read, end.join(map(separator.join, rows)), **options)


def test_tables_of_odd_words_are_read_and_not_all_refused(read):
    rng = np.random.default_rng(0)
    names = sorted({word for word in WORDS if word.isalpha() and len(word) > 1})
    read_ones = 0
    for _ in range(60):
        chosen = rng.choice(names, 5, replace=False)
        frame = pd.DataFrame(rng.uniform(0.6, 0.9, (3, 2)).round(3), chosen[:3], chosen[3:])
        assert analyse(read, frame.to_csv(), plain=True)
        read_ones += analyse(read, frame.to_csv(index_label="dataset"))
    assert read_ones >= 20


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
    (panel,) = select(
        read(frame.to_csv(sep=marks[0], decimal=marks[1], index=False), keep=[*wide, *wide.index])
    )
    np.testing.assert_array_equal(panel.values, wide.loc[list(panel.datasets), list(panel.methods)])


@pytest.mark.parametrize(
    "content",
    [
        "inf\ndataset,dataset\ndataset,method\n0,dataset",
        "seed\nstatus,-,a,seed,B\nwine,wine,True,True,wine,wine\n0\nFalse\ninf",
        "win,inf\nmodel,,time,win,0.5",
        "status\n2\nmethod\nA\n2\ninf,dataset,status,time\n0.5",
    ],
)
def test_a_table_of_which_no_score_remains_is_refused(read, content):
    with pytest.raises(InputError):
        read(content)
