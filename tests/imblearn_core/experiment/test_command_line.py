import pandas as pd
import pytest

import imblearn_core
import imbstats
from imblearn_core.cli import main


def test_a_subset_of_the_built_in_study_is_read_by_imbstats_with_only_a_metric(project, capsys):
    subset = "--datasets zoo Wine new-thyroid --classifiers c45 knn --preprocessing none ros"
    assert main(["run", "multiclass", "-o", str(project.output), *subset.split(), "--jobs=1"]) == 0
    output, notes = capsys.readouterr()
    assert not output
    assert "300/300 cells" in notes
    assert " left" in notes
    scores = pd.read_csv(project.output)
    assert scores.dataset.unique().tolist() == ["zoo", "wine", "new-thyroid"]
    assert scores.classifier.unique().tolist() == ["C4.5", "kNN"]

    table = project.folder / "ranks.csv"
    imbstats.ranks(project.output, metric="avacc").save(table)
    assert len(pd.read_csv(table)) == 10


def test_repeats_add_to_the_first_and_the_seed_changes_the_folds(tmp_path):
    def scores(*flags):
        subset = "--datasets glass --classifiers knn --schemes direct --preprocessing none --jobs 1"
        path = tmp_path / f"run{''.join(flags)}.csv"
        assert main(["run", "multiclass", "-o", str(path), *subset.split(), *flags]) == 0
        tested = pd.read_csv(path).query("split == 'test'")
        return [own.tolist() for _, own in tested.groupby("repeat").avacc]

    (once,), (first, second) = scores(), scores("--repeats", "2")
    assert first == once != second
    assert scores("--repeats", "2", "--seed", "7")[1] != second


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("multiclas -o r.csv", "Did you mean 'multiclass'"),
        ("absent.toml -o r.csv", "No such file"),
        ("multiclass -o r.csv --datasets glas", "Did you mean 'glass'"),
        ("multiclass -o r.csv --classifiers tree", "Choose from: C4.5, SVM, kNN"),
        ("multiclass -o r.csv --schemes direct --preprocessing ROS", "no method"),
        ("multiclass -o r.csv --schemes OVO --preprocessing ROS Global-CS", "with 'Global-CS'"),
        ("multiclass -o r.csv --jobs 0", "jobs must be at least 1"),
        ("multiclass -o r.csv --timeout 0", "timeout must be above 0"),
        ("multiclass -o r.csv --datasets zoo --metrics tp_rate", "needs 'positive'"),
        ("multiclass -o r.csv --datasets zoo --metrics gmean --positive 9", "unknown positive"),
        ("multiclass -o r.csv --repeats 0", "repeats must be"),
        ("multiclass -o r.csv --data absent", "no such folder"),
        ("multiclass -o absent/r.csv", "no such folder"),
        ("multiclass -o r.xlsx", "ends in .csv"),
        ("multiclass -o r.csv --datasets zoo shuttle", "cannot download shuttle"),
    ],
)
def test_bad_options_end_with_one_message_and_no_file(
    tmp_path, monkeypatch, capsys, arguments, message
):
    monkeypatch.chdir(tmp_path)
    assert main(["run", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("verb", ["", "run", "study", "datasets", "fetch"])
def test_help_has_an_example(capsys, verb):
    with pytest.raises(SystemExit):
        main([*verb.split(), "--help"])
    assert f"example:\n  python -m imblearn_core {verb}" in capsys.readouterr().out


def test_every_public_name_resolves():
    assert all(callable(getattr(imblearn_core, name)) for name in imblearn_core.__all__)


@pytest.mark.parametrize(
    ("use", "status"),
    [
        ("from imblearn_core import SMOTE", 1),
        ("runpy.run_module('imblearn_core', {}, '__main__')", 2),
    ],
)
def test_without_the_extra_the_error_gives_the_install_command(project, use, status):
    process = project.start("-c", f"import runpy, sys; sys.modules['numba'] = None; {use}")
    assert 'pip install ".[experiments]"' in process.communicate()[1]
    assert process.returncode == status
