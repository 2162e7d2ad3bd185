"""The sentences that say how a family of tests was decided."""

from collections.abc import Sequence

from imbstats.analysis import ADJUSTMENTS


def decision_sentences(alpha: float, adjust: Sequence[str], count: int, family: str) -> list[str]:
    """Alpha, the family, and what each adjustment promises."""
    if count == 1:
        return [f"One comparison, at α = {alpha:g}, so nothing is adjusted."]
    deciding, *others = (ADJUSTMENTS[name] for name in adjust)
    how = f"without adjustment, so errors add up over {family}"
    if deciding.promise:
        how = f"after {deciding.title} adjustment over {family}, which {deciding.promise}"
    promises = (f"{other.title} {other.promise}." for other in others if other.promise)
    return [f"Decided at α = {alpha:g} {how}.", *promises]
