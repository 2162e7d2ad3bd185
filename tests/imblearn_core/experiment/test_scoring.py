"""A study's metrics, against scikit-learn's and imbalanced-learn's on the same folds."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from imblearn.metrics import geometric_mean_score
from sklearn import metrics as sk
from sklearn.model_selection import PredefinedSplit, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from imblearn_core import Dataset, InputError, Study, read_study, run_study


def blobs(sizes, labels=None):
    codes = np.repeat(np.arange(len(sizes)), sizes)
    X = np.random.default_rng(0).normal(size=(len(codes), 2)) + codes[:, None]
    y = codes if labels is None else pd.Categorical.from_codes(codes, labels)
    return Dataset("blobs", X, y, folds=np.arange(len(codes)) % 3)


def ours(data, metrics, classifier=None, **options):
    study = Study([data], {"c": classifier or GaussianNB()}, metrics=metrics, **options)
    results = run_study(replace(study, splits=["test"]), jobs=1)
    assert results.failures.empty
    return results.scores


def theirs(data, scorer, classifier=None):
    X, y, folds = data.X.to_numpy(), np.asarray(data.y), PredefinedSplit(data.folds)
    scores = cross_validate(classifier or GaussianNB(), X, y, cv=folds, scoring=scorer)
    return pytest.approx(np.abs(scores["test_score"]))


@pytest.mark.parametrize("sizes", [(45, 15), (45, 21, 12)])
def test_named_metrics_equal_their_references(sizes):
    references = {
        "accuracy": "accuracy",
        "mcc": "matthews_corrcoef",
        "kappa": sk.make_scorer(sk.cohen_kappa_score),
        "gmean": sk.make_scorer(geometric_mean_score),
        "auc": "roc_auc_ovo",
        "average_precision": "average_precision",
        "log_loss": "neg_log_loss",
        "brier": "neg_brier_score",
        "f1_weighted": "f1_weighted",
        "roc_auc_ovr": "roc_auc_ovr",
    }
    data = blobs(sizes)
    scores = ours(data, [*references, "class_recall"])
    references["recall_1"] = sk.make_scorer(sk.recall_score, labels=[1], average="macro")
    for name, scorer in references.items():
        assert scores[name].tolist() == theirs(data, scorer), name


def test_the_order_and_type_of_the_labels_change_no_metric():
    metrics = ["gmean", "auc", "log_loss", "brier", "roc_auc", "recall", "f1", "neg_log_loss"]
    metrics += [sk.roc_auc_score, sk.average_precision_score, sk.brier_score_loss, sk.f1_score]
    plain = ours(blobs((45, 15)), metrics)
    # The smaller class sorts first, and one class is declared without rows.
    named = ours(blobs((45, 15), ["well", "ill", "unseen"]), metrics)
    pd.testing.assert_frame_equal(plain, named)
    assert plain.roc_auc_score.tolist() == pytest.approx(plain.auc.tolist())
    assert plain.f1_score.tolist() == plain.f1.tolist()


def test_a_fold_that_lacks_a_class_is_scored_over_the_others(caplog):
    metrics = ["gmean", "auc", "average_precision", "log_loss", "brier", "mcc"]
    scores = ours(blobs((30, 30, 2)), [*metrics, "class_recall", "neg_log_loss"])
    assert scores.neg_log_loss.isna().tolist() == [False, False, True]
    assert "neg_log_loss is left empty where it fails" in caplog.text
    assert scores[metrics].notna().all(axis=None)
    assert scores.recall_2.isna().tolist() == [False, False, True]
    assert scores.gmean[2] == pytest.approx(np.sqrt(scores.recall_0[2] * scores.recall_1[2]))


def test_two_class_metrics_on_more_classes_need_a_positive_one():
    data = blobs((45, 21, 12))
    with pytest.raises(InputError, match="blobs has 3 classes, so precision needs 'positive'"):
        ours(data, ["precision"])
    scores = ours(data, ["tp_rate", "tn_rate", "gmean"], positive={"blobs": 1})
    assert scores.gmean.tolist() == pytest.approx(np.sqrt(scores.tp_rate * scores.tn_rate))
    recall = sk.make_scorer(sk.recall_score, labels=[1], average="macro")
    assert scores.tp_rate.tolist() == theirs(data, recall)


def test_one_data_set_can_be_scored_for_two_positive_classes():
    data = blobs((45, 21, 12))
    study = Study(
        [data, replace(data, name="again")],
        {"NB": GaussianNB()},
        metrics=["tp_rate", "class_recall"],
        positive={"blobs": 1, "again": 2},
    )
    scores = run_study(study, jobs=1).scores
    assert scores.tp_rate.equals(scores.recall_1.where(scores.dataset == "blobs", scores.recall_2))


def missed(y_true, y_pred):
    return np.mean(y_pred[y_true == "ill"] != "ill")


def test_functions_and_scorers_of_ones_own():
    data = blobs((45, 15), ["well", "ill"])
    f2 = partial(sk.fbeta_score, beta=2)
    scores = ours(
        data,
        {
            "f2": f2,
            "f2_well": partial(f2, pos_label="well"),
            "scorer": sk.make_scorer(f2, pos_label="ill"),
            "missed": missed,
            "fn_rate": "fn_rate",
            "plain": lambda estimator, X, y: estimator.score(X, y),
        },
        SVC(),
    )
    assert scores.f2.tolist() == theirs(data, sk.make_scorer(f2, pos_label="ill"), SVC())
    assert scores.f2_well.tolist() == theirs(data, sk.make_scorer(f2, pos_label="well"), SVC())
    assert scores.plain.tolist() == theirs(data, "accuracy", SVC())
    assert scores.f2.equals(scores.scorer) and scores.missed.equals(scores.fn_rate)


@pytest.mark.parametrize(
    ("metrics", "message"),
    [
        (["log_loss"], "log_loss needs probabilities, which c under direct/none does not give"),
        ([sk.log_loss], "needs probabilities"),
        ([sk.f1_score], "the metric f1_score fails.*multiclass"),
        ([sk.confusion_matrix], "must give one number"),
        ({"x": lambda model, X, y: model.score(X * 2, y)}, "only predict the X that it is given"),
        ([lambda true, said: 0], "has no name"),
        (["acuracy"], "Did you mean 'accuracy'"),
        ({"fold": "mcc"}, "'fold' occurs twice"),
    ],
)
def test_a_metric_that_cannot_work_is_refused_before_the_run(metrics, message):
    with pytest.raises(InputError, match=message):
        ours(blobs((45, 21, 12)), metrics, SVC())


def test_metrics_in_a_study_file(project):
    (project.folder / "costs.py").write_text("def wrong(true, said): return (true != said).mean()")
    metrics = """metrics = ["accuracy", "costs.wrong", "mfm",
        { name = "F", function = "sklearn.metrics.f1_score", parameters = { average = "macro" } }]
    """
    project.edit("study.toml", "folds = 3", metrics)
    scores = run_study(project.study, jobs=1).scores
    assert (scores.accuracy + scores.wrong).tolist() == pytest.approx([1] * 40)
    assert scores.F.tolist() == pytest.approx(scores.mfm.tolist())


def changes(y_true, y_pred):
    return np.count_nonzero(y_pred[1:] != y_pred[:-1])


def test_a_metric_of_the_confusion_matrix_refits_nothing(project):
    study = read_study(project.study)
    run_study(study, project.output, jobs=1)
    more = ["avacc", "gmean", "mcc", "class_recall", "f1_macro", sk.balanced_accuracy_score]
    added = run_study(replace(study, metrics=more), project.output, jobs=1)
    assert (added.computed, len(project.fits())) == (0, 3)
    pd.testing.assert_frame_equal(
        added.scores, run_study(replace(study, metrics=more), jobs=1).scores, check_exact=True
    )
    for needs_more in "auc", changes:
        assert run_study(replace(study, metrics=[needs_more]), project.output, jobs=1).computed == 6
    assert run_study(replace(study, metrics=["auc", "mcc"]), project.output, jobs=1).computed == 0


def test_kept_predictions_give_the_scores_and_any_further_metric(project):
    study = replace(read_study(project.study), splits=["test"])
    run_study(study, project.output, jobs=1)
    assert run_study(study, project.output, jobs=1, predictions=True).computed == 6
    more = replace(study, metrics=["accuracy", "log_loss"])
    results = run_study(more, project.output, jobs=1, predictions=True)
    assert results.computed == 0
    kept = pd.read_csv(project.folder / "results.predictions" / "wine.csv")
    assert len(results.predictions["wine"]) == len(kept) == 2 * 178
    assert sorted(kept.query("classifier == 'NB'").row) == list(range(178))
    cells = zip(kept.groupby(["classifier", "fold"]), results.scores.itertuples(), strict=True)
    for (_, rows), scores in cells:
        assert (rows.true == rows.predicted).mean() == scores.accuracy
        assert sk.log_loss(rows.true, rows.filter(like="score_")) == pytest.approx(scores.log_loss)

    next(project.journal.parent.glob("predictions/*")).write_bytes(b"PK\x03\x04 cut")
    assert run_study(more, project.output, jobs=1, predictions=True).computed == 1


def test_times_change_no_score_and_are_reused(project):
    study = read_study("multiclass").select(datasets=["wine"], preprocessing=["ROS", "Global-CS"])
    study = replace(study, folds=2, metrics=["mfm", "auc"])
    timed = replace(study, metrics=["mfm", "auc", "fit_time", "predict_time"])
    first = run_study(timed, project.output, jobs=1).scores
    assert (first[["fit_time", "predict_time"]] > 0).all(axis=None)
    assert first.iloc[:, :-2].equals(run_study(study, jobs=1).scores)
    again = run_study(timed, project.output, jobs=1)
    assert again.computed == 0 and again.scores.equals(first)
    assert run_study(study, project.output, jobs=1).computed == 0
