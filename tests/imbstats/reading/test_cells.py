from functools import partial

import numpy as np
import pytest

from imbstats.errors import InputError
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


def test_a_column_of_unreadable_scores_is_not_dropped(read):
    with pytest.raises(InputError, match="'12s' under B"):
        read("dataset,A,B,C\niris,1.5,12s,2.5\nzoo,2.5,3min,4.5\n")


@pytest.mark.parametrize(
    ("cells", "decimals"),
    [(("0.50", "0.60"), 2), (("1", "2"), 0), (("1e-3", "2"), None), (("0.123456789", "1"), None)],
)
def test_printed_decimals(cells, decimals, read):
    assert select(read(table(*cells)))[0].decimals == decimals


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
