"""The figures of estimates hold the numbers of their verbs, or of a count by hand."""

import numpy as np
import pandas as pd
import pytest

import imbstats
from imbstats import InputError


@pytest.fixture(scope="module")
def results():
    rng = np.random.default_rng(1)
    rows = [
        (f"d{i}", 2**i, "xy"[i % 2], method, 0.8 + gain * i + rng.normal(0, 0.004), time * 3**i)
        for i in range(10)
        for method, gain, time in [("A", 0.01, 4.0), ("B", 0, 1.0), ("C", -0.01, 2.0)]
    ]
    return pd.DataFrame(rows, columns=["dataset", "IR", "type", "method", "accuracy", "time"])


def axes_of(source, kind, **options):
    return imbstats.plot(source, kind, **options).axes


def rows_of(ax, names):
    points, bars = ax.collections
    ends = [segment[:, 0] for segment in bars.get_segments()]
    names = [label.get_text() for label in names.get_yticklabels()]
    return pd.DataFrame(np.column_stack([points.get_offsets()[:, 0], ends]), names)


def height_at(line, x):
    return np.interp(x, *line.get_data())


def lines_by_name(ax):
    return dict(zip((t.get_text() for t in ax.get_legend().get_texts()), ax.lines, strict=True))


@pytest.mark.parametrize("options", [{}, {"control": "Base"}])
def test_a_forest_has_the_effects_and_decisions_of_the_report(table3, options):
    (ax,) = axes_of(table3, "forest", **options)
    table = imbstats.compare(table3, **options).table("pairwise").data
    table = table.set_index("vs. " + table.against).loc[rows_of(ax, ax).index]
    np.testing.assert_allclose(rows_of(ax, ax), table[["estimate", "ci_low", "ci_high"]])
    filled = ax.collections[0].get_facecolors()[:, 0] < 1
    assert filled.tolist() == table.significant.tolist()


def test_a_forest_of_times_is_one_of_ratios(results):
    (ax,) = axes_of(results, "forest", metric="time", control="B")
    assert ax.get_xscale() == "log"
    assert rows_of(ax, ax)[0].to_dict() == pytest.approx({"vs. C": 2, "vs. A": 4})


def test_a_leaderboard_has_the_numbers_of_its_table(table3):
    options = {"aggregate": ["iqm", "rank"], "draws": 500}
    axes, table = axes_of(table3, "leaderboard", **options), imbstats.leaderboard(table3, **options)
    for ax, name in zip(axes, options["aggregate"], strict=True):
        drawn = rows_of(ax, axes[0])
        own = table.data[table.data["aggregate"] == name].set_index("method").loc[drawn.index]
        np.testing.assert_allclose(drawn, own[["estimate", "ci_low", "ci_high"]])
    assert rows_of(axes[0], axes[0])[0].is_monotonic_decreasing


def test_a_performance_profile_never_counts_a_failure():
    times = pd.DataFrame({"A": [1, 8, 3, 5], "B": [2, 2, np.nan, 5]}, list("wxyz"))
    (ax,) = axes_of(times, "performance-profile", lower_is_better=True, missing="worst")
    lines = lines_by_name(ax)
    assert height_at(lines["A"], [1.5, 3, 4.1]).tolist() == [0.75, 0.75, 1]
    assert height_at(lines["B"], [1.5, 3, 4.1]).tolist() == [0.5, 0.75, 0.75]


@pytest.mark.parametrize("lower", [False, True])
def test_a_score_profile_counts_the_scores_past_each_threshold(lower):
    frame = pd.DataFrame(np.random.default_rng(0).integers(1, 9, (12, 2)), columns=["A", "B"])
    direction = {"lower_is_better" if lower else "higher_is_better": True}
    (ax,) = axes_of(frame.rename("d{}".format), "score-profile", **direction)
    for name, line in lines_by_name(ax).items():
        for threshold in np.arange(0.5, 9):
            share = (frame[name] < threshold if lower else frame[name] > threshold).mean()
            assert height_at(line, threshold) == pytest.approx(share)


def test_a_trade_off_joins_the_methods_that_nothing_dominates(results):
    (ax,) = axes_of(results, "tradeoff", metric=["time", "accuracy"])
    means = results.groupby("method").accuracy.mean()
    expected = [[3**4.5, means["B"]], [4 * 3**4.5, means["A"]]]
    np.testing.assert_allclose(ax.lines[0].get_xydata(), expected)
    assert {text.get_text() for text in ax.texts} == {"A", "B", "C"}


def test_a_gain_has_a_point_per_data_set_and_the_test_of_trend(results):
    options = {"metric": "accuracy", "methods": "A", "against": "B"}
    (ax,) = axes_of(results, "gain", x="IR", **options)
    wide = results.pivot(index="IR", columns="method", values="accuracy")
    np.testing.assert_allclose(ax.lines[-1].get_xydata(), (wide.A - wide.B).reset_index())
    assert (
        f"ρ = {imbstats.trend(results, on='IR', **options).data.statistic[0]:.2f}" in ax.get_title()
    )


def test_a_gain_by_type_has_a_panel_per_pair(results):
    axes = axes_of(results, "gain", x="type", metric="accuracy", control="B")
    assert [ax.get_title().split("\n")[0] for ax in axes] == ["A vs. B", "C vs. B"]
    assert [label.get_text() for label in axes[0].get_xticklabels()] == ["x", "y"]


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("tradeoff", {}, "between two metrics"),
        ("gain", {}, "has IR and type"),
        ("forest", {"aggregate": "iqm"}, "aggregate has no effect"),
    ],
)
def test_what_a_figure_lacks_is_named(results, kind, options, message):
    with pytest.raises(InputError, match=message):
        imbstats.plot(results, kind, metric="accuracy", **options)
