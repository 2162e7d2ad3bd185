"""Files that other people and tools wrote, each against a computation in pandas."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from imbstats.errors import InputError
from imbstats.reading import read_results
from imbstats.selection.missing import settle_missing
from imbstats.selection.select import select

# Written by Weka 3.6.14's Experimenter: J48 and two IBk on iris and wine, 2 runs of 2 folds.
EXPORTS = Path(__file__).parent / "exports"


def assert_holds(panel, expected, tolerance=1e-12):
    assert (set(panel.datasets), set(panel.methods)) == (set(expected.index), set(expected))
    ordered = expected.loc[list(panel.datasets), list(panel.methods)].astype(float)
    np.testing.assert_allclose(panel.values, ordered, rtol=tolerance)


@pytest.mark.parametrize(
    "name", ["summary_rows", "excel_europe", "mean_std", "long_shuffled", "long_error"]
)
def test_cases(name, cases):
    expected = pd.read_csv(cases / "median_misleads.csv", index_col=0)
    (panel,) = select(read_results(cases / f"{name}.csv"))
    assert_holds(panel, 100 - expected if name == "long_error" else expected)
    assert set(panel.higher_is_better) == {name != "long_error"}


@pytest.mark.parametrize("name", ["03_c45_avacc_ovo", "09_c45_mfm_ovo", "14_knn_mfm_ova"])
def test_the_papers_tables(name, shared):
    path = shared / "paper" / f"table{name}.tsv"
    (panel,) = select(read_results(path))
    assert_holds(panel, pd.read_csv(shared / "paper" / f"table{name}_test.csv", index_col=0))
    cells = pd.read_csv(path, sep="\t", skiprows=1, index_col=0).drop("Avg")
    np.testing.assert_allclose(panel.train, cells.iloc[:, ::2])


def test_cd_diagram(shared):
    path = shared / "real-results" / "cd_diagram_example.csv"
    expected = pd.read_csv(path).pivot_table("accuracy", "dataset_name", "classifier_name")
    assert_holds(select(read_results(path))[0], expected)


def test_dl4tsc(shared):
    path = shared / "real-results" / "dl4tsc_uea_avg_std.csv"
    cells = pd.read_csv(path, index_col=0).drop(["Average_Rank", "Wins"])
    (panel,) = select(read_results(path))
    assert_holds(panel, cells.map(lambda cell: cell.partition("(")[0]))
    assert panel.spread[0, 0] == 7.1


@pytest.mark.parametrize("metric", ["acc", "result"])
def test_amlb_folds(metric, shared):
    path = shared / "real-results" / "amlb_small_8c1h_folds.csv"
    runs = pd.read_csv(path)
    (panel,) = select(read_results(path), metric=metric)
    assert_holds(panel, runs.pivot_table(metric, "task", "framework", dropna=False))
    # 'result' is the AUC of some tasks and the log loss of the others.
    has_auc = runs.groupby("task")["auc"].count()[list(panel.datasets)] > 0
    assert panel.higher_is_better.tolist() == (has_auc | (metric == "acc")).tolist()
    with pytest.raises(InputError, match="Scores are missing"):
        settle_missing(panel, "refuse", None)


@pytest.mark.parametrize("name", ["weka.csv", "weka.arff"])
def test_weka(name):
    runs = pd.read_csv(EXPORTS / "weka.csv", quotechar="'", escapechar="\\")
    methods = runs["Key_Scheme_options"].str[:4]
    methods = methods.map({"-C 0": "J48", "-K 1": "IBk -K 1", "-K 5": "IBk -K 5"})
    expected = runs.assign(method=methods).pivot_table("Percent_correct", "Key_Dataset", "method")
    scores = read_results(EXPORTS / name)
    panels = select(scores, metric=["percent_correct", "Percent_incorrect", "Area_under_ROC"])
    assert_holds(panels[0], expected, 1e-7)
    assert [panel.higher_is_better[0] for panel in panels] == [True, False, True]
    assert panels[0].folds_per_repeat.tolist() == [2, 2]
