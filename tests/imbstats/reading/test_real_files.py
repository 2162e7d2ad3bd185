"""Files that other people and tools wrote, each against a computation in pandas."""

import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from imbstats.errors import InputError
from imbstats.reading import Attempt, read_results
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
    assert_holds(select(read_results(cases / f"{name}.csv"), lower_is_better=True)[0], expected, 0)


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
    assert_holds(select(read_results(path), higher_is_better=True)[0], expected)


def test_amlb_summary(shared):
    path = shared / "real-results" / "amlb_1h_result_summary.csv"
    with pytest.raises(InputError, match=r"lower.is.better.*type=multiclass"):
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


# The answers, beside the metric, to the questions about each file of the field.
ANSWERS = {
    "tsbad_VUS-PR.csv": {"ignore_column": ["anomaly_ratio", "point_anomaly", "seq_anomaly"]},
    "srbench_groundtruth.csv": {"role": "target_noise=dataset"},
    "tcpd_cover.json": {"role": ["columns=method", "level1=dataset"], "keep": "kcpa"},
    "lshwtk.xlsx": {"sheet": "sota"},
    "fastrf.xlsx": {"role": ["columns=method", "name=dataset"]},
    "gnn_tables.md": {"table": ["1", "2"]},
    "nab.json": {"role": ["level1=method", "columns=dataset"]},
    "multilabel_hamming-loss.csv": {"transpose": True},
    "echr_acc.tex": {"transpose": True},
    "openclip.csv": {"transpose": True},
    "evolver.tex": {"table": "1"},
    "corl_tables.md": {"table": "1"},
    "mteb_tables.md": {"table": "1"},
    "bbh_tables.md": {"table": ["2", "3", "4"]},
    "bm25_tables.md": {"table": "1", "missing_mark": "DNT"},
    "defects_long.csv": {"role": "metric=method"},
    "aslib_mip.arff": {"ignore_column": "runstatus"},
    "aslib_sat.arff": {"ignore_column": "runstatus"},
    "genieclust_timings.csv": {"average_repeats": True, "where": ["n_clusters=10", "n_threads=1"]},
    "qpbenchmark.csv": {"role": "found=status", "where": "settings=default"},
    "stacked_HV.xlsx": {
        "table": ["1", "2"],
        "role": ["sheet=method", "columns=dataset", "次数=run"],
        "ignore_row": "论文参考值",
    },
}
FIELD = Path(os.environ.get("IMBSTATS_SHARED", "")) / "real-results" / "field"
EXPECTED = json.loads((FIELD / "expected.json").read_text("utf-8")) if FIELD.is_dir() else []


def means_of(panel, expected):
    """Each method's mean over the complete data sets, by its name if only some are expected."""
    frame = pd.DataFrame(panel.values, columns=panel.methods).dropna(axis=1, how="all")
    if panel.lost is not None and not panel.paired:
        frame = frame.mask(panel.lost.any(axis=2)[:, ~np.isnan(panel.values).all(axis=0)])
    if frame.shape[1] > len(expected):
        named = [name for name in frame if name in expected]
        frame = frame[named] if len(named) == len(expected) else frame.dropna(axis=1)
    return len(frame.dropna()), sorted(frame.dropna().mean())


@pytest.mark.parametrize("entry", EXPECTED, ids=[entry["files"][0] for entry in EXPECTED])
def test_files_of_the_field(entry):
    options = dict(ANSWERS.get(entry["files"][0], {}))
    where, attempt = (
        options.pop("where", None),
        Attempt.of([FIELD / f for f in entry["files"]], options),
    )
    # Without answers, only a doubtful column may be asked about, and is likeliest left out.
    assert all("ignore_column" in q.choices[0].keywords for q in attempt.questions)
    scores = attempt.likeliest.scores
    names = scores.levels("metric")
    wanted = entry["metric"].removeprefix("mean_").split()[0]
    metric = wanted if wanted in names else None
    try:
        (panel,) = select(scores, metric=metric, where=where)
    except InputError as refusal:
        assert refusal.questions[0].kind == "direction"
        (panel,) = select(scores, metric=metric, where=where, lower_is_better=True)
    else:
        assert set(panel.higher_is_better) == {not entry["lower_is_better"]}
    if "unsolved" in entry["metric"]:
        panel = replace(panel, values=np.nan_to_num(panel.values, nan=1000))
    count, means = means_of(panel, entry["means"])
    assert count == entry["datasets"]
    np.testing.assert_allclose(means, sorted(entry["means"].values()), rtol=1e-6)
