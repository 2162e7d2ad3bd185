"""What a screen leaves out, so that the verdict stays in sight. Pipes and files get everything."""

from dataclasses import replace

from imbstats.layout import Layout, RowGroup

MOST_ROWS, ROWS_KEPT = 60, 30
MOST_COLUMNS, COLUMNS_KEPT = 40, 20
LONGEST_FOOTER = 5


def shortened(layout: Layout) -> Layout:
    """A long or wide table cut short, with a line that says so."""
    rows, columns = len(layout.rows()), len(layout.columns)
    cuts = []
    if rows > (layout.most_terminal_rows or MOST_ROWS):
        layout = replace(layout, groups=_first_rows(layout, layout.most_terminal_rows or ROWS_KEPT))
        cuts.append(f"{len(layout.rows())} of {rows:,} rows")
    if columns > MOST_COLUMNS:
        layout = layout.with_columns(range(COLUMNS_KEPT))
        cuts.append(f"{COLUMNS_KEPT} of {columns:,} columns")
    if not cuts:
        return layout
    line = f"Only {' and '.join(cuts)} are shown; a file or a pipe gets them all."
    return replace(layout, legend=[line, *layout.legend])


def _first_rows(layout: Layout, room: int) -> list[RowGroup]:
    """A short last group without a title sums the table up, so it stays."""
    *body, last = layout.groups
    is_footer = len(body) == 1 and not last.title and len(last.rows) <= LONGEST_FOOTER
    groups = []
    for group in body if is_footer else layout.groups:
        if room > 0:
            groups.append(RowGroup(group.title, group.rows[:room]))
        room -= len(group.rows)
    return [*groups, last] if is_footer else groups
