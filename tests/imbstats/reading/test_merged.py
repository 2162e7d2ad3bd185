"""Labels that stand once for several rows, and folds under bare numbers."""

import io

import numpy as np
import pandas as pd
import pytest

from imbstats.errors import InputError
from imbstats.reading import read_results

MEANS = {"A": {"iris": 85, "wine": 65}, "B": {"iris": 75, "wine": 60}}
FOLDS = ["1,90,80", "2,80,70", "1,70,75", "2,60,45"]


@pytest.mark.parametrize("name", ["IR", "n_classes"])
@pytest.mark.parametrize(
    "stubs",
    [
        ["iris,2.5", ",", "wine,9.1", ","],
        ["iris,2.5", ",2.5", "wine,9.1", ",9.1"],
        ["iris,2.5", "iris,2.5", "wine,9.1", "wine,9.1"],
    ],
    ids=["both merged", "names merged", "none merged"],
)
def test_a_number_between_the_names_and_the_folds(name, stubs, read, matrix):
    rows = map(",".join, zip(stubs, FOLDS, strict=True))
    text = "\n".join([f"Dataset,{name},Fold,A,B", *rows])
    for scores in read(text), read_results(pd.read_csv(io.StringIO(text))):
        assert matrix(scores) == MEANS
        assert scores.levels(name) == ["2.5", "9.1"]


@pytest.mark.parametrize(
    "text",
    [
        "accuracy,dataset,method\n.9,iris,A\n,iris,B\n.7,wine,A\n.6,wine,B",
        "A,dataset,B\n.9,iris,.8\n,wine,.7\n.6,zoo,.5",
    ],
)
def test_a_gap_in_a_first_column_of_scores_is_not_filled(text, read):
    for scores in read(text), read_results(pd.read_csv(io.StringIO(text))):
        assert np.isnan(scores.values).sum() == 1


@pytest.mark.parametrize("letter", ["", "F"])
def test_bare_numbers_under_each_method_are_refused_with_the_flag(letter, read, matrix):
    folds = ",".join(f"{letter}{fold}" for fold in (1, 2, 3))
    text = f",A,,,B,,\n,{folds},{folds}\niris,80,85,90,70,75,80\nwine,60,65,70,50,60,70"
    with pytest.raises(InputError, match="columns2=fold"):
        read(text)
    assert matrix(read(text, pattern=f"{letter}{{fold}}")) == MEANS
    assert read(text, pattern=f"{letter}{{setting}}").levels("setting") == ["1", "2", "3"]


def test_f1_to_f4_are_folds_in_a_file_per_method(tmp_path, read, matrix):
    rows = [(d, m, x - 3, x + 3, x - 1, x + 1, x) for m in MEANS for d, x in MEANS[m].items()]
    long = pd.DataFrame(rows, columns=["Dataset", "Method", "F1", "F2", "F3", "F4", "Mean"])
    text = long.drop(columns="Mean").to_csv(index=False)
    with pytest.raises(InputError, match="columns=fold"):
        matrix(read(text))
    assert matrix(read(text, layout="wide", pattern="F{fold}")) == MEANS
    for method, own in long.groupby("Method"):
        own.drop(columns="Method").to_csv(tmp_path / f"{method}.csv", index=False)
    assert matrix(read_results([tmp_path / "A.csv", tmp_path / "B.csv"])) == MEANS
