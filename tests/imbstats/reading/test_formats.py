import bz2
import csv
import gzip
import hashlib
import io
import lzma
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from imbstats.errors import InputError
from imbstats.reading import read_results
from imbstats.reading.formats.delimited import grid_of_delimited
from imbstats.selection import select as selection

select = partial(selection.select, higher_is_better=True)

CSV = "dataset,A,B\niris,91.5,90.1\nwine,85.3,86.0\nzoo,70.0,65.25\n"
SEMICOLONS = CSV.replace(",", ";").replace(".", ",")
RECORDS = pd.read_csv(io.StringIO(CSV)).to_json(orient="records", indent=1)
LATEX = r"""
\begin{table}[t] \centering % a comment & more
\caption{Accuracy in \%, with the \textbf{best} in bold}\label{tab:main}
\resizebox{\columnwidth}{!}{\begin{tabular}{@{}l*{2}{p{1cm}}@{}}
\toprule
\multirow{2}{*}{Data set} & \multicolumn{2}{c}{Our methods} \\ \cmidrule(lr){2-3}
 & \textsc{A}~\cite{a} & \begin{tabular}[c]{@{}c@{}}B\\ \end{tabular} \\
\midrule
\multicolumn{3}{l}{\emph{Small data sets}} \\
iris & $\mathbf{91.5}_{\pm 1.2}$ & \underline{90.1} $\pm$ 0.3 \\[2pt]
\rowcolor{gray!10} wine & 85.3$^{\dagger}$ & {\bf 86.0}{\tiny$\pm$.4} \\
% old & 1 & 2 \\
zoo & \cellcolor[HTML]{EFEFEF}\best{70.0}\% &
  \phantom{0}65.25 \\ \hline\hline
Avg. & 82.3 & 80.5 \\ \bottomrule
\end{tabular}}
\end{table}
"""
MARKDOWN = """
# Results

Some words, and a number: 3.

| Data set | **A** | [B](https://example.org) |
|:---------|------:|:--------:|
| `iris` | **91.5** ± 1.2 | _90.1_ |
| wine | 85.3<sup>a</sup> | <b>86.0</b> |
| zoo | $70.0 \\pm 0.1$ | 65.25\\* |
| **Mean** | 82.3 | 80.5 |

Bold is best.
"""
TEXTS = {
    "commas": CSV,
    "semicolons and decimal commas": SEMICOLONS,
    "tabs": CSV.replace(",", "\t"),
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "spaces and decimal commas": SEMICOLONS.replace(";", "   "),
    "pipes": CSV.replace(",", "|"),
    "single spaces": CSV.replace(",", " "),
    "aligned": "Accuracy on test data\n\ndataset     A      B\n-------  ----  -----\n"
    "iris     91.5   90.1\nwine     85.3   86.0\nzoo      70.0  65.25\n",
    "aligned with several tabs": "dataset\tA\tB\niris\t\t91.5\t90.1\nwine\t\t85.3\t86.0\n"
    "zoo\t\t70.0\t65.25\n",
    "aligned with deviations": "dataset A B\niris 91.5 ± 1 90.1 ± 2\nwine 85.3 +/- 1 86.0 (2.1)\n"
    "zoo 70.0 65.25 *\n",
    "printed frame": "         A      B\niris  91.5  90.10\nwine  85.3  86.00\nzoo   70.0  65.25",
    "printed pivot": "method      A      B\ndataset             \niris     91.5  90.10\n"
    "wine     85.3  86.00\nzoo      70.0  65.25",
    "R's write.table": '"A" "B"\n"iris" 91.5 90.1\n"wine" 85.3 86\n"zoo" 70 65.25\n',
    "quoted decimal commas": 'dataset,A,B\niris,"91,5","90,1"\nwine,"85,3",86\nzoo,70,"65,25"\n',
    "spaces around cells": CSV.replace(",", " , "),
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "CRCRLF": CSV.replace("\n", "\r\r\n"),
    "Excel's sep line": "sep=;\n" + SEMICOLONS,
    "trailing separators": CSV.replace("\n", ",,\n"),
    "LaTeX": LATEX,
    "LaTeX rows alone": CSV.replace(",", " & ").replace("\n", " \\\\\n"),
    "Markdown": MARKDOWN,
    "Markdown without edges": "dataset | A | B\n--- | --- | ---\n"
    + CSV.partition("\n")[2].replace(",", " | "),
    "HTML": "<h2>Accuracy</h2><table><tr><th rowspan=2>dataset<th colspan=2>Ours<tr><th>A<th>B"
    "<tr><td>iris<td><b>91.5</b><td>90.1<tr><td>wine<td>85.3<sup>a</sup><td>86.0</td></tr>"
    "<td>zoo<td>70.0 &plusmn; 1<td>65.25</table>",
    "reStructuredText": ".. list-table::\n\n"
    + "".join("   * - " + row.replace(",", "\n     - ") + "\n" for row in CSV.splitlines()),
    "bzip2 -1": bz2.compress(CSV.encode(), 1),
    "JSON lines": '{"dataset": "iris", "A": 91.5, "B": 90.1}\n'
    '{"dataset": "wine", "B": 86, "A": 85.3}\n{"dataset": "zoo", "A": 70, "B": "65.25"}\n',
    "JSON in a fence": f"```json\n{RECORDS}\n```\n",
    "JSON under a comment": f"// made by run.py\n{RECORDS}",
    "UTF-8 with a mark": CSV.encode("utf-8-sig"),
    "UTF-16": CSV.encode("utf-16"),
    "gzip": gzip.compress(CSV.encode(), mtime=0),
    "bzip2": bz2.compress(CSV.encode()),
    "xz": lzma.compress(CSV.encode()),
}


