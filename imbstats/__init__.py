"""Compare methods over many data sets: exact tests, and tables and figures ready for a paper.

>>> import imbstats
>>> print(imbstats.compare(imbstats.example()).findings[:36])
SMOTE has the best mean aligned rank
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from imbstats.errors import InputError
from imbstats.version import __version__

if TYPE_CHECKING:
    from imbstats import stats
    from imbstats.analysis.bayes import bayes
    from imbstats.analysis.compare import compare
    from imbstats.analysis.contrast import contrast
    from imbstats.analysis.omnibus import omnibus
    from imbstats.analysis.pairwise import pairwise, posthoc
    from imbstats.analysis.plot import plot, save_plot
    from imbstats.analysis.ranking import ranks
    from imbstats.analysis.summary import summary
    from imbstats.examples import example
    from imbstats.reading import Scores, read_results
    from imbstats.render.report import Report
    from imbstats.render.table import Table

__all__ = [
    "InputError",
    "Report",
    "Scores",
    "Table",
    "__version__",
    "bayes",
    "compare",
    "contrast",
    "example",
    "omnibus",
    "pairwise",
    "plot",
    "posthoc",
    "ranks",
    "read_results",
    "save_plot",
    "stats",
    "summary",
]

# Imported on first use, so that `imbstats.stats` needs no pandas and a verb pays only for itself.
_HOMES = {
    "Report": "render.report",
    "Scores": "reading",
    "Table": "render.table",
    "bayes": "analysis.bayes",
    "compare": "analysis.compare",
    "contrast": "analysis.contrast",
    "example": "examples",
    "omnibus": "analysis.omnibus",
    "pairwise": "analysis.pairwise",
    "plot": "analysis.plot",
    "posthoc": "analysis.pairwise",
    "ranks": "analysis.ranking",
    "read_results": "reading",
    "save_plot": "analysis.plot",
    "summary": "analysis.summary",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # A type checker would take every misspelt name for one of these.

    def __getattr__(name: str) -> Any:
        if name == "stats":
            return import_module("imbstats.stats")
        if name not in _HOMES:
            raise AttributeError(f"module 'imbstats' has no attribute '{name}'")
        return getattr(import_module(f"imbstats.{_HOMES[name]}"), name)
