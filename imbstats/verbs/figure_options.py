"""The keywords of `plot` and `save_plot`. Most serve only some kinds of figure."""

from collections.abc import Sequence
from typing import Annotated, Literal

from imbstats.keywords import Help
from imbstats.templates import TemplateName
from imbstats.verbs.leaderboard import Aggregate
from imbstats.verbs.options import Adjust, Against, Alpha, Control, RankKind, Test

_TESTED = "figures that show a test"
_PAIRS = "figures of pairs"

FigureKind = Annotated[
    Literal[
        "cd",
        "ranks",
        "matrix",
        "pair",
        "simplex",
        "profile",
        "forest",
        "performance-profile",
        "score-profile",
        "tradeoff",
        "leaderboard",
        "gain",
    ],
    Help("the figure (default cd)", "KIND", common=True),
]
FigureSize = Annotated[
    float | Sequence[float] | None,
    Help("the width in inches, and the height if it is not to follow", "INCHES", common=True),
]
FigureTemplate = Annotated[
    TemplateName | None, Help("the final width and the typeface of this kind of paper", common=True)
]
FigureAgainst = Annotated[Against, Help("the second side of the pairs", serves=_PAIRS)]
FigureControl = Annotated[
    Control,
    Help("one method that the others stand against", common=True, serves=f"cd and {_PAIRS}"),
]
FigureRanking = Annotated[
    RankKind,
    Help(
        "the ranks (default: friedman in cd, else aligned)", "KIND", serves="figures in rank order"
    ),
]
FigureTest = Annotated[Test, Help("the test (default wilcoxon)", serves=_TESTED)]
FigureAlpha = Annotated[Alpha, Help("the significance level", "LEVEL", serves=_TESTED)]
FigureAdjust = Annotated[Adjust, Help("the adjustment for multiple comparisons", serves=_TESTED)]
FigureAggregate = Annotated[
    Aggregate, Help("a panel for each; the first orders the methods", serves="the leaderboard")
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
