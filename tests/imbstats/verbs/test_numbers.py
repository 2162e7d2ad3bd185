import inspect
import json
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
import typst
import yaml

import imbstats
from imbstats.cli.main import main

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
ODD_NAMES = ["C#", "a{b", "back\\slash", "x^^y", "k\\_NN", 'q"~$', "two  words", "方法", "1-2e3"]


def table_of(names, count=12, seed=0):
    scores = np.random.default_rng(seed).uniform(0.5, 0.6, (count, len(names)))
    frame = pd.DataFrame((scores + 0.03 * np.arange(len(names))).round(3), columns=names)
    return frame.set_axis([f"set_{i}" for i in range(count)]).rename_axis("dataset").reset_index()


def one_dataset(resample):
    rows = [("iris", method, i) for method in "ABC" for i in range(10)]
    frame = pd.DataFrame(rows, columns=["dataset", "method", resample])
    noise = np.random.default_rng(1).normal(0.8, 0.02, len(frame))
    return frame.assign(accuracy=noise + 0.02 * (frame.method == "B"))


def wide_losses():
    frame = table_of(["A", "B", "C"])
    frame[["A", "B", "C"]] *= 10.0 ** np.arange(-6, 6)[:, np.newaxis]
    return frame


def folds_of_two_metrics():
    levels = [[f"set_{i}" for i in range(8)], list("ABC"), range(5)]
    index = pd.MultiIndex.from_product(levels, names=["dataset", "method", "fold"])
    scores = np.random.default_rng(2).normal(0.8, 0.01, (2, len(index))) + 0.02 * index.codes[1]
    return pd.DataFrame({"accuracy": scores[0], "f1": scores[1]}, index).reset_index()


MARKED = {"metric": "f1", "control": "A", "percent": True, "rope": 0.01, "folds": 5}
CASES = {
    "marks": (folds_of_two_metrics, MARKED),
    "table 3": (imbstats.example, {}),
    "control": (imbstats.example, {"control": "Base", "digits": 3, "adjust": ["holm", "finner"]}),
    "t": (imbstats.example, {"test": "t", "kind": "quade"}),
    "sign": (imbstats.example, {"test": "sign", "methods": ["SMOTE", "ROS"]}),
    "ratios": (wide_losses, {"lower_is_better": True}),
    "folds": (lambda: one_dataset("fold"), {"rope": 0.01, "folds": 10}),
    "runs": (lambda: one_dataset("run"), {"test": "rank-sum"}),
}
NUMBER = re.compile(r"[<>≤]?-?\d+\.\d+(?:e[-+]?\d+)?")


@pytest.mark.parametrize("case", CASES)
def test_every_decimal_in_the_reports_tables_has_a_name(case):
    source, keywords = CASES[case]
    report, found = imbstats.compare(source(), **keywords), imbstats.numbers(source(), **keywords)
    printed = {
        number
        for table in report.tables
        for layout in table.layouts
        for row in layout.rows()
        for cell in row
        if not row[0].text.startswith(("Mean", "Geometric"))  # The ranking has these again.
        for number in NUMBER.findall(f"{cell.text} {cell.deviation}")
    }
    assert len(printed) > 8
    assert not printed - set(found.data.text)


@pytest.mark.parametrize("case", CASES)
def test_either_order_of_a_pair_is_what_testing_it_in_that_order_gives(case):
    source, keywords = CASES[case]
    data = imbstats.numbers(source(), **keywords).data.query("kind == 'pair'")
    shared = {name: keywords[name] for name in keywords.keys() - {"control", "methods"}}
    one, other = data.iloc[0][["method", "against"]]
    for first, second in (one, other), (other, one):
        sides = {"methods": first, "against": second, **shared}
        alone = imbstats.compare(source(), **sides)
        row = {}
        for table in alone.tables:
            if table.name in ("pairwise", "bayes"):
                row |= table.data.iloc[0].to_dict()
        own = data[(data.method == first) & (data.against == second)]
        values = dict(zip(own.quantity.str.replace("-", "_"), own.value, strict=True))
        values["estimate"] = values.get("ratio", values.get("difference"))
        names = row.keys() & values.keys() - {"p_adjusted", "p_holm", "p_finner", "significant"}
        assert len(names) >= 5
        assert {n: values[n] for n in names} == pytest.approx({n: row[n] for n in names})


