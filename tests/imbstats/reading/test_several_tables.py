import datetime
import zipfile
from functools import partial

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from imbstats.errors import InputError
from imbstats.reading import limits, read_results
from imbstats.selection import select as selection

select = partial(selection.select, higher_is_better=True)


@pytest.fixture
def book(tmp_path):
    def book(**sheets):
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for name, rows in sheets.items():
            sheet = workbook.create_sheet(name)
            for row in rows:
                sheet.append(row)
        workbook.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return book


ROWS = [["dataset", "A", "B"], ["iris", 91.5, 90.1], ["wine", 85.3, 86], ["zoo", 70, 65.25]]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_workbooks(suffix, tmp_path, matrix, clean):
    pd.DataFrame(clean).to_excel(tmp_path / f"book.{suffix}", startrow=2, startcol=1)
    assert matrix(tmp_path / f"book.{suffix}") == clean


def test_old_workbooks(tmp_path, matrix, clean):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Sheet1")
    for (i, j), cell in np.ndenumerate(np.array(ROWS, dtype=object)):
        sheet.write(i, j, cell)
    workbook.save(tmp_path / "book.xls")
    assert matrix(tmp_path / "book.xls") == clean


def test_cells_of_a_workbook(book):
    scores = read_results(book(S=[*ROWS, [2019, "1.5 ± 1", "#DIV/0!"]]), plain=True)
    assert scores.levels("dataset")[-1] == "2019"
    np.testing.assert_array_equal(scores.data["score"][[3, 7]], [1.5, np.nan])
    for cell in (datetime.date(2024, 5, 1), "n.s."):
        with pytest.raises(InputError, match=r"sheet 'S', row 6: .* under B"):
            read_results(book(S=[[], *ROWS, ["x", 81.5, cell]]))


def test_merged_headers(tmp_path):
    columns = pd.MultiIndex.from_product([["kNN", "SVM"], ["OVO", "OVA"]])
    frame = pd.DataFrame(np.arange(8).reshape(2, 4) + 0.5, ["iris", "wine"], columns)
    frame.to_excel(tmp_path / "book.xlsx")
    (panel,) = select(read_results(tmp_path / "book.xlsx", role="columns2=method"))
    assert panel.methods == ("kNN/OVO", "kNN/OVA", "SVM/OVO", "SVM/OVA")


def test_sheets(book, matrix, clean):
    notes = [["Results of the study"], ["Version", 2], ["Contact", "Ann"]]
    assert matrix(book(Notes=notes, Results=ROWS, Empty=[])) == clean
    assert list(matrix(read_results(book(SVM=ROWS, kNN=ROWS), layout="wide"))) == [
        "SVM/A",
        "kNN/A",
        "SVM/B",
        "kNN/B",
    ]
    assert read_results(book(Accuracy=ROWS, RMSE=ROWS)).levels("metric") == ["Accuracy", "RMSE"]
    path = book(Results=ROWS, Ranks=ROWS)
    assert matrix(read_results(path, sheet="results")) == clean
    with pytest.raises(InputError, match=r"(?s)Which of the 2 tables.*Results.*Ranks"):
        read_results(path)
    with pytest.raises(InputError, match="Did you mean 'Results'"):
        read_results(path, sheet="Result")


def test_a_broken_workbook(book, write):
    with pytest.raises(InputError, match="cannot be read as a workbook"):
        read_results(write(book(S=ROWS).read_bytes()[:900]))


def test_a_workbook_is_measured_before_it_is_unpacked(book, monkeypatch):
    path = book(S=ROWS)
    workbook = openpyxl.load_workbook(path)
    workbook["S"]["XFD1048576"] = "stray"
    workbook.save(path)
    with pytest.raises(InputError, match="up to its last cell, is too large"):
        read_results(path)
    with zipfile.ZipFile(book(S=ROWS), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(200_000))
    monkeypatch.setitem(limits.LIMITS, "bytes", 100_000)
    with pytest.raises(InputError, match="unpacked, is too large"):
        read_results(path)


@pytest.mark.parametrize("corner", ["Resamples:", "folds:", "", "dataset"])
def test_one_file_of_resamples_per_method(corner, write, matrix, clean):
    paths = [
        write(
            f"{corner},0,1\n" + "".join(f"{d},{x - 1},{x + 1}\n" for d, x in sorted(own.items())),
            f"{method}_accuracy.csv",
        )
        for method, own in clean.items()
    ]
    assert matrix(paths) == clean
    (panel,) = select(read_results(paths))
    assert (panel.folds.shape, panel.metric) == ((3, 2, 2), "accuracy")


