"""`summary`: the results table, with the best of each row in bold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack

import numpy as np

from imbstats import stats
from imbstats.analysis import wording
from imbstats.analysis.comparison import Integers, check_alpha
from imbstats.analysis.orientation import oriented_folds, require_magnitudes, share_tested
from imbstats.analysis.pairs import Names, choose_methods, joined_levels, varying_factors
from imbstats.analysis.panel import Floats, Panel
from imbstats.analysis.ranking import mean_scores, rank_panel
from imbstats.analysis.request import Options, Request, Result
from imbstats.errors import InputError, listed
from imbstats.render import numbers
from imbstats.render.model import DIGIT_SPACE, Cell, Column, Emphasis, Layout, RowGroup
from imbstats.render.table import Table

MARKS = {1: "◦", 0: "", -1: "•"}


@dataclass(frozen=True)
class Marks:
    """Each method against the control on each data set's folds: 1 better, -1 worse, else 0."""

    control: int
    verdicts: Integers
    p_values: Floats
    note: str


@dataclass(frozen=True)
class Look:
    """What the table shows beside the scores."""

    digits: int | None = None
    second: bool = False
    train: bool = True
    spread: bool = True


def summary(
    scores: Any,
    *,
    methods: Names = None,
    kind: str = "friedman",
    second: bool = False,
    no_spread: bool = False,
    control: str | None = None,
    alpha: float = 0.05,
    folds: int | None = None,
    test_fraction: float | None = None,
    **options: Unpack[Options],
) -> Table:
    """The results table: data sets by methods, with the mean and the mean rank below.

    Parameters
    ----------
    scores
        Anything that `read_results` takes or returns.
    methods : str or list of str, optional
        Show only these, in this order.
    kind : {"friedman", "aligned", "quade"}
        The ranking of the last row.
    second : bool
        Underline the second best of each row.
    no_spread : bool
        Leave out the standard deviations.
    control : str, optional
        Mark significant wins and losses against this method on each data set's folds.
    alpha, folds, test_fraction, **options
        As in `pairwise`. Training scores stand beside test scores unless `split` names one.

    Examples
    --------
    >>> import imbstats
    >>> imbstats.summary(imbstats.example()).data.head(1)
      dataset method  score  train
    0     aut   Base  80.76  94.19
    """
    check_alpha(alpha)
    request = Request.of(scores, options)
    look = Look(request.digits, second, train=not options.get("split"), spread=not no_spread)
    results = []
    for panel in request.panels(methods, fewest=1):
        ranking = rank_panel(panel, kind) if min(panel.values.shape) > 1 else None
        marks = None
        if control is not None:
            column = _control_column(panel, request.display_name(control))
            marks = _marks(panel, column, alpha, folds, test_fraction)
        results.append(summary_result(panel, ranking, look, marks))
    return request.table("summary", results)


def summary_result(
    panel: Panel, ranking: stats.Ranking | None, look: Look, marks: Marks | None = None
) -> Result:
    datasets, methods = (np.array(names, dtype=object) for names in (panel.datasets, panel.methods))
    matrices = {"score": panel.values, "spread": panel.spread, "train": panel.train}
    columns: dict[str, Any] = {
        "dataset": np.repeat(datasets, len(methods)),
        "method": np.tile(methods, len(datasets)),
        **{name: matrix.ravel() for name, matrix in matrices.items() if matrix is not None},
    }
    if marks is not None:
        columns |= {"p_value": marks.p_values.ravel(), "verdict": marks.verdicts.ravel()}
    return Result(panel, columns, partial(_layout, panel, ranking, look, marks))


def _control_column(panel: Panel, control: str) -> int:
    matches = choose_methods(panel, control, fewest=1).methods
    if len(matches) > 1:
        raise InputError(f"--control '{control}' matches {listed(matches)}. Name one of them.")
    return panel.methods.index(matches[0])


def _marks(
    panel: Panel, control: int, alpha: float, folds: int | None, test_fraction: float | None
) -> Marks:
    require_magnitudes(panel, "The corrected t test")
    others = np.delete(np.arange(len(panel.methods)), control)
    verdicts = np.zeros(panel.values.shape, dtype=np.int64)
    p_values = np.full(panel.values.shape, np.nan)
    fractions = set()
    for i, dataset in enumerate(panel.datasets):
        fold_scores = oriented_folds(panel, i)
        fraction = share_tested(panel, i, folds, test_fraction)
        fractions.add(f"{fraction:.3g}")
        try:
            result = stats.corrected_t_pairs(
                fold_scores, others, np.full_like(others, control), test_fraction=fraction
            )
        except InputError as error:
            raise InputError(f"On {dataset}: {error}") from error
        p_values[i, others] = result.pvalue
        verdicts[i, others] = np.where(result.pvalue <= alpha, np.sign(result.mean_difference), 0)
    note = (
        f"{MARKS[1]} better and {MARKS[-1]} worse than {panel.methods[control]} by the corrected "
        f"resampled t test on that data set's folds, two-sided, ρ = {listed(sorted(fractions))}, "
        f"α = {alpha:g} per cell, not adjusted."
    )
    return Marks(control, verdicts, p_values, note)


