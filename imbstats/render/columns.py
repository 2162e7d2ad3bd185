"""How wide a table's columns are, and where a table that is too wide splits."""

from collections.abc import Iterator, Sequence
from itertools import groupby

lazy from wcwidth import wcswidth

from imbstats.layout import Layout


def characters(text: str) -> int:
    """The places that text takes on a terminal: two for an ideograph, none for an accent."""
    if text.isascii():
        return len(text)
    return max(wcswidth(text), 0)


def character_widths(layout: Layout, gap: int) -> list[int]:
    """Each column's width in characters, gap included, wide enough for its spanner."""
    widths = []
    for column, cells in layout.by_column():
        widest = max(characters(cell.text + cell.mark) for cell in set(cells))
        widths.append(gap + max(characters(column.title), widest + len(column.deviation_room)))
    return widened(layout, widths, [characters(span.text) + gap for span in layout.spans()])


def widened[Width: (int, float)](
    layout: Layout, widths: Sequence[Width], spanners: Sequence[Width]
) -> list[Width]:
    """Give the last column of each span what its spanner needs beyond the columns' widths."""
    result = list(widths)
    for span, needed in zip(layout.spans(), spanners, strict=True):
        result[span.stop - 1] += max(0, needed - sum(widths[span.start : span.stop]))
    return result


def split_columns(layout: Layout, widths: Sequence[float], room: float) -> list[list[int]]:
    """Deal the columns into evenly filled blocks that fit `room`, each led by the stubs."""
    stubs = [j for j, column in enumerate(layout.columns) if column.kind == "stub"]
    room -= sum(widths[j] for j in stubs)
    units = list(_inseparable(layout, widths, room))
    fewest = len(_fill(units, widths, room))
    for share in range(50, 101, 5):
        blocks = _fill(units, widths, room * share / 100)
        if len(blocks) == fewest:
            break
    return [stubs + block for block in blocks]


def _inseparable(layout: Layout, widths: Sequence[float], room: float) -> Iterator[list[int]]:
    """Columns under one spanner stay together, if together they fit."""
    body = [j for j, column in enumerate(layout.columns) if column.kind != "stub"]
    for spanner, run in groupby(body, key=lambda j: layout.columns[j].spanner):
        members = list(run)
        if spanner and sum(widths[j] for j in members) <= room:
            yield members
        else:
            yield from ([j] for j in members)


def _fill(units: Sequence[list[int]], widths: Sequence[float], room: float) -> list[list[int]]:
    blocks: list[list[int]] = [[]]
    used = 0.0
    for unit in units:
        width = sum(widths[j] for j in unit)
        if blocks[-1] and used + width > room:
            blocks.append([])
            used = 0.0
        blocks[-1] += unit
        used += width
    return blocks
