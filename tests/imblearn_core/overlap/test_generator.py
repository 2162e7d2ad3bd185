import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kstest

from imblearn_core import make_overlap, read_study


@pytest.mark.parametrize(
    ("experiment", "overlap", "negatives", "positives"),
    [
        ("I", 0, (0, 50), (50, 100)),
        ("I", 0.4, (20, 70), (50, 100)),
        ("I", 1, (50, 100), (50, 100)),
        ("II", 0.25, (0, 100), (75, 100)),
        ("II", 0.05, (0, 100), (95, 100)),
    ],
)
def test_classes_are_uniform_on_the_papers_ranges(experiment, overlap, negatives, positives):
    data = make_overlap(overlap, experiment=experiment, n_samples=10_000, random_state=0)
    for label, (low, high) in {"negative": negatives, "positive": positives}.items():
        rows = data.X[data.y == label]
        assert rows.x1.between(low, high).all()
        assert kstest((rows.x1 - low) / (high - low), "uniform").pvalue > 0.001
        assert kstest(rows.x2 / 100, "uniform").pvalue > 0.001


@given(st.integers(1, 60), st.integers(1, 20), st.integers(1, 6))
def test_size_imbalance_and_dimension(positives, imbalance, n_features):
    size = positives * (1 + imbalance)
    data = make_overlap(0.5, n_samples=size, imbalance=imbalance, n_features=n_features)
    assert data.counts.to_dict() == {"negative": positives * imbalance, "positive": positives}
    assert data.X.shape == (size, n_features)


def test_a_seed_fixes_the_draws_whatever_the_dimension():
    first = make_overlap(0.2, random_state=1).X
    assert first.equals(make_overlap(0.2, n_features=5, random_state=1).X[["x1", "x2"]])
    assert not np.allclose(first, make_overlap(0.2, random_state=2).X)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"overlap": 40}, "0.4 for 40%"),
        ({"overlap": float("nan")}, "from 0 to 1"),
        ({"overlap": 0, "experiment": "II"}, "cannot be 0"),
        ({"experiment": "III"}, "I, II"),
        ({"imbalance": 0.25}, "1 or more"),
        ({"n_samples": 4}, "no positive"),
        ({"n_features": 0}, "n_features"),
    ],
)
def test_bad_parameters_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        make_overlap(**{"overlap": 0.4, **options})


def test_the_built_in_study_is_the_papers():
    study = read_study("overlap")
    settings = [(s.parameters["experiment"], s.parameters["overlap"]) for s in study.sources]
    assert settings == [("I", o / 100) for o in range(0, 101, 20)] + [
        ("II", o / 100) for o in range(25, 0, -5)
    ]
    assert [s.name for s in study.sources] == [f"{e}-{round(100 * o)}" for e, o in settings]
    assert list(study.classifiers) == ["1-NN", "MLP", "NB", "RBF", "C4.5"]
    assert (study.folds, study.repeats) == (10, 10)
