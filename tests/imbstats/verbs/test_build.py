import re
import shutil
import time
from pathlib import Path

import pytest

import imbstats
from imbstats.cli.main import main
from imbstats.reading import reader as reading
from imbstats.verbs.catalogue import reads_results, verbs

HEAD = 'input = "results.csv"\n'
SMALL = f"""{HEAD}template = "ieee"

[outputs."tables/wilcoxon.tex"]
verb = "pairwise"
control = "Base"

[outputs."ranks.csv"]
verb = "ranks"

[outputs."numbers.tex"]
verb = "numbers"
"""


@pytest.fixture
def build(tmp_path, monkeypatch, capsys):
    """Runs the command in a paper's folder, on the plan given or on the one before."""
    folder = tmp_path / "paper"
    folder.mkdir()
    monkeypatch.chdir(folder)
    shutil.copy(imbstats.example(), "results.csv")

    def build(plan=None, *flags):
        if plan is not None:
            Path("imbstats.toml").write_text(plan, encoding="utf-8")
        status = main(["build", *flags])
        out, err = capsys.readouterr()
        assert not out
        return status, err

    return build


def everything():
    return {
        path: path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns)
        for path in Path().rglob("*")
    }


def test_outputs_are_those_of_the_single_commands_from_one_reading(build, monkeypatch):
    readings, load = [], reading.load
    monkeypatch.setattr(reading, "load", lambda *given: readings.append(given) or load(*given))
    status, err = build(SMALL)
    assert (status, len(readings)) == (0, 1)
    assert "Wrote tables/wilcoxon.tex, ranks.csv and numbers.tex." in err
    for name, words in {
        "tables/wilcoxon.tex": ["pairwise", "--control", "Base", "--template", "ieee"],
        "ranks.csv": ["ranks"],
        "numbers.tex": ["numbers"],
    }.items():
        alone = Path("alone").with_suffix(Path(name).suffix)
        assert main([words[0], "results.csv", *words[1:], "-o", str(alone), "--force"]) == 0
        assert alone.read_bytes() == Path(name).read_bytes()


def test_every_verb_builds_and_shared_keys_serve_only_where_they_can(build):
    shared = "version = 1\nrope = 1.0\nalpha = 0.1\nzeros = 'pratt'\ntext-width = 300\nseed = 4\n"
    shared += "control = 'Base'\n"
    needs = {
        "trend": "on = 'size'",
        "power": "effect = 1",
    }
    scores = imbstats.summary("results.csv", methods=["Base", "ROS", "SMOTE"]).data
    scores["size"] = scores.dataset.factorize()[0] + 10
    scores[["dataset", "size", "method", "score"]].to_csv("results.csv", index=False)
    names = {verb: f"{verb}.{'svg' if verb == 'plot' else 'txt'}" for verb in verbs()}
    names = {verb: name for verb, name in names.items() if reads_results(verb)}
    outputs = [f"[outputs.'{names[v]}']\nverb = '{v}'\n{needs.get(v, '')}\n" for v in names]
    status, err = build(HEAD + shared + "".join(outputs))
    assert status == 0, err
    assert all(Path(name).stat().st_size for name in names.values())
    assert "α = 0.1" in Path("pairwise.txt").read_text("utf-8").replace("\n", " ")


def test_a_shared_choice_that_a_verb_lacks_is_noted(build):
    status, err = build(f"{HEAD}test = 'sign'\noutputs.'a.md'.verb = 'summary'")
    assert status == 0
    assert "'a.md' does without test = 'sign'" in err


def test_a_check_passes_later_and_elsewhere_for_every_kind_of_file(build, tmp_path, monkeypatch):
    kinds = {"r.tex": "compare", "r.docx": "compare", "cd.png": "plot", "n.typ": "numbers"}
    outputs = "".join(f"outputs.'out/{name}'.verb = '{verb}'\n" for name, verb in kinds.items())
    assert (
        build(f"{HEAD}template = 'ieee'\nmethods = ['Base', 'ROS']\nbib = true\n{outputs}")[0] == 0
    )
    assert list(Path("out").glob("*.pdf"))
    shutil.copytree(".", tmp_path / "moved")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000000")  # A zip file has no date before 1980.
    monkeypatch.setattr(time, "time", lambda: 2e9)
    report = Path("moved/out/r.tex")
    report.write_bytes(report.read_bytes().replace(b"\n", b"\r\n"))  # As Git may check it out.
    assert len(imbstats.build("moved/imbstats.toml", check=True).unchanged) >= 6


def test_a_check_names_what_is_out_of_step_and_a_build_mends_only_that(build):
    assert build(SMALL, "--check")[0] == 1
    assert set(everything()) == {Path("results.csv"), Path("imbstats.toml")}
    build()
    Path("ranks.csv").unlink()
    Path("imbstats.toml").write_text(SMALL.replace("Base", "ROS"))
    before = everything()
    status, err = build(None, "--check")
    assert status == 1
    assert err.splitlines()[1:] == ["  tables/wilcoxon.tex is stale", "  ranks.csv is missing"]
    with pytest.raises(imbstats.StaleError) as caught:
        imbstats.build(check=True)
    assert everything() == before
    assert imbstats.build().written == caught.value.paths
    assert everything()[Path("numbers.tex")] == before[Path("numbers.tex")]
    assert build(None, "--check") == (0, "3 files are up to date.\n")


