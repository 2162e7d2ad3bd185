"""A report is a results section that compiles in a journal's class and needs no editing."""

import os
import re
import shutil
import subprocess
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import imbstats
from imbstats import InputError
from imbstats.analysis.pairs.letters import letters
from imbstats.layout.model import Layout, Paragraph
from imbstats.templates import TEMPLATES

PAGES = [
    ("ieee", "[journal]{IEEEtran}"),
    ("ieee", "[conference]{IEEEtran}"),
    ("elsevier", "[preprint,12pt]{elsarticle}"),
    ("elsevier", "[preprint]{elsarticle}"),
    ("elsevier", "[review]{elsarticle}"),
    ("elsevier", "[5p]{elsarticle}"),
]


def needs(program):
    is_absent = not shutil.which(program) and not os.environ.get("IMBSTATS_REQUIRE_TEX")
    return pytest.mark.skipif(is_absent, reason=f"{program} is not installed")


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout.decode(
        errors="replace"
    )


def compiled(folder, name):
    """The number of pages, if nothing is wrong with them."""
    log = run(folder, "pdflatex", "-interaction=nonstopmode", "-no-shell-escape", name)
    assert not re.findall(r"^(?:!|Overfull|.*too large|Missing character).*", log, re.MULTILINE)
    return int(re.search(r"Output written on \S+ \((\d+) page", log)[1])


def in_paper(folder, page, names):
    inputs = "".join(rf"\input{{{name}}}\clearpage" for name in names)
    (folder / "paper.tex").write_text(
        rf"\documentclass{page}\usepackage{{booktabs,graphicx}}"
        rf"\begin{{document}}\section{{Results}}{inputs}\end{{document}}"
    )
    return compiled(folder, "paper.tex")


def typeset(source):
    return " ".join(re.sub(r"(?<!\\)%.*", "", source).split())


@pytest.fixture(scope="module")
def report(paper_study):
    return imbstats.compare(paper_study, metric="AUC", missing="worst", control="Ours")


@pytest.fixture(scope="module")
def all_metrics(paper_study):
    return imbstats.compare(paper_study, by="metric", missing="worst", percent=True)


@pytest.fixture(scope="module")
def sections(report, all_metrics, tmp_path_factory):
    reports = {
        f"table{n}": imbstats.compare(imbstats.example(f"table{n}")) for n in ("03", "09", "14")
    }
    folders = {name: tmp_path_factory.mktemp(name) for name in ("ieee", "elsevier")}
    for template, folder in folders.items():
        for name, each in {"study": report, **reports}.items():
            each.save(folder / f"{name}.tex", template=template, label=name)
        (folder / "metrics.tex").write_text(all_metrics.to_latex(template=template))
        alone = report.table("summary").to_latex(template=template)  # With its full note.
        (folder / "alone.tex").write_text(alone)
        imbstats.summary(imbstats.example()).save(folder / "train.tex", template=template)
    return folders


@needs("pdflatex")
@pytest.mark.parametrize(("template", "page"), PAGES)
def test_sections_compile_with_nothing_overfull(sections, template, page):
    names = ["study", "table03", "table09", "table14", "metrics", "train", "alone"]
    assert in_paper(sections[template], page, names) >= len(names)


@needs("pdflatex")
def test_the_study_takes_at_most_three_ieee_pages(sections):
    assert in_paper(sections["ieee"], PAGES[0][1], ["study"]) <= 3


@pytest.mark.parametrize("template", ["ieee", "elsevier"])
def test_every_table_is_one_table_on_one_page(sections, template):
    for name in ("study", "table03", "table09", "table14"):
        source = (sections[template] / f"{name}.tex").read_text()
        assert source.count(r"\begin{tabular}") == 3 and "continued" not in source
    assert (sections[template] / "alone.tex").read_text().count(r"\begin{tabular}") == 1


@needs("pdflatex")
@pytest.mark.parametrize("template", TEMPLATES)
def test_every_template_stands_alone(report, tmp_path, template):
    source = report.to_latex(template=template, standalone=True)
    (tmp_path / "whole.tex").write_text(source)
    assert compiled(tmp_path, "whole.tex") >= 2
    assert source.index("We ordered") < source.index(r"\section*{References}")


def test_a_page_is_turned_before_a_table_is_split():
    scores = pd.DataFrame(np.random.default_rng(0).random((12, 18)).round(3), [*"abcdefghijkl"])
    table = imbstats.summary(scores.add_prefix("m"))
    turned = table.to_latex(template="llncs")
    assert r"\rotatebox" in turned and turned.count(r"\begin{tabular}") == 1
    assert "graphicx" in turned.splitlines()[0]
    assert "graphicx" not in table.to_latex()


def test_what_fits_one_column_takes_one(report):
    assert r"\begin{table}[" in report.table("ranks").to_latex(template="ieee")
    assert r"\begin{table*}[" in report.table("summary").to_latex(template="ieee")


def test_findings_come_first_and_each_fact_once(report, all_metrics):
    assert repr(report).split("=\n\n")[1].startswith("Findings. With 95% confidence, the best")
    for each in (report, all_metrics):
        text = typeset(each.to_latex(template="ieee"))
        assert text.index("With 95") < text.index(r"\begin{tabular}")
        for fact in (
            "Failed runs rank last",
            "Demšar's rule".replace("š", r"\v{s}"),
            "We compared",
        ):
            assert text.count(fact) == 1
        assert not re.search(r"-\{\}-[a-z]|--[a-z]|Biometrics|\.\.", text)
    assert typeset(report.to_latex(notes="full")).count("Failed runs rank last") == 4


