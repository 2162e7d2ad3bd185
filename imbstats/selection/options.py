"""The keywords that say which scores are compared. Every analysis takes them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypedDict

from imbstats.keywords import Help, Names
from imbstats.reading import ReadOptions

Metric = Annotated[Names, Help("the metric, where the file has several", common=True)]
Where = Annotated[
    Names | Mapping[str, Any],
    Help("keep only these levels or data sets; also as in 'size<5000'", "COLUMN=A,B", common=True),
]
By = Annotated[Names, Help("analyse each level on its own", "COLUMN", common=True)]
LowerIsBetter = Annotated[
    bool | Names | Mapping[str, Any],
    Help("for all the scores, or for those named", "COLUMN=A", common=True),
]
HigherIsBetter = Annotated[
    bool | Names | Mapping[str, Any], Help("for all the scores, or for those named", "COLUMN=A")
]
Missing = Annotated[
    Literal["refuse", "drop", "worst", "pairwise"],
    Help("missing scores", "POLICY", common=True),
]
Split = Annotated[str | None, Help("test (default) or train")]
Fill = Annotated[
    float | Names | Mapping[str, float],
    Help("a failed run's score under --missing worst, or one for each metric", "METRIC=SCORE"),
]
_SCALE = "what uses the size of differences over several data sets"
Relative = Annotated[
    bool, Help("compare relative differences; the default where scales differ", serves=_SCALE)
]
Absolute = Annotated[bool, Help("compare plain differences, whatever the scales", serves=_SCALE)]


class SelectOptions(TypedDict, total=False):
    """The keywords that `select` takes."""

    metric: Metric
    where: Where
    by: By
    split: Split
    lower_is_better: LowerIsBetter
    higher_is_better: HigherIsBetter


class Options(ReadOptions, total=False):
    """The keywords of every analysis that are seldom needed, and so stay out of signatures."""

    split: Split
    fill: Fill
    rename: Annotated[
        Names | Mapping[str, str],
        Help("display names of methods, levels, data sets or the metric", "OLD=NEW"),
    ]
    digits: Annotated[
        int | None, Help("decimals of the main figures in print", "COUNT", serves="tables")
    ]
