import io
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import imbstats
from imbstats.cli import main as command
from imbstats.verbs import keywords_by_step, reads_results, verbs

VERBS = verbs()
TABLE = str(imbstats.example())


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = command.main([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run


@pytest.mark.parametrize("verb", VERBS)
def test_each_help_has_an_example_that_runs(run, capsys, verb):
    with pytest.raises(SystemExit):
        run(verb, "--help")
    example = capsys.readouterr().out.split("example: ")[-1]
    run("example", "-o", "results.csv")
    if verb == "trend":
        scores = imbstats.summary(TABLE).data[["dataset", "method", "score"]]
        scores.assign(imbalance_ratio=2 + scores.index // 13).to_csv("results.csv", index=False)
    Path("imbstats.toml").write_text('input = "results.csv"\noutputs."a.tex".verb = "ranks"')
    assert run(*shlex.split(example)[1:])[0] == 0


@pytest.mark.parametrize("verb", [*VERBS, None])
def test_the_short_help_fits_a_screen(run, capsys, verb):
    with pytest.raises(SystemExit):
        run(*filter(None, [verb, "-h"]))
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) < 24  # The last line is the prompt's.
    assert max(map(len, lines)) <= 80
    if verb and reads_results(verb):
        flags = {line.split()[0] for line in lines if line.startswith("  -")}
        assert {"-o", "--methods", "--metric", "--where", "--lower-is-better", "--missing"} <= flags


@pytest.mark.parametrize("verb", list(filter(reads_results, VERBS)))
def test_the_long_help_has_every_flag(run, capsys, verb):
    with pytest.raises(SystemExit):
        run(verb, "--help")
    lines = capsys.readouterr().out.splitlines()
    flags = {line.split()[0] for line in lines if line.startswith(" --")}
    assert flags == {keyword.flag for keyword in keywords_by_step(verb).all().values()}


def test_results_go_to_stdout_and_notes_to_stderr(run):
    status, out, err = run("pairwise", TABLE, "--control", "Base", "--format", "csv")
    expected = imbstats.pairwise(TABLE, control="Base").data
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(out)), expected, check_dtype=False)
    assert status == 0
    assert "Avg" in err
    assert "Higher scores are ranked first" in err


def test_flags_may_come_before_the_file(run):
    assert run("ranks", "--lower-is-better", TABLE) == run("ranks", TABLE, "--lower-is-better")
    assert run("ranks", "--lower-is-better", TABLE) != run("ranks", TABLE)


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (None, "", "There is no file 'in.csv'"),
        ("", "", "in.csv is empty"),
        ("dataset,A\nx,1\ny,2\n", "", "only one method"),
        ("dataset,A,B\nx,1,2\ny,oops,3\nz,4,5\n", "", "line 3: 'oops' under A is not a"),
        ("dataset,A,B\nx,1,2\ny,inf,3\nz,4,5\n", "", "line 3: 'inf' under A is not a"),
        ("dataset,A,B\nx,1,2\ny,,3\nz,4,5\n", "", "Scores are missing: A on y"),
        ("dataset,A,A\nx,1,2\ny,2,3\n", "", "'A' names both column 2 and column 3"),
        ("dataset,Ada,B\nx,1,2\ny,2,3\n", "--control Adda", "Did you mean 'Ada'"),
        ("dataset,A,B\nx,1,2\ny,2,3\n", "--contrl A", "Did you mean '--control'"),
        ("dataset,A,B\nx,1,2\ny,2,3\n", "--alpha much", "--alpha: invalid float"),
        ("dataset,A,B\nx,1,2\ny,2,3\n", "--format wordperfect", "no format 'wordperfect'"),
        ("dataset,A,B\nx,1,2\ny,2,3\n", "-o out.wpd", "does not tell the format"),
        ("dataset,A,B\nx,1,2\ny,2,3\n", "-o nowhere/out.csv", "Cannot write"),
    ],
)
def test_bad_input_gets_one_message_and_no_file(run, tmp_path, content, flags, message):
    if content is not None:
        (tmp_path / "in.csv").write_text(content)
    status, out, err = run(
        "compare", "in.csv", "--lower-is-better", "-o", "out.tex", *flags.split()
    )
    assert (status, out, err.count("imbstats: ")) == (2, "", 1)
    assert message in err
    assert {path.name for path in tmp_path.iterdir()} <= {"in.csv"}


def test_example_keeps_a_users_file(run, tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    assert run("example", "-o", "results.csv")[0] == 2
    assert (tmp_path / "results.csv").read_text() == "mine"


def test_a_slow_loop_shows_progress_and_keeps_its_steps(capsys, monkeypatch):
    assert list(command._progress_bar(range(5), "Quick")) == [0, 1, 2, 3, 4]
    assert not capsys.readouterr().err
    monkeypatch.setattr(command, "QUIET_SECONDS", -1)
    assert list(command._progress_bar(range(5), "Slow")) == [0, 1, 2, 3, 4]
    assert "Slow" in capsys.readouterr().err


def test_compare_reads_a_pipe_and_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "imbstats", "compare", "-"],
        input=imbstats.example().read_bytes(),
        capture_output=True,
        check=True,
    )
    assert b"SMOTE scores significantly higher than NCL" in done.stdout.replace(b"\n", b" ")
    for heavy in (b"scipy.stats", b"statsmodels", b"matplotlib", b"sklearn", b"pandas"):
        assert heavy not in done.stderr
