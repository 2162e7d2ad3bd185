"""ranks, omnibus, contrast and bayes, and the contract that all tables keep."""

import json
import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats as scipy_stats

import imbstats
from imbstats import InputError
from imbstats.keywords import declared
from imbstats.render.formats import FORMATS
from imbstats.verbs.figures import KINDS

VERBS = {
    "pairwise": (imbstats.pairwise, "method against n wins ties losses r_plus r_minus p_adjusted"),
    "posthoc": (imbstats.posthoc, "method against statistic p_value p_adjusted"),
    "ranks": (imbstats.ranks, "method mean_rank"),
    "omnibus": (partial(imbstats.omnibus, kind=["friedman", "quade", "anova"]), "test p_value"),
    "summary": (imbstats.summary, "dataset method score"),
    "contrast": (imbstats.contrast, "method against estimate"),
    "bayes": (partial(imbstats.bayes, rope=0.01, draws=500), "p_better p_equivalent p_worse"),
}


@pytest.fixture(scope="module")
def frame(table3):
    return imbstats.summary(table3).data.pivot(index="dataset", columns="method", values="score")


@pytest.mark.parametrize("verb", VERBS)
def test_every_verb_keeps_the_contract(study, verb):
    function, columns = VERBS[verb]
    table = function(study, metric="avacc", by="classifier")
    assert table.data.columns[0] == "classifier"
    assert set(columns.split()) <= set(table.data)
    assert "Higher avacc is better" in table.note
    assert all(table.render(name).strip() for name in FORMATS if not FORMATS[name].is_binary)
    assert len(json.loads(table.to_json())["data"]) == len(table.data)
    assert "<table" in table._repr_html_()
    assert repr(pickle.loads(pickle.dumps(table))) == repr(table)

    errors = study.assign(error=(1 - study.avacc).round(4))
    mirrored = function(errors, metric="error", by="classifier")
    assert "Lower error is better" in mirrored.note
    scores = ["score", "mean_score"]
    pd.testing.assert_frame_equal(
        *(each.data.drop(columns=scores, errors="ignore") for each in (table, mirrored))
    )


def test_ranks_and_omnibus_agree_with_pandas_and_scipy(frame):
    friedman = imbstats.ranks(frame, kind="friedman").data.set_index("method").mean_rank
    assert friedman.to_dict() == pytest.approx(frame.rank(axis=1, ascending=False).mean().to_dict())
    aligned = frame.sub(frame.mean(axis=1), axis=0).round(9).stack().rank(ascending=False)
    ours = imbstats.ranks(frame).data.set_index("method").mean_rank
    assert ours.to_dict() == pytest.approx(aligned.groupby("method").mean().to_dict())
    assert ours.is_monotonic_increasing
    row = imbstats.omnibus(frame).data.set_index("test").loc["Friedman"]
    expected = scipy_stats.friedmanchisquare(*frame.T.to_numpy())
    assert [row.statistic, row.p_value] == pytest.approx(list(expected))


def test_rename_takes_levels_and_whole_names(study):
    rename = ["ROS=Random", "kNN/direct/none=k=3"]
    methods = set(imbstats.ranks(study, metric="mfm", rename=rename).data.method)
    assert {"k=3", "kNN/OVO/Random", "C4.5/direct/none"} <= methods


def test_bayes_needs_a_rope_and_repeats(frame):
    with pytest.raises(InputError, match="Give rope"):
        imbstats.bayes(frame)
    first, again = (imbstats.bayes(frame, rope=1, control="Base").data for _ in range(2))
    assert first.equals(again)
    np.testing.assert_allclose(first.filter(like="p_").sum(axis=1), 1)


def test_a_score_profile_takes_a_renamed_reference(frame):
    scores = frame.assign(Floor=0.0, Top=100.0)
    keywords = {"normalize": ["Floor", "Top"], "rename": "Floor=Chance", "higher_is_better": True}
    figure = imbstats.plot(scores, "score-profile", keep=["Floor", "Top"], **keywords)
    assert "Chance has 0" in figure.axes[0].get_label()


def test_every_kind_of_figure_is_declared():
    assert declared(imbstats.plot)["kind"].choices == tuple(KINDS)


def test_a_message_of_the_statistics_names_keywords_and_not_flags():
    with pytest.raises(InputError, match=r"^draws must be"):
        imbstats.stats.benchmarking.aggregate([[1, 2]], ["mean"], draws=5)
