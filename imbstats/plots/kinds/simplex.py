"""The Bayesian posterior on the triangle of (first better, equivalent, second better)."""

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from imbstats import stats
from imbstats.analysis import Posterior, oriented
from imbstats.array_types import Floats, Ints
from imbstats.layout import numbers
from imbstats.plots import colours
from imbstats.plots.area import LEADING, Area, line_count
from imbstats.plots.chart import Chart, note_of
from imbstats.prose import bayes, wording

_CELLS_PER_SIDE = 48
_HEIGHT = np.sqrt(3) / 2
_CORNERS = np.array([(0, 0), (0.5, _HEIGHT), (1, 0)])


class Simplex(Chart):
    """The triangle is shaded by the density of draws, and each corner has its probability."""

    symbols = ("Stronger shades hold more posterior draws. P is the share nearest to that corner.",)

    def __init__(self, posterior: Posterior, highlight: frozenset[str]) -> None:
        panel, test = posterior.panel, posterior.test
        sides = [posterior.pairs.first[0], posterior.pairs.second[0]]
        super().__init__((panel.methods[j] for j in sides), highlight)
        x, y = oriented(panel).T[sides]
        settings = {name: getattr(test, name) for name in ("rope", "kind", "draws", "seed")}
        self.draws = stats.bayes_draws(x, y, relative=panel.relative, **settings)
        self.probabilities = posterior.probabilities[:, 0]
        self.better = wording.terms(panel).better
        rope = bayes.rope_sentence(test.rope, panel.relative)
        self.note = note_of([panel], *bayes.method_sentences(posterior), rope)

    def draw(self, ax: Axes, area: Area) -> None:
        width = min(area.width, 72 * matplotlib.rcParams["figure.figsize"][1])
        room = 0.47 * (width - 4 * area.font_size)
        marked = [method in self.highlight for method in self.methods]
        first, second = (area.wrap(f"{m} {self.better}", room, any(marked)) for m in self.methods)
        lines = np.array([1 + line_count([first, second]), 2])
        below, above = lines * LEADING * area.font_size + 4
        area = area.resized(width, _HEIGHT * (width - 8) + below + above + 8)

        # The limits hold the labels, since layout engines misjudge axes of a fixed aspect.
        side = float(np.clip(((area.height or width) - 8 - below - above) / _HEIGHT, 24, width - 8))
        widest = max(area.measure(text, any(marked)) for text in (first, second, "P < 0.001"))
        outward = max(0, widest + 4 - side / 2)
        ax.set_xlim(-outward / side, 1 + outward / side)
        ax.set_ylim(-below / side, _HEIGHT + above / side)
        self._draw_triangle(ax)

        labels = [
            (first, marked[0], "left", "top", (-outward, -4)),
            ("practically equivalent", False, "center", "bottom", (0, 4)),
            (second, marked[1], "right", "top", (outward, -4)),
        ]
        for corner, p, label in zip(_CORNERS, self.probabilities, labels, strict=True):
            name, bold, across, down, offset = label
            text = f"{name}\n{numbers.phrase('P', numbers.probability(p))}"
            written = ax.annotate(text, corner, offset, textcoords="offset points")
            written.set(ha=across, va=down, annotation_clip=False, **area.font(text, bold))

    def _draw_triangle(self, ax: Axes) -> None:
        cells, counts = _count_in_cells(self.draws)
        strengths = 0.12 + 0.88 * np.sqrt(counts / counts.max())
        shades = [colours.tint(colours.main(), strength) for strength in strengths]
        ax.add_collection(PolyCollection(list(cells @ _CORNERS), color=shades, linewidth=0.2))
        for midpoint in (_CORNERS + np.roll(_CORNERS, 1, axis=0)) / 2:
            border = np.transpose([_CORNERS.mean(axis=0), midpoint])
            ax.plot(*border, "--", color=colours.muted(), linewidth=0.7)
        ax.plot(*_CORNERS[[0, 1, 2, 0]].T, "-", color=colours.ink(), linewidth=0.8, clip_on=False)
        ax.set_aspect("equal")
        ax.set_axis_off()


def _count_in_cells(draws: Floats) -> tuple[Floats, Ints]:
    """The small triangles that hold draws, as three barycentric corners each, and their counts."""
    # The nudge to the centre keeps draws on an edge inside, and its unevenness off the grid lines.
    nudged = draws * (1 - 1e-6) + 1e-6 * np.array([0.31, 0.33, 0.36])
    shape = (_CELLS_PER_SIDE,) * 3
    floors = (nudged * _CELLS_PER_SIDE).astype(np.intp)
    codes, counts = np.unique(np.ravel_multi_index(tuple(floors.T), shape), return_counts=True)
    cells = np.column_stack(np.unravel_index(codes, shape))[:, None, :]
    points_up = cells.sum(axis=2, keepdims=True) == _CELLS_PER_SIDE - 1
    return (cells + np.where(points_up, np.eye(3), 1 - np.eye(3))) / _CELLS_PER_SIDE, counts
