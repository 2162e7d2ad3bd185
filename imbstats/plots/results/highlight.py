"""Which methods stand out."""

from imbstats.errors import InputError
from imbstats.keywords import Names, as_names, took_effect
from imbstats.selection import Panel, Request, choose_methods


def highlighted(request: Request, panel: Panel, highlight: Names) -> frozenset[str]:
    """The panel's methods that these names match. A name may be of another `by` group's alone."""
    took_effect("highlight")
    names = [
        request.display_name(name)
        for name in as_names(highlight)
        if _has(panel, request.display_name(name))
        or not any(_has(other, name) for other in request.selected)
    ]
    return frozenset(choose_methods(panel, names, fewest=1).methods if names else ())


def _has(panel: Panel, name: str) -> bool:
    try:
        choose_methods(panel, name, fewest=1)
    except InputError:
        return False
    return True