def test_values_of_table_3(table3):
    found = imbstats.numbers(table3)
    ranks = imbstats.ranks(table3, kind="friedman").data.set_index("method").mean_rank
    assert found.text("friedman-rank", "NCL") == f"{ranks['NCL']:.2f}"
    assert found.text("aligned-rank", "SMOTE") == "102.21"
    assert found.text("mean", "SMOTE") == "72.74"
    assert found.text("score", "aut", "Base") == "80.76"
    assert (found.text("datasets"), found.text("pairs")) == ("24", "78")
    assert (found.text("df", "iman-davenport"), found.text("place", "SMOTE")) == ("12", "1")
    assert found.text("df-error", "iman-davenport") == "276"


def test_the_counts_of_marks_are_those_of_each_metrics_table():
    frame = folds_of_two_metrics()
    found = imbstats.numbers(frame, **MARKED | {"metric": ["accuracy", "f1"]})
    for metric in "accuracy", "f1":
        cells = imbstats.summary(frame, metric=metric, control="A", folds=5).data
        wins = ((cells.method == "B") & (cells.verdict == 1)).sum()
        assert found.text("marked-wins", "B", group=metric) == str(wins) != "0"


def test_a_one_sided_p_value_belongs_to_the_order_that_was_tested(table3):
    found = imbstats.numbers(table3, methods="SMOTE", against="NCL", alternative="greater")
    assert float(found.text("p-value", "SMOTE", "NCL")) < 0.001
    assert found.text("wins", "NCL", "SMOTE") == "5"
    with pytest.raises(imbstats.InputError, match="no p-value"):
        found.text("p-value", "NCL", "SMOTE")


def test_it_takes_the_keywords_of_compare_and_refuses_idle_ones(table3):
    assert inspect.signature(imbstats.numbers) == inspect.signature(imbstats.compare)
    with pytest.raises(imbstats.InputError, match="highlight has no effect"):
        imbstats.numbers(table3, highlight="SMOTE")


def compiled(folder, body):
    (folder / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{hyperref}}\input{{numbers}}\begin{{document}}"
        f"\n{body}\n\\end{{document}}",
        encoding="utf-8",
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-cnf-line=max_print_line=999", "paper"]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(errors="replace")


def shown(log):
    return re.findall(r"^=(.*)=$", log, re.MULTILINE)


@needs_tex
def test_latex_finds_any_name_in_text_maths_captions_and_headings(tmp_path, cases):
    frame = pd.read_csv(cases / "awkward_names.csv")
    frame = pd.concat([frame, table_of(ODD_NAMES, len(frame)).iloc[:, 1:]], axis=1)
    found = imbstats.numbers(frame)
    found.save(tmp_path / "numbers.tex")
    typed = {
        "k_NN": "k_NN", r"k\_NN": "k_NN", "A&B": "A&B", r"A\&B": "A&B", r"50\%": "50%",
        "[CS]": "[CS]", "*best": "*best", "a|b": "a|b", "α-mix": "α-mix", r"$\alpha$-mix": "α-mix",
        "<b>x</b>": "<b>x</b>", " =1+1 ": "=1+1", r"C\#": "C#", r"a\{b": "a{b", 'q"~$': 'q"~$',
        r"back\textbackslash{}slash": "back\\slash", r"k\textbackslash{}\_NN": "k\\_NN",
        "方法": "方法", r"x\textasciicircum{}\textasciicircum{}y": "x^^y",
    }  # fmt: skip
    lines = [rf"\typeout{{=\imbvalue{{aligned-rank}}{{{name}}}=}}" for name in typed]
    use = r"\imbpair{difference}{50\%}{k_NN} \imbtest{p-relation}{friedman} \imbstudy{contenders}"
    lines += [
        rf"\listoftables \section{{{use}}} {use} ${use}$ \MakeUppercase{{{use}}}",
        rf"\begin{{table}}\caption{{{use}}}\begin{{tabular}}{{ll}}",
        r"\imbvalue{mean}{A&B} & \imbscore{score}{set_1}{k_NN}\end{tabular}\end{table}",
    ]
    for _ in range(2):  # The second run reads the caption back.
        status, log = compiled(tmp_path, "\n".join(lines))
        assert status == 0, log
    assert shown(log) == [found.text("aligned-rank", name) for name in typed.values()]


