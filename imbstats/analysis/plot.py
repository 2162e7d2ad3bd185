"""`plot`: one figure, drawn in Python or written to a file."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from imbstats import stats
from imbstats.analysis import figures
from imbstats.analysis.adjustments import parse_adjustments
from imbstats.analysis.bayes import (
    DRAWS,
    checked_rope,
    posterior_over_datasets,
    rope_sentence,
    sampling_sentence,
)
from imbstats.analysis.comparison import KEEL_NEEDS_SIDES, Procedure, compare_pairs, compare_ranks
from imbstats.analysis.orientation import oriented, require_datasets, require_shared_datasets
from imbstats.analysis.pairs import Names, Pairs, all_pairs, choose_pairs
from imbstats.analysis.panel import Panel
from imbstats.analysis.ranking import rank_panel
from imbstats.analysis.request import Options, Request
from imbstats.errors import InputError, check_choice
from imbstats.plots import specs
from imbstats.reading.options import as_names
from imbstats.render import files

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PLOT_KINDS = ("cd", "ranks", "matrix", "pair", "simplex", "profile")
SUFFIXES = {".pdf": "pdf", ".svg": "svg", ".png": "png"}
RANK_BASED = ("nemenyi", "bonferroni-dunn")


def plot(scores: Any, kind: str = "cd", *, ax: Axes | None = None, **options: Any) -> Figure:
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
        As in `pairwise`, `posthoc` and `bayes`.

    Examples
    --------
    >>> import imbstats
    >>> figure = imbstats.plot(imbstats.example(), kind="cd", highlight="SMOTE")
    >>> len(figure.axes)
    1
    """
    from imbstats.plots.drawing import draw

    (_, spec), *more = _Plotter.of(scores, options).describe(kind)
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
    plotter = _Plotter.of(scores, options)
    drawn = plotter.describe(kind)
    endings = [re.sub(r"[^\w.-]", "-", f"-{levels}") for levels, _ in drawn]
    if len({ending.casefold() for ending in endings}) < len(endings):
        endings = [f"{ending}-{number}" for number, ending in enumerate(endings, 1)]
    paths = [path.with_stem(path.stem + ending) for ending in endings] if drawn[1:] else [path]
    contents = (figure_bytes(spec, file_format) for _, spec in drawn)
    files.write_all(dict(zip(paths, contents, strict=True)), plotter.request.scores.paths)


@dataclass(frozen=True)
class _Plotter:
    request: Request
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
    def of(cls, scores: Any, options: dict[str, Any]) -> _Plotter:
        own = {name: options.pop(name) for name in PLOT_KEYWORDS if name in options}
        return cls(Request.of(scores, cast(Options, options), own.get("relative", False)), **own)

    @property
    def procedure(self) -> Procedure:
        return Procedure(
            test=self.test,
            alpha=self.alpha,
            adjust=parse_adjustments(self.adjust),
            zeros=self.zeros,
            p_method=self.p_method,
            relative=self.relative,
            variance=self.variance,
        )

    def describe(self, kind: str) -> list[tuple[str, specs.Spec]]:
        """Each figure, with the levels of its `by` group."""
        check_choice("kind of figure", kind, PLOT_KINDS)
        if kind in ("pair", "simplex"):
            of_pair = self._pair if kind == "pair" else self._simplex
            return [(_levels(panel), of_pair(panel, pairs)) for panel, pairs in self._two_methods()]
        if self.against or (self.control and kind != "cd"):
            raise InputError(
                f"The figure '{kind}' takes no {'--against' if self.against else '--control'}. "
                "Choose its methods with --methods, and mark some with --highlight."
            )
        if self.p_method == "keel":
            raise InputError(KEEL_NEEDS_SIDES)
        panels = self.request.panels(self.methods, fewest=1 if kind == "profile" else 2)
        if kind == "profile":
            return [("", figures.profile(panels, self.x, self._highlighted(panels[0])))]
        of_panel: dict[str, Callable[[Panel], specs.Spec]] = {
            "cd": self._cd,
            "ranks": self._ranks,
            "matrix": self._matrix,
        }
        return [(_levels(panel), of_panel[kind](panel)) for panel in panels]

    def _highlighted(self, panel: Panel) -> frozenset[str]:
        return figures.highlighted(self.request, panel, self.highlight)

    def _ranks(self, panel: Panel) -> specs.Spec:
        ranking = rank_panel(panel, self.ranking, self.relative)
        return figures.rank_bars(panel, ranking, self._highlighted(panel))

    def _cd(self, panel: Panel) -> specs.Spec:
        control = self.control and self.request.display_name(self.control)
        panel, pairs = choose_pairs(panel, None, None, control)
        require_shared_datasets(panel, pairs)
        if self.procedure.adjust[0] in RANK_BASED:
            ranking = rank_panel(panel, self.ranking or "friedman", self.relative)
            comparison = compare_ranks(panel, pairs, self.procedure, ranking)
        else:
            ranking = rank_panel(panel, self.ranking, self.relative)
            comparison = compare_pairs(panel, pairs, self.procedure)
        return figures.cd_diagram(comparison, ranking, self._highlighted(panel))

    def _matrix(self, panel: Panel) -> specs.Spec:
        ranking = rank_panel(panel, self.ranking, self.relative)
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
        rope, kind = checked_rope(self.rope), "sign" if self.test == "sign" else "signed-rank"
        found = posterior_over_datasets(panel, pairs, rope, kind, self.draws, self.seed)
        first, second = pairs.first[0], pairs.second[0]
        x, y = oriented(panel).T[[first, second]]
        notes = [sampling_sentence(panel, kind, self.draws, self.seed), rope_sentence(rope)]
        return specs.Simplex(
            methods=(panel.methods[first], panel.methods[second]),
            draws=stats.bayes_draws(x, y, rope=rope, kind=kind, draws=self.draws, seed=self.seed),
            probabilities=(found.p_better[0], found.p_equivalent[0], found.p_worse[0]),
            note=" ".join([*notes, *panel.notes]),
            highlight=self._highlighted(panel),
        )


PLOT_KEYWORDS = [field.name for field in fields(_Plotter)[1:]]


def _levels(panel: Panel) -> str:
    return "-".join(panel.group.values())
