import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from imblearn.ensemble import RUSBoostClassifier
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer

from imblearn_core import C45Classifier
from imblearn_core.metrics import average_accuracy, mean_f_measure

WEKA = Path("/usr/share/java/weka.jar")
GOLF = """
sunny 85 85 no no, sunny 80 90 yes no, overcast 83 86 no yes, rainy 70 96 no yes,
rainy 68 80 no yes, rainy 65 70 yes no, overcast 64 65 yes yes, sunny 72 95 no no,
sunny 69 70 no yes, rainy 75 80 no yes, sunny 75 70 yes yes, overcast 72 90 yes yes,
overcast 81 75 no yes, rainy 71 91 yes no
"""


@pytest.fixture
def golf():
    names = ["outlook", "temperature", "humidity", "windy", "play"]
    table = pd.DataFrame([row.split() for row in GOLF.split(",")], columns=names)
    return table[names[:4]].astype({"temperature": int, "humidity": int}), table["play"]


def test_quinlans_golf_tree(golf):
    model = C45Classifier().fit(*golf)
    assert model.to_text().splitlines() == [
        "outlook = overcast: yes (4)",
        "outlook = rainy",
        "|   windy = no: yes (3)",
        "|   windy = yes: no (2)",
        "outlook = sunny",
        "|   humidity <= 75: yes (2)",
        "|   humidity > 75: no (3)",
    ]
    assert (model.n_leaves_, model.n_nodes_) == (5, 8)


@pytest.mark.parametrize("outlook", [None, "foggy"])
def test_an_unknown_or_unseen_value_takes_every_branch(golf, outlook):
    day = pd.DataFrame({"outlook": [outlook], "temperature": 70, "humidity": 90, "windy": "no"})
    assert_allclose(C45Classifier().fit(*golf).predict_proba(day), [[5 / 14, 9 / 14]])


def test_an_empty_branch_answers_as_its_parent():
    X = pd.DataFrame({"c": pd.Categorical(list("aaabbbbb"), categories=list("abc"))})
    model = C45Classifier().fit(X, list("xxxyyyyy"))
    assert model.to_text().splitlines()[-1] == "c = c: y (0)"
    assert_allclose(model.predict_proba(pd.DataFrame({"c": ["c"]})), [[3 / 8, 5 / 8]])


def test_a_tied_leaf_takes_the_class_declared_first():
    model = C45Classifier().fit([[0], [0]], pd.Categorical(["a", "z"], categories=["z", "a"]))
    assert model.to_text() == "z (2/1)"
    assert (model.predict([[0]]).tolist(), model.classes_.tolist()) == (["z"], ["a", "z"])


@given(seed=st.integers(0, 10**6), unknown=st.sampled_from([0, 0.15]))
def test_a_whole_weight_is_a_repeated_row(mixed, seed, unknown):
    X, y = mixed(seed, unknown=unknown)
    weights = np.random.default_rng(seed).integers(0, 4, len(y))
    repeats = np.arange(len(y)).repeat(weights)
    weighted = C45Classifier().fit(X, y, weights)
    repeated = C45Classifier().fit(X.iloc[repeats], y[repeats])
    assert_allclose(weighted.predict_proba(X), repeated.predict_proba(X), atol=1e-9)
    assert_allclose(weighted.predict_proba(X).sum(axis=1), 1)


def test_j48_does_not_cut_a_few_heavy_rows():
    data = [[0], [1]], ["a", "b"], [10, 10]
    assert C45Classifier().fit(*data).n_leaves_ == 2
    assert C45Classifier(like_j48=True).fit(*data).n_leaves_ == 1


@pytest.mark.parametrize("factor", [1e-12, 1 / 95, 0.003, 0.4])
def test_small_weights_do_not_change_the_tree(mixed, factor):
    X, y = mixed(0)
    uneven = np.random.default_rng(0).uniform(0.1, 2, len(y))
    for weights in np.ones(len(y)), uneven / uneven.mean():
        expected = C45Classifier().fit(X, y, weights)
        assert expected.n_leaves_ > 2
        assert C45Classifier().fit(X, y, factor * weights).to_text() == expected.to_text()


def test_boosting_after_undersampling_grows_trees():
    boosted = RUSBoostClassifier(C45Classifier(), n_estimators=3, random_state=0)
    boosted.fit(*load_breast_cancer(return_X_y=True))
    assert min(tree.n_leaves_ for tree in boosted.estimators_) > 2


def test_less_confidence_prunes_more(mixed):
    X, y = mixed(0, (300, 200, 100))
    options = [{"prune": False}, {}, {"confidence": 0.001}]
    sizes = [C45Classifier(**option).fit(X, y).n_nodes_ for option in options]
    assert sizes[0] > sizes[1] > sizes[2] > 1


