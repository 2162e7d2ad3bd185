"""`plot`: one figure, drawn in Python or written to a file."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Unpack

from imbstats.analysis.adjustments import parse_adjustments
from imbstats.analysis.bayes import DRAWS, checked_rope
from imbstats.analysis.comparison import compare_pairs, compare_ranks
from imbstats.analysis.oriented import require_datasets
from imbstats.analysis.procedure import KEEL_NEEDS_SIDES, Procedure
from imbstats.analysis.ranking import rank_panel
from imbstats.errors import InputError, check_choice, listed
from imbstats.keywords import Help, Names, as_names, declared
from imbstats.plots import results as figures
from imbstats.plots import specs
from imbstats.render import files
from imbstats.selection.options import Missing, Options, Relative, SelectOptions
from imbstats.selection.pairs import Pairs, all_pairs, choose_pairs, require_shared_datasets
from imbstats.selection.panel import Panel
from imbstats.selection.request import Request
from imbstats.verbs.options import (
    Adjust,
    Against,
    Alpha,
    Control,
    Draws,
    Highlight,
    OnlyMethods,
    PMethod,
    RankKind,
    Seed,
    Test,
    Variance,
    Zeros,
)

if TYPE_CHECKING:
    pass

TEST_KEYWORDS = ("test", "alpha", "adjust", "zeros", "p_method", "relative")
KEYWORDS_BY_KIND = {
    "cd": ("control", "ranking", "variance", *TEST_KEYWORDS),
    "ranks": ("ranking", "relative"),
    "matrix": ("ranking", *TEST_KEYWORDS),
    "pair": ("against", "control", *TEST_KEYWORDS),
    "simplex": ("against", "control", "test", "rope", "draws", "seed"),
    "profile": ("x",),
}
"""What each figure takes, beside `methods` and `highlight`."""
SUFFIXES = {".pdf": "pdf", ".svg": "svg", ".png": "png"}
RANK_BASED = ("nemenyi", "bonferroni-dunn")
COMMAND_EXAMPLE = "results.csv --kind cd -o cd.pdf"
Kind = Annotated[
    Literal["cd", "ranks", "matrix", "pair", "simplex", "profile"],
    Help("the figure", "KIND", common=True),
]


class PlotOptions(Options, SelectOptions, total=False):
    """The keywords of `plot`."""

    methods: OnlyMethods
    against: Against
    control: Control
    missing: Missing
    ranking: RankKind
    highlight: Highlight
    x: Annotated[str | None, Help("the numeric column of a profile", "COLUMN")]
    test: Test
    alpha: Alpha
    adjust: Adjust
    zeros: Zeros
    p_method: PMethod
    relative: Relative
    variance: Variance
    rope: Annotated[float | None, Help("the largest difference that does not matter", "SIZE")]
    draws: Draws
    seed: Seed


def plot(scores: Any, kind: Kind = "cd", *, ax: Any = None, **options: Unpack[PlotOptions]) -> Any:
    """Draw a figure.

    Parameters
    ----------
    scores
        Anything that `read_results` takes or returns.
    kind : {"cd", "ranks", "matrix", "pair", "simplex", "profile"}
        The figure.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made; it needs no display.
    methods : str or list of str, optional
        Show only these. "pair" and "simplex" take two, or one with `against`.
    control : str, optional
        For "cd": test the others against this method only.
    ranking : {"aligned", "friedman", "quade"}, optional
        The ranks shown: aligned, or Friedman's with the two adjustments below.
    adjust : str
        As in `pairwise`. With "nemenyi" or "bonferroni-dunn", a post-hoc test on ranks decides.
    highlight : str or list of str, optional
        Methods that stand out.
    x : str, optional
        For "profile": the numeric column. Each metric and `by` group gets a panel.
    test, alpha, zeros, p_method, relative, variance, rope, draws, seed, **options
        As in `pairwise`, `posthoc` and `bayes`. A figure refuses those that it has no use for.

    Examples
    --------
    >>> import imbstats
    >>> figure = imbstats.plot(imbstats.example(), kind="cd", highlight="SMOTE")
    >>> len(figure.axes)
    1
    """
    from imbstats.plots.drawing import draw

    (_, spec), *more = _Plotter.of(scores, kind, dict(options)).describe()
    if more:
        raise InputError(
            "Several groups make several figures. Pick one with 'where' and 'metric', or write "
            "them all with save_plot."
        )
    return draw(spec, ax)


def save_plot(scores: Any, path: str | PathLike[str], kind: str = "cd", **options: Any) -> None:
    """Write a figure as PDF, SVG or PNG; the same input gives the same bytes.

    It takes the keywords of `plot`. Each `by` group gets a file, with its levels in the name.

    Examples
    --------
    >>> import imbstats, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     imbstats.save_plot(imbstats.example(), pathlib.Path(folder, "ranks.svg"), "ranks")
    """
    from imbstats.plots.drawing import figure_bytes

    path = Path(path)
    file_format = files.format_of(path, SUFFIXES)
    plotter = _Plotter.of(scores, kind, dict(options))
    groups, described = zip(*plotter.describe(), strict=True)
    contents = (figure_bytes(spec, file_format) for spec in described)
    paths = _paths(path, groups)
    files.write_all(dict(zip(paths, contents, strict=True)), plotter.request.scores.paths)


def _paths(path: Path, groups: Sequence[str]) -> list[Path]:
    """A file for each group, numbered too if a file system could not tell their names apart."""
    if len(groups) == 1:
        return [path]
    endings = [re.sub(r"[^\w.-]", "-", group) for group in groups]
    if len({ending.casefold() for ending in endings}) < len(endings):
        endings = [f"{ending}-{number}" for number, ending in enumerate(endings, 1)]
    return [path.with_stem(f"{path.stem}-{ending}") for ending in endings]


@dataclass(frozen=True)
class _Plotter:
    """The keywords of `plot`, and the analysis behind each kind of figure."""

    request: Request
    kind: str
    methods: Names = None
    against: Names = None
    control: str | None = None
    ranking: str | None = None
    highlight: Names = None
    x: str | None = None
    test: str | None = None
    alpha: float = 0.05
    adjust: Names = "holm"
    zeros: str = "demsar"
    p_method: str = "auto"
    relative: bool = False
    variance: str = "calibrated"
    rope: float | None = None
    draws: int = DRAWS
    seed: int = 0

    @classmethod
    def of(cls, scores: Any, kind: str, options: dict[str, Any]) -> _Plotter:
        check_choice("kind of figure", kind, list(KEYWORDS_BY_KIND))
        for keyword in options:
            check_choice("option", keyword, [*PLOT_KEYWORDS, *declared(plot)])
        own = {name: options.pop(name) for name in PLOT_KEYWORDS if name in options}
        _refuse_unused(kind, own)
        request = Request.of({"scores": scores, **options, **own})
        return cls(request, kind, **own)

    @property
    def procedure(self) -> Procedure:
        return Procedure(
            test=self.test,
            alpha=self.alpha,
            adjust=parse_adjustments(self.adjust),
            zeros=self.zeros,
            p_method=self.p_method,
            variance=self.variance,
        )

    def describe(self) -> list[tuple[str, specs.Spec]]:
        """Each figure, with the levels of its `by` group."""
        if self.kind == "profile":
            panels = self.request.panels(self.methods, fewest=1)
            return [("", figures.profile(panels, self.x, [self._highlighted(p) for p in panels]))]
        if self.kind in ("pair", "simplex"):
            of_pair = self._pair if self.kind == "pair" else self._simplex
            return [(_levels(panel), of_pair(panel, pairs)) for panel, pairs in self._two_methods()]
        if self.p_method == "keel":
            raise InputError(KEEL_NEEDS_SIDES)
        of_panel = {"cd": self._cd, "ranks": self._ranks, "matrix": self._matrix}[self.kind]
        return [(_levels(panel), of_panel(panel)) for panel in self.request.panels(self.methods)]

    def _highlighted(self, panel: Panel) -> frozenset[str]:
        return figures.highlighted(self.request, panel, self.highlight)

    def _ranks(self, panel: Panel) -> specs.Spec:
        ranking = rank_panel(panel, self.ranking)
        return figures.rank_bars(panel, ranking, self._highlighted(panel))

    def _cd(self, panel: Panel) -> specs.Spec:
        control = self.control and self.request.display_name(self.control)
        panel, pairs = choose_pairs(panel, None, None, control)
        require_shared_datasets(panel, pairs)
        if self.procedure.adjust[0] in RANK_BASED:
            ranking = rank_panel(panel, self.ranking or "friedman")
            comparison = compare_ranks(panel, pairs, self.procedure, ranking)
        else:
            ranking = rank_panel(panel, self.ranking)
            comparison = compare_pairs(panel, pairs, self.procedure)
        return figures.cd_diagram(comparison, ranking, self._highlighted(panel))

    def _matrix(self, panel: Panel) -> specs.Spec:
        ranking = rank_panel(panel, self.ranking)
        pairs = all_pairs(len(panel.methods))
        require_shared_datasets(panel, pairs)
        comparison = compare_pairs(panel, pairs, self.procedure)
        return figures.pair_matrix(comparison, ranking, self._highlighted(panel))

    def _two_methods(self) -> list[tuple[Panel, Pairs]]:
        methods, against = as_names(self.methods), as_names(self.against)
        if len(methods) == 2 and not against and not self.control:
            methods, against = methods[:1], methods[1:]
        chosen = self.request.paired_panels(methods, against, self.control)
        for panel, pairs in chosen:
            require_datasets(panel, "This figure")
            if len(pairs) > 1:
                raise InputError(
                    f"This figure shows one pair, not {len(pairs)}. Name it, as in --methods "
                    f"'{panel.methods[pairs.first[0]]}' '{panel.methods[pairs.second[0]]}'."
                )
        return chosen

    def _pair(self, panel: Panel, pairs: Pairs) -> specs.Spec:
        comparison = compare_pairs(panel, pairs, self.procedure)
        return figures.pair_scatter(comparison, self._highlighted(panel))

    def _simplex(self, panel: Panel, pairs: Pairs) -> specs.Spec:
        check_choice("test for a simplex", self.test or "wilcoxon", ("wilcoxon", "sign"))
        kind = "sign" if self.test == "sign" else "signed-rank"
        rope, highlight = checked_rope(self.rope), self._highlighted(panel)
        return figures.simplex(
            panel, pairs, highlight, rope=rope, kind=kind, draws=self.draws, seed=self.seed
        )


PLOT_KEYWORDS = [field.name for field in fields(_Plotter) if field.name not in ("request", "kind")]


def _refuse_unused(kind: str, given: Mapping[str, Any]) -> None:
    """A keyword that was dropped in silence would pass for one that shaped the figure."""
    taken = ("methods", "highlight", *KEYWORDS_BY_KIND[kind])
    for name, value in given.items():
        if name not in taken and value != getattr(_Plotter, name):
            raise InputError(
                f"The figure '{kind}' takes no {_flag(name)}. It takes {listed(map(_flag, taken))}."
            )


def _flag(keyword: str) -> str:
    return f"--{keyword.replace('_', '-')}"


def _levels(panel: Panel) -> str:
    return "-".join(panel.group.values())
