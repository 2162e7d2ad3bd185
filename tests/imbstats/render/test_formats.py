import csv
import io
import json
import re
import subprocess
import sys
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import imbstats
from imbstats import InputError
from imbstats.cli.main import main
from imbstats.layout import numbers
from imbstats.layout.model import Cell, Column, Layout, RowGroup
from imbstats.render.columns import split_columns
from imbstats.render.table import PendingLayout, Table

AWKWARD = ["k_NN", "A&B", "50%", "[CS]", "*best", "a|b", "α-mix", "<b>x</b>", "=1+1"]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.rows, self.tags, self.in_cell = [], set(), False
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell = self.in_cell and tag not in ("td", "th")

    def handle_data(self, data):
        if self.in_cell:
            self.rows[-1][-1] += data


def from_markdown(source):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source)


@given(st.text("ab1 \\`*_[]()<>|&;~$#!.-+=/\"'", min_size=1, max_size=10).map(str.strip))
def test_any_name_stays_text_in_markdown_and_html(name):
    rows = [[Cell(name), Cell("1")]]
    layout = Layout(f"{name} x", [Column("Method", "stub"), Column(name)], [RowGroup("", rows)])
    table = Table("names", {}, [PendingLayout({}, lambda: layout)], (), ())
    for source in (from_markdown(table.to_markdown()), table.to_html()):
        page = Page(source)
        assert page.rows == [["Method", name], [name, "1"]]
        assert page.tags <= {"p", "div", "table", "thead", "tbody", "tr", "th", "td"}


def test_awkward_names_stay_text_in_a_whole_report(cases):
    report = imbstats.compare(cases / "awkward_names.csv")
    for source in (from_markdown(report.to_markdown()), report.to_html()):
        page = Page(source)
        assert ["Data set", *AWKWARD] in page.rows
        assert "b" not in page.tags
    rows = list(csv.DictReader(io.StringIO(imbstats.ranks(cases / "awkward_names.csv").to_csv())))
    assert {row["method"] for row in rows} == {*AWKWARD[:-1], "'=1+1"}


def test_csv_is_unrounded(table3):
    table = imbstats.pairwise(table3)
    rows = csv.DictReader(io.StringIO(table.to_csv()))
    assert [float(row["p_value"]) for row in rows] == table.data.p_value.tolist()


def test_text_snapshot(table3):
    text = imbstats.pairwise(table3, methods="SMOTE", against=["Base", "NCL"], alpha=0.01).to_text()
    assert text.startswith(
        "Wilcoxon signed-rank tests: SMOTE against Base and NCL.\n\n"
        "SMOTE vs.   n   W/T/L     R+    R-       p  Holm p\n"
        "---------------------------------------------------\n"
        "Base       23  17/1/6  212.0  64.0  0.0230  0.0230\n"
        "NCL        23  18/1/5  248.0  28.0  0.0003  0.0007*\n"
        "---------------------------------------------------\n"
        "*: significant. "
    )


def test_a_wide_text_table_continues_below_and_loses_nothing(table3):
    text = imbstats.summary(table3).to_text()
    assert max(map(len, text.splitlines())) <= 80
    assert len(re.findall(r"\d+\.\d\d", text)) == 25 * 26 + 13


def test_prose_keeps_to_a_narrow_width(table3):
    assert max(map(len, imbstats.ranks(table3).to_text(width=50).splitlines())) <= 50


def test_ideographs_and_accents_keep_text_in_line():
    frame = pd.DataFrame({"森林": [3, 4], "e\u0301": [2, 3], "abcd": [1, 2]}, ["x", "y"])
    rows = imbstats.ranks(frame, higher_is_better=True).to_text().splitlines()[4:7]
    assert [
        row.index(".") - len(row.split()[0]) + wide
        for row, wide in zip(rows, (4, 1, 4), strict=True)
    ] == [rows[2].index(".")] * 3


def test_only_a_terminal_shortens_a_long_table(tmp_path, capsys, monkeypatch):
    frame = pd.DataFrame(np.random.default_rng(0).random((200, 50))).add_prefix("m")
    frame.rename("d{}".format).to_csv(tmp_path / "in.csv", index_label="dataset")
    main(["summary", str(tmp_path / "in.csv")])
    piped = capsys.readouterr().out
    assert "d199" in piped and "m49" in piped and "Only" not in piped
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    main(["summary", str(tmp_path / "in.csv")])
    shown = " ".join(capsys.readouterr().out.split())
    assert "Only 32 of 202 rows and 20 of 51 columns are shown; a file or a pipe" in shown
    assert "d199" not in shown and "m49" not in shown and "Mean rank" in shown


def test_csv_and_json_agree_with_pandas(study):
    table = imbstats.pairwise(study, metric=["avacc", "mfm"], methods="OVO", against="OVA")
    assert table.to_csv() == table.data.to_csv(index=False, lineterminator="\n")
    assert json.loads(table.to_json())["data"] == table.data.to_dict("records")


