"""No output destroys a user's file, and none that failed passes for written."""

import errno
import io
import json
import os
import stat
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

import imbstats
from imbstats import InputError
from imbstats.cli.main import main
from imbstats.render import files, seals

posix = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev and a shell")
TABLE = "dataset,A,B,C\n" + "".join(f"d{i},{i + 63},{i + 60 + i % 3},{i + 60}\n" for i in range(8))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(TABLE)
    return tmp_path


@pytest.fixture
def quick_figures(monkeypatch):
    def drawn(document, figure, file_format):
        return b"%s of %s\nstartxref\n0\n%%%%EOF\n" % (file_format.encode(), figure.name.encode())

    monkeypatch.setattr("imbstats.render.document.Document.drawn", drawn)


def snapshot():
    return {path: path.read_bytes() for path in Path().iterdir()}


def shell(line):
    command = f"imbstats() {{ '{sys.executable}' -m imbstats \"$@\"; }}; {line}"
    environment = {**os.environ, "PYTHONPATH": str(Path(imbstats.__file__).parents[1])}
    return subprocess.run(["bash", "-c", command], capture_output=True, text=True, env=environment)


def test_threads_that_save_into_one_folder_keep_their_own_files():
    contents = {Path(f"t{i}.txt"): bytes([65 + i]) * 50_000 for i in range(16)}
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda path: files.write_all({path: contents[path]}), list(contents) * 5))
    assert snapshot() == {**contents, Path("in.csv"): TABLE.encode()}


@pytest.mark.parametrize("suffix", [".tex", ".md", ".html", ".txt", ".json"])
def test_a_report_replaces_its_own_output_and_no_edit(quick_figures, capsys, suffix):
    path = Path(f"section{suffix}")
    command = ["compare", "in.csv", "-o", str(path)]
    assert main(command) == 0
    first = path.read_bytes()
    assert main([*command, "--alpha", "0.1"]) == 0
    assert path.read_bytes() != first
    path.write_bytes(path.read_bytes().replace(b"Wilcoxon", b"my own", 1))
    edited = snapshot()
    assert main(command) == main(["ranks", *command[1:]]) == 2
    assert "--force" in capsys.readouterr().err.splitlines()[-1]
    assert snapshot() == edited
    assert main([*command, "--force"]) == 0
    assert path.read_bytes() == first


@pytest.mark.parametrize("name", ["paper.tex", "paper-cd.pdf", "imbstats.bib"])
def test_a_report_keeps_a_users_own_file(quick_figures, name):
    Path(name).write_text("mine")
    before = snapshot()
    with pytest.raises(InputError, match=f"{name}.*force=True"):
        imbstats.compare("in.csv").save("paper.tex", bib=True)
    assert snapshot() == before


@pytest.mark.parametrize("suffix", ["pdf", "svg", "png"])
def test_the_plot_of_a_group_keeps_a_users_own_file(suffix):
    rows = zip(["size", *"xxxxyyyy"], TABLE.splitlines(), strict=True)
    Path("in.csv").write_text("\n".join(map(",".join, rows)))
    command = ["plot", "in.csv", "--role", "size=attribute", "--by", "size", "-o", f"cd.{suffix}"]
    (own := Path(f"cd-y.{suffix}")).write_text("mine")
    before = snapshot()
    assert main(command) == 2
    assert snapshot() == before
    assert main([*command, "--force"]) == main([*command, "--highlight", "A"]) == 0
    if suffix == "png":
        with Image.open(own) as picture:
            picture.verify()
    own.write_bytes(own.read_bytes()[:100] + b" " + own.read_bytes()[100:])
    assert main(command) == 2


def test_a_build_keeps_a_users_file_that_has_the_name_of_its_lock():
    Path("imbstats.toml").write_text('input = "in.csv"\n[outputs."t.tex"]\nverb = "ranks"')
    Path("imbstats.toml.lock").write_text("mine")
    before = snapshot()
    assert main(["build"]) == 2
    assert snapshot() == before


@pytest.mark.parametrize("failure", [PermissionError(13, "In use"), KeyboardInterrupt()])
def test_a_failure_between_two_moves_undoes_the_first(monkeypatch, failure):
    Path("old").write_text("old")
    Path("locked").write_text("locked")
    before, date, move = snapshot(), Path("old").stat().st_mtime_ns, Path.replace

    def fail_on_the_last(draft, target):
        if target.name == "locked":
            raise failure
        return move(draft, target)

    monkeypatch.setattr(Path, "replace", fail_on_the_last)
    with pytest.raises((InputError, KeyboardInterrupt)):
        files.write_all(dict.fromkeys(map(Path, ["old", "new", "locked"]), b"new"))
    assert (snapshot(), Path("old").stat().st_mtime_ns) == (before, date)


def test_the_files_written_are_listed(quick_figures, capsys):
    written = imbstats.compare("in.csv").save("paper.tex")
    assert set(written) == set(snapshot()) - {Path("in.csv")} > {Path("paper.tex")}
    main(["compare", "in.csv", "-o", "paper.tex"])
    note = capsys.readouterr().err.splitlines()[-1]
    assert note.startswith("Wrote") and all(str(path) in note for path in written)


