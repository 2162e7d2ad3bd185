"""The keywords that several verbs share, each with its type and its help."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from imbstats import stats
from imbstats.keywords import Help, Names
from imbstats.reading import ReadOptions

# Which scores are compared.
Metric = Annotated[Names, Help("the metric, where the file has several", common=True)]
Where = Annotated[
    Names | Mapping[str, Any],
    Help("only these levels or data sets; also 'size<5000'", "COLUMN=A,B", common=True),
]
By = Annotated[Names, Help("analyse each level on its own", "COLUMN", common=True)]
LowerIsBetter = Annotated[
    bool | Names | Mapping[str, Any],
    Help("lower scores win: all, or those such as 'metric=time'", "COLUMN=A", common=True),
]
HigherIsBetter = Annotated[
    bool | Names | Mapping[str, Any],
    Help("higher scores win: all, or those such as 'metric=auc'", "COLUMN=A"),
]
Missing = Annotated[
    Literal["refuse", "drop", "worst", "pairwise"],
    Help("for gaps: refuse (default), drop, worst or pairwise", "POLICY", common=True),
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

# Which methods, and how they are tested.
_Adjustment = Literal[stats.AdjustmentName, "nemenyi", "bonferroni-dunn"]
_WILCOXON = "the Wilcoxon signed-rank test"
_FOLDS = "a test on the folds of one data set"

Methods = Annotated[
    Names, Help("the first side of the pairs; alone, against the rest", common=True)
]
Against = Annotated[
    Names, Help("the second side of the pairs; alone, against the rest", common=True)
]
Control = Annotated[str | None, Help("one method that the others stand against", common=True)]
OnlyMethods = Annotated[Names, Help("only these methods", common=True)]
Highlight = Annotated[Names, Help("methods that stand out in figures", serves="figures")]

Test = Annotated[
    Literal["wilcoxon", "sign", "t", "corrected-t", "rank-sum"] | None,
    Help("wilcoxon (default), sign or t; on one data set corrected-t (folds) or rank-sum (runs)"),
]
Alpha = Annotated[float, Help("the significance level", "LEVEL")]
Adjust = Annotated[
    _Adjustment | Sequence[_Adjustment],
    Help("adjustments for multiple comparisons, of which the first decides"),
]
Alternative = Annotated[
    stats.AlternativeName,
    Help("two-sided (default), greater (the first method is better) or less", "SIDE"),
]
Zeros = Annotated[stats.ZeroRule, Help("the rule for zero differences", "RULE", serves=_WILCOXON)]
PMethod = Annotated[
    stats.PMethodName,
    Help("auto (default), exact, normal, or keel to check published tables", serves=_WILCOXON),
]
Folds = Annotated[int | None, Help("the folds of one cross-validation", "COUNT", serves=_FOLDS)]
TestFraction = Annotated[
    float | None, Help("or the share of rows in one test set", "SHARE", serves=_FOLDS)
]
RankKind = Annotated[
    stats.RankName | None,
    Help(
        "the ranks: aligned (default), friedman (where aligned ranks do not exist) or quade",
        "KIND",
        serves="ranks over several data sets",
    ),
]
Variance = Annotated[
    stats.VarianceName,
    Help("calibrated (default), or classic to reproduce papers", serves="post-hoc tests on ranks"),
]
Uncorrected = Annotated[
    bool, Help("leave out the correction for ties", serves="omnibus tests on ranks")
]
Seed = Annotated[
    int, Help("the seed of draws and permutations", serves="draws and sampled permutations")
]
Draws = Annotated[int, Help("how many draws", "COUNT", serves="what is sampled")]
NoSpread = Annotated[
    bool, Help("leave out the standard deviations", serves="the table of data sets by methods")
]
Percent = Annotated[
    bool, Help("print fractions in per cent", serves="scores that are fractions of 1")
]

# Leaderboards.
Aggregate = Annotated[
    stats.AggregateName | Sequence[stats.AggregateName] | None,
    Help(
        "mean, median, iqm, optimality-gap, rank, win-rate, elo, skill, improvability or solved; "
        "the first orders the methods",
        common=True,
    ),
]
Normalize = Annotated[
    Names,
    Help(
        "min-max, or the two methods that score 0 and 1",
        common=True,
        serves="the mean, median, IQM, optimality gap and share solved",
    ),
]
Target = Annotated[
    float | None,
    Help("the score to be reached", "SCORE", serves="the optimality gap and the share solved"),
]
Resample = Annotated[
    stats.ResampleName | None,
    Help(
        "datasets (default) for a claim about new data sets, or runs for one about these",
        "WHAT",
        serves="intervals from resampling",
    ),
]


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
