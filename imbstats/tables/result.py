"""What one analysis found in one panel, ready to be printed."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from imbstats.layout import Layout
from imbstats.selection import Panel


class Result(NamedTuple):
    """What an analysis found in one panel."""

    panel: Panel
    columns: Mapping[str, Any]
    lay_out: Callable[[], Layout]
