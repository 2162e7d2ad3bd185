"""The figures of estimates over all the data sets."""

from collections.abc import Sequence

import numpy as np

from imbstats.analysis import IN_UNITS, Comparison, Leaderboard, estimate_effects, mean_scores
from imbstats.array_types import Ints
from imbstats.errors import InputError, listed
from imbstats.plots import specs
from imbstats.plots.results.notes import shared_notes, with_direction, words_for
from imbstats.prose import (
    TITLES,
    bootstrap_sentences,
    definitions,
    gap_sentences,
    interval_sentences,
    wording,
)
from imbstats.selection import Panel
from imbstats.stats import benchmarking


def forest(comparison: Comparison, rows: Ints, highlight: frozenset[str]) -> specs.IntervalRows:
    """The effects of these rows of the family, as a report's table has them; smallest first."""
    panel, effects = comparison.panel, estimate_effects(comparison, rows)
    if np.isnan(effects.estimate).all():
        raise InputError(f"There is nothing to draw. {wording.no_size(panel)}")
    order = np.argsort(effects.estimate, kind="stable")
    pairs = comparison.pairs.take(rows[order])
    sides = [
        (panel.methods[a], panel.methods[b]) for a, b in zip(pairs.first, pairs.second, strict=True)
    ]
    is_one_first = len({first for first, _ in sides}) == 1
    names = [f"vs. {b}" if is_one_first else f"{a} vs. {b}" for a, b in sides]
    size = "Ratio of" if panel.relative else "Difference in"
    subject = sides[0][0] if is_one_first else "the first"
    drawn = specs.IntervalPanel(
        label=f"{size} {wording.metric_name(panel)}, in favour of {subject}",
        estimate=effects.estimate[order],
        low=effects.ci_low[order],
        high=effects.ci_high[order],
        reference=int(panel.relative),
        logarithmic=panel.relative,
    )
    marked = (highlight & set(pair[is_one_first:]) for pair in sides)
    level = _level(comparison.procedure.alpha)
    return specs.IntervalRows(
        methods=tuple(names),
        panels=(drawn,),
        significant=comparison.verdict[rows[order]] != 0,
        highlight=frozenset(name for name, own in zip(names, marked, strict=True) if own),
        caveat=f"Hodges-Lehmann estimates with {level} intervals, which are not adjusted.",
        **words_for(panel, wording.figure_note(comparison)),
    )


def tradeoff(panels: Sequence[Panel], highlight: frozenset[str]) -> specs.TradeOff:
    """Two metrics' means, over the data sets that have both."""
    datasets = list(set(panels[0].datasets) & set(panels[1].datasets))
    methods = [method for method in panels[0].methods if method in panels[1].methods]
    columns, labels = [], []
    for whole in panels:
        panel = whole.with_datasets(np.isin(whole.datasets, datasets))
        means = mean_scores(panel) if datasets else None
        if means is None:
            why = " ".join(wording.missing_means(panel, means))
            raise InputError(f"A trade-off needs the means of {panel.metric}. {why}")
        columns.append(means[[panel.methods.index(method) for method in methods]])
        label = f"{wording.capitalised(wording.name_of_mean(panel))} {wording.metric_name(panel)}"
        labels.append(with_direction(label, panel, panel.higher_is_better[0]))
    points, rises = np.column_stack(columns), [bool(each.higher_is_better[0]) for each in panels]
    on_front = benchmarking.pareto_front(np.where(rises, points, -points))
    known = np.isfinite(points.sum(axis=1))
    if not known.any():
        raise InputError("No method has both scores on every data set. Use --missing drop.")
    order = [j for j in np.argsort(~on_front, kind="stable") if known[j]]
    lacking = [methods[j] for j in np.flatnonzero(~known)]
    return specs.TradeOff(
        methods=tuple(methods[j] for j in order),
        points=points[order],
        on_front=on_front[order],
        labels=(labels[0], labels[1]),
        logarithmic=(panels[0].relative, panels[1].relative),
        rises=(rises[0], rises[1]),
        highlight=highlight,
        caveat=f"Left out, for lack of a score: {listed(lacking)}." if lacking else "",
        note=shared_notes(panels, f"Means over {len(datasets)} data sets."),
    )


def leaderboard(boards: Sequence[Leaderboard], highlight: frozenset[str]) -> specs.IntervalRows:
    """A panel for each metric and aggregate. The first orders the methods."""
    ordered = [board.panel.methods[j] for board in boards for j in board.order]
    methods = tuple(dict.fromkeys(ordered))
    panels, sentences = [], []
    for board in boards:
        own = board.panel.methods
        rows = [own.index(method) if method in own else len(own) for method in methods]
        for name, found in board.aggregates.items():
            estimate, low, high = (
                np.append(x, np.nan)[rows] for x in (found.estimate, found.low, found.high)
            )
            label = _aggregate_label(board, name, with_metric=len(boards) > 1)
            panels.append(specs.IntervalPanel(label=label, estimate=estimate, low=low, high=high))
        sentences += [*definitions(board), *gap_sentences(board), *interval_sentences(board)]
        sentences += bootstrap_sentences(board)
    if any(np.isfinite(panel.low).any() for panel in panels):
        sentences.insert(0, f"Lines are {_level(boards[0].resampling.alpha)} intervals.")
    note = shared_notes([board.panel for board in boards], *dict.fromkeys(sentences))
    return specs.IntervalRows(methods=methods, panels=tuple(panels), highlight=highlight, note=note)


def _level(alpha: float) -> str:
    return f"{100 * (1 - alpha):g}%"


def _aggregate_label(board: Leaderboard, name: str, with_metric: bool) -> str:
    label, metric = TITLES[name], wording.metric_name(board.panel)
    if name in IN_UNITS:
        label += f" {'normalised ' * bool(board.references)}{metric}"
    elif with_metric:
        label += f" on {metric}"
    return with_direction(label, board.panel, rises=False) if board.smaller_leads(name) else label
