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


def test_files_of_one_name_are_told_apart_by_folder(write, matrix, clean):
    frame = pd.DataFrame(clean).rename_axis("dataset")
    paths = [write(frame[m].rename("acc").to_csv(), f"{m}/results.csv") for m in frame]
    assert matrix(paths) == clean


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
