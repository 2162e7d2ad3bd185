"""The rule of thumb of García et al. (2007), and what it and the overlap region suggest."""

import pandas as pd

from imblearn_core.overlap.region import Region

# The paper gives no thresholds. These separate its two experiments.
_LARGE_ERROR = 0.05
_SIMILAR_RATIO = 2.0
_IMBALANCED_RATIO = 1.5
_FEW_ROWS = 30
_NEAR_CHANCE_AUC = 0.6


def minority_of(positives: int, negatives: int) -> str | None:
    """The smaller class, or None if the two are about balanced."""
    if max(positives, negatives) < _IMBALANCED_RATIO * min(positives, negatives):
        return None
    return "positive" if positives < negatives else "negative"


def with_similar_errors(metrics: pd.DataFrame, minority: str | None) -> list[str]:
    """The classifiers that err much on the majority, and not far more on the minority."""
    if minority is None:
        return []
    rates = ["tp_rate", "tn_rate"] if minority == "positive" else ["tn_rate", "tp_rate"]
    on_minority, on_majority = (1 - metrics[rate] for rate in rates)
    large = on_majority.round(9) >= _LARGE_ERROR
    return list(metrics.index[large & (on_minority <= _SIMILAR_RATIO * on_majority)])


def rule_applies(metrics: pd.DataFrame, minority: str | None) -> bool:
    """Whether most classifiers show the errors of a minority that dominates the overlap."""
    return 2 * len(with_similar_errors(metrics, minority)) > len(metrics)


def read(metrics: pd.DataFrame, region: Region, positives: int, negatives: int) -> str:
    """A paragraph that claims no more than the two kinds of evidence support."""
    minority = minority_of(positives, negatives)
    sentences = [
        _rule(metrics, minority),
        _conclusion(region, minority, rule_applies(metrics, minority)),
    ]
    if metrics["auc"].max() < _NEAR_CHANCE_AUC:
        sentences.append("No classifier does much better than chance on these inputs.")
    if min(positives, negatives) < _FEW_ROWS:
        sentences.append(f"With {min(positives, negatives)} rows in a class, all of this is rough.")
    if region.dominant != "no overlap":
        sentences.append(
            "Wrong labels, or a boundary that none of these classifiers can learn, look like "
            "overlap too."
        )
    return " ".join(sentences)


def _rule(metrics: pd.DataFrame, minority: str | None) -> str:
    if minority is None:
        return "The classes are about balanced, so the rule of thumb has nothing to say."
    count = len(with_similar_errors(metrics, minority))
    verdict = "applies" if rule_applies(metrics, minority) else "does not apply"
    return (
        f"The rule of thumb {verdict}: for {count} of {len(metrics)} classifiers the error on "
        "the majority is large and that on the minority similar or smaller."
    )


def _conclusion(region: Region, minority: str | None, rule: bool) -> str:
    dominant = region.dominant
    if dominant == "no overlap":
        return "The neighbours show little or no overlap."
    if dominant == "unclear":
        return "The neighbours leave open which class has more rows in the overlap."
    if minority is None:
        return f"The neighbours suggest that the {dominant}s dominate the overlap."
    if dominant == minority and rule:
        return "The neighbours agree: the minority probably dominates the overlap."
    if dominant == minority:
        return "The neighbours nevertheless suggest that the minority dominates the overlap."
    if rule:
        return (
            "The neighbours disagree: the majority has more rows in the overlap as a whole, "
            "though the minority may dominate a part of it."
        )
    return "The neighbours suggest the usual case: the majority dominates the overlap as well."
