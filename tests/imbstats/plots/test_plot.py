import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import imbstats
import imbstats.plots
from imbstats import InputError


@pytest.fixture(scope="module")
def frame(table3):
    return imbstats.summary(table3).data.pivot(index="dataset", columns="method", values="score")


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
    assert any("SMOTE" in text.get_text() for text in ax.findobj(Text))


def chart_of(source, kind, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(imbstats.plots, "draw", lambda chart, *_: chart)
        return imbstats.plot(
            source, kind, **{"higher_is_better": "lower_is_better" not in options, **options}
        )


def test_the_matrix_figure_holds_the_tables_numbers(frame):
    chart = chart_of(frame, "matrix")
    for row in imbstats.pairwise(frame).data.itertuples():
        at = chart.methods.index(row.method), chart.methods.index(row.against)
        counts = chart.wins[at], chart.ties[at], chart.wins.T[at]
        assert counts == (row.wins, row.ties, row.losses)
        assert chart.verdicts[at] == np.sign(row.r_plus - row.r_minus) * row.significant
        difference = (frame[row.method] - frame[row.against]).mean()
        assert chart.differences[at] == pytest.approx(difference, abs=1e-9)


def test_a_profile_averages_over_equal_x(study):
    sized = study.assign(overlap=study.dataset.str[1:].astype(int) % 3 * 20)
    where = {"scheme": "OVO", "preprocessing": "ROS"}
    chart = chart_of(sized, "profile", x="overlap", metric=["avacc", "mfm"], where=where)
    kept = sized.query("scheme == 'OVO' and preprocessing == 'ROS'")
    for panel in chart.panels:
        expected = kept.pivot_table(panel.y_label, "overlap", "classifier")
        assert panel.x.tolist() == [0, 20, 40]
        np.testing.assert_allclose(panel.y, expected[list(chart.methods)])


def test_a_profile_over_a_factor_of_the_methods(study):
    tuned = study.query("scheme == 'OVO'").replace({"none": "10", "ROS": "2", "SMOTE": "5"})
    (panel,) = chart_of(tuned, "profile", x="preprocessing", metric="mfm").panels
    expected = tuned.pivot_table("mfm", "preprocessing", "classifier").loc[["2", "5", "10"]]
    np.testing.assert_allclose(panel.y, expected)


def test_save_plot_writes_a_file_per_group(study, tmp_path):
    imbstats.save_plot(study, tmp_path / "r.svg", "ranks", metric="mfm", by="classifier")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["r-C4.5.svg", "r-kNN.svg"]


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("cd", {"rope": 1}, "rope has no effect"),
        ("cd", {"figsize": (3, 0)}, "figsize takes a width"),
        ("simplex", {"test": "t", "rope": 1, "methods": ["ROS", "Base"]}, "wilcoxon and sign"),
        ("matrix", {"control": "Base"}, "control has no effect"),
        ("ranks", {"p_method": "normal"}, "p_method has no effect"),
        ("cd", {"higlight": "Base"}, "Did you mean 'highlight'"),
        ("pair", {}, "one pair, not 78"),
        ("profile", {}, "needs x"),
        ("profile", {"x": "method"}, "method holds 'Base'"),
    ],
)
def test_a_figure_refuses_what_it_cannot_use(table3, kind, options, message):
    with pytest.raises(InputError, match=message):
        imbstats.plot(table3, kind, **options)


def test_the_simplex_prints_the_probabilities_of_bayes(frame):
    options = {"methods": "SMOTE", "against": "NCL", "rope": 1, "draws": 500}
    row = imbstats.bayes(frame, **options).data.iloc[0]
    assert row.p_worse < 0.001 and row.p_better > 0.999
    (ax,) = imbstats.plot(frame, "simplex", **options).axes
    printed = [text.get_text().split("\n")[-1] for text in ax.texts]
    assert printed == ["P > 0.999", "P < 0.001", "P < 0.001"]


def test_equal_means_differ_by_zero_in_the_matrix():
    frame = pd.DataFrame({"A": [0.1, 0.2, 0.3], "B": [0.3, 0.2, 0.1]}, list("xyz"))
    assert not chart_of(frame, "matrix").differences.any()


def test_a_highlighted_method_need_not_be_in_every_group(study):
    sized = study.assign(overlap=study.dataset.str[1:].astype(int) % 3)
    options = {"x": "overlap", "metric": "mfm", "by": "scheme", "rename": "Global-CS=CS"}
    chart = chart_of(sized, "profile", highlight="Global-CS", **options)
    assert chart.highlight == {"C4.5/CS", "kNN/CS"}
    with pytest.raises(InputError, match="no method"):
        chart_of(sized, "profile", highlight="Global", **options)


@pytest.mark.parametrize("name", ["kNN/OVO/none", "OVO/none"])
def test_a_highlight_takes_the_old_name_of_several_levels(study, name):
    chart = chart_of(study, "ranks", metric="mfm", rename="OVO/none=Base", highlight=name)
    assert chart.highlight == ({"kNN/Base"} if "kNN" in name else {"kNN/Base", "C4.5/Base"})


def test_the_diagram_is_on_friedman_ranks_from_one_to_k(frame):
    chart = chart_of(frame, "cd")
    assert chart.limits == (1, 13)
    expected = frame.rank(axis=1, ascending=False).mean()[list(chart.methods)]
    np.testing.assert_allclose(chart.ranks, expected)
    assert chart_of(frame, "cd", ranking="aligned").ranks.min() > 100


def test_a_leader_that_is_beaten_is_said_to_be():
    # A wins by a hair on 30 data sets; B wins the other 28 by far.
    gaps = np.concatenate([np.linspace(0.01, 0.02, 30), -np.linspace(5, 9, 28)])
    chart = chart_of(
        pd.DataFrame({"A": 50 + gaps, "B": 50.0}).rename("d{}".format), "cd", higher_is_better=True
    )
    assert "A ranks first, but its scores are significantly worse than those of B." in chart.key


def test_on_a_relative_scale_the_matrix_holds_geometric_mean_ratios():
    times = pd.DataFrame({"A": [1, 100, 1e4], "B": [2, 800, 4e4]}, list("xyz"))
    chart = chart_of(times, "matrix", relative=True, lower_is_better=True)
    assert chart.methods == ["A", "B"] and chart.are_logarithms
    assert np.exp(chart.differences[0, 1]) == pytest.approx(4)


@pytest.mark.parametrize(("figsize", "inches"), [((5, 2.5), [5, 2.5]), (3.4, [3.4])])
def test_figsize_takes_a_width_or_both_sides(table3, figsize, inches):
    size = imbstats.plot(table3, figsize=figsize).get_size_inches()
    assert size[: len(inches)] == pytest.approx(inches)
