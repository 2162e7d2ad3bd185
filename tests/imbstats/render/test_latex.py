import os
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

import imbstats
from imbstats import InputError

needs_tex = pytest.mark.skipif(
    not shutil.which("pdflatex") and not os.environ.get("IMBSTATS_REQUIRE_TEX"),
    reason="pdflatex is not installed",
)
PAGES = ["10pt", "12pt", "twocolumn"]
NAMES = [
    r"a\b{c}", "x^2~y", "#1 $5", "(p)", "[q]", "*r", '"s"', "t--u", "!`v", "Demšar ą þ", "中文",
    "😀", "≥ µ²", "W" * 40, "RandomForestClassifier(n_estimators=500, max_depth=None, bootstrap=1)",
]  # fmt: skip


def compile_cleanly(folder, name):
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", name]
    log = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
    problems = re.findall(rb"^(?:!|Overfull|.*too large|Missing character).*", log, re.MULTILINE)
    assert not problems
    assert (folder / name).with_suffix(".pdf").exists()


def compile_fragments(folder, page, packages):
    inputs = "".join(rf"\input{{{path.stem}}}\clearpage" for path in sorted(folder.glob("*.tex")))
    (folder / "paper.tex").write_text(
        rf"\documentclass[{page}]{{article}}\usepackage{{{packages}}}"
        rf"\begin{{document}}{inputs}\end{{document}}"
    )
    compile_cleanly(folder, "paper.tex")


@pytest.fixture(scope="module")
def reports(cases, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    sources = [imbstats.example(f"table{number}") for number in ("03", "09", "14")]
    for source in [*sources, cases / "awkward_names.csv", cases / "wide_magnitudes.csv"]:
        report = imbstats.compare(source, sensitivity=True, higher_is_better=True)
        report.save(folder / f"{source.stem}.tex", label=source.stem)
    return folder


@needs_tex
@pytest.mark.parametrize("page", PAGES)
def test_reports_fit_the_page(reports, tmp_path, page):
    shutil.copytree(reports, tmp_path, dirs_exist_ok=True)
    compile_fragments(tmp_path, page, "booktabs,graphicx")


@needs_tex
@pytest.mark.parametrize("page", PAGES)
def test_tables_need_only_booktabs_whatever_the_names(study, table3, tmp_path, page):
    frame = pd.DataFrame(np.random.default_rng(0).random((15, 15)), NAMES, NAMES)
    long = (
        pd.DataFrame(np.random.default_rng(1).random((300, 40)))
        .add_prefix("m")
        .rename("d{}".format)
    )
    tables = [
        imbstats.summary(frame, second=True),
        imbstats.pairwise(frame, effects=True),
        imbstats.compare(frame),
        imbstats.summary(long),
        imbstats.contrast(table3),
        imbstats.posthoc(table3, adjust="holm,hochberg,hommel,holland,rom,finner,li,nemenyi"),
        imbstats.bayes(table3, rope=1, control="Base", draws=500),
        imbstats.summary(study, metric="mfm"),
        imbstats.pairwise(study, metric="avacc", methods="OVO", against="OVA"),
    ]
    for number, table in enumerate(tables):
        source = table.to_latex(caption=" ".join(NAMES[:-2]), label=f"tab:{number}")
        (tmp_path / f"t{number}.tex").write_text(source, encoding="utf-8")
    compile_fragments(tmp_path, page, "booktabs")


@needs_tex
def test_a_standalone_report_compiles_under_any_file_name(table3, tmp_path):
    imbstats.compare(table3, control="Base").save(tmp_path / "my 50% #1.tex", standalone=True)
    (tmp_path / "my 50% #1.tex").rename(tmp_path / "report.tex")
    compile_cleanly(tmp_path, "report.tex")


def test_a_long_wide_table_loses_no_cell():
    values = np.arange(150 * 30).reshape(150, 30) + 10_000.5
    frame = pd.DataFrame(values).add_prefix("m").rename("d{}".format)
    source = imbstats.summary(frame, digits=1, higher_is_better=True).to_latex()
    assert {f"{value:.1f}" for value in values.ravel()} <= set(re.findall(r"\d{5}\.5", source))
    assert source.count(r"\caption") == 1


def test_raw_latex_is_opt_in(table3):
    table = imbstats.ranks(table3, rename={"Base": r"$k$_\textsc{nn}"})
    assert r"$k$\_\textsc{nn}" in table.to_latex(raw_latex=True)
    assert r"\textsc" not in table.to_latex()


def test_a_tiny_p_value_is_a_power_of_ten(cases):
    assert r"1.6${\times}10^{-30}$" in imbstats.pairwise(cases / "straight_wins.csv").to_latex()


def test_a_label_that_would_break_is_refused(table3):
    with pytest.raises(InputError, match="label"):
        imbstats.ranks(table3).to_latex(label="50%")


def test_the_text_width_and_the_deviations_decide_whether_a_table_splits():
    index = pd.MultiIndex.from_product([list("abcdefgh"), range(3)], names=["dataset", "fold"])
    scores = pd.DataFrame(np.random.default_rng(0).random((24, 15)).round(4), index).add_prefix("m")

    def tabulars(text_width=None, **options):
        table = imbstats.compare(scores, **options).table("summary")
        return table.to_latex(text_width=text_width).count(r"\begin{tabular}")

    assert tabulars() > tabulars(560) == tabulars(no_spread=True, digits=2) == 1
    with pytest.raises(imbstats.InputError, match="takes points"):
        tabulars(text_width=16)


def test_a_wilcoxon_table_with_effects_stays_whole():
    names = ["GeoMix (ours)", "No resampling", "Borderline-SMOTE"]
    scores = np.random.default_rng(0).normal([0.8, 0.7, 0.8], 0.02, (15, 3)).round(4)
    table = imbstats.pairwise(pd.DataFrame(scores, columns=names), methods=names[0], effects=True)
    assert table.to_latex().count(r"\begin{tabular}") == 1


def test_table_3_stands_upright_at_8_points_on_elseviers_page(table3):
    source = imbstats.compare(table3).to_latex(only="summary", template="elsevier")
    assert r"\linespread{1}\fontsize{8}" in source and r"\rotatebox" not in source