@pytest.mark.parametrize("name", ["tables/wilcoxon.tex", "ranks.csv", "numbers.tex"])
def test_a_hand_edit_is_replaced_only_by_force(build, name):
    build(SMALL)
    Path(name).write_bytes(b"mine\n" + Path(name).read_bytes())
    shutil.copy(imbstats.example("table09"), "results.csv")
    before = everything()
    status, err = build()
    assert (status, everything()) == (2, before)
    assert f"'{name}' would be replaced" in err
    assert build(None, "--force")[0] == build(None, "--check")[0] == 0


@pytest.mark.parametrize("name", ["results.csv", "other.csv", "imbstats.toml"])
def test_not_even_force_replaces_an_input_or_the_plan(build, name):
    shutil.copy("results.csv", "other.csv")
    plan = f"{SMALL}input = 'other.csv'\n[outputs.'{name}']\nverb = 'ranks'\nformat = 'csv'"
    Path("imbstats.toml").write_text(plan)
    before = everything()
    status, err = build(None, "--force")
    assert (status, everything()) == (2, before)
    assert "never overwritten" in err


def test_a_pattern_names_several_inputs_and_a_file_left_behind_is_noted(build):
    Path("runs").mkdir()
    for name in "AB":
        Path(f"runs/{name}.csv").write_text("dataset,accuracy\niris,0.9\nwine,0.8\n")
    build(SMALL)
    status, err = build("input = 'runs/*.csv'\n[outputs.'a.csv']\nverb = 'summary'")
    assert status == 0
    assert "iris,B,0.9" in Path("a.csv").read_text()
    assert "No output makes 'ranks.csv' any more." in err


def test_open_questions_come_at_once_with_keys_that_answer_them(build):
    rows = ["a,A,0.9,0.8", "a,B,0.8,0.7", "b,A,0.7,0.6", "b,B,,", "c,A,0.9,0.5", "c,B,0.6,0.4"]
    Path("results.csv").write_text("\n".join(["dataset,method,accuracy,f1", *rows]))
    output = "[outputs.'a.md']\nverb = 'ranks'"
    status, err = build(HEAD + output)
    assert status == 2
    assert "--" not in err
    answers = re.findall(r"^\d\. .*\n +(.*\n)", err, re.MULTILINE)
    assert len(answers) == 2
    assert build(HEAD + "".join(answers) + output)[0] == 0


LAST = f'{SMALL}[outputs."last.tex"]\nverb = "pairwise"\n'


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (None, "Cannot read 'imbstats.toml'"),
        ("", "lists no outputs"),
        ("input = results.csv", "line 1"),
        ("version = 2\nnew = 1", "version 2, and this imbstats reads up to version 1"),
        (f"version = '1'\n{SMALL}", "'version' takes a whole number"),
        (f"alhpa = 0.1\n{SMALL}", "no key 'alhpa'. Did you mean 'alpha'"),
        (f"alpha = 'low'\n{SMALL}", "output 'tables/wilcoxon.tex', key 'alpha': It takes a number"),
        (f"fill = 0\n{SMALL}", "needs missing='worst'. Here fill = false does without"),
        (f"force = true\n{SMALL}", "'force' is not a key"),
        (SMALL.replace(HEAD, ""), "The key 'input' is missing"),
        (f"{HEAD}[outputs.report.tex]\nverb = 'compare'", '[outputs."report.tex"]'),
        (f"{HEAD}[outputs.'a.tex']\nverb = 'build'", "'a.tex', key 'verb': There is no verb"),
        (f"{HEAD}[outputs.'a.pdf']\nverb = 'ranks'", "'a.pdf': The name 'a.pdf' does not tell"),
        (f"{LAST}input = 'lost.csv'", "output 'last.tex', key 'input'"),
        (f"{LAST}control = 'Bse'", "output 'last.tex', key 'control': There is no"),
        (f"{LAST}contrl = 'Base'", "'last.tex': There is no key of pairwise 'contrl'. Did you"),
        (f"{LAST}control = ['Base']", "key 'control': It takes text"),
        (f"{LAST}digits = true", "key 'digits': It takes a whole number"),
        (f"{LAST}adjust = ['holm', 'hlom']", "key 'adjust': There is no value 'hlom'"),
        (f"{LAST}rename = {{C4.5 = 'J48'}}", 'as in "C4.5"'),
        (f"{LAST}test = 'sign'\nzeros = 'pratt'", "'last.tex': zeros has no effect"),
        (f"{LAST}width = 60", "'last.tex': width has no effect"),
        (f"{SMALL}[outputs.'./Ranks.csv']\nverb = 'summary'", "which 'ranks.csv' makes"),
        (f"{SMALL}[outputs.'results.csv/a.md']\nverb = 'ranks'", "Cannot write"),
    ],
)
def test_a_bad_plan_gets_one_message_and_nothing_is_written(build, plan, message):
    status, err = build(plan)
    assert (status, len(err.splitlines())) == (2, 1)
    assert message in err
    assert set(everything()) <= {Path("results.csv"), Path("imbstats.toml")}