def test_a_tree_deeper_than_pythons_stack():
    X = np.arange(1100 * 30.0)[:, None]
    y = np.arange(len(X)) // 30 % 2
    model = C45Classifier(prune=False).fit(X, y)
    assert_array_equal(model.predict(X), y)
    assert len(model.to_text().splitlines()) == model.n_nodes_ - 1


def test_trees_of_all_24_sets_match_j48(shared, dataset):
    expected = pd.read_csv(shared / "reference" / "j48_trees.csv", index_col="dataset")
    assert len(expected) == 24
    for name, tree in expected.iterrows():
        data = dataset(name)
        model = C45Classifier().fit(data.X, data.y)
        found = [model.n_leaves_, model.n_nodes_, (model.predict(data.X) == data.y).sum()]
        assert found == tree[["leaves", "tree_size", "correct"]].tolist(), name


@pytest.mark.parametrize(
    ("name", "table_3", "table_9"),
    [
        ("autos", 80.76, 0.80727),
        ("ecoli", 70.72, 0.69823),
        ("glass", 63.71, 0.60665),
        ("lymphography", 67.67, 0.66954),
        ("post-operative", 46.62, 0.39321),
        ("wine", 94.98, 0.94912),
        ("zoo", 88.83, 0.87175),
    ],
)
def test_the_papers_base_figures(dataset, name, table_3, table_9):
    data, scores = dataset(name), []
    for fold in range(10):
        test = np.asarray(data.folds) == fold
        predicted = C45Classifier().fit(data.X[~test], data.y[~test]).predict(data.X[test])
        truth = np.asarray(data.y[test])
        scores.append([average_accuracy(truth, predicted), mean_f_measure(truth, predicted)])
    avacc, mfm = np.mean(scores, axis=0)
    assert (round(100 * avacc, 2), round(mfm, 5)) == (table_3, table_9)


def run_j48(folder, X, y, weights, options):
    """Give the lines of J48's tree, and its class probabilities for the training rows."""
    table = X.assign(label=pd.Categorical(y))
    lines = ["@relation test"]
    for name, column in table.items():
        nominal = column.dtype == "category"
        lines.append(
            f"@attribute {name} "
            + (f"{{{','.join(column.cat.categories)}}}" if nominal else "real")
        )
    rows = table.to_csv(header=False, index=False, na_rep="?").splitlines()
    lines += ["@data", *(f"{row},{{{weight}}}" for row, weight in zip(rows, weights, strict=True))]
    path, model = folder / "data.arff", folder / "j48.model"
    path.write_text("\n".join(lines))

    def j48(*arguments):
        command = ["java", "-XX:TieredStopAtLevel=1", "-cp", WEKA, "weka.classifiers.trees.J48"]
        return subprocess.run(
            [*command, *arguments], capture_output=True, text=True, check=True
        ).stdout

    tree = (
        j48("-t", path, "-no-cv", "-d", model, *options)
        .split("------------------")[1]
        .strip()
        .split("\n\n")[0]
    )
    answers = j48("-l", model, "-T", path, "-p", "0", "-distribution")
    found = re.findall(r"\S+,\S+", answers.replace("*", ""))
    return tree.splitlines(), np.array([line.split(",") for line in found], dtype=float)


def words_and_numbers(lines):
    text, number = "\n".join(lines), r"-?\d+\.?\d*"
    text = re.sub(r"/0(\.0)?\)", ")", text)
    return re.sub(number, "#", text), [float(x) for x in re.findall(number, text)]


@pytest.mark.skipif(not (WEKA.exists() and shutil.which("java")), reason="Weka is not installed")
@pytest.mark.parametrize(
    ("seed", "unknown", "weight_range", "ours", "theirs"),
    [
        (0, 0.3, (1, 1), {}, []),
        (1, 0.1, (0.2, 1), {"like_j48": True}, []),
        (
            2,
            0.2,
            (0.2, 1),
            {"confidence": 0.4, "min_leaf": 1, "like_j48": True},
            ["-C", "0.4", "-M", "1"],
        ),
        (3, 0.1, (0.2, 1), {"prune": False, "like_j48": True}, ["-U"]),
        (4, 0.05, (0.5, 6), {"like_j48": True}, []),
    ],
)
def test_agrees_with_j48(mixed, tmp_path, seed, unknown, weight_range, ours, theirs):
    X, y = mixed(seed, (300, 200, 100), unknown)
    weights = np.random.default_rng(seed).uniform(*weight_range, len(y))
    weights /= min(weights.mean(), 1)
    tree, probabilities = run_j48(tmp_path, X, y, weights, theirs)
    model = C45Classifier(**ours).fit(X, y, weights)
    words, numbers = words_and_numbers(model.to_text().splitlines())
    expected_words, expected_numbers = words_and_numbers(tree)
    assert model.n_leaves_ > 10
    assert words == expected_words
    assert_allclose(numbers, expected_numbers, atol=0.0101)
    assert_allclose(model.predict_proba(X), probabilities, atol=0.000501)
