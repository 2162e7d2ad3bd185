"""What other libraries hand over."""

import numpy as np
import optuna
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import cross_val_score, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

import imbstats
from imbstats.reading import read_results


def test_foreign_frames(matrix, clean):
    columns = pd.DataFrame(clean).reset_index(names="dataset").to_dict("list")
    labelled = pd.DataFrame(clean).stack().rename_axis(["dataset", "method"]).to_xarray()
    for source in (pl.DataFrame(columns), pl.LazyFrame(columns), pa.table(columns), labelled):
        assert matrix(source) == clean


@pytest.mark.parametrize("score", [cross_val_score, cross_validate])
def test_cross_validation_gives_the_folds_of_one_data_set(score, matrix):
    models = {"A": GaussianNB(), "B": KNeighborsClassifier()}
    results = {name: score(model, *load_iris(return_X_y=True)) for name, model in models.items()}
    folds = {n: own["test_score"] if score is cross_validate else own for n, own in results.items()}
    assert len(read_results(results).levels("fold")) == 5
    found = matrix(results, metric="test_score")
    assert found == {n: {"DataFrame": pytest.approx(own.mean())} for n, own in folds.items()}


def test_the_value_of_optuna_has_no_known_direction():
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(sampler=optuna.samplers.RandomSampler(0))
    study.optimize(lambda trial: 0.9 - trial.suggest_float("x", 0, 0.1), n_trials=4)
    inspection = imbstats.inspect(study.trials_dataframe())
    assert (len(inspection.methods), [q.kind for q in inspection.questions]) == (4, ["direction"])


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    "save",
    [
        lambda frame: frame,
        pd.DataFrame.to_csv,
        pd.DataFrame.to_markdown,
        pd.DataFrame.to_json,
        pd.DataFrame.to_html,
        lambda frame: frame.to_json(orient="split"),
        lambda frame: frame.to_latex(longtable=True),
    ],
)
def test_several_levels_on_either_side_as_pandas_saves_them(save, turned, write):
    methods = pd.MultiIndex.from_product([["kNN", "SVM"], ["ROS", "SMOTE"]])
    values = (np.linspace(0.6, 0.9, 3)[:, None] + np.arange(4) / 100).round(3)
    frame = pd.DataFrame(values, ["iris", "wine", "zoo"], methods)
    saved = save(frame.T if turned else frame)
    summary = imbstats.summary(write(saved) if isinstance(saved, str) else saved).data
    found = summary.pivot(index="dataset", columns="method", values="score")
    assert found[["/".join(own) for own in methods]].to_numpy().tolist() == values.tolist()
