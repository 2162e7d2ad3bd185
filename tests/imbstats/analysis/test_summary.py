import re

import numpy as np
import pandas as pd
import pytest

import imbstats


def cells(table):
    return {row[0].text: row[1:] for row in table.layouts[0].rows()}


def test_summary_reprints_table_3(table3):
    table = imbstats.summary(table3, second=True)
    assert [(c.spanner, c.title) for c in table.layouts[0].columns[1:3]] == [
        ("Base", "Train"),
        ("Base", "Test"),
    ]
    row = cells(table)["aut"]
    assert [cell.text for cell in row[:2]] == ["94.19", "80.76"]
    assert {c.text: c.emphasis for c in row if c.emphasis} == {
        "84.26": "bold",
        "82.04": "underline",
    }
    assert [cell.text for cell in cells(table)["Mean"][:2]] == ["83.28", "71.28"]
    assert len(imbstats.summary(table3, split="test").layouts[0].columns) == 14


def test_scores_that_print_alike_share_the_bold():
    frame = pd.DataFrame({"A": [0.801, 0.5], "B": [0.804, 0.6], "C": [0.7, 0.7]}, ["x", "y"])
    row = cells(imbstats.summary(frame, digits=2))["x"]
    assert [cell.emphasis for cell in row] == ["bold", "bold", ""]


def test_no_score_prints_as_zero(cases):
    table = imbstats.summary(cases / "wide_magnitudes.csv", lower_is_better=True)
    shown = [
        float(cell.text) for name, row in cells(table).items() if name[0] == "d" for cell in row
    ]
    np.testing.assert_allclose(shown, table.data.score, rtol=0.01)


def test_summary_marks_wins_on_each_data_sets_folds():
    rows = [(d, m, f) for d in ("up", "flat", "down") for m in "AB" for f in range(10)]
    runs = pd.DataFrame(rows, columns=["dataset", "method", "fold"])
    shift = runs.dataset.map({"up": 0.1, "flat": 0, "down": -0.1}) * (runs.method == "B")
    runs["accuracy"] = np.random.default_rng(0).normal(0.8, 0.01, 60) + shift
    rows = cells(imbstats.summary(runs, control="A", folds=10, digits=3))
    assert [rows[name][1].mark for name in ("up", "flat", "down")] == ["◦", "", "•"]
    assert rows["W/T/L"][1].text == "1/1/1"
    first = runs.accuracy[:10]
    cell = rows["up"][0]
    assert (cell.text, cell.deviation) == (f"{first.mean():.3f}", f"{first.std():.3f}")


@pytest.fixture(scope="module")
def deviations():
    scores = {"A": ["50.1 ± 1.2", "60.3 ± 12.3", "7.1"], "B": ["9.0 ± 1.0"] * 3}
    return imbstats.summary(pd.DataFrame(scores, ["x", "y", "z"]), higher_is_better=True)


def test_scores_and_means_stand_in_line_in_text(deviations):
    assert deviations.to_text().splitlines()[4:10] == [
        "x          50.1 ±  1.2*   9.0 ± 1.0",
        "y          60.3 ± 12.3*   9.0 ± 1.0",
        "z           7.1           9.0 ± 1.0*",
        "------------------------------------",
        "Mean       39.2*          9.0",
        "Mean rank  1.33*         1.67",
    ]


def test_every_cell_keeps_room_for_a_deviation_in_latex_and_html(deviations):
    latex = deviations.to_latex()
    assert (
        r"x & \textbf{50.1}{\scriptsize\,$\pm$\phantom{0}1.2} & 9.0{\scriptsize\,$\pm$1.0}" in latex
    )
    assert r"Mean & \textbf{39.2}\phantom{{\scriptsize\,$\pm$12.3}} & 9.0\phantom{" in latex
    boxes = re.findall(r"width:(\d+)ch[^>]*>([^<]*)", deviations.to_html())
    assert [width for width, _ in boxes] == ["6", "5"] * 5
    assert [text for _, text in boxes[-4:]] == [""] * 4


@pytest.mark.parametrize("suffix", [".tex", ".md"])
def test_a_printed_table_reads_back(deviations, tmp_path, suffix):
    deviations.save(tmp_path / f"table{suffix}")
    again = imbstats.summary(tmp_path / f"table{suffix}")
    pd.testing.assert_frame_equal(again.data, deviations.data)
