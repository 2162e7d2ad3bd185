"""Mean ranks as horizontal bars."""

lazy from matplotlib.axes import Axes

from imbstats import stats
from imbstats.analysis import Comparison, best_first
from imbstats.array_types import Ints
from imbstats.errors import listed
from imbstats.plots.chart import Chart, note_of, with_direction
from imbstats.prose import wording
from imbstats.selection import Panel
lazy from imbstats.plots import colours
lazy from imbstats.plots.area import Area


class RankBars(Chart):
    """A row for each method, the lowest rank first: its name, a bar from zero, and the value."""

    def __init__(self, panel: Panel, ranking: stats.Ranking, highlight: frozenset[str]) -> None:
        order = best_first(panel, ranking.mean_ranks)
        super().__init__((panel.methods[j] for j in order), highlight)
        self.ranks = ranking.mean_ranks[order[self.shown]]
        self.axis_label = rank_label(panel, ranking)
        self.note = note_of([panel], f"Over {len(panel.datasets)} data sets.")

    def draw(self, ax: Axes, area: Area) -> None:
        methods, room = self.shown_methods, 0.55 * area.width

        def height_with(area: Area) -> float:
            return area.rows_height(area.wrap_names(methods, room)) + 4 * area.font_size + 12

        area = area.fitted(height_with)
        names, pale = area.wrap_names(methods, room), colours.tint(colours.main(), 0.6)
        fills = [colours.accent() if method in self.highlight else pale for method in methods]
        bars = ax.barh(range(len(methods)), self.ranks, height=0.7, color=fills)
        values = [f"{rank:.2f}" for rank in self.ranks]
        ax.bar_label(bars, values, padding=3, color=colours.muted(), **area.font())
        bar_room = area.width - area.name_widths(methods, names).max() - 15
        value_share = (max(map(area.measure, values)) + 5) / bar_room
        ax.set_xlim(0, self.ranks.max() / max(0.3, 1 - value_share))
        ax.set_ylim(len(methods) - 0.4, -0.6)
        ax.spines[["top", "right"]].set_visible(False)
        ax.tick_params(which="both", top=False, right=False)
        area.name_ticks(ax.yaxis, methods, names)
        area.label_axis(ax.xaxis, self.axis_label, bar_room)


def rank_label(panel: Panel, ranking: stats.Ranking) -> str:
    return with_direction(f"Mean {wording.RANK_NAMES[ranking.kind]}", panel, rises=False)


def beaten_leader_sentence(comparison: Comparison, order: Ints) -> str:
    """Ranks and pairwise tests can disagree, and the first place must not pass for the best."""
    panel = comparison.panel
    better = [panel.methods[j] for j in order if comparison.verdicts[j, order[0]] > 0]
    if not better:
        return ""
    leader, rivals = panel.methods[order[0]], listed(better, 3)
    worse = wording.terms(panel).worse
    return f"{leader} ranks first, but its scores are significantly {worse} than those of {rivals}."
