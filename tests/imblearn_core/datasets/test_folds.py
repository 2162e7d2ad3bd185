import pytest

from imblearn_core import InputError, load_dataset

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
