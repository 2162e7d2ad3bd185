from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest

from imbstats.errors import InputError
from imbstats.reading import read_results
from imbstats.selection import select as selection

select = partial(selection.select, higher_is_better=True)


def table(*cells):
    return "dataset\tA\tB\n" + "".join(f"d{i}\t{cell}\t7\n" for i, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cell", "score", "spread"),
    [
        (".92410", 0.9241, None),
        ("85.3%", 85.3, None),
        ("85.3 %", 85.3, None),
        ("1.2E-05", 1.2e-5, None),
        ("1.2×10⁻⁵", 1.2e-5, None),
        ("1.2 x 10^-5", 1.2e-5, None),
        ("−0.5", -0.5, None),
        ("+3", 3, None),
        ("1,234.5", 1234.5, None),
        ("1,234", 1234, None),
        ("12 345.5", 12345.5, None),
        ("85.3 ± 1.2", 85.3, 1.2),
        ("85.3+/-1.2", 85.3, 1.2),
        ("85.3% (±1.2%)", 85.3, 1.2),
        ("85.3 ± 1.2 (2)", 85.3, 1.2),
        ("68.4(7.1)", 68.4, 7.1),
        ("1.2E-05(3.4E-06)+", 1.2e-5, 3.4e-6),
        ("0.763 (4)", 0.763, None),
        ("0.763 (2.5)", 0.763, None),
        ("85.3**", 85.3, None),
        ("85.3 v", 85.3, None),
        ("85.3†", 85.3, None),
        ("85.3²", 85.3, None),
        ("0.30000000000000004", 0.1 + 0.2, None),
    ],
)
def test_scores_as_papers_print_them(cell, score, spread, read):
    (panel,) = select(read(f"dataset\tA\tB\nd0\t{cell}\t{cell}\nd1\t{cell}\t2.5\n"))
    assert panel.values[0, 0] == score
    assert (panel.spread if spread is None else panel.spread[0, 0]) == spread


@pytest.mark.parametrize("cell", ["", "nan", "NA", "n/a", "-", "—", "?", "#DIV/0!", "timeout"])
def test_missing_scores(cell, read):
    assert np.isnan(read(table(cell, "0.5")).data["score"][0])


@pytest.mark.parametrize(
    "cell",
    ["high", "inf", "-Infinity", "1e999", "<0.01", "12ms", "3k", "0.8.1", "1/2", "(0.5)", "1_0"],
)
@pytest.mark.parametrize("others", [["0.5", "0.6"], ["0.5"]])
def test_text_is_never_a_score(cell, others, read):
    with pytest.raises(InputError, match=r"line 2: '.*' under A is not a finite number"):
        read(table(cell, *others), keep=["A", "B"])


def test_a_column_of_unreadable_scores_is_not_dropped(read):
    with pytest.raises(InputError, match="'12s' under B"):
        read("dataset,A,B,C\niris,1.5,12s,2.5\nzoo,2.5,3min,4.5\n")


def test_commas_before_three_digits(read):
    def scores(*cells, **options):
        return read(table(*cells), **options).data["score"][: len(cells)].tolist()

    assert scores("1,234", "0,5") == [1.234, 0.5]
    assert scores("1.234", "1.234,5") == [1234, 1234.5]
    assert scores("1,234", "2,345", decimal=",") == [1.234, 2.345]
    assert scores("1,234", "2,345", decimal=".") == [1234, 2345]
    for cells in [("1,234", "2,345"), ("1.234", "0,5", "0,6")]:
        with pytest.raises(InputError, match=r"(?s)line 2.*decimal=','"):
            scores(*cells)


def test_names_stay_as_typed(read):
    names = ["NA", "None", "2019", "007", "1.50", "nan", "ALL", "True"]
    text = "dataset,A,B\n" + "".join(f"{name},0.{i}1,0.{i}2\n" for i, name in enumerate(names))
    assert read(text).levels("dataset") == names
    assert read(text.replace("dataset", "")).levels("dataset") == names


@pytest.mark.parametrize(
    ("cells", "decimals"),
    [(("0.50", "0.60"), 2), (("1", "2"), 0), (("1e-3", "2"), None), (("0.123456789", "1"), None)],
)
def test_printed_decimals(cells, decimals, read):
    assert select(read(table(*cells)))[0].decimals == decimals


def test_a_fraction_among_percentages(read):
    with pytest.raises(InputError, match=r"line 3: '0\.8' under A looks like a fraction"):
        read(table("85%", "0.8", "0.5%"), plain=True)


@pytest.mark.parametrize(
    ("cell", "score"),
    [
        (r"0.8\stdv{0.1}", 0.8),
        (r"$85.3_{1.2}$", 85.3),
        (r"85.3\textsuperscript{1}", 85.3),
        (r"$1.5\times 10^{-3}$", 0.0015),
        (r"$10^{-3}$", 0.001),
        (r"0.\textbf{85}", 0.85),
        (r"12\,345.5", 12345.5),
        (r"85\tiny{2}", None),
        (r"850\tiny{120}", None),
        (r"$85^{2}$", None),
    ],
)
def test_markup_never_joins_digits(cell, score, read):
    text = f"dataset & A & B \\\\\na & {cell} & 0.5 \\\\\nb & 0.5 & 0.5 \\\\"
    if score is None:
        with pytest.raises(InputError, match="line 2"):
            read(text)
    else:
        assert read(text).data["score"][0] == score


def test_marks_and_patterns_of_the_user(read):
    scores = read(table("DNT", "timeout", "-1", "0.5"), missing_mark=["DNT", "-1"], plain=True)
    assert np.isnan(scores.values[:3]).all()
    assert scores.failures.of_rows(np.arange(4)) == ("DNT", "timeout", "-1", "")
    text = "dataset,A,B\na,85.3/84.1,70.5/1.5\nb,60.2/61.5,50.5/2.5\n"
    assert read(text, cell="{score}/*").values.tolist() == [85.3, 60.2, 70.5, 50.5]
    assert read(text, cell="*/{score}", plain=True).values.tolist() == [84.1, 61.5, 1.5, 2.5]


def test_widened_single_precision_keeps_its_ties(read):
    exact = pd.DataFrame({"A": [0.79, 0.774, 0.5], "B": [0.795, 0.773, 0.25]}, list("abc"))
    widened = exact.astype(np.float32).astype(float)
    in_polars = pl.DataFrame({name: exact[name].to_numpy(np.float32) for name in exact})
    sources = (widened, exact.astype(np.float32), in_polars, in_polars.cast(pl.Float64))
    for scores in (read(widened.to_csv(), plain=True), *map(read_results, sources)):
        assert scores.values.tolist() == [*exact.A, *exact.B]


@pytest.mark.parametrize("as_text", [False, True])
def test_large_integers_that_differ_are_never_made_equal(as_text, read):
    frame = pd.DataFrame({"A": [2**53, 5], "B": [2**53 + 1, 7]}, ["a", "b"])
    with pytest.raises(InputError, match="different scores would become equal"):
        read(frame.to_csv(), plain=True) if as_text else read_results(frame)
    assert read_results(frame - [0, 1]).values.tolist() == [2**53, 5, 2**53, 6]
