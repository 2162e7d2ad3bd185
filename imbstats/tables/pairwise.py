"""A comparison as a table, with effect sizes on request."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from imbstats.analysis import Comparison, estimate_effects
from imbstats.array_types import Ints
from imbstats.errors import listed
from imbstats.layout import Column, Filled, Layout, filled, numbers
from imbstats.prose import wording
from imbstats.selection import Pairs
from imbstats.tables.columns import interval_column, p_columns, p_results, pair_columns, pair_rows
from imbstats.tables.result import Result

Columns = Mapping[str, Any]
MOST_NAMED = 3
"""Methods of one side, in a caption."""
DECIMALS = {
    "n": 0, "against_n": 0, "wins": 0, "ties": 0, "losses": 0, "r_plus": 1, "r_minus": 1,
    "u": 1, "a12": 2, "statistic": 2, "df": 0, "rank_biserial": 2,
}  # fmt: skip
EFFECTS = ("estimate", "ci_low", "ci_high")
TITLES = {
    # Each as text and as LaTeX, in the order of the columns. A test has only some of them.
    "n": ("n", "$n$"),
    "against_n": ("m", "$m$"),
    "u": ("U", "$U$"),
    "a12": ("A12", "$A_{12}$"),
    "wins": ("W/T/L", ""),
    "r_plus": ("R+", "$R^+$"),
    "r_minus": ("R-", "$R^-$"),
    "mean_difference": ("Mean difference", ""),
    "statistic": ("t", "$t$"),
    "df": ("df", ""),
    "p_normality": ("Normality p", "Normality $p$"),
}


def comparison_result(
    comparison: Comparison,
    digits: int | None,
    *,
    effects: bool = False,
    rows: Ints | None = None,
    percent: bool = False,
) -> Result:
    """The table of the whole family, or of some of its rows."""
    stands_alone = rows is None
    rows = np.arange(len(comparison.pairs)) if rows is None else rows
    family = {
        **comparison.tested.statistics,
        **p_results(comparison.tested.p_value, comparison.adjusted, comparison.p_adjusted),
        "significant": comparison.verdict != 0,
    }
    results = {name: values[rows] for name, values in family.items()}
    if effects:
        results |= _effects(comparison, rows)
    columns = pair_columns(comparison.panel, comparison.pairs.take(rows), results)
    lay_out = partial(_layout, comparison, rows, results, digits, effects, stands_alone, percent)
    return Result(comparison.panel, columns, lay_out)


def formats_of(
    comparison: Comparison, results: Columns, digits: int | None, percent: bool
) -> dict[str, numbers.Format]:
    """How each of these results is printed, in a table and by `numbers` alike."""
    if digits is None and comparison.procedure.p_method == "keel":
        digits = 6
    percent = percent and not comparison.panel.relative
    formats: dict[str, numbers.Format] = {}
    for name, values in results.items():
        if name in DECIMALS:
            formats[name] = partial(numbers.fixed, decimals=DECIMALS[name])
        elif name == "p_normality":
            formats[name] = numbers.p_value
        elif name.startswith("p_"):
            formats[name] = partial(numbers.p_value, decimals=digits)
        elif name == "mean_difference":
            formats[name] = numbers.format_for(values, significant=3)
        elif name in EFFECTS:
            formats[name] = numbers.effect_format(results, percent)
    return formats


def _effects(comparison: Comparison, rows: Ints) -> dict[str, Any]:
    effects = dict(vars(estimate_effects(comparison, rows)))
    if np.isnan(effects["estimate"]).all():
        effects = {}
    if comparison.tested.rank_biserial is not None:
        effects["rank_biserial"] = comparison.tested.rank_biserial[rows]
    return effects


def _layout(
    comparison: Comparison,
    rows: Ints,
    results: Columns,
    digits: int | None,
    effects: bool,
    stands_alone: bool,
    percent: bool,
) -> Layout:
    pairs = comparison.pairs.take(rows)
    formats = formats_of(comparison, results, digits, percent)
    family = comparison.adjusted if len(comparison.pairs) > 1 else {}
    adjusted = {name: p_values[rows] for name, p_values in family.items()}
    statistics = [name for name in TITLES if name in results]
    if effects and comparison.panel.missing != "pairwise":  # Every pair has the same n.
        statistics = [name for name in statistics if name != "n"]
    cells = [
        *(_statistic_column(name, results, formats[name]) for name in statistics),
        *p_columns(results["p_value"], adjusted, results["significant"], formats["p_value"]),
        *_effect_columns(comparison, results, formats),
    ]
    columns, groups = pair_rows(comparison.panel, pairs, cells)
    notes = wording.comparison_notes(comparison)
    legend = [_key(comparison, pairs, results)]
    if effects:
        legend += _effect_legend(comparison, results, percent)
    if "estimate" in results:
        notes.append("Sizes are Hodges-Lehmann estimates, with intervals that are not adjusted.")
    elif effects:
        notes.append(wording.no_size(comparison.panel))
    if stands_alone:  # A report says this in its findings.
        notes += wording.too_few_datasets(comparison)
    return Layout(
        _caption(comparison, pairs),
        columns,
        groups,
        notes,
        bold_means="significant",
        legend=legend,
        mention="reports the pairwise tests",
    )


def _caption(comparison: Comparison, pairs: Pairs) -> str:
    panel = comparison.panel
    tests = wording.capitalised(wording.name_of_test(comparison))
    tests = tests.replace(" test", " tests") if len(pairs) > 1 else tests
    sides = wording.sides_of(panel, pairs)
    first, second = (listed(side) if len(side) <= MOST_NAMED else "" for side in sides)
    who = f"{first or 'the other methods'} against {second or 'the other methods'}"
    if not (first or second) or set(sides[0]) & set(sides[1]):
        who = "all pairs of methods" if comparison.covers_all_pairs else "pairs of methods"
    return f"{tests}{wording.of_metric(panel)}: {who}."


def _key(comparison: Comparison, pairs: Pairs, results: Columns) -> str:
    """Whose wins they are, and that they are not significant ones."""
    firsts = np.unique(pairs.first)
    first = "the first method" if len(firsts) > 1 else comparison.panel.methods[firsts[0]]
    if "a12" in results:
        return f"A12 is the chance that a run of {first} beats a run of the other; ties count half."
    if "wins" not in results:
        return f"Positive values favour {first}."
    key = f"W/T/L counts the data sets that {first} wins, ties and loses, by any margin"
    return key + ("; R+ is the rank sum of its wins." if "r_plus" in results else ".")


def _statistic_column(name: str, results: Columns, show: numbers.Format) -> Filled:
    title, latex = TITLES[name]
    if name == "wins":
        keys = ("wins", "ties", "losses")
        counts = zip(*(results[key].tolist() for key in keys), strict=True)
        return filled(Column(title, keys=keys), (f"{w}/{t}/{loss}" for w, t, loss in counts))
    if name == "statistic" and "mean_difference" not in results:
        title, latex = "z", "$z$"
    return filled(Column(title, latex=latex, keys=[name]), map(show, results[name].tolist()))


def _effect_columns(
    comparison: Comparison, results: Columns, formats: Mapping[str, numbers.Format]
) -> list[Filled]:
    columns = []
    if "estimate" in results:
        show, alpha = formats["estimate"], comparison.procedure.alpha
        title = "Ratio" if comparison.panel.relative else "Diff."
        columns.append(filled(Column(title, keys=["estimate"]), map(show, results["estimate"])))
        columns.append(interval_column(results["ci_low"], results["ci_high"], show, alpha))
    if "rank_biserial" in results:
        correlations = map(formats["rank_biserial"], results["rank_biserial"])
        columns.append(filled(Column("r", latex="$r$", keys=["rank_biserial"]), correlations))
    return columns


def _effect_legend(comparison: Comparison, results: Columns, percent: bool) -> list[str]:
    panel, legend = comparison.panel, []
    if "estimate" in results:
        title, size = ("Ratio", "many times") if panel.relative else ("Diff.", "much")
        unit = ", in percentage points" if percent and not panel.relative else ""
        words = wording.terms(panel)
        legend.append(f"{title} estimates how {size} {words.better} it {words.verb}{unit}.")
        if np.isnan(results["estimate"]).any():
            legend.append(wording.no_size(panel))
    if "rank_biserial" in results:
        legend.append("The effect r is the rank-biserial correlation.")
    return legend
