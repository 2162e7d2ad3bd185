import numpy as np
import pandas as pd
import pytest
from scipy.stats import ortho_group
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB

from imblearn_core import InputError, diagnose, make_overlap
from imblearn_core.cli import main
from imblearn_core.datasets.folds import stratified_folds
from imblearn_core.overlap.reading import read
from imblearn_core.overlap.region import Region, find_region

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


def assert_region_is(found, truth, positive, tolerance):
    assert found.region.positive_share == pytest.approx(truth[positive].mean(), abs=tolerance)
    assert found.region.negative_share == pytest.approx(truth[~positive].mean(), abs=tolerance)
    assert np.mean(found.region.rows == truth) > 0.9


@pytest.mark.parametrize(
    ("n_samples", "n_features", "imbalance", "turned"),
    [(600, 1, 3, False), (1200, 12, 5, False), (3000, 3, 15, False), (1500, 5, 4, True)],
)
@pytest.mark.parametrize("case", ["apart", "usual", "inverted"])
def test_it_recovers_the_known_region(case, n_samples, n_features, imbalance, turned):
    overlap = {"apart": 0, "usual": 0.5, "inverted": 0.4 / imbalance}[case]
    data = make_overlap(
        overlap,
        experiment="II" if case == "inverted" else "I",
        n_samples=n_samples,
        n_features=n_features,
        imbalance=imbalance,
        random_state=n_samples,
    )
    limits = (100 - 100 * overlap, 100) if case == "inverted" else (50, 50 + 50 * overlap)
    X = data.X @ ortho_group.rvs(n_features, random_state=0) if turned else data.X
    found = diagnose(X, data.y)
    truth, positive = data.X.x1.between(*limits).to_numpy(), (data.y == "positive").to_numpy()
    assert_region_is(found, truth, positive, 0.08)
    dominant = {"apart": "no overlap", "usual": "negative", "inverted": "positive"}[case]
    assert found.region.dominant == dominant
    if case != "apart":
        ratio = truth[~positive].sum() / truth[positive].sum()
        assert found.region.imbalance == pytest.approx(ratio, rel=0.25)
    if case != "inverted":
        assert not found.rule_of_thumb


def test_a_chequerboard_is_not_taken_for_overlap():
    X = np.random.default_rng(0).uniform(0, 4, (2000, 2))
    X = X[(np.abs(X % 1 - 0.5) < 0.4).all(axis=1)]
    found = diagnose(X, X.astype(int).sum(axis=1) % 2)
    assert found.region.dominant == "no overlap"


def test_equal_numbers_in_the_overlap_are_left_open():
    found = diagnose(make_overlap(0.25, experiment="II", random_state=3))
    assert found.region.dominant == "unclear"
    assert "leave open" in found.reading


def test_metrics_agree_with_scikit_learn():
    data = make_overlap(0.15, experiment="II", n_samples=300, random_state=0)
    y = (data.y == "positive").to_numpy()
    folds = PredefinedSplit(stratified_folds(y.astype(int), 10, [0, 0]))
    predicted = cross_val_predict(GaussianNB(), data.X, y, cv=folds)
    tp, tn = recall_score(y, predicted), recall_score(~y, ~predicted)
    precision = precision_score(y, predicted)
    auc = cross_val_score(GaussianNB(), data.X, y, cv=folds, scoring="roc_auc").mean()
    expected = [tp, tn, precision, np.sqrt(tp * tn), np.sqrt(tp * precision), auc]
    metrics = diagnose(data).metrics
    assert list(metrics) == ["tp_rate", "tn_rate", "precision", "gmean", "gpr", "auc"]
    assert metrics.loc["NB"].tolist() == pytest.approx(expected)


def test_naming_the_majority_as_positive_gives_the_same_reading():
    data = make_overlap(0.1, experiment="II", random_state=0)
    found = diagnose(data, positive="negative")
    assert (found.imbalance, found.region.dominant, found.rule_of_thumb) == (0.25, "negative", True)
    assert "minority probably dominates" in found.reading


def test_nominal_unknown_and_constant_inputs_with_one_class_against_the_rest():
    rng = np.random.default_rng(0)
    colour = np.repeat(["red", "green", "blue"], 100)
    y = np.where(
        colour == "red", np.where(np.arange(300) < 75, 3, 1), np.where(colour == "blue", 2, 1)
    )
    noise = np.where(rng.random(300) < 0.1, np.nan, rng.random(300))
    X = pd.DataFrame({"colour": colour, "noise": noise, "same": 1.0, "empty": np.nan})
    found = diagnose(X, y, positive="3")
    assert (found.positive, found.positives, found.negatives) == (3, 75, 225)
    assert_region_is(found, colour == "red", y == 3, 0.08)
    assert str(found) == str(diagnose(X, y))


