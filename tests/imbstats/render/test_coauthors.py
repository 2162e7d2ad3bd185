"""Word, Typst and Quarto."""

import io
import json
import re
import shutil
import subprocess

import docx
import numpy as np
import pandas as pd
import pytest
import typst
from hypothesis import example, given, settings
from hypothesis import strategies as st
from matplotlib.image import imread

import imbstats
from imbstats.render.formats.typst.markup import escape
from imbstats.templates import template_of

SIGNS = list("\\#$*_`<>@[]{}()~\"'/=+-.:;?!&%^|1aα ")
TRICKS = ["//", "/*", "--", "...", "-1", "1. ", "= ", "http://", "#emph[", "</w:t>", "&amp;"]
names = st.lists(st.sampled_from(SIGNS + TRICKS), min_size=1, max_size=6).map(
    lambda parts: " ".join("".join(parts).split()) + "x"
)


def table_with(name):
    frame = pd.DataFrame({"A": [1.0, 2, 3], "B": [2.0, 4, 7]}, list("uyz"))
    return imbstats.summary(frame, rename={"A": name, "y": name}, higher_is_better=True)


def word_file(result, **style):
    (content,) = result.files("out.docx", **style).values()
    return docx.Document(io.BytesIO(content))


def all_text(element):
    return "".join(element.xpath(".//w:t/text()"))


def plain(content):
    """The text of Typst's content, which must hold nothing but text."""
    if content["func"] == "sequence":
        return "".join(map(plain, content["children"]))
    return {"space": " ", "smartquote": "'"}.get(content["func"]) or {
        "text": content.get("text"),
        "symbol": content.get("text"),
    }[content["func"]]


@settings(max_examples=12)
@given(st.lists(names, min_size=30, max_size=30))
def test_any_text_stays_text_in_typst(texts):
    source = "\n".join(f"#metadata[{escape(text)}] <name>" for text in texts)
    found = json.loads(typst.query(source.encode(), "<name>", field="value"))
    assert [plain(content) for content in found] == texts


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("table03", None),
        ("table09", "ieee"),
        ("table14", "elsevier"),
        ("study", "ieee"),
        ("study", "elsevier"),
    ],
)
def test_a_typst_report_compiles_and_keeps_within_the_margins(
    name, template, paper_study, tmp_path
):
    if name == "study":
        report = imbstats.compare(paper_study, by="metric", missing="worst", control="Ours")
    else:
        report = imbstats.compare(imbstats.example(name))
    report.save(tmp_path / "report.typ", standalone=True, template=template)
    pages, warnings = typst.compile_with_warnings(tmp_path / "report.typ", format="png", ppi=36)
    assert not warnings
    page = template_of(template, None if template else 453, standalone=True)
    for picture in pages if isinstance(pages, list) else [pages]:
        ink = imread(io.BytesIO(picture))[..., :3].min(axis=2) < 0.9
        # In points from the middle of the page, without the page number.
        across = 2 * np.flatnonzero(ink.any(axis=0)) - 595 / 2
        down = 2 * np.flatnonzero(np.delete(ink, range(143, 155), axis=1).any(axis=1)) - 842 / 2
        assert np.abs(across).max() <= page.text_width / 2 + 4
        assert np.abs(down).max() <= page.text_height / 2 + 6


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_typst_fragment_goes_into_a_paper_with_its_names_and_labels(cases, tmp_path):
    imbstats.summary(cases / "awkward_names.csv").save(tmp_path / "t.typ", label="tab:all")
    (tmp_path / "paper.typ").write_text('= Results\nSee @tab:all.\n#include "t.typ"')
    pdf = typst.compile(tmp_path / "paper.typ")
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout.decode()
    assert set(pd.read_csv(cases / "awkward_names.csv").columns[1:]) <= set(text.split())
    assert re.search(r"See Table\s1", text)


@settings(max_examples=12)
@given(names)
@example("a\x00\ufffeb")
def test_any_name_stays_text_in_word(name):
    (table,) = word_file(table_with(name), caption=name).tables
    shown = name.replace("\x00", " ").replace("\ufffe", "\ufffd")
    assert [table.cell(0, 1).text, table.cell(2, 0).text] == [shown, shown]


def test_a_word_table_is_native_with_merged_headers_on_a_turned_page(table3):
    summary = imbstats.summary(table3)
    file = word_file(summary)
    (table,), (layout,) = file.tables, summary.layouts
    assert [cell.text for cell in table.rows[0].cells] == [c.spanner for c in layout.columns]
    assert table.cell(0, 1).grid_span == 2
    for row, cells in zip(table.rows[2:], layout.rows(), strict=True):
        assert [cell.text for cell in row.cells] == [cell.text for cell in cells]
        bold = [any(run.bold for run in cell.paragraphs[0].runs) for cell in row.cells]
        assert bold == [cell.emphasis == "bold" for cell in cells]
    (page,) = file.sections
    room = page.page_width - page.left_margin - page.right_margin
    assert page.page_height < sum(column.width for column in table.columns) <= 1.005 * room


def test_word_keeps_every_mark(paper_study):
    summary = imbstats.summary(paper_study, metric="AUC", missing="worst", control="Ours")
    marks = [cell.mark for row in summary.layouts[0].rows() for cell in row if cell.mark]
    cells = [
        cell.text for table in word_file(summary).tables for row in table.rows for cell in row.cells
    ]
    assert marks and sum(marks[0] in text for text in cells) == marks.count(marks[0])


def test_a_word_report_has_its_figures_and_numbered_captions_and_repeats(cases, tmp_path):
    report, path = imbstats.compare(cases / "awkward_names.csv"), tmp_path / "r.docx"
    assert report.save(path) == [path]
    assert report.files(path) == {path: path.read_bytes()}
    file = docx.Document(path)
    captions = [all_text(p) for p in file.element.xpath('//w:p[w:pPr/w:pStyle/@w:val="Caption"]')]
    assert captions[0].startswith(("Table 1. ", "Figure 1. "))
    assert len(file.inline_shapes) == sum(text.startswith("Figure") for text in captions) > 0
    targets = {field.split()[1] for field in file.element.xpath("//@w:instr") if "REF" in field}
    assert targets <= set(file.element.xpath("//w:bookmarkStart/@w:name"))
    assert "<b>x</b>" in all_text(file.element)


def test_a_label_makes_a_quarto_cross_reference(table3):
    table = imbstats.ranks(table3)
    assert "\n: Ranks {#tbl-main}\n" in table.to_markdown(label="tab:main", caption="Ranks")
    assert "{#" not in table.to_markdown()


def test_all_that_a_quarto_report_refers_to_is_there(cases, tmp_path):
    imbstats.compare(cases / "awkward_names.csv").save(tmp_path / "r.qmd")
    text = (tmp_path / "r.qmd").read_text()
    anchors = set(re.findall(r"\{#([\w-]+)\}", text))
    assert {"fig-cd", "tbl-ranks"} <= anchors
    assert set(re.findall(r"(?<!\\)@([\w-]+)", text)) <= anchors


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
@settings(max_examples=12)
@given(names)
def test_any_name_stays_text_for_pandoc_which_quarto_runs(name):
    source = table_with(name).render("quarto", caption=name, notes="none")
    command = ["pandoc", "-f", "markdown", "-t", "plain", "--columns=500"]
    text = subprocess.run(command, input=source, capture_output=True, text=True).stdout
    assert text.replace("’", "'").replace("‘", "'").replace("\xa0", " ").count(name) >= 3
