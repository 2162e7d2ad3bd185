"""Mean ranks as horizontal bars."""

from matplotlib.axes import Axes

from imbstats.plots.pen import Pen
from imbstats.plots.specs import RankBars


def draw(ax: Axes, pen: Pen, spec: RankBars) -> None:
    """One row per method: its name, a bar from zero, and the value."""
    methods, ranks = [spec.methods[i] for i in spec.shown], spec.ranks[spec.shown]
    room = 0.55 * pen.width

    def height_with(pen: Pen) -> float:
        return pen.rows_height(pen.names(methods, room)) + 4 * pen.size + 12

    pen = pen.fitted(height_with)
    names = pen.names(methods, room)
    colours = [pen.tint(pen.colour_of(m), 1 if m in pen.highlight else 0.6) for m in methods]
    bars = ax.barh(range(len(methods)), ranks, height=0.7, color=colours)
    values = [f"{rank:.2f}" for rank in ranks]
    ax.bar_label(bars, values, padding=3, color=pen.muted, **pen.font())
    bar_room = pen.width - pen.widths(methods, names).max() - 15
    ax.set_xlim(0, ranks.max() / max(0.3, 1 - (max(map(pen.measure, values)) + 5) / bar_room))
    ax.set_ylim(len(methods) - 0.4, -0.6)
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(which="both", top=False, right=False)
    pen.name_ticks(ax.yaxis, methods, names)
    pen.label(ax.xaxis, spec.axis_label, bar_room)