def test_no_two_reports_share_a_figure(quick_figures):
    report = imbstats.compare("in.csv")
    names = ["a b.tex", "a-b.tex", "a.b.tex", "a-b.ltx"]
    written = [path for name in names for path in report.save(name, "latex")]
    assert len(set(written)) == len(written) >= 2 * len(names)
    with pytest.raises(InputError, match="another report"):
        report.save("a-b-ltx.tex")


def test_a_seal_survives_a_checkout_and_spoils_no_format():
    imbstats.compare("in.csv").save("r.json")
    assert json.loads(Path("r.json").read_bytes())["format_version"] == 1
    assert seals.seal_of(Path("r.json").read_bytes().replace(b"\n", b"\r\n")).is_intact
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as writer:
        writer.writestr("a", "b")
    sealed = seals.sealed(archive.getvalue(), seals.in_zip)
    assert zipfile.ZipFile(io.BytesIO(sealed)).read("a") == b"b"
    assert seals.seal_of(sealed).is_intact


def test_an_input_is_never_overwritten():
    Path("link.csv").symlink_to("in.csv")
    for target in ("in.csv", "link.csv"):
        with pytest.raises(InputError, match="input file"):
            imbstats.pairwise("in.csv").save(target, force=True)
    assert Path("in.csv").read_text() == TABLE


def test_an_input_on_standard_input_is_never_overwritten(monkeypatch, capsys):
    with Path("in.csv").open() as source:
        monkeypatch.setattr(sys, "stdin", source)
        assert main(["ranks", "-", "-o", "in.csv"]) == 2
    assert "never overwritten" in capsys.readouterr().err
    assert Path("in.csv").read_text() == TABLE


@posix
def test_an_input_that_came_through_a_pipe_is_never_overwritten():
    assert shell("cat in.csv | imbstats ranks - -o in.csv").returncode == 2
    assert Path("in.csv").read_text() == TABLE


@posix
def test_standard_output_by_name_adds_to_a_log():
    Path("log").write_text("earlier\n")
    assert shell("imbstats ranks in.csv -o /dev/stdout >> log").returncode == 0
    assert Path("log").read_text() == "earlier\n" + imbstats.ranks("in.csv").to_text()
    with Path("log").open("a") as log:
        imbstats.ranks("in.csv").save(f"/dev/fd/{log.fileno()}", "csv")
    assert Path("log").read_text().startswith("earlier\n")


@pytest.mark.parametrize("arguments", [["ranks", "in.csv", "--format", "csv"], ["example"]])
def test_a_dash_is_standard_output(capsys, arguments):
    main(arguments)
    expected = capsys.readouterr().out
    assert main([*arguments, "-o", "-"]) == 0
    assert capsys.readouterr().out == expected != ""
    assert list(snapshot()) == [Path("in.csv")]


@posix
def test_permissions_and_links_are_kept():
    Path("t.tex").touch(0o600)
    Path("link.tex").symlink_to("t.tex")
    imbstats.ranks("in.csv").save("link.tex")
    assert stat.S_IMODE(Path("t.tex").stat().st_mode) == 0o600
    assert Path("link.tex").is_symlink() and "tabular" in Path("t.tex").read_text()


@posix
@pytest.mark.parametrize(
    "line",
    [
        "imbstats example > /dev/full",
        "imbstats example >&-",
        "ulimit -f 1; PYTHONUNBUFFERED=1 imbstats example > cut.csv",
    ],
)
def test_output_that_did_not_arrive_is_an_error(line):
    done = shell(line)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("imbstats: Cannot write to standard output")
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr


def test_a_reader_that_leaves_early_gets_no_status_of_success(monkeypatch):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert main(["ranks", "in.csv"]) == 141


def test_notes_never_reach_the_results_when_standard_error_is_closed(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["ranks", "in.csv", "--format", "csv"]) == 0
    assert capsys.readouterr().out == imbstats.ranks("in.csv").to_csv()


def test_a_full_disk_leaves_earlier_output_as_it_was(quick_figures, monkeypatch):
    imbstats.compare("in.csv").save("r.md")
    before, write_draft = snapshot(), files._write_draft

    def fail_on_figures(draft, content, target):
        write_draft(draft, content[:10], target)
        if target.suffix == ".svg":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files, "_write_draft", fail_on_figures)
    with pytest.raises(InputError, match="No space left"):
        imbstats.compare("in.csv", alpha=0.1).save("r.md")
    assert snapshot() == before


def test_a_table_replaces_an_earlier_table_but_not_the_paper():
    paper = "\\documentclass{article}\\begin{document}Years of work.\\end{document}"
    Path("paper.tex").write_text(paper)
    table = imbstats.ranks("in.csv")
    with pytest.raises(InputError, match="whole LaTeX document"):
        table.save("paper.tex")
    assert Path("paper.tex").read_text() == paper
    for caption in ("First", "Second"):
        table.save("ranks.tex", caption=caption)
    assert "Second" in Path("ranks.tex").read_text()
