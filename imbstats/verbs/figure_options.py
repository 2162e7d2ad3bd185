"""The keywords of `plot` and `save_plot`. Most serve only some kinds of figure."""

from collections.abc import Sequence
from typing import Annotated, Literal

from imbstats.keywords import Help
from imbstats.templates import TemplateName
from imbstats.verbs import shared

_TESTED = "figures that show a test"
_PAIRS = "figures of pairs"

FigureName = Literal[
    "cd", "ranks", "matrix", "pair", "simplex", "profile", "forest", "performance-profile",
    "score-profile", "tradeoff", "leaderboard", "gain",
]  # fmt: skip
FigureKind = Annotated[FigureName, Help("the figure (default cd)", "KIND", common=True)]
FigureSize = Annotated[
    float | Sequence[float] | None,
    Help("the width in inches, and perhaps the height", "INCHES", common=True),
]
FigureTemplate = Annotated[
    TemplateName | None, Help("the final width and the typeface of this kind of paper", common=True)
]
FigureAgainst = Annotated[shared.Against, Help("the second side of the pairs", serves=_PAIRS)]
FigureControl = Annotated[
    shared.Control,
    Help("one method that the others stand against", common=True, serves=f"cd and {_PAIRS}"),
]
FigureRanking = Annotated[
    shared.RankKind,
    Help(
        "the ranks (default: friedman in cd, else aligned)", "KIND", serves="figures in rank order"
    ),
]
FigureTest = Annotated[shared.Test, Help("the test (default wilcoxon)", serves=_TESTED)]
FigureAlpha = Annotated[shared.Alpha, Help("the significance level", "LEVEL", serves=_TESTED)]
FigureAdjust = Annotated[
    shared.Adjust, Help("the adjustment for multiple comparisons", serves=_TESTED)
]
FigureAggregate = Annotated[
    shared.Aggregate,
    Help("a panel for each; the first orders the methods", serves="the leaderboard"),
]
FigureDraws = Annotated[
    int | None, Help("how many draws (default: as in its verb)", "COUNT", serves="what is sampled")
]
FigureRope = Annotated[
    float | None, Help("the largest difference that does not matter", "SIZE", serves="simplex")
]
X = Annotated[
    str | None, Help("the column across a profile or a gain", "COLUMN", serves="profile and gain")
]
