"""`plot`: one figure, drawn in Python or written to a file."""

import re
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from imbstats import plots
from imbstats.errors import InputError, check_choice
from imbstats.keywords import public, took_effect
from imbstats.render import Force, format_of, sealed_figure, write_all
from imbstats.selection import Request
from imbstats.templates import Template, template_of
from imbstats.verbs import shared
from imbstats.verbs.figure_options import (
    FigureAdjust,
    FigureAgainst,
    FigureAggregate,
    FigureAlpha,
    FigureControl,
    FigureDraws,
    FigureKind,
    FigureRanking,
    FigureRope,
    FigureSize,
    FigureTemplate,
    FigureTest,
    X,
)
from imbstats.verbs.figures import KINDS, Figures

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
else:  # Annotations are read when the command starts, and that must not import matplotlib.
    Axes = Figure = Any

SUFFIXES = {".pdf": "pdf", ".svg": "svg", ".png": "png"}
LEAST_INCHES, MOST_INCHES = 1, 50
COMMAND_EXAMPLE = "results.csv --kind cd -o cd.pdf"


@public
def plot(
    scores: Any,
    kind: FigureKind = "cd",
    *,
    ax: Axes | None = None,
    figsize: FigureSize = None,
    template: FigureTemplate = None,
    methods: shared.OnlyMethods = None,
    against: FigureAgainst = None,
    control: FigureControl = None,
    highlight: shared.Highlight = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    ranking: FigureRanking = None,
    x: X = None,
    test: FigureTest = None,
    alpha: FigureAlpha = 0.05,
    adjust: FigureAdjust = "holm",
    zeros: shared.Zeros = "demsar",
    p_method: shared.PMethod = "auto",
    variance: shared.Variance = "calibrated",
    rope: FigureRope = None,
    aggregate: FigureAggregate = None,
    normalize: shared.Normalize = None,
    target: shared.Target = None,
    resample: shared.Resample = None,
    draws: FigureDraws = None,
    seed: shared.Seed = 0,
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    **options: Unpack[shared.Options],
) -> Figure:
    """Draw a figure.

    It goes on `ax`, or on a new matplotlib figure that needs no display, in the style of
    `rcParams`. The label of its first axes is the text for its caption.

    Examples
    --------
    >>> import imbstats
    >>> (ax,) = imbstats.plot(imbstats.example(), kind="cd", highlight="SMOTE").axes
    >>> ax.get_label()[:51]
    'A bar joins methods with no significant difference.'
    """
    request = Request.of(locals())
    if ax is not None and figsize is not None:
        raise InputError("The axes have their size already. Give ax or --figsize, not both.")
    (_, chart), *more = _figures(request)
    if more:
        raise InputError(
            "Several groups make several figures. Pick one with --where and --metric, or write "
            "them all with save_plot."
        )
    return plots.draw(chart, ax, _template(request), _inches(figsize))


@public
def save_plot(
    scores: Any,
    path: str | PathLike[str],
    kind: FigureKind = "cd",
    *,
    figsize: FigureSize = None,
    template: FigureTemplate = None,
    methods: shared.OnlyMethods = None,
    against: FigureAgainst = None,
    control: FigureControl = None,
    highlight: shared.Highlight = None,
    metric: shared.Metric = None,
    where: shared.Where = None,
    by: shared.By = None,
    lower_is_better: shared.LowerIsBetter = False,
    higher_is_better: shared.HigherIsBetter = False,
    missing: shared.Missing = "refuse",
    ranking: FigureRanking = None,
    x: X = None,
    test: FigureTest = None,
    alpha: FigureAlpha = 0.05,
    adjust: FigureAdjust = "holm",
    zeros: shared.Zeros = "demsar",
    p_method: shared.PMethod = "auto",
    variance: shared.Variance = "calibrated",
    rope: FigureRope = None,
    aggregate: FigureAggregate = None,
    normalize: shared.Normalize = None,
    target: shared.Target = None,
    resample: shared.Resample = None,
    draws: FigureDraws = None,
    seed: shared.Seed = 0,
    relative: shared.Relative = False,
    absolute: shared.Absolute = False,
    force: Force = False,
    **options: Unpack[shared.Options],
) -> dict[Path, str]:
    """Write a figure as PDF, SVG or PNG, and give each file with the text for its caption.

    Each `by` group gets a file, with its levels in the name. Such a file replaces only what
    imbstats wrote and nobody has changed.

    Examples
    --------
    >>> import imbstats, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "ranks.svg")
    ...     imbstats.save_plot(imbstats.example(), path, "ranks")[path][:18]
    'Over 24 data sets.'
    """
    request = Request.of(locals())
    contents, captions = files_of(request, Path(path))
    took_effect("force")
    write_all(contents, request.scores.paths, force)
    return captions


def files_of(request: Request, path: Path) -> tuple[dict[Path, bytes], dict[Path, str]]:
    """What `save_plot` writes, and each file's caption."""
    file_format = format_of(path, SUFFIXES)
    template, inches = _template(request), _inches(request.keywords["figsize"])
    groups, charts = zip(*_figures(request), strict=True)
    contents, captions = {}, {}
    for file, chart in zip(_paths(path, groups), charts, strict=True):
        content = plots.figure_bytes(chart, file_format, template, inches)
        contents[file] = content if file == path else sealed_figure(content, file_format, path.name)
        captions[file] = chart.explanation
    return contents, captions


def _figures(request: Request) -> Figures:
    check_choice("kind of figure", request.keywords["kind"], list(KINDS))
    return KINDS[request.keywords["kind"]](request)


def _template(request: Request) -> Template | None:
    return template_of(name) if (name := request.keywords["template"]) else None


def _inches(figsize: FigureSize) -> list[float]:
    if figsize is None:
        return []
    inches: list[float] = np.ravel(figsize).tolist()
    if len(inches) not in (1, 2) or not all(
        isinstance(side, int | float) and LEAST_INCHES <= side <= MOST_INCHES for side in inches
    ):
        raise InputError(
            f"--figsize takes a width, or a width and a height, in inches from {LEAST_INCHES} to "
            f"{MOST_INCHES}."
        )
    return inches


def _paths(path: Path, groups: Sequence[Mapping[str, str]]) -> list[Path]:
    """A file for each group, numbered too if a file system could not tell their names apart."""
    if len(groups) == 1:
        return [path]
    endings = [re.sub(r"[^\w.-]", "-", "-".join(group.values())) for group in groups]
    if len({ending.casefold() for ending in endings}) < len(endings):
        endings = [f"{ending}-{number}" for number, ending in enumerate(endings, 1)]
    return [path.with_stem(f"{path.stem}-{ending}") for ending in endings]