@pytest.mark.parametrize("names", [("S1", "S2"), ("3", "31")])
def test_numbered_data_sets_under_a_corner_that_names_the_header(names, write, matrix):
    text = "Resamples:,0,1\n{},{x}.1,{x}.3\n{},{x}.6,{x}.4\n"
    paths = [write(text.format(*names, x=x), f"{m}.csv") for m, x in (("SVM", 1), ("kNN", 2))]
    assert matrix(paths)["kNN"] == dict(zip(names, (2.2, 2.5), strict=True))


def test_files_of_one_name_are_told_apart_by_folder(write, matrix, clean):
    frame = pd.DataFrame(clean).rename_axis("dataset")
    paths = [write(frame[m].rename("acc").to_csv(), f"{m}/results.csv") for m in frame]
    assert matrix(paths) == clean


@pytest.mark.parametrize(
    ("names", "column", "levels"),
    [
        (["results_c45", "results_svm"], "file", ["c45", "svm"]),
        (["accuracy", "rmse"], "metric", ["accuracy", "rmse"]),
        (["train", "test"], "split", ["train", "test"]),
        (["results_seed1", "results_seed2"], "seed", ["1", "2"]),
    ],
)
def test_the_file_name_becomes_a_level(names, column, levels, write, clean):
    paths = [write(pd.DataFrame(clean).to_csv(), f"{name}.csv") for name in names]
    assert read_results(paths, layout="wide" if column == "file" else None).levels(column) == levels


def test_one_file_per_data_set(write, matrix):
    paths = [write(f"fold,A,B\n1,{x},2\n2,{x},4\n", f"{d}.csv") for d, x in (("d1", 1), ("d2", 5))]
    assert matrix(paths) == {"A": {"d1": 1, "d2": 5}, "B": {"d1": 3, "d2": 3}}


def test_a_long_table_in_pieces(write):
    def pieces(*names):
        text = "dataset,model,seed,acc\na,A,{0},1\na,B,{0},2\nb,A,{0},3\nb,B,{0},4\n"
        return read_results([write(text.format(i), name) for i, name in enumerate(names)])

    assert pieces("job1.csv", "job2.csv").factors == ("model",)
    assert pieces("job1.csv", "job2.csv").levels("seed") == ["0", "1"]


def test_long_files_are_joined_without_losing_a_score(write):
    frame = pd.DataFrame(np.random.default_rng(0).random((300, 2)), columns=["A", "B"])
    frame = frame.rename("d{}".format).rename_axis("dataset")
    paths = [write(frame[m].rename("acc").to_csv(), f"{m}.csv") for m in frame]
    np.testing.assert_array_equal(select(read_results(paths))[0].values, frame)


def test_a_pipe_in_an_html_table_starts_no_other_table(write, matrix, clean):
    html = pd.DataFrame(clean).rename(columns={"B": "B | C"}).to_html().replace("\n", "")
    assert matrix(write(f"# Results\n{html}\n")) == {"A": clean["A"], "B | C": clean["B"]}


def test_a_pattern_splits_file_names(write):
    names = ["SVM-acc", "SVM-time", "kNN-acc", "kNN-time"]
    paths = [write("dataset,0,1\na,1,2\nb,3,4\n", f"{name}.csv") for name in names]
    scores = read_results(paths, pattern="{classifier}-{metric}")
    assert (scores.factors, scores.levels("metric")) == (("classifier",), ["acc", "time"])


@pytest.mark.parametrize("what", ["bytes", "cells", "columns", "scores", "data sets", "methods"])
def test_limits(what, monkeypatch, read):
    monkeypatch.setitem(limits.LIMITS, what, 1)
    with pytest.raises(InputError, match=f"more than 1 {what}"):
        read("dataset,A,B\na,1,2\nb,3,4\n")


def test_a_pattern_that_no_shell_expanded(write, matrix, clean):
    frame = pd.DataFrame(clean).rename_axis("dataset")
    paths = [write(frame[m].rename("acc").to_csv(), f"{m}.csv") for m in frame]
    assert matrix(str(paths[0].with_name("*.csv"))) == clean


def test_the_halves_of_a_table_are_joined_by_choice(write, answers, matrix, clean):
    turned = pd.DataFrame(clean).T.rename_axis("Model")
    halves = (turned.iloc[:, :2].to_markdown(), turned.iloc[:, 2:].to_markdown())
    path = write("# One\n{}\n\n# Two\n{}".format(*halves))
    assert clean in list(map(matrix, answers(path)))
    assert read_results(path, table="One").levels("dataset") == ["iris", "wine"]