@pytest.mark.parametrize("content", TEXTS.values(), ids=TEXTS)
def test_every_format_gives_the_same_scores(content, write, matrix, clean):
    assert matrix(write(content, "results.out")) == clean


@pytest.mark.parametrize("orient", ["records", "columns", "split", "table"])
def test_json_as_pandas_writes_it(orient, write, matrix, clean):
    frame = pd.DataFrame(clean).rename_axis("dataset")
    frame = frame.reset_index() if orient == "records" else frame
    assert matrix(write(frame.to_json(orient=orient))) == clean


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_names_survive_their_encoding(encoding, read):
    scores = read("dataset,Naïve,B\nélan,1.5 ± 1,2.5 ± 1\nzoo,3.5,4.5\n".encode(encoding))
    assert (scores.levels("method"), scores.levels("dataset")) == (["Naïve", "B"], ["élan", "zoo"])


def test_other_encodings_take_an_option(read):
    content = "dataset,Лес,B\niris,1.5,2.5\nzoo,3.5,4.5\n".encode("koi8-r")
    assert read(content, encoding="koi8-r").levels("method") == ["Лес", "B"]
    with pytest.raises(InputError, match="encoding='utf-8'"):
        read(content, encoding="utf-8")


@pytest.mark.parametrize(
    "start",
    ["{tabular}{l|cc}", "{tabular}[t]{lcc}", r"{tabularx}{\linewidth}{lXX}", "{tblr}[t]{lcc}"],
)
def test_the_formats_of_a_tabular_are_no_part_of_its_corner(start, read):
    text = rf"\begin{start} & iris & wine \\ SVM & .9 & .8 \\ kNN & .7 & .6 \\"
    assert read(text).factors == ("method",)


def test_names_with_spaces_in_aligned_text(read):
    wide_gaps = "data set    Random Forest    1 NN\nheart 2    0.5    0.6\nzoo    0.7    0.8\n"
    assert read(wide_gaps).levels("method") == ["Random Forest", "1 NN"]
    assert read(wide_gaps).levels("dataset") == ["heart 2", "zoo"]
    narrow = "dataset A B\nbreast cancer 0.5 0.6\nwine red 0.1 0.2\nzoo 0.7 0.8\n"
    assert read(narrow).levels("dataset") == ["breast cancer", "wine red", "zoo"]


def test_a_gap_in_aligned_text_shifts_no_score(read):
    with pytest.raises(InputError, match=r"line 3.*Write NA"):
        read("dataset  A    B    C\niris     0.1  0.2  0.3\nwine          0.5  0.6\nzoo 1 2 3\n")


