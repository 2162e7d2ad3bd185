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
from imbstats.selection import Pairs, Panel
from imbstats.tables.intervals import interval_column
from imbstats.tables.p_values import p_columns
from imbstats.tables.pair_rows import pair_columns, pair_rows
from imbstats.tables.result import Result

Columns = Mapping[str, Any]
MOST_NAMED = 3
"""Methods of one side, in a caption."""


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
    results = {name: values[rows] for name, values in _results(comparison).items()}
    if effects:
        results |= _effects(comparison, rows)
    columns = pair_columns(comparison.panel, comparison.pairs.take(rows), results)
    lay_out = partial(_layout, comparison, rows, results, digits, effects, stands_alone, percent)
    return Result(comparison.panel, columns, lay_out)


def _results(comparison: Comparison) -> dict[str, Any]:
    results = {
        **comparison.tested.statistics,
        "p_value": comparison.tested.p_value,
        "p_adjusted": comparison.p_adjusted,
    }
    if len(comparison.adjusted) > 1:
        results |= {f"p_{name.replace('-', '_')}": p for name, p in comparison.adjusted.items()}
    return results | {"significant": comparison.verdict != 0}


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
    cells = [
        *_statistic_columns(results, with_n=not effects or comparison.panel.missing == "pairwise"),
        *_p_columns(comparison, rows, digits),
        *_effect_columns(comparison, results, percent),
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
    labels = pairs.labels(panel)
    sides = [list(dict.fromkeys(labels[j] for j in side)) for side in (pairs.first, pairs.second)]
    first, second = (listed(side) if len(side) <= MOST_NAMED else "" for side in sides)
    who = f"{first or 'the other methods'} against {second or 'the other methods'}"
    if not (first or second) or set(sides[0]) & set(sides[1]):
        who = "all pairs of methods" if comparison.covers_all_pairs else "pairs of methods"
    return f"{tests}{wording.of_metric(panel)}: {who}."


def _first_name(panel: Panel, pairs: Pairs) -> str:
    firsts = np.unique(pairs.first)
    return "the first method" if firsts[1:].size else panel.methods[firsts[0]]


def _key(comparison: Comparison, pairs: Pairs, results: Columns) -> str:
    """Whose wins they are, and that they are not significant ones."""
    first = _first_name(comparison.panel, pairs)
    if "a12" in results:
        return f"A12 is the chance that a run of {first} beats a run of the other; ties count half."
    if "wins" not in results:
        return f"Positive values favour {first}."
    key = f"W/T/L counts the data sets that {first} wins, ties and loses, by any margin"
    return key + ("; R+ is the rank sum of its wins." if "r_plus" in results else ".")


def _statistic_columns(results: Columns, with_n: bool) -> list[Filled]:
    def decimals(name: str, places: int) -> list[str]:
        return [numbers.fixed(value, places) for value in results[name].tolist()]

    columns = []
    if "n" in results and with_n:
        columns.append(filled(Column("n", latex="$n$"), decimals("n", 0)))
    if "a12" in results:
        columns.append(filled(Column("m", latex="$m$"), decimals("against_n", 0)))
        columns.append(filled(Column("U", latex="$U$"), decimals("u", 1)))
        columns.append(filled(Column("A12", latex="$A_{12}$"), decimals("a12", 2)))
    if "wins" in results:
        counts = zip(*(results[name].tolist() for name in ("wins", "ties", "losses")), strict=True)
        columns.append(
            filled(
                Column("W/T/L", keys=("wins", "ties", "losses")),
                (f"{w}/{t}/{loss}" for w, t, loss in counts),
            )
        )
    if "r_plus" in results:
        columns.append(filled(Column("R+", latex="$R^+$", keys=("r_plus",)), decimals("r_plus", 1)))
        columns.append(
            filled(Column("R-", latex="$R^-$", keys=("r_minus",)), decimals("r_minus", 1))
        )
    if "mean_difference" in results:
        show = numbers.format_for(results["mean_difference"], significant=3)
        columns.append(filled(Column("Mean difference"), map(show, results["mean_difference"])))
        columns.append(
            filled(Column("t", latex="$t$", keys=("statistic",)), decimals("statistic", 2))
        )
        if "df" in results:
            columns.append(filled(Column("df"), decimals("df", 0)))
        if "p_normality" in results:
            normality = map(numbers.p_value, results["p_normality"])
            columns.append(filled(Column("Normality p", latex="Normality $p$"), normality))
    elif "statistic" in results:
        columns.append(
            filled(Column("z", latex="$z$", keys=("statistic",)), decimals("statistic", 2))
        )
    return columns


def _p_columns(comparison: Comparison, rows: Ints, digits: int | None) -> list[Filled]:
    if digits is None and comparison.procedure.p_method == "keel":
        digits = 6
    family = comparison.adjusted if len(comparison.pairs) > 1 else {}
    adjusted = {name: p_values[rows] for name, p_values in family.items()}
    return p_columns(
        comparison.tested.p_value[rows], adjusted, comparison.verdict[rows] != 0, digits
    )


def _effect_columns(comparison: Comparison, results: Columns, percent: bool) -> list[Filled]:
    columns = []
    if "estimate" in results:
        show = numbers.effect_format(results, percent and not comparison.panel.relative)
        title = "Ratio" if comparison.panel.relative else "Diff."
        columns += [
            filled(Column(title, keys=("estimate",)), map(show, results["estimate"])),
            interval_column(
                results["ci_low"], results["ci_high"], show, comparison.procedure.alpha
            ),
        ]
    if "rank_biserial" in results:
        correlations = (numbers.fixed(r, 2) for r in results["rank_biserial"])
        columns.append(filled(Column("r", latex="$r$", keys=("rank_biserial",)), correlations))
    return columns


def _effect_legend(comparison: Comparison, results: Columns, percent: bool) -> list[str]:
    panel, legend = comparison.panel, []
    if "estimate" in results:
        title, size = ("Ratio", "many times") if panel.relative else ("Diff.", "much")
        unit = ", in percentage points" * (percent and not panel.relative)
        words = wording.terms(panel)
        legend.append(f"{title} estimates how {size} {words.better} it {words.verb}{unit}.")
        if np.isnan(results["estimate"]).any():
            legend.append(wording.no_size(panel))
    if "rank_biserial" in results:
        legend.append("The effect r is the rank-biserial correlation.")
    return legend