def test_inputs_that_say_nothing_about_a_few_rows():
    found = diagnose(np.eye(40)[:, :1], np.arange(40) < 6)
    assert found.folds == 6
    assert "better than chance" in found.reading and "6 rows" in found.reading


def test_pools_need_both_classes():
    positive = np.array([0] * 50 + [1, 0] * 10 + [1] * 5, dtype=bool)
    region = find_region(positive, {"blind": np.zeros(75), "order": np.arange(75.0)})
    assert np.flatnonzero(region.rows).tolist() == list(range(50, 70))
    assert (region.ordered_by, region.imbalance, region.positive_share) == ("order", 1, 2 / 3)


@pytest.mark.parametrize(
    ("tp_rate", "tn_rate", "inside", "negatives", "words"),
    [
        (0.85, 0.85, (100, 50), 400, "rule of thumb applies.*agree: the minority probably"),
        (0.6, 0.99, (40, 160), 400, "does not apply.*usual case"),
        (0.95, 0.99, (100, 10), 400, "does not apply.*nevertheless"),
        (0.85, 0.85, (100, 300), 400, "applies.*disagree"),
        (0.85, 0.85, (100, 20), 110, "balanced.*positives dominate"),
        (1, 1, (0, 0), 400, "little or no overlap.$"),
    ],
)
def test_the_reading_follows_the_evidence(tp_rate, tn_rate, inside, negatives, words):
    metrics = pd.DataFrame({"tp_rate": [tp_rate] * 5, "tn_rate": tn_rate, "auc": 0.9})
    region = Region(np.array([]), *inside, inside[0] / 100, inside[1] / negatives, "NB")
    assert pd.Series([read(metrics, region, 100, negatives)]).str.contains(words).all()


COLUMN = np.arange(60.0)[:, None]
CLASSES = np.arange(60) % 3


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((COLUMN,), {}, "their classes y"),
        (("glass", CLASSES), {}, "by itself"),
        ((COLUMN, np.zeros(60)), {}, "two classes"),
        ((COLUMN, np.arange(60)), {}, "is no class"),
        ((COLUMN, CLASSES[1:]), {}, "60 rows and y has 59"),
        ((COLUMN, CLASSES), {"positive": 7}, "Choose from: 0, 1, 2"),
        ((COLUMN, CLASSES), {"seed": -1}, "seed"),
        ((COLUMN, np.arange(60) < 3), {}, r"at least 5 rows.*True \(3\)"),
        ((np.ones((60, 2)), CLASSES), {}, "no input that varies"),
        ((np.where(COLUMN == 5, np.inf, COLUMN), CLASSES), {}, "infinity"),
        ((pd.DataFrame({"id": [f"p{i}" for i in range(60)]}), CLASSES), {}, "'id' has 60"),
        ((np.arange(100_001.0)[:, None], np.arange(100_001) % 2), {}, "random sample"),
    ],
)
def test_bad_input_gets_one_clear_error(arguments, options, message):
    with pytest.raises(InputError, match=message):
        diagnose(*arguments, **options)


def test_the_verb_prints_what_the_function_finds(tmp_path, capsys):
    data = make_overlap(0.1, experiment="II", n_samples=200, random_state=0)
    path = tmp_path / "II-10.csv"
    pd.concat([data.y.rename("outcome"), data.X], axis=1).to_csv(path, index=False)
    assert main(["diagnose", str(path), "--target", "outcome", "--seed", "1"]) == 0
    assert capsys.readouterr() == (f"{diagnose(data, seed=1)}\n", "")
    assert main(["diagnose", str(path), "--target", "outcome", "--positive", "postive"]) == 2
    assert "Did you mean 'positive'?" in capsys.readouterr().err


def test_copies_of_rows_do_not_hide_the_overlap():
    rng = np.random.default_rng(0)
    y = np.arange(300) < 60
    X = rng.normal(size=(300, 3)) + 0.7 * y[:, None]
    once, twice = diagnose(X, y).region, diagnose(np.vstack([X, X]), np.tile(y, 2)).region
    assert once.positive_share > 0.6
    assert twice.positive_share == pytest.approx(once.positive_share, abs=0.2)


def test_rows_that_repeat_by_chance_show_where_the_classes_meet():
    rng = np.random.default_rng(0)
    X = rng.integers(0, 8, (2000, 2)).astype(float)
    in_overlap = X[:, 0] >= 6
    region = diagnose(X, in_overlap & (rng.random(2000) < 0.4)).region
    assert (region.rows == in_overlap).mean() > 0.95
