"""The keywords that several verbs share, beside those that select the scores."""

from collections.abc import Sequence
from typing import Annotated, Literal

from imbstats.keywords import Help, Names

AdjustmentName = Literal[
    "holm", "bonferroni", "hochberg", "hommel", "holland", "rom", "finner", "li", "shaffer",
    "bergmann-hommel", "benjamini-hochberg", "benjamini-yekutieli", "nemenyi", "bonferroni-dunn",
    "none",
]  # fmt: skip
RankName = Literal["aligned", "friedman", "quade"]
_WILCOXON = "the Wilcoxon signed-rank test"
_FOLDS = "a test on the folds of one data set"

Methods = Annotated[
    Names, Help("the first side of the pairs; alone, against all the others", common=True)
]
Against = Annotated[
    Names, Help("the second side of the pairs; alone, against all the others", common=True)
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
    AdjustmentName | Sequence[AdjustmentName],
    Help("adjustments for multiple comparisons, of which the first decides"),
]
Alternative = Annotated[
    Literal["two-sided", "greater", "less"],
    Help("two-sided (default), greater (the first method is better) or less", "SIDE"),
]
Zeros = Annotated[
    Literal["demsar", "drop", "pratt", "split"],
    Help("the rule for zero differences", "RULE", serves=_WILCOXON),
]
PMethod = Annotated[
    Literal["auto", "exact", "normal", "keel"],
    Help("auto (default), exact, normal, or keel to check published tables", serves=_WILCOXON),
]
Folds = Annotated[int | None, Help("the folds of one cross-validation", "COUNT", serves=_FOLDS)]
TestFraction = Annotated[
    float | None, Help("or the share of rows in one test set", "SHARE", serves=_FOLDS)
]
RankKind = Annotated[
    RankName | None,
    Help(
        "the ranks: aligned (default), friedman (where aligned ranks do not exist) or quade",
        "KIND",
        serves="ranks over several data sets",
    ),
]
Variance = Annotated[
    Literal["calibrated", "classic"],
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
