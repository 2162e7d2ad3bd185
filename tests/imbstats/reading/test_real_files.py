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


@pytest.mark.parametrize("name", ["awkward_names", "wide_magnitudes", "ratio_ties", "identical"])
def test_cases_are_read_to_the_last_bit(name, cases):
    expected = pd.read_csv(cases / f"{name}.csv", index_col=0, dtype=str).map(float)
    assert_holds(select(read_results(cases / f"{name}.csv"))[0], expected, 0)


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


def test_scmamp(shared):
    path = shared / "real-results" / "scmamp_rgg_comparison.out"
    means = pd.read_csv(path, dtype={"Radius": str}).groupby(["Size", "Radius"]).mean()
    expected = means.set_axis([f"{size}/{radius}" for size, radius in means.index])
    assert_holds(select(read_results(path))[0], expected)


def test_amlb_summary(shared):
    path = shared / "real-results" / "amlb_1h_result_summary.csv"
    with pytest.raises(InputError, match="--lower-is-better type=multiclass"):
        select(read_results(path))
    (panel,) = select(read_results(path), lower_is_better="type=multiclass")
    cells = pd.read_csv(path, index_col="task").drop(columns="type")
    assert_holds(panel, cells.map(lambda cell: str(cell).partition(" ")[0]))
    assert panel.spread is None
    panel = settle_missing(panel, "drop", None)
    oriented = np.where(panel.higher_is_better[:, None], -panel.values, panel.values)
    ranks = pd.DataFrame(oriented, columns=panel.methods).rank(axis=1).mean()
    assert (ranks.idxmin(), round(ranks.min(), 2)) == ("h2oautoml", 1.58)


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


@pytest.mark.parametrize("scoring", [None, {"loss": "neg_log_loss", "acc": "accuracy"}])
def test_cv_results(scoring, write):
    model_selection = pytest.importorskip("sklearn.model_selection")
    from sklearn.datasets import load_iris
    from sklearn.neighbors import KNeighborsClassifier

    grid = [{"n_neighbors": [1, 9], "weights": ["uniform", "distance"]}, {"n_neighbors": [30]}]
    search = model_selection.GridSearchCV(
        KNeighborsClassifier(), grid, scoring=scoring, refit=False, cv=3, return_train_score=True
    )
    results = search.fit(*load_iris(return_X_y=True)).cv_results_
    name = "loss" if scoring else "score"
    for source in (results, pd.DataFrame(results), write(pd.DataFrame(results).to_csv())):
        (panel,) = select(read_results(source), metric="loss")
        assert panel.methods == ("1/uniform", "1/distance", "9/uniform", "9/distance", "30/none")
        np.testing.assert_allclose(panel.values[0], results[f"mean_test_{name}"])
        np.testing.assert_allclose(panel.train[0], results[f"mean_train_{name}"], atol=1e-12)
        assert panel.folds.shape == (1, 5, 3)
        assert panel.folds_per_repeat is None
        assert panel.higher_is_better.all()
