"""`like_keel=True`, against the paper's printed figures and against KEEL's formulas."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import SVC

import imblearn_core as core
from imblearn_core.neighbours import HVDM, MISSING
from imblearn_core.rows import Rows

STUDY = core.read_study("multiclass-keel")
RESAMPLED = ["NCL", "OSS", "RUS", "TMK", "ROS", "SL", "SMOTE"]


def mean_scores(shared, name, classifier, scheme, preprocessing, metric):
    study = STUDY.select(
        datasets=[name], classifiers=[classifier], schemes=[scheme], preprocessing=preprocessing
    )
    scores = core.run_study(study, data=shared / "datasets", jobs=1).scores
    means = scores.groupby(["preprocessing", "split"])[metric].mean().unstack()
    return means.loc[preprocessing, ["train", "test"]].to_numpy()


def printed(shared, table, name, columns):
    (path,) = (shared / "paper").glob(f"table{table:02}*.tsv")
    lines = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    (row,) = (line for line in lines if line[0] == name[:3])
    starts = [lines[0].index(column.replace("SL", "SafeL.")) for column in columns]
    return np.array([row[start : start + 2] for start in starts], dtype=float)


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("new-thyroid", ["OVO", *RESAMPLED]),
        ("ecoli", ["OVO", "SMOTE"]),  # classes of one and two rows
        ("zoo", ["NCL", "OSS", "SMT-ENN"]),  # pairs with a column of one value
        ("autos", ["OVO"]),  # pairs with fewer nominal values
        ("post-operative", ["OVO", "SMOTE"]),  # trees of one leaf
    ],
)
def test_table_3_to_the_last_digit(shared, name, columns):
    kinds = [column.replace("OVO", "none") for column in columns]
    ours = 100 * mean_scores(shared, name, "C4.5", "OVO", kinds, "avacc")
    assert_allclose(ours, printed(shared, 3, name, columns), atol=0.00501)


@pytest.mark.parametrize(("scheme", "column"), [("direct", "Base"), ("OVA", "OVA")])
@pytest.mark.parametrize("name", ["wine", "glass"])
def test_table_14_to_the_last_digit(shared, name, scheme, column):
    ours = mean_scores(shared, name, "kNN", scheme, ["none"], "mfm")
    assert_allclose(ours, printed(shared, 14, name, [column]), atol=0.501e-5)


@given(
    seed=st.integers(0, 10**6),
    sizes=st.lists(st.integers(2, 150), min_size=2, max_size=4),
    unknown=st.sampled_from([0, 0.1]),
    k=st.sampled_from([1, 5]),
)
def test_unsquared_search_follows_the_formula(mixed, hvdm, seed, sizes, unknown, k):
    X, y = mixed(seed, sizes, unknown, 0)
    expected = sum(np.sqrt(hvdm(X[[name]], y, X)) for name in X)
    expected[expected < 1e-12] = np.inf
    expected = np.pad(expected, [(0, 0), (0, k)], constant_values=np.inf)
    rows = Rows.from_data(X, y)
    metric = HVDM(rows, squared=False)
    points = metric.embed(rows.X)
    found, distances = metric.index(points).nearest_unequal(points, k)
    assert_allclose(distances, np.sort(expected)[:, :k], atol=1e-10)
    assert_array_equal(found == MISSING, np.isinf(distances))


def test_the_svm_scales_by_declared_ranges_and_codes_two_values_as_one_column():
    random = np.random.default_rng(0)
    number, flag = random.random(80), random.integers(0, 2, 80)
    y = number + flag / 2 + random.normal(0, 0.2, 80) > 0.7
    X = pd.DataFrame({"number": number, "flag": pd.Categorical(flag)})
    X.attrs["declared"] = {"number": (-1, 3, False)}
    scaled = np.column_stack([(number + 1) / 4, flag])
    expected = SVC(C=100, gamma=0.25, tol=1e-6).fit(scaled, y).decision_function(scaled)
    ours = core.SVMClassifier(tol=1e-6, like_keel=True).fit(X, y)
    assert_allclose(ours.decision_function(X), expected, atol=0.005)


def test_the_last_row_is_never_drawn():
    X, y = np.arange(103)[:, None], np.arange(103) >= 100
    copies = core.RandomOverSampler(like_keel=True, random_state=0).fit_resample(X, y)[0][103:]
    assert set(copies.ravel()) == {100, 101}


def test_tomek_links_need_not_be_mutual():
    X, y = [[0], [9], [10], [30], [31], [32]], [0, 1, 1, 0, 0, 0]
    assert len(core.TomekLinks().fit_resample(X, y)[0]) == 6
    assert core.TomekLinks(like_keel=True).fit_resample(X, y)[0][0] == [9]


def test_more_than_two_classes_are_refused(mixed):
    with pytest.raises(ValueError, match="take two classes, and y has 3"):
        core.SMOTE(like_keel=True).fit_resample(*mixed(0))


@pytest.mark.parametrize("method", STUDY.methods, ids=lambda method: method.name)
def test_every_method_takes_unknown_values_and_tiny_classes(mixed, method):
    X, y = mixed(0, (40, 20, 2, 1), unknown=0.1)
    rows, classifiers = Rows.from_data(X, y), list(STUDY.classifiers.values())
    scheme = type(method.wrapper)(**method.wrapper.get_params(deep=False) | {"random_state": 0})
    answers = scheme.score_each(classifiers, rows, rows.X)
    for classifier, (codes, scores) in zip(classifiers, answers, strict=True):
        assert np.isfinite(scores).all()
        model = scheme.set_params(estimator=classifier).fit(X, y)
        assert_array_equal(model.predict(X), rows.labels[codes])