@needs_tex
def test_latex_has_groups_and_labels_and_refuses_what_is_unknown(tmp_path, study, table3):
    keywords = {"metric": ["avacc", "mfm"], "by": "classifier", "control": "direct/none"}
    grouped = imbstats.numbers(study, **keywords)
    grouped.save(tmp_path / "numbers.tex")
    imbstats.numbers(table3).save(tmp_path / "all.tex", label="all")
    imbstats.numbers(table3, control="SMOTE").save(tmp_path / "clash.tex", label="all")
    group = grouped.listings[-1].group_key()
    wrong = [
        r"\imbvalue{mean}{OVO/ROS}",
        r"\imbvalue[all]{mean}{SMOT}",
        r"\imbvalue[all]{median}{SMOTE}",
        r"\imbpair[all]{r-plus}{SMOTE}{SMOTE}",
        r"\imbtest[all]{df-error}{friedman}",
    ]
    status, log = compiled(
        tmp_path,
        rf"\input{{all}}\input{{all}}\typeout{{=\imbvalue[{group}]{{mean}}{{OVO/ROS}}=}}"
        rf"\typeout{{=\imbpair[all]{{r-plus}}{{NCL}}{{SMOTE}}=}} {' '.join(wrong)} \input{{clash}}",
    )
    assert shown(log) == [grouped.text("mean", "OVO/ROS", group=group), "28.0"]
    *unknown, clash = re.findall(r"^! (.*)", log, re.MULTILINE)
    assert unknown == [f"Package imbstats Error: {macro} is unknown." for macro in wrong]
    assert status != 0
    assert "--label" in clash


def test_typst_finds_any_name_and_refuses_what_is_unknown(tmp_path):
    found = imbstats.numbers(table_of(ODD_NAMES, 30))
    found.save(tmp_path / "numbers.typ")
    names = ", ".join(
        json.dumps(name, ensure_ascii=False) for name in found.data.method.unique()[1:]
    )
    paper = tmp_path / "paper.typ"
    paper.write_text(
        f'#import "numbers.typ": *\n#metadata(({names}).map(n => imbvalue("mean", n))) <means>\n'
        '#imbstudy("contenders") $p = #imbpair("p-value", "C#", "方法")$\n'
        '#assert(imbpair("wins", "方法", "C#", unrounded: true) + 1 == 31)\n',
        encoding="utf-8",
    )
    means = json.loads(typst.query(str(paper), "<means>", field="value", one=True))
    assert means == list(found.data.query("quantity == 'mean'").text)
    paper.write_text('#import "numbers.typ": *\n#imbvalue("mean", "D#")')
    with pytest.raises(typst.TypstError, match='"D#" is unknown'):
        typst.compile(str(paper))


def test_quarto_gets_keys_that_it_can_address_and_values_that_stay_text(tmp_path):
    found = imbstats.numbers(table_of(["C4.5", "C4-5", "50", "方法", "*a_*"], 30))
    found.save(tmp_path / "_variables.yml")
    variables = yaml.safe_load((tmp_path / "_variables.yml").read_text("utf-8"))
    means = variables["imbvalue"]["mean"]
    assert list(means.values()) == list(found.data.query("quantity == 'mean'").text)
    assert means["C4-5"] == found.text("mean", "C4-5")
    assert all(re.fullmatch(r"[^\W\d][\w-]*", key) for key in means)
    assert variables["imbstudy"]["leaders"] == r"\*a\_\*"
    assert variables["imbpair"]["p-value"]["a"]["C4-5"] == "1.9×10^−9^"


def test_the_command_writes_data_and_keeps_an_authors_own_variables(tmp_path, capsys):
    table = str(imbstats.example())
    assert main(["numbers", table, "-o", str(tmp_path / "n.json")]) == 0
    assert main(["numbers", table, "-o", str(tmp_path / "n.csv")]) == 0
    rows, frame = (
        json.loads((tmp_path / "n.json").read_text())["data"],
        pd.read_csv(tmp_path / "n.csv"),
    )
    assert len(rows) == len(frame) > 2000
    assert {"quantity": "datasets", "value": 24, "text": "24"}.items() <= rows[0].items()
    (tmp_path / "_variables.yml").write_text("title: Mine\n")
    assert main(["numbers", table, "-o", str(tmp_path / "_variables.yml")]) == 2
    assert "--force" in capsys.readouterr().err
    assert (tmp_path / "_variables.yml").read_text() == "title: Mine\n"
