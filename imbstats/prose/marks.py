"""What the marks of a results table mean, and how they were found."""

from math import comb

import numpy as np

from imbstats.analysis import Marks
from imbstats.errors import listed
from imbstats.layout import counted
from imbstats.prose.wording import terms
from imbstats.selection import Panel

SYMBOLS = {"corrected-t": {1: "◦", 0: "", -1: "•"}, "rank-sum": {1: "+", 0: "≈", -1: "−"}}
"""Each field's own marks: Weka's for folds, and those of evolutionary computation for runs."""


def tally_name(marks: Marks) -> str:
    return "+/−/≈" if marks.test == "rank-sum" else "W/T/L"


def marks_legend(panel: Panel, marks: Marks) -> str:
    symbols, words = SYMBOLS[marks.test], terms(panel)
    key = (
        f"A marked method {words.verb} significantly {words.better} ({symbols[1]}) or "
        f"{words.worse} ({symbols[-1]}) than {panel.methods[marks.control]}"
    )
    if marks.test == "rank-sum":
        return f"{key}, or is not shown to differ ({symbols[0]}); +/−/≈ counts these marks."
    return f"{key}; W/T/L counts its significant wins, undecided tests and significant losses."


def too_few_runs(panel: Panel, marks: Marks) -> list[str]:
    """Why there is no + or −, where even a win in every run would not be significant."""
    if marks.test != "rank-sum" or panel.folds is None:
        return []
    runs = (~np.isnan(panel.folds)).sum(axis=2)
    rows, columns = np.nonzero(~np.isnan(marks.p_values))
    sizes = list(zip(runs[rows, columns].tolist(), runs[rows, marks.control].tolist(), strict=True))
    hopeless = [(n, m) for n, m in sizes if 2 / comb(n + m, n) > marks.alpha]
    if not hopeless:
        return []
    n, m = max(hopeless, key=sum)
    which = "no test can" if hopeless == sizes else f"{len(hopeless):,} of the tests cannot"
    return [f"With as few as {counted(n, 'run')} against {m}, {which} reach significance."]


def marks_method(panel: Panel, marks: Marks, cited: bool = False) -> str:
    if marks.test == "rank-sum":
        test = f"rank-sum test{' (Wilcoxon, 1945)' if cited else ''} on its runs"
    else:
        fractions = listed(f"{fraction:.3g}" for fraction in marks.test_fractions)
        pooled = "" if panel.seeds is None else ", pooled within seeds"
        source = " (Nadeau and Bengio, 2003)" if cited else ""
        test = f"corrected resampled t test{source} on its folds (ρ = {fractions}{pooled})"
    return (
        f"The marks on each data set come from the two-sided {test}, at α = {marks.alpha:g} "
        "and not adjusted."
    )
