import pytest

from imblearn_core import InputError, load_dataset
from imblearn_core.cli import main
from imblearn_core.datasets import PAPER_DATASETS

# Numeric and nominal inputs, from the headers of KEEL's files.
TYPES = {
    "autos": (15, 10),
    "balance": (4, 0),
    "cleveland": (13, 0),
    "contraceptive": (9, 0),
    "dermatology": (34, 0),
    "ecoli": (7, 0),
    "flare": (0, 11),
    "glass": (9, 0),
    "hayes-roth": (4, 0),
    "led7digit": (7, 0),
    "lymphography": (3, 15),
    "new-thyroid": (5, 0),
    "nursery": (0, 8),
    "page-blocks": (10, 0),
    "post-operative": (0, 8),
    "satimage": (36, 0),
    "splice": (0, 60),
    "wine": (13, 0),
    "winequality-red": (11, 0),
    "winequality-white": (11, 0),
    "yeast": (8, 0),
    "zoo": (0, 16),
}


def counts(data):
    return tuple(sorted(data.counts, reverse=True))


@pytest.mark.parametrize("name", TYPES)
def test_22_sets_load_offline(name):
    data = load_dataset(name)
    assert counts(data) == PAPER_DATASETS[name].counts
    assert tuple(data.X.select_dtypes(t).shape[1] for t in ("number", "category")) == TYPES[name]
    assert data.X.notna().all(axis=None)


def test_a_folder_overrides_the_packages_and_brings_its_folds(shared):
    loaded = {name: load_dataset(name, data=shared / "datasets") for name in PAPER_DATASETS}
    assert all(counts(data) == PAPER_DATASETS[name].counts for name, data in loaded.items())
    assert sum(data.folds is not None for data in loaded.values()) == 11
    assert loaded["ecoli"].X.iloc[0, 0] == 49
    for name in TYPES.keys() - {"ecoli", "glass", "wine"}:
        packaged = load_dataset(name).X.to_numpy().tolist()
        assert sorted(packaged) == sorted(loaded[name].X.to_numpy().tolist()), name


def test_a_set_that_the_folder_lacks_is_not_taken_from_elsewhere(tmp_path):
    with pytest.raises(InputError, match=r"no glass\.dat"):
        load_dataset("glass", data=tmp_path)


def test_names():
    assert load_dataset("Automobile").name == "autos"
    with pytest.raises(InputError, match="Did you mean 'glass'"):
        load_dataset("glas")


def test_the_datasets_verb_prints_tables_1_and_2_of_what_it_can_get(capsys):
    assert main(["datasets"]) == 0
    output, notes = capsys.readouterr()
    rows = [line.split() for line in output.splitlines()]
    assert ["glass", "214", "9", "0", "6", "8.44", "class"] in rows
    assert ["glass", "76", "70", "29", "17", "13", "9"] in rows
    assert [line.split(":")[0] for line in notes.splitlines()] == [
        "Leaving out shuttle",
        "Leaving out thyroid",
    ]
