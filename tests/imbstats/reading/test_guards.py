"""Doubts that no real file at hand raises, and that must not be settled in silence."""

import numpy as np
import pytest

import imbstats
from imbstats.errors import InputError


def long_table(title, score_at):
    """Two methods on six data sets, with six levels under `title`."""
    noise = np.random.default_rng(1).uniform(0, 0.01, (6, 2, 6))
    rows = (
        f"d{d},{'AB'[m]},{level},{score_at(d, level) + noise[d, m, level]:.4f}"
        for d, m, level in np.ndindex(noise.shape)
    )
    return "\n".join([f"dataset,method,{title},accuracy", *rows])


@pytest.mark.parametrize("title", ["trial", "iteration"])
def test_a_counter_is_averaged_only_if_its_levels_are_alike(title, read):
    assert read(long_table(title, lambda dataset, level: 0.8)).reading.roles[title] == "run"
    with pytest.raises(InputError, match=f"{title}=step"):
        read(long_table(title, lambda dataset, level: 0.6 + 0.05 * level))


def test_the_last_epoch_counts_only_if_the_scores_move_one_way(read):
    rising = read(long_table("epoch", lambda dataset, level: 0.6 + 0.05 * level))
    assert rising.values.min() >= 0.85
    with pytest.raises(InputError, match="epoch=run"):
        read(long_table("epoch", lambda dataset, level: 0.7 + 0.03 * level * (-1) ** dataset))


def test_a_method_without_a_seed_is_no_summary(read):
    scores = read("dataset,method,seed,acc\niris,A,1,.9\niris,A,2,.7\niris,B,,.8\n")
    assert scores.levels("method") == ["A", "B"]


def test_a_bracket_stays_with_the_name_before_a_split(read):
    header = "dataset,SVM (rbf) train,SVM (rbf) test,kNN train,kNN test"
    scores = read(f"{header}\niris,.99,.9,.95,.8\nwine,.98,.7,.93,.6\n")
    assert scores.levels("method") == ["SVM (rbf)", "kNN"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ignore_row": ["iris", "wine"]}, "No row is left"),
        ({"ignore_row": "irs"}, "iris"),
        ({"cell": "{spread}"}, "needs {score} once"),
        ({"layout": "wide", "transpose": True}, "a layout of its own"),
        ({"role": "method"}, "AXIS=ROLE"),
        ({"header": "top"}, "a row or rows"),
    ],
)
def test_flags_that_cannot_be_followed(options, message, write):
    with pytest.raises(InputError, match=message):
        imbstats.read_results(write("dataset,A,B\niris,.9,.8\nwine,.7,.6\n"), **options)