def test_a_part_on_its_own_names_its_test(all_metrics):
    text = " ".join(all_metrics.to_text(only="metrics").split())
    assert "Wilcoxon signed-rank test" in text and "Findings" not in text
    assert "For time, the data sets differ in scale" in text
    with pytest.raises(InputError, match="Did you mean 'findings'"):
        all_metrics.to_text(only="finding")


def test_long_tables_go_to_an_appendix():
    scores = pd.DataFrame(np.random.default_rng(0).random((20, 40))).add_prefix("m")
    source = imbstats.compare(scores.rename("d{}".format)).to_latex()
    body, appendix = source.split("\n\\AtEndDocument{")
    assert r"\label{tab:summary}" in appendix and r"\label{tab:ranks}" in body
    assert r"In the appendix, Table~\ref{tab:summary}" in body


def test_a_control_brings_the_marks_of_summary_and_their_counts(report, paper_study):
    alone = imbstats.summary(paper_study, metric="AUC", missing="worst", control="Ours")
    pd.testing.assert_frame_equal(report.table("summary").data, alone.data)
    *body, _, _, tallies = report.table("summary").layouts[0].rows()
    for j in range(2, 10):
        marks = [row[j].mark for row in body if row[j].deviation]
        assert tallies[j].text == "/".join(str(marks.count(mark)) for mark in ("◦", "", "•"))


def test_digits_follow_the_deviations_and_per_cent_changes_only_print(paper_study):
    options = {"metric": "AUC", "missing": "drop"}
    plain, percent = (imbstats.summary(paper_study, percent=p, **options) for p in (False, True))
    score, spread = plain.data.loc[0, ["score", "spread"]]
    cells = [table.layouts[0].rows()[0][1] for table in (plain, percent)]
    assert [(cell.text, cell.deviation) for cell in cells] == [
        (f"{score:.3f}", f"{spread:.3f}"),
        (f"{100 * score:.1f}", f"{100 * spread:.1f}"),
    ]
    assert percent.data.equals(plain.data) and "AUC (%)" in percent.layouts[0].caption
    with pytest.raises(InputError, match="percent=True has no effect"):
        imbstats.summary(paper_study, metric="time", missing="drop", percent=True)


def test_the_table_of_metrics_is_marked_from_the_same_decisions(all_metrics, paper_study):
    marks = all_metrics.table("metrics").data.set_index(["metric", "method"]).mark
    for row in all_metrics.data.itertuples():
        shared = set(marks[row.metric, row.method]) & set(marks[row.metric, row.against])
        assert bool(shared) != row.significant
    against = imbstats.compare(paper_study, metric=["AUC", "time"], missing="drop", control="Ours")
    marks = against.table("metrics").data.set_index(["metric", "method"]).mark
    for row in against.data.itertuples():
        sign = "−" if row.r_plus > row.r_minus else "+"
        assert marks[row.metric, row.against] == sign * row.significant


@given(st.integers(0, 10_000), st.integers(2, 6))
def test_methods_share_a_letter_exactly_if_they_do_not_differ(seed, count):
    random = np.random.default_rng(seed)
    upper = np.triu(random.random((count, count)) < 0.5, 1)
    order = random.permutation(count)
    found = letters(upper | upper.T, order)
    assert "a" in found[order[0]] and all(found)
    for a, b in combinations(range(count), 2):
        assert bool(set(found[a]) & set(found[b])) != upper[a, b]


def test_a_candidate_that_lost_a_test_is_explained(report):
    assert report.data.significant.all() and report.table("ranks").data.could_be_best.sum() == 2
    assert "Although Borderline-SMOTE loses a pairwise test" in report.findings


@needs("bibtex")
def test_citations_resolve_against_the_bib_file(report, tmp_path):
    assert "(Holm, 1979)" in report.to_latex()
    options = {"template": "ieee", "standalone": True, "bib": True}
    report.save(tmp_path / "r.tex", only=["methods", "references"], **options)
    assert r"procedure~\cite{imb:holm1979}" in (tmp_path / "r.tex").read_text()
    compiled(tmp_path, "r.tex")
    assert "arning" not in run(tmp_path, "bibtex", "r")
    (references,) = (i for i in report if isinstance(i, Paragraph) and i.role == "references")
    assert (tmp_path / "r.bbl").read_text().count(r"\bibitem") == len(references.text.splitlines())


@needs("pandoc")
@pytest.mark.parametrize("template", ["ieee", "elsevier"])
def test_pandoc_keeps_every_caption_cell_and_mark(sections, report, all_metrics, template):
    for name, each in (("study", report), ("metrics", all_metrics)):
        text = run(sections[template], "pandoc", f"{name}.tex", "-t", "html", "--wrap=none")
        text = re.sub(r"<[^>]*>", "", text)
        layouts = [block for block in each.blocks() if isinstance(block, Layout)]
        cells = [cell for layout in layouts for row in layout.rows() for cell in row]
        assert all(layout.caption in text for layout in layouts)
        assert all(cell.text in text for cell in cells if re.fullmatch(r"[\w./]+", cell.text))
        assert text.count("•") >= sum(cell.mark == "•" for cell in cells)
        assert not re.search(r"\d(em|pt)\b|\(lr?|pandoc", text)
