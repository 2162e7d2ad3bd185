"""A size that the user names, such as --rope or --effect, keeps the meaning that they gave it."""

import numpy as np

from imbstats.errors import InputError
from imbstats.reading import is_proportion
from imbstats.selection import Panel


def require_unit(panel: Panel, flag: str, size: float, asked_relative: bool) -> None:
    """Where scales differ, a size in the metric's units must not turn into a share unasked."""
    require_reachable(panel, flag, size)
    if panel.relative and size and not asked_relative:
        raise InputError(
            f"The data sets differ in scale, so {flag} {size:g} would be large on some and nothing "
            f"on others. Give it as a share, such as {flag} 0.05 with --relative for 5%, or keep "
            "the metric's units with --absolute."
        )


def require_reachable(panel: Panel, flag: str, size: float) -> None:
    """A size in points, given for fractions, would call any two methods equivalent."""
    is_share = panel.direction_assumed or is_proportion(panel.metric or "")
    if size >= 1 and is_share and not panel.relative and np.nanmax(np.abs(panel.values)) <= 1:
        raise InputError(
            f"The scores are fractions of 1, so no difference can exceed {flag} {size:g}. If you "
            f"mean percentage points, give {flag} {size / 100:g}."
        )
