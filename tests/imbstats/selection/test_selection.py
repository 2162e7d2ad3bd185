from itertools import product

import numpy as np
import pandas as pd
import pytest

from imbstats.errors import InputError
from imbstats.reading import read_results
from imbstats.selection.select import select

SAMPLERS = ["none", "NCL", "OSS", "RUS", "TMK", "ROS", "SL", "SMT-ENN", "SMOTE", "CS"]
METHODS = [
    *(("direct", name) for name in ("none", "Global-CS", "Static-SMT")),
    *product(["OVO", "OVA"], SAMPLERS),
]
FACTORS = ["classifier", "scheme", "preprocessing"]


@pytest.fixture(scope="module")
def study():
    """A results file of the experiments, with an attribute of the data sets."""
    rows = [
        (dataset, overlap, classifier, *method, 0, fold, split)
        for dataset, overlap in (("wine", 0.0), ("zoo", 0.2), ("autos", 0.2))
        for classifier, method in product(["C4.5", "SVM", "kNN"], METHODS)
        for fold, split in product(range(3), ["train", "test"])
    ]
    frame = pd.DataFrame(rows, columns=["dataset", "overlap", *FACTORS, "repeat", "fold", "split"])
    frame[["avacc", "mfm"]] = np.random.default_rng(0).random((len(frame), 2)).round(6)
    return frame


@pytest.fixture(scope="module")
def scores(study):
    return read_results(study)


def means(runs, panel, statistic="mean"):
    runs = runs.assign(method=runs[FACTORS].agg("/".join, axis=1))
    table = runs.pivot_table("avacc", "dataset", "method", aggfunc=statistic)
    return table.loc[list(panel.datasets), list(panel.methods)]


def test_the_study_needs_only_a_metric(study, tmp_path):
    study.sample(frac=1, random_state=0).to_csv(tmp_path / "study.csv.gz", index=False)
    (panel,) = select(read_results(tmp_path / "study.csv.gz"), metric="avacc")
    test, train = (study[study["split"] == split] for split in ("test", "train"))
    assert panel.folds.shape == (3, 69, 3)
    np.testing.assert_allclose(panel.values, means(test, panel))
    np.testing.assert_allclose(panel.spread, means(test, panel, "std"))
    np.testing.assert_allclose(panel.train, means(train, panel))
    assert panel.folds_per_repeat.tolist() == [3, 3, 3]
    assert dict(zip(panel.datasets, panel.attributes["overlap"], strict=True))["zoo"] == "0.2"
    assert panel.notes == (
        "Higher avacc is better.",
        "Only the test scores are compared.",
        "Each score is the mean of 3 folds.",
    )


def test_folds_are_paired_by_name(study):
    (panel,) = select(read_results(study.sample(frac=1, random_state=1)), metric="avacc")
    fold_of = study.set_index("avacc")["fold"].to_dict()
    folds = np.vectorize(fold_of.get)(panel.folds)
    assert (folds == folds[:, :1]).all()


@pytest.mark.parametrize(
    ("query", "shape", "first"),
    [
        ("dataset == 'zoo'", (1, 69), "C4.5/direct/none"),
        ("preprocessing == 'none'", (3, 9), "C4.5/direct"),
        ("classifier == 'SVM'", (3, 23), "direct/none"),
        ("dataset == 'zoo' and classifier == 'SVM' and fold == 0", (1, 23), "direct/none"),
    ],
)
def test_a_part_of_the_study(query, shape, first, study):
    (panel,) = select(read_results(study.query(query)), metric="mfm")
    assert (panel.values.shape, panel.methods[0], list(panel.factors)) == (shape, first, FACTORS)


@pytest.mark.parametrize(
    "where",
    [
        ["classifier=svm", "preprocessing=ROS,SMOTE", "overlap=0.20"],
        ["SVM", "preprocessing=ROS", "preprocessing=SMOTE", "dataset=zoo, autos"],
        {"classifier": "SVM", "preprocessing": ["ROS", "SMOTE"], "overlap": 0.2},
    ],
)
def test_where(where, scores):
    (panel,) = select(scores, metric="avacc", where=where)
    assert panel.methods == ("OVO/ROS", "OVO/SMOTE", "OVA/ROS", "OVA/SMOTE")
    assert panel.datasets == ("zoo", "autos")


def test_by(scores):
    panels = select(scores, by=["metric", "classifier", "overlap"])
    assert len(panels) == 2 * 3 * 2
    assert panels[1].group == {"metric": "avacc", "classifier": "SVM", "overlap": "0"}
    assert {panel.values.shape for panel in panels} == {(1, 23), (2, 23)}
    assert list(panels[0].factors) == ["scheme", "preprocessing"]
    assert [p.group for p in select(scores, metric=["MFM", "avacc"])] == [
        {"metric": "mfm"},
        {"metric": "avacc"},
    ]


def test_the_training_scores(scores):
    (test,), (train,) = (select(scores, metric="avacc", split=name) for name in (None, "train"))
    np.testing.assert_array_equal(train.values, test.train)
    assert train.train is None
    assert "training" in train.notes[1]


def test_a_metric_by_the_name_of_its_column():
    runs = {"dataset": "a", "model": ["A", "B"], "val_acc": [1, 2], "test_acc": [3, 4]}
    scores = read_results(runs | {"train_loss": [5, 6], "train_time": [7, 8], "test_time": [9, 9]})
    for metric, expected in [
        ("acc", [3, 4]),
        ("test_acc", [3, 4]),
        ("val_acc", [1, 2]),
        ("train_loss", [5, 6]),
        ("train_time", [7, 8]),
    ]:
        assert select(scores, metric=metric)[0].values.tolist() == [expected]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": None}, "Which of the 2 metrics"),
        ({"metric": "avac"}, "Did you mean 'avacc'"),
        ({"where": "clasifier=SVM"}, "Did you mean 'classifier'"),
        ({"where": "classifier=SMV"}, "Did you mean 'SVM'"),
        ({"where": "nonsense"}, "COLUMN=LEVEL"),
        ({"where": ["scheme=direct", "preprocessing=ROS"]}, "No scores"),
        ({"where": "split=train,test"}, "never ranked against"),
        ({"by": "shceme"}, "Did you mean 'scheme'"),
        ({"split": "validation"}, "train and test"),
    ],
)
def test_refusals(options, message, scores):
    with pytest.raises(InputError, match=message):
        select(scores, **{"metric": "avacc"} | options)