def test_columns_are_chosen_and_ordered(table3):
    table = imbstats.pairwise(table3, control="Base")
    header = table.to_text(columns=["holm p", "W/T/L"]).splitlines()[2]
    assert header.split()[-3:] == ["Holm", "p", "W/T/L"] and "R+" not in header
    assert table.render("csv", columns=["p_value", "method"]).startswith("p_value,method\n")
    with pytest.raises(InputError, match="Did you mean 'W/T/L'"):
        table.to_latex(columns="WTL")


def test_notes_have_three_levels(table3):
    table = imbstats.pairwise(table3, control="Base")
    full, short, none = (table.to_text(notes=level) for level in ("full", "short", "none"))
    assert full == table.to_text() and "Higher scores" in full
    assert "W/T/L counts" in short and "Higher scores" not in short
    assert none.endswith("---\n")


def test_a_wide_table_stays_whole_in_html(table3):
    source = imbstats.summary(table3).to_html()
    assert source.count("<table") == 1 and "overflow-x:auto" in source


@pytest.mark.parametrize("flags", ["--text-width 300 --format markdown", "--force", "--bib"])
def test_the_command_refuses_a_flag_that_the_format_ignores(capsys, flags):
    assert main(["ranks", str(imbstats.example()), *flags.split()]) == 2
    assert f"{flags.split()[0]} has no effect" in capsys.readouterr().err


def test_a_text_file_has_what_a_terminal_leaves_out(tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).random((6, 35))).add_prefix("m")
    report = imbstats.compare(frame.rename("d{}".format))
    report.save(tmp_path / "report.txt")
    saved, shown = (tmp_path / "report.txt").read_text(encoding="utf-8"), repr(report)
    assert "Only 30 of 35 rows" in shown and "Only 30" not in saved
    for part in ("The scores of", "Methods.", "References.", "SHA-256"):
        assert part in saved and part not in shown


def test_a_negative_level_stays_a_number_in_csv():
    frame = pd.DataFrame({"-1": [3, 4], "-1+A1": [1, 2]}, ["x", "y"])
    rows = csv.DictReader(io.StringIO(imbstats.ranks(frame, higher_is_better=True).to_csv()))
    assert [row["method"] for row in rows] == ["-1", "'-1+A1"]


def test_figure_files_differ_in_more_than_letter_case(study, tmp_path):
    alike = study.replace({"C4.5": "KNN"})
    imbstats.compare(alike, metric="mfm", by="classifier").save(tmp_path / "r.md")
    assert len({path.name.casefold() for path in tmp_path.glob("*.svg")}) == 2


@given(st.lists(st.floats(1, 30), min_size=1, max_size=30))
def test_blocks_fit_and_keep_every_column_in_order(widths):
    columns = [Column("", "stub"), *(Column("", spanner=str(j // 2)) for j in range(len(widths)))]
    widths = [10, *widths]
    blocks = split_columns(Layout("", columns, []), widths, 50)
    assert [j for block in blocks for j in block[1:]] == list(range(1, len(widths)))
    assert all(block[0] == 0 and sum(widths[j] for j in block) <= 50.001 for block in blocks)


@given(st.floats(1e-307, 1), st.sampled_from([None, 0, 1, 2, 6, 15]))
def test_nothing_positive_prints_as_zero(value, digits):
    assert float(numbers.p_value(value, digits).lstrip("<")) > 0
    assert float(numbers.format_for(np.array([value, 50.0, 60.0]), digits)(value)) > 0


@pytest.mark.parametrize("suffix", [".tex", ".md", ".html", ".json"])
def test_the_same_input_gives_the_same_bytes(cases, tmp_path, suffix):
    def saved(folder):
        folder.mkdir()
        imbstats.compare(cases / "median_misleads.csv").save(folder / f"report{suffix}")
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    first = saved(tmp_path / "a")
    assert first == saved(tmp_path / "b")
    assert len(first) == (2 if suffix in (".tex", ".md") else 1)


def test_html_is_self_contained(table3, tmp_path):
    imbstats.compare(table3).save(tmp_path / "r.html")
    source = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert source.count("<svg") == 1
    assert not re.search(r"<(script|link|img)|href=.[^#]", source)


WITHOUT_PANDAS = """
import json, sys
sys.modules["pandas"] = None
import imbstats
table = imbstats.pairwise(imbstats.example())
print(len(table.to_csv().splitlines()) - 1, len(json.loads(table.to_json())["data"]))
"""


def test_csv_and_json_are_written_without_pandas():
    # In a process of its own, where no lazy import of pandas has been resolved.
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_PANDAS], text=True)
    assert printed.split() == ["78", "78"]


def test_a_date_that_word_files_cannot_hold_is_named(table3, tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with pytest.raises(imbstats.InputError, match="Unset SOURCE_DATE_EPOCH"):
        imbstats.ranks(table3).save(tmp_path / "ranks.docx")
    assert not list(tmp_path.iterdir())
