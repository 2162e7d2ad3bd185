"""summary, ranks, omnibus, contrast, bayes and plot, and the contract that all tables keep."""

import json
import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats as scipy_stats

import imbstats
from imbstats import InputError
from imbstats.analysis import plot as plotting
from imbstats.render.output import FORMATS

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


def cells(table):
    return {row[0].text: row[1:] for row in table.layouts[0].rows()}


@pytest.mark.parametrize("verb", VERBS)
def test_every_verb_keeps_the_contract(study, verb):
    function, columns = VERBS[verb]
    table = function(study, metric="avacc", by="classifier")
    assert table.data.columns[0] == "classifier"
    assert set(columns.split()) <= set(table.data)
    assert "Higher avacc is better" in table.note
    assert all(table.render(name).strip() for name in FORMATS)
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


def test_summary_reprints_table_3(table3):
    table = imbstats.summary(table3, second=True)
    assert [(c.spanner, c.title) for c in table.layouts[0].columns[1:3]] == [
        ("Base", "Train"),
        ("Base", "Test"),
    ]
    row = cells(table)["aut"]
    assert [cell.text for cell in row[:2]] == ["94.19", "80.76"]
    assert {c.text: c.emphasis for c in row if c.emphasis} == {
        "84.26": "bold",
        "82.04": "underline",
    }
    assert [cell.text for cell in cells(table)["Mean"][:2]] == ["83.28", "71.28"]
    assert len(imbstats.summary(table3, split="test").layouts[0].columns) == 14


def test_scores_that_print_alike_share_the_bold():
    frame = pd.DataFrame({"A": [0.801, 0.5], "B": [0.804, 0.6], "C": [0.7, 0.7]}, ["x", "y"])
    row = cells(imbstats.summary(frame, digits=2))["x"]
    assert [cell.emphasis for cell in row] == ["bold", "bold", ""]


def test_no_score_prints_as_zero(cases):
    table = imbstats.summary(cases / "wide_magnitudes.csv", lower_is_better=True)
    shown = [
        float(cell.text) for name, row in cells(table).items() if name[0] == "d" for cell in row
    ]
    np.testing.assert_allclose(shown, table.data.score, rtol=0.01)


def test_summary_marks_wins_on_each_data_sets_folds():
    rows = [(d, m, f) for d in ("up", "flat", "down") for m in "AB" for f in range(10)]
    runs = pd.DataFrame(rows, columns=["dataset", "method", "fold"])
    shift = runs.dataset.map({"up": 0.1, "flat": 0, "down": -0.1}) * (runs.method == "B")
    runs["accuracy"] = np.random.default_rng(0).normal(0.8, 0.01, 60) + shift
    rows = cells(imbstats.summary(runs, control="A", folds=10, digits=3))
    assert [rows[name][1].mark for name in ("up", "flat", "down")] == ["◦", "", "•"]
    assert rows["W/T/L"][1].text == "1/1/1"
    first = runs.accuracy[:10]
    assert rows["up"][0].text == f"{first.mean():.3f} ± {first.std():.3f}"


def test_scores_stand_in_line_before_deviations_of_any_width():
    frame = pd.DataFrame({"A": ["50.1 ± 1.2", "60.2 ± 12.3"], "B": ["9.0 ± 1.0"] * 2}, ["x", "y"])
    table = imbstats.summary(frame)
    assert "50.1 ±  1.2" in table.to_text()
    assert r"\phantom{0}1.2" in table.to_latex()
    assert "50.1 ± 1.2" in table.to_markdown()


def test_rename_takes_levels_and_whole_names(study):
    rename = ["ROS=Random", "kNN/direct/none=k=3"]
    methods = set(imbstats.ranks(study, metric="mfm", rename=rename).data.method)
    assert {"k=3", "kNN/OVO/Random", "C4.5/direct/none"} <= methods


def test_bayes_needs_a_rope_and_repeats(frame):
    with pytest.raises(InputError, match="--rope"):
        imbstats.bayes(frame)
    first, again = (imbstats.bayes(frame, rope=1, control="Base").data for _ in range(2))
    assert first.equals(again)
    np.testing.assert_allclose(first.filter(like="p_").sum(axis=1), 1)


@pytest.mark.parametrize(
    "options",
    [
        {"kind": "cd", "adjust": "nemenyi"},
        {"kind": "cd", "control": "Base", "adjust": "bonferroni-dunn", "rename": "Base=C4.5"},
        {"kind": "ranks", "highlight": "SMOTE"},
        {"kind": "matrix", "methods": ["Base", "SMOTE", "NCL"]},
        {"kind": "pair", "methods": ["SMOTE", "Base"]},
        {"kind": "simplex", "methods": "SMOTE", "against": "Base", "rope": 1, "draws": 500},
    ],
)
def test_plot_draws_on_the_axes_given(table3, options):
    ax = Figure().add_subplot()
    assert imbstats.plot(table3, ax=ax, **options) is ax.figure
    assert any("SMOTE" in text.get_text() for text in ax.texts)


def spec_of(source, kind, **options):
    ((_, spec),) = plotting._Plotter.of(source, options).describe(kind)
    return spec


def test_the_matrix_figure_holds_the_tables_numbers(frame):
    spec = spec_of(frame, "matrix")
    for row in imbstats.pairwise(frame).data.itertuples():
        at = spec.methods.index(row.method), spec.methods.index(row.against)
        assert (spec.wins[at], spec.ties[at], spec.wins.T[at]) == (row.wins, row.ties, row.losses)
        assert spec.verdict[at] == np.sign(row.r_plus - row.r_minus) * row.significant
        difference = (frame[row.method] - frame[row.against]).mean()
        assert spec.mean_difference[at] == pytest.approx(difference, abs=1e-9)


def test_a_profile_averages_over_equal_x(study):
    sized = study.assign(overlap=study.dataset.str[1:].astype(int) % 3 * 20)
    where = {"scheme": "OVO", "preprocessing": "ROS"}
    spec = spec_of(sized, "profile", x="overlap", metric=["avacc", "mfm"], where=where)
    kept = sized.query("scheme == 'OVO' and preprocessing == 'ROS'")
    for panel in spec.panels:
        expected = kept.pivot_table(panel.metric, "overlap", "classifier")
        assert panel.x.tolist() == [0, 20, 40]
        np.testing.assert_allclose(panel.y, expected[list(spec.methods)])


def test_a_profile_over_a_factor_of_the_methods(study):
    tuned = study.query("scheme == 'OVO'").replace({"none": "10", "ROS": "2", "SMOTE": "5"})
    (panel,) = spec_of(tuned, "profile", x="preprocessing", metric="mfm").panels
    expected = tuned.pivot_table("mfm", "preprocessing", "classifier").loc[["2", "5", "10"]]
    np.testing.assert_allclose(panel.y, expected)


def test_save_plot_writes_a_file_per_group(study, tmp_path):
    imbstats.save_plot(study, tmp_path / "r.svg", "ranks", metric="mfm", by="classifier")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["r-C4.5.svg", "r-kNN.svg"]