def test_standard_input(monkeypatch, matrix, clean):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CSV.encode())))
    scores = read_results("-")
    assert (scores.name, scores.paths, matrix(scores)) == ("standard input", (), clean)


def test_scores_record_their_source(write):
    path = write(CSV)
    scores = read_results(str(path), decimal=".", sheet=None)
    assert (scores.name, scores.paths, scores.options) == (path.name, (path,), {"decimal": "."})
    assert scores.sha256 == hashlib.sha256(CSV.encode()).hexdigest()
    assert read_results(scores) is scores
    with pytest.raises(InputError, match="already read"):
        read_results(scores, transpose=True)


def test_objects(matrix, clean):
    frame = pd.DataFrame(clean)
    long = frame.rename_axis("dataset").reset_index().melt("dataset")
    for source in (
        clean,
        frame,
        frame.astype("Float64"),
        frame.astype(np.float32),
        frame.astype(str),
        frame.reset_index(),
        frame.T.rename_axis("model"),
        frame.T.rename_axis(columns="dataset"),
        frame.stack().rename_axis(["dataset", "model"]),
        long,
        long.sample(frac=1, random_state=0),
        long.astype({"variable": "category"}),
        long.to_dict("records"),
    ):
        assert matrix(source) == clean


def test_a_frame_is_left_as_it_was_and_hashed_by_content():
    frame = pd.DataFrame({"dataset": ["a", "b"], "A": [1.5, None], "B": ["2.5", None]})
    before = frame.copy()
    assert read_results(frame).sha256 == read_results(before).sha256
    assert read_results(frame).sha256 != read_results(frame.replace(1.5, 1.6)).sha256
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("rows", [[[1, 5], [2, 7], [3, 6]], [[1.0, 0.5], [2.0, 0.7], [3.0, 0.6]]])
def test_every_column_of_an_array_is_a_method(rows):
    (panel,) = select(read_results(np.array(rows)))
    assert panel.values.tolist() == rows


def test_nested_dicts_hold_folds_or_metrics(matrix):
    folds = {"A": {"iris": [1, 2], "zoo": [3, 5]}, "B": {"iris": [2, 2], "zoo": [0, 1]}}
    assert matrix(folds) == {"A": {"iris": 1.5, "zoo": 4}, "B": {"iris": 2, "zoo": 0.5}}
    metrics = {m: {d: {"acc": x + y, "time": 9} for d, y in (("a", 1), ("b", 2))} for m, x in
               (("A", 10), ("B", 20))}  # fmt: skip
    assert matrix(metrics, metric="acc") == {"A": {"a": 11, "b": 12}, "B": {"a": 21, "b": 22}}


@pytest.mark.parametrize(
    "source", [None, 3, {}, [], {"A": [1, 2], "B": [1]}, np.zeros((2, 2, 2)), pd.DataFrame()]
)
def test_objects_that_are_no_table(source):
    with pytest.raises(InputError):
        read_results(source)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (" \n\n", "is empty"),
        ("dataset,A,B\n", "no table of scores"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x81", "neither a workbook nor text"),
        (gzip.compress(CSV.encode(), mtime=0)[:-9], "cannot be unpacked"),
        ('dataset,A,B\niris,1,2\n"wine,3,4\nzoo,5,6\n', "line 3: a quotation mark"),
        ('[{"dataset": "iris",}]', "not valid JSON.*line 1"),
        (LATEX * 2, "Which of the tables"),
        (MARKDOWN * 2, "Which of the tables"),
    ],
)
def test_files_that_cannot_be_read(content, message, read):
    with pytest.raises(InputError, match=message):
        read(content)


def test_wrong_paths_and_options(write):
    path = write(CSV)
    for source, options, message in [
        (path.with_name("result.csv"), {}, r"Did you mean .*results\.csv"),
        (path.parent, {}, "is a folder"),
        ([path, path], {}, "given twice"),
        (path, {"sheet": "x"}, "not a workbook"),
        (path, {"dataset_colum": "x"}, "Did you mean 'dataset_column'"),
        (path, {"dataset_column": "datset"}, "Did you mean 'dataset'"),
        (path, {"layout": "tall"}, "wide and long"),
    ]:
        with pytest.raises(InputError, match=message):
            read_results(source, **options)


