"""Two methods against each other, a point per data set."""

from __future__ import annotations

import numpy as np

from imbstats.array_types import Floats
from imbstats.plots.scales import TICK, TICK_LABEL_HEIGHT, Frame, label_width, scale_for
from imbstats.plots.sheet import (
    ACCENT,
    BLUE,
    MARGIN,
    MUTED,
    NAME_SIZE,
    NARROW_WIDTH,
    RULE,
    SMALL_SIZE,
    Sheet,
    Symbol,
)
from imbstats.plots.specs import PairScatter

_MOST_LABELS = 30


def lay_out(sheet: Sheet, spec: PairScatter) -> None:
    """The first method goes up and the second across, on one scale, with the line of equality."""
    sheet.width = NARROW_WIDTH
    scale = scale_for(spec.scores, 7)
    tick_room = label_width(sheet, scale)
    first, second = (
        sheet.name(method, NAME_SIZE, 200, after=f": {spec.metric}") for method in spec.methods
    )
    left = MARGIN + first.height + 4 + tick_room + TICK + 2
    side = sheet.width - MARGIN - tick_room / 2 - left
    frame = Frame(left, sheet.height + 2, side, side, scale, scale)
    frame.draw(sheet)
    ends = [scale.low, scale.high]
    sheet.lines([frame.points(ends, ends)], RULE, 0.8, (4, 3))
    sheet.write(first, MARGIN + first.height / 2, frame.top + side / 2, upright=True)
    sheet.height = frame.top + side + TICK_LABEL_HEIGHT + 3
    sheet.paragraph(second, left + side / 2)

    scored = np.isfinite(spec.scores).all(axis=1)
    points = frame.points(spec.scores[scored, 1], spec.scores[scored, 0])
    size = 4.6 if len(points) <= 150 else 2.6
    outcomes = [
        (1, Symbol("o", BLUE, size=size), spec.methods[0], " better"),
        (0, Symbol("D", MUTED, size=0.7 * size), "", "tied"),
        (-1, Symbol("s", ACCENT, hollow=True, size=0.9 * size), spec.methods[1], " better"),
    ]
    key = []
    for outcome, symbol, method, meaning in outcomes:
        sheet.markers(points[spec.outcome[scored] == outcome], symbol)
        counted = f"{meaning} ({np.sum(spec.outcome == outcome)})"
        key.append((symbol, sheet.name(method, SMALL_SIZE, sheet.width - 40, after=counted)))
    _name_points(sheet, frame, points, [spec.datasets[i] for i in np.flatnonzero(scored)])
    sheet.legend(key)
    missing = np.sum(~scored)
    sheet.finish(
        spec.note,
        "" if scale.linear_below is None else "The axes are logarithmic.",
        f"Counted but not drawn, for lack of a finite score: {missing}." if missing else "",
    )


def _name_points(sheet: Sheet, frame: Frame, points: Floats, datasets: list[str]) -> None:
    """Name the points that have room beside them, those furthest from equality first."""
    diagonal = frame.left + frame.top + frame.height
    beyond = points.sum(axis=1) - diagonal
    taken = np.hstack([points - 3, points + 3])
    for i in np.argsort(-np.abs(beyond), kind="stable")[:_MOST_LABELS]:
        block = sheet.block(datasets[i], 6.5, 90, MUTED)
        half = np.array([block.width / 2 + 0.8, block.height / 2])
        outwards = 1 if beyond[i] > 0 else -1
        for direction in np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) * outwards:
            centre = points[i] + direction * (half + 3.2)
            low, high = centre - half, centre + half
            corner = np.array([frame.left, frame.top])
            inside = (low > corner).all() and (high < corner + frame.width).all()
            crosses = low.sum() < diagonal < high.sum()
            covers = ((low < taken[:, 2:]) & (high > taken[:, :2])).all(axis=1).any()
            if inside and not crosses and not covers:
                sheet.write(block, *centre)
                taken = np.vstack([taken, [*low, *high]])
                break