def _layout(panel: Panel, ranking: stats.Ranking | None, look: Look, marks: Marks | None) -> Layout:
    show = numbers.format_for(panel.values, panel.decimals if look.digits is None else look.digits)
    train = panel.train if look.train else None
    spread = panel.spread if look.spread else None

    def row(name: str, tests: Sequence[Cell], trains: Floats | None = None) -> list[Cell]:
        if train is None:
            return [Cell(name), *tests]
        texts = [""] * len(tests) if trains is None else map(show, trains)
        paired = zip(map(Cell, texts), tests, strict=True)
        return [Cell(name), *(cell for pair in paired for cell in pair)]

    body = []
    for i, dataset in enumerate(panel.datasets):
        cells = _ranked_cells(
            list(map(show, panel.values[i].tolist())), panel.higher_is_better[i], look
        )
        if spread is not None:
            cells = [_with_spread(*each, show) for each in zip(cells, spread[i], strict=True)]
        if marks is not None:
            signs = zip(cells, marks.verdicts[i], strict=True)
            cells = [cell._replace(mark=MARKS[sign]) for cell, sign in signs]
        body.append(row(dataset, cells, None if train is None else train[i]))
    if spread is not None:
        names, *columns = zip(*body, strict=True)
        body = [list(cells) for cells in zip(names, *map(_lined_up, columns), strict=True)]
    footer = []
    if len(body) > 1 and (means := mean_scores(panel)) is not None:
        cells = _ranked_cells(list(map(show, means)), panel.higher_is_better[0], look)
        footer.append(row("Mean", cells, None if train is None else train.mean(axis=0)))
    if ranking is not None:
        ranks = [numbers.fixed(rank, 2) for rank in ranking.mean_ranks]
        footer.append(row("Mean rank", _ranked_cells(ranks, False, look)))
    if marks is not None:
        footer.append(row("W/T/L", _tallies(marks)))
    return Layout(
        caption=f"Results{wording.of_metric(panel)}.",
        columns=[Column("Data set", "stub"), *_method_columns(panel, train is not None)],
        groups=[RowGroup("", rows) for rows in (body, footer) if rows],
        notes=_notes(panel, ranking, marks, has_spread=spread is not None),
        bold_means="best in its row" if train is None else "best test score in its row",
        underline_means="second best",
    )


def _ranked_cells(texts: Sequence[str], higher_is_better: bool, look: Look) -> list[Cell]:
    """Scores that print alike share their emphasis, and a row that is all alike has no best."""
    order = sorted(set(texts) - {numbers.ABSENT}, key=float, reverse=bool(higher_is_better))
    emphases: list[Emphasis] = ["bold", "underline"] if look.second else ["bold"]
    emphasis = dict(zip(order[:-1], emphases, strict=False))
    return [Cell(text, emphasis.get(text, "")) for text in texts]


def _with_spread(cell: Cell, spread: float, show: numbers.Format) -> Cell:
    if np.isnan(spread):
        return cell
    text = show(spread)
    if "e" in text and "e" not in cell.text and spread < 1:
        # A deviation below the score's last digit is 0 to the reader of that score.
        text = numbers.fixed(spread, len(cell.text.partition(".")[2]))
    return cell._replace(text=f"{cell.text} ± {text}")


def _lined_up(column: Sequence[Cell]) -> list[Cell]:
    """Pad the deviations to one width, so that the scores before them stand in line."""
    parts = [cell.text.partition(" ± ") for cell in column]
    widest = max(len(deviation) for _, _, deviation in parts)
    return [
        cell._replace(text=score + sign + deviation.rjust(widest if sign else 0, DIGIT_SPACE))
        for cell, (score, sign, deviation) in zip(column, parts, strict=True)
    ]


def _tallies(marks: Marks) -> list[Cell]:
    return [
        Cell("" if j == marks.control else "/".join(str(np.sum(column == v)) for v in (1, 0, -1)))
        for j, column in enumerate(marks.verdicts.T)
    ]


def _method_columns(panel: Panel, with_train: bool) -> list[Column]:
    if with_train:
        return [Column(split, spanner=m) for m in panel.methods for split in ("Train", "Test")]
    factors = varying_factors(panel)
    if len(factors) < 2 or tuple(joined_levels(panel, factors)) != panel.methods:
        return [Column(method) for method in panel.methods]
    spanners = joined_levels(panel, factors[:-1])
    return [Column(t, spanner=s) for t, s in zip(panel.factors[factors[-1]], spanners, strict=True)]


def _notes(
    panel: Panel, ranking: stats.Ranking | None, marks: Marks | None, has_spread: bool
) -> list[str]:
    notes = ["± gives the standard deviation."] if has_spread and panel.folds is not None else []
    if ranking is not None:
        notes.append(f"Mean rank: mean {wording.RANK_NAMES[ranking.kind]}; lower is better.")
    if len(panel.datasets) > 1 and mean_scores(panel) is None:
        reason = "scores are missing" if panel.missing else "the data sets' directions differ"
        notes.append(f"Means are left out, because {reason}.")
    return [*notes, *([marks.note] if marks else []), *panel.notes]
