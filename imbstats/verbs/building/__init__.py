"""The steps of `build`: read the plan, make every file in memory, then write or check them."""

from imbstats.verbs.building.making import make
from imbstats.verbs.building.plan import read_plan
from imbstats.verbs.building.updating import Built, StaleError, require_current, write_changed

__all__ = ["Built", "StaleError", "make", "read_plan", "require_current", "write_changed"]
