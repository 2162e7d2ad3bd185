"""The quantities of each pair of a family, seen from either of its two methods."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from imbstats.analysis import Comparison, Posterior, Sensitivity, shown_rows
from imbstats.array_types import Ints
from imbstats.layout import Listing, Printed, Quantity, answers, numbers, printed
from imbstats.selection import Pairs
from imbstats.tables.bayes import OUTCOMES, bayes_result
from imbstats.tables.columns import p_results
from imbstats.tables.pairwise import EFFECTS, Columns, comparison_result, formats_of
from imbstats.tables.score_cells import Precision

Pair = tuple[int, int]

EXCHANGED = (
    ("n", "against_n"), ("wins", "losses"), ("r_plus", "r_minus"), ("ci_low", "ci_high"),
    ("p_better", "p_worse"),
)  # fmt: skip
SIGNED = ("statistic", "mean_difference", "rank_biserial")


def pair_listing(
    comparison: Comparison,
    order: Ints,
    posterior: Posterior | None,
    sensitivity: Sensitivity | None,
    precision: Precision,
) -> Listing:
    """Every pair of the family, also those for which the report's table has no room."""
    panel, pairs, procedure = comparison.panel, comparison.pairs, comparison.procedure
    digits = precision.digits
    has_effects = len(panel.datasets) > 1 and comparison.tested.test != "t"
    tidy = comparison_result(comparison, digits, effects=has_effects).columns
    columns = {name: values for name, values in tidy.items() if values.dtype != object}
    # The rows that the report's table shows choose the digits, for the others too.
    printed_rows = shown_rows(pairs, order)
    shown = {name: values[printed_rows] for name, values in columns.items()}
    formats = formats_of(comparison, shown, digits, precision.applies_to(panel))
    turned = _turned(columns, panel.relative)
    if procedure.alternative != "two-sided" or procedure.p_method == "keel":
        # A one-sided p-value says nothing of the opposite claim, which was not tested.
        p_values = p_results(comparison.tested.p_value, comparison.adjusted, comparison.p_adjusted)
        decided = ["significant", *p_values]
        turned = {name: values for name, values in turned.items() if name not in decided}

    found: dict[Pair, dict[str, Printed | None]] = {}
    _enter(found, _reversed(pairs), _quantities(turned, formats))
    _enter(found, _forward(pairs), _quantities(columns, formats))
    if posterior is not None:
        shows = dict.fromkeys(OUTCOMES, partial(numbers.probability, decimals=digits))
        listed, chances = posterior.pairs, bayes_result(posterior, digits).columns
        _enter(found, _reversed(listed), _quantities(_turned(chances, False), shows))
        _enter(found, _forward(listed), _quantities(chances, shows))
    if sensitivity is not None:
        firmness = {"largest_p": printed(sensitivity.worst_p, numbers.p_value)}
        _enter(found, _forward(sensitivity.claims), firmness)
        _enter(found, _reversed(sensitivity.claims), firmness)

    places = np.argsort(order).tolist()
    rows = sorted(found, key=lambda pair: (places[pair[0]], places[pair[1]]))
    names = dict.fromkeys(name for pair in _forward(pairs) for name in found[pair])
    # Under two names, so that a sentence about a difference fails once the scale has changed.
    titles = {"estimate": "ratio" if panel.relative else "difference"}
    quantities = {
        titles.get(name, name).replace("_", "-"): [found[pair].get(name) for pair in rows]
        for name in names
    }
    named = [(panel.methods[first], panel.methods[second]) for first, second in rows]
    return Listing("pair", panel.group, named, quantities)


def _forward(pairs: Pairs) -> list[Pair]:
    return list(zip(pairs.first.tolist(), pairs.second.tolist(), strict=True))


def _reversed(pairs: Pairs) -> list[Pair]:
    return [(second, first) for first, second in _forward(pairs)]


def _enter(
    found: dict[Pair, dict[str, Printed | None]],
    pairs: list[Pair],
    quantities: Mapping[str, Quantity],
) -> None:
    for name, column in quantities.items():
        for pair, entry in zip(pairs, column, strict=True):
            found.setdefault(pair, {})[name] = entry


def _turned(columns: Columns, is_ratio: bool) -> dict[str, Any]:
    """The same results with the two methods exchanged."""
    turned = dict(columns)
    for one, other in EXCHANGED:
        if one in columns and other in columns:
            turned[one], turned[other] = columns[other], columns[one]
    for name in turned.keys() & {*SIGNED, *EFFECTS}:
        with np.errstate(divide="ignore"):
            turned[name] = 1 / turned[name] if is_ratio and name in EFFECTS else 0 - turned[name]
    if "a12" in columns:
        turned["a12"] = 1 - columns["a12"]
        turned["u"] = columns["n"] * columns["against_n"] - columns["u"]
    return turned


def _quantities(columns: Columns, formats: Mapping[str, numbers.Format]) -> dict[str, Quantity]:
    quantities: dict[str, Quantity] = {
        name: printed(values, formats[name]) for name, values in columns.items() if name in formats
    }
    if "significant" in columns:
        quantities["significant"] = answers(columns["significant"])
    return quantities
