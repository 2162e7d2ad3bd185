"""Rows, columns and markup that stand beside the scores, and namesakes that are results."""

import pandas as pd
import pytest

from imbstats.reading import read_results


@pytest.fixture
def table(clean):
    return pd.DataFrame(clean).rename_axis("dataset")


@pytest.mark.parametrize("form", ["{}_se", "{}_sem", "{}_ci95", "{} var", "{}_iqr", "stderr_{}"])
def test_other_spreads_are_neither_methods_nor_deviations(form, table, clean, read, matrix):
    scores = read(table.assign(**{form.format(m): [0.5, 1.2, 0.9] for m in "AB"}).to_csv())
    assert matrix(scores) == clean
    assert scores.spreads is None


@pytest.mark.parametrize("name", ["SE", "VAR", "All-CNN", "Delta", "GAIN"])
def test_methods_with_such_names(name, table, matrix):
    assert list(matrix(table.assign(**{name: [80.2, 88.1, 60.3]}))) == ["A", "B", name]


@pytest.mark.parametrize("name", ["Improv.", "Gain (%)", "Δ", "Rel. improvement"])
def test_columns_of_differences(name, table, clean, matrix):
    assert matrix(table.assign(**{name: table.A - table.B})) == clean


@pytest.mark.parametrize("row", ["Time (s),12,70", "Params (M),1.2,7", "Friedman,1.33,1.67"])
def test_rows_below_the_data_sets(row, table, clean, read, matrix):
    assert matrix(read(table.to_csv() + row)) == clean


@pytest.mark.parametrize("name", ["friedman", "50%"])
def test_data_sets_with_such_names(name, table, read):
    assert read(table.to_csv() + f"{name},81.5,80.2").levels("dataset")[-1] == name


def test_what_pandas_makes_of_runs(table, clean, read, write, matrix):
    long = table.reset_index().melt("dataset", var_name="method", value_name="accuracy")
    runs = pd.concat([long.assign(seed=s, accuracy=long.accuracy + s - 1) for s in range(3)])
    groups = runs.groupby(["dataset", "method"]).accuracy
    for made in (
        groups.describe(),
        groups.agg(["mean", "sem"]),
        runs.set_index(["method", "seed", "dataset"]).unstack(),
    ):
        assert matrix(read(made.to_csv())) == clean


@pytest.mark.parametrize("corner", ["Architecture", "Backbone", "Baselines", "Variant", "Imputer"])
def test_corners_above_methods(corner, table, clean, read, matrix):
    assert matrix(read(table.T.rename_axis(corner).to_csv())) == clean


def test_horizons_within_data_sets(read, matrix):
    text = r"""\begin{tabular}{cc|cc|cc}
\multicolumn{2}{c}{Models} & \multicolumn{2}{c}{\ours{}} & \multicolumn{2}{c}{B}\\
\multicolumn{2}{c}{Metric} & MSE & MAE & MSE & MAE\\
\multirow{3}{*}{a} & 96 & 0.1\footnotemark[1] & 0.3 & 0.2 & 0.2\\
 & 192 & 0.3 & 0.3 & 0.4 & 0.3\\
 & Avg & 0.2 & 0.3 & 0.3 & 0.25\\
\multirow{3}{*}{b} & 96 & 0.5 & 0.2 & 0.6 & 0.3\\
 & 192 & 0.7 & 0.3 & 0.8 & 0.2\\
 & Avg & 0.6 & 0.25 & 0.7 & 0.25\\
\end{tabular}"""
    expected = {"a/96": 0.1, "a/192": 0.3, "b/96": 0.5, "b/192": 0.7}
    assert matrix(read(text), metric="MSE")["ours"] == expected


def test_metrics_named_like_spreads():
    runs = {"dataset": "a", "model": ["A", "B"], "acc": [0.8, 0.9], "SE": [0.1, 0.2]}
    assert read_results(runs).levels("metric") == ["acc", "SE"]


@pytest.mark.parametrize("name", ["A-SE", "SE-A", "All", "A_std"])
def test_a_method_named_like_a_spread_or_a_margin_can_be_kept(name, table, answers):
    readings = answers(table.assign(**{name: [80.2, 88.1, 60.3]}))
    assert sorted(scores.levels("method") for scores in readings) == [["A", "B"], ["A", "B", name]]
