"""Tests of whether gains depend on a column, with their effects."""

from functools import partial
from typing import Any

import numpy as np

from imbstats.analysis import Trend
from imbstats.layout import Column, Layout, filled, numbers
from imbstats.prose import trend as sentences
from imbstats.prose import wording
from imbstats.tables.columns import interval_column, p_columns, p_results, pair_columns, pair_rows
from imbstats.tables.result import Result

LATEX = {"ρ": r"$\rho$", "χ²": r"$\chi^2$", "H": "$H$", "r": "$r$"}


def trend_result(trend: Trend, digits: int | None) -> Result:
    tested = trend.tested
    effects = np.array([tested.effect, tested.low, tested.high])
    estimate, low, high = np.exp(effects) if trend.panel.relative else effects
    results = {
        "n": tested.n,
        "statistic": tested.statistic,
        **p_results(tested.pvalue, trend.adjusted, trend.p_adjusted),
        "significant": trend.significant,
        "estimate": estimate,
        "ci_low": low,
        "ci_high": high,
        "change": _changes(trend),
    }
    columns = pair_columns(trend.panel, trend.pairs, results)
    return Result(trend.panel, columns, partial(_layout, trend, results, digits))


def _changes(trend: Trend) -> list[str]:
    """What each estimate is a change over."""
    tested, levels = trend.tested, trend.levels
    if not levels:
        return [sentences.effect_title(trend).lower()] * len(trend.pairs)
    steps = zip(tested.source, tested.target, np.isnan(tested.effect), strict=True)
    return ["" if unknown else f"{levels[a]} to {levels[b]}" for a, b, unknown in steps]


def _layout(trend: Trend, results: dict[str, Any], digits: int | None) -> Layout:
    symbol, panel = sentences.statistic_symbol(trend), trend.panel
    adjusted = trend.adjusted if len(trend.pairs) > 1 else {}
    statistics = (numbers.fixed(round(value, 2), 2) for value in results["statistic"].tolist())
    show_p = partial(numbers.p_value, decimals=digits)
    cells = [
        filled(Column(symbol, latex=LATEX[symbol], keys=("statistic",)), statistics),
        *p_columns(trend.tested.pvalue, adjusted, trend.significant, show_p),
    ]
    if len(set(results["n"].tolist())) > 1:
        cells.insert(0, filled(Column("n", latex="$n$"), map(str, results["n"])))
    if len(trend.levels) > 2:
        cells.append(filled(Column(trend.test.on, "text"), results["change"]))
    bounds = np.array([results[name] for name in ("estimate", "ci_low", "ci_high")])
    significant = 4 if panel.relative else 3
    show = numbers.format_for(bounds[np.isfinite(bounds)], None, significant, keep_small=False)
    effect = Column(sentences.effect_title(trend), keys=["estimate"])
    cells.append(filled(effect, map(show, bounds[0])))
    cells.append(interval_column(bounds[1], bounds[2], show, trend.test.alpha))
    notes = [sentences.method_sentence(trend), *sentences.family_sentences(trend), *panel.notes]
    return Layout(
        f"Whether gains{wording.of_metric(panel)} depend on {trend.test.on}.",
        *pair_rows(panel, trend.pairs, cells),
        legend=sentences.effect_sentences(trend),
        notes=notes,
        bold_means="significant",
    )