@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ",")])
def test_the_end_of_a_long_file_is_read_like_its_start(separator, mark, read):
    rows = [f"d{i // 30};0.{i % 30 + 10}0;{i}.5;0.{i}1" for i in range(300)]
    ending = [";;;", "k;0.100", "l;0.100;1 ± 2;NA", "Avg;;1;2", "* a note"]
    text = "\n".join(["dataset;noise;A;B", *rows, *ending])
    text = text.replace(".", mark).replace(";", separator)
    scores = read(text, dataset_column=["dataset", "noise"])
    assert scores.levels("noise") == [str(level / 100) for level in range(10, 40)]
    (panel,) = select(scores)
    expected = [[i + 0.5, float(f"0.{i}1")] for i in range(300)]
    np.testing.assert_array_equal(panel.values, [*expected, [np.nan, np.nan], [1, np.nan]])
    with pytest.raises(InputError, match="line 304: 'oops' under A"):
        read(text.replace("1 ± 2", "oops"), dataset_column=["dataset", "noise"])


@pytest.mark.parametrize("odd_line", ["", "x,0.5", 'x,NA,"0.5"', '"x\ny",0.5,0.5'])
def test_regular_and_irregular_lines_of_a_large_file_agree_with_pandas(odd_line, write):
    frame = pd.DataFrame(np.random.default_rng(0).random((25_000, 2)), columns=["A", "B"])
    path = write(frame.rename("d{}".format).to_csv(index_label="dataset") + odd_line + "\nz,.1,.2")
    expected = pd.read_csv(path, index_col=0)
    np.testing.assert_array_equal(select(read_results(path))[0].values, expected)


CELLS = st.text(st.sampled_from("ab1.,;\"' \n"), max_size=6).map(str.strip)


@given(st.lists(st.lists(CELLS, min_size=2, max_size=4), min_size=1, max_size=30), st.booleans())
def test_delimited_text_is_split_as_the_csv_module_joined_it(rows, quotes_all):
    stream, quoting = io.StringIO(), csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL
    rows = [["a"] * 4, *rows]
    csv.writer(stream, quoting=quoting, lineterminator="\n").writerows(rows)
    cells = grid_of_delimited(stream.getvalue(), ",", '"', "text").cells
    assert np.array(cells.texts)[cells.codes].tolist() == [[*row, "", ""][:4] for row in rows]


def test_a_terminal_s_colours_are_no_part_of_a_table(write, matrix, clean):
    header, *rows = (f"| {line.replace(',', ' | ')} |" for line in CSV.splitlines())
    text = "\n".join([f"\x1b[1;32m{header}\x1b[0m", "|--|--|--|", *rows])
    assert matrix(write(text)) == clean


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_json_lines_may_end_in_any_way(end, write, matrix, clean):
    text = pd.read_csv(io.StringIO(CSV)).to_json(orient="records", lines=True)
    assert matrix(write(text.replace("\n", end))) == clean


def test_a_broad_table_of_r_gets_its_corner_back(read):
    frame = pd.DataFrame(np.random.default_rng(0).random((150, 1500))).add_prefix("m")
    text = frame.rename("d{}".format).to_csv(index_label=False)
    np.testing.assert_array_equal(select(read(text, plain=True))[0].values, frame)


def test_a_line_far_down_may_be_wider_than_the_header(read):
    rows = [f"d{i},0.{i}1,0.{i}2" for i in range(30_000)]
    rows[20_000] += ",,"
    (panel,) = select(read("\n".join(["dataset,A,B", *rows])))
    assert panel.datasets == tuple(f"d{i}" for i in range(30_000))
    assert panel.values[:, 1].tolist() == [float(f"0.{i}2") for i in range(30_000)]


def test_a_long_run_of_empty_lines_is_no_crash(read):
    with pytest.raises(InputError, match="no table"):
        read("\n" * 300 + "dataset,A,B\n")
