import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from imblearn_core import Dataset, InputError, load_dataset
from imblearn_core.datasets import draw_folds

HEADER = "@relation toy\n@attribute x real\n@attribute c {a, b}\n@data\n"
ROWS = ["1,a", "2,b", "1,a", "?,b", "5,a", "6,b"]
FOLDS = [1, 0, 2, 2, 0, 1]


def text(rows):
    return HEADER + "\n".join(rows)


@pytest.fixture
def partition(write):
    def partition(stem):
        for fold in range(3):
            for part, wanted in ("tst", True), ("tra", False):
                rows = [row for row, f in zip(ROWS, FOLDS, strict=True) if (f == fold) == wanted]
                path = write(f"{stem}-3-{fold + 1}{part}.dat", text(rows))
        return path.parent

    return partition


def test_a_folds_file(write):
    write("toy.folds", "\n".join(map(str, FOLDS)))
    assert load_dataset(write("toy.dat", text(ROWS))).folds.tolist() == FOLDS


@pytest.mark.parametrize(
    ("folds", "message"), [("0\n1\n", "2 fold numbers for 6 rows"), ("0\nx\n", "line 2: 'x'")]
)
def test_a_bad_folds_file(write, folds, message):
    write("toy.folds", folds)
    with pytest.raises(InputError, match=message):
        load_dataset(write("toy.dat", text(ROWS)))


def test_partitions_give_their_folds_to_the_rows_of_the_whole_file(write, partition):
    partition("toy")
    assert load_dataset(write("toy.dat", text(ROWS))).folds.tolist() == FOLDS


def test_partitions_alone_are_a_data_set(partition):
    folder = partition("toy-3-fold/toy")
    for data in load_dataset(folder), load_dataset("toy", data=folder):
        assert (data.name, data.folds.tolist()) == ("toy", [0, 0, 1, 1, 2, 2])
        assert data.X["x"].tolist()[:5] == [2, 5, 1, 6, 1]


def test_a_set_of_the_paper_loses_incomplete_rows_with_their_folds(partition):
    data = load_dataset("autos", data=partition("automobile"))
    assert (data.name, data.folds.tolist()) == ("autos", [0, 0, 1, 1, 2])


def test_partitions_of_other_rows_are_refused(write, partition):
    partition("toy")
    with pytest.raises(InputError, match="row 7 is in none of the partition files"):
        load_dataset(write("toy.dat", text([*ROWS, "7,a"])))


def test_resampled_training_files_are_refused(write, partition):
    folder = partition("toy")
    write("toy-3-2tra.dat", text(ROWS))
    with pytest.raises(InputError, match=r"toy-3-2tra\.dat: its rows are not"):
        load_dataset("toy", data=folder)


def test_an_absent_partition_is_named(partition):
    folder = partition("toy")
    (folder / "toy-3-2tst.dat").unlink()
    with pytest.raises(InputError, match=r"toy-3-2tst\.dat: No such file"):
        load_dataset("toy", data=folder)


def test_columns_of_groups_and_folds_are_no_inputs(write):
    path = write("visits.csv", "x,ill,who,part\n1,y,Al,2\n?,y,Al,2\n3,n,Bo,10\n4,n,Cy,2\n")
    data = load_dataset(path, groups="who", folds="part").complete_rows()
    assert (list(data.X), data.y.name) == (["x"], "ill")
    assert (data.groups.tolist(), data.folds.tolist()) == (["Al", "Bo", "Cy"], [0, 1, 0])
    with pytest.raises(InputError, match="its folds divide the group '2'"):
        load_dataset(path, groups="part", folds="who")
    with pytest.raises(InputError, match="line 3: no group in 'x'"):
        load_dataset(path, target="ill", groups="x")


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 20))), st.integers(2, 5))
def test_drawn_folds_divide_no_group_and_none_is_empty(rows, n_folds):
    y, groups = np.array([*rows, *((0, group) for group in range(n_folds))]).T
    folds = draw_folds(Dataset("toy", y, y, groups=groups), n_folds, [0])
    assert len(set(zip(groups, folds, strict=True))) == len(set(groups))
    assert set(folds) == set(range(n_folds))


def test_grouped_folds_share_out_a_rare_class():
    groups = np.repeat(np.arange(100), np.random.default_rng(0).integers(1, 9, 100))
    data = Dataset("toy", groups, groups < 5, groups=groups)
    for seed in range(5):
        folds = draw_folds(data, 5, [seed])
        assert len(set(folds[groups < 5])) == 5
        assert np.ptp(np.bincount(folds[groups >= 5])) <= 8
