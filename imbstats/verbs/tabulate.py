"""The last step of most verbs: a result for each `by` group becomes one Table."""

from collections.abc import Sequence

from imbstats.render import PendingLayout, Table
from imbstats.selection import Request
from imbstats.tables import Result
from imbstats.tidy import stacked, with_leading


def tabulate(request: Request, name: str, results: Sequence[Result]) -> Table:
    columns = stacked([with_leading(result.panel.group, result.columns) for result in results])
    parts = [PendingLayout(result.panel.group, result.lay_out) for result in results]
    decisions = dict.fromkeys(note for result in results for note in result.panel.notes)
    return Table(name, columns, parts, request.scores.paths, list(decisions), request.scores.found)
