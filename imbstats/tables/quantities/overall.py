"""The quantities of a whole comparison: its counts, and its omnibus tests."""

from collections.abc import Sequence

import numpy as np

from imbstats.analysis import Comparison, OmnibusTest, Standing
from imbstats.errors import listed
from imbstats.layout import Listing, Printed, Quantity, numbers, printed, words
from imbstats.prose import omnibus
from imbstats.selection import Panel


def study_listing(comparison: Comparison, standing: Standing | None) -> Listing:
    panel, alpha = comparison.panel, comparison.procedure.alpha
    counts = {
        "datasets": len(panel.datasets),
        "methods": len(panel.methods),
        "pairs": len(comparison.pairs),
        "significant-pairs": np.count_nonzero(comparison.verdict),
    }
    quantities = {name: printed([count], "{:,}".format) for name, count in counts.items()}
    quantities["alpha"] = printed([alpha], "{:g}".format)
    quantities["confidence"] = printed([100 * (1 - alpha)], "{:g}".format)
    if standing is not None:
        contenders = [j for j in standing.order if standing.could_be_best[j]]
        for name, members in ("leaders", standing.rankings[0].leaders), ("contenders", contenders):
            quantities[name] = words([listed((panel.methods[j] for j in members), len(members))])
    return Listing("study", panel.group, [()], quantities)


def omnibus_listing(panel: Panel, tests: Sequence[OmnibusTest], digits: int | None) -> Listing:
    forms = [form for test in tests for form in test.forms()]
    p_values = [Printed(form.p_value, omnibus.p_value(form, digits)) for form in forms]
    quantities: dict[str, Quantity] = {
        "statistic": printed([form.statistic for form in forms], numbers.two_places),
        "df": [_degrees(form, 0) for form in forms],
        "df-error": [_degrees(form, 1) if form.df[1:] else None for form in forms],
        "p-value": p_values,
        # A p-value may be a bound, before which an author's own = would be wrong.
        "p-relation": [p._replace(text=numbers.with_relation(p.text)) for p in p_values],
        "kendall-w": [
            None if w is None else Printed(w, numbers.two_places(w))
            for w in (form.kendall_w for form in forms)
        ],
    }
    rows = [(form.name.lower().replace(" ", "-"),) for form in forms]
    return Listing("test", panel.group, rows, quantities)


def _degrees(test: OmnibusTest, which: int) -> Printed:
    return Printed(float(test.df[which]), omnibus.degrees(test)[which])
