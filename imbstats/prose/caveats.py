"""Where two results of a report seem to disagree, the sentence that says why they need not."""

from collections.abc import Sequence

import numpy as np

from imbstats.analysis import OmnibusTest, Standing
from imbstats.errors import listed
from imbstats.prose.wording import terms

OMNIBUS_POOLS = (
    "An omnibus test pools all the methods, so it can find a difference that no single comparison "
    "locates."
)
PAIRS_DECIDE = "The pairwise tests decide on their own, whatever the omnibus tests say."


def caveats(standing: Standing, tests: Sequence[OmnibusTest]) -> list[str]:
    comparison, ranking = standing.comparison, standing.rankings[0]
    rejected = any(test.p_value <= comparison.procedure.alpha for test in tests)
    sentences = []
    if rejected and not comparison.verdict.any():
        sentences.append(OMNIBUS_POOLS)
    if tests and not rejected and comparison.verdict.any():
        sentences.append(PAIRS_DECIDE)
    ranks = ranking.mean_ranks
    upsets = np.argwhere((comparison.verdicts > 0) & (ranks[:, np.newaxis] > ranks))
    if len(upsets):
        names = standing.panel.methods
        cases = listed((f"{names[a]} over {names[b]}" for a, b in upsets), most=3)
        sentences.append(
            f"The pairwise test favours {cases}, against the order of the mean ranks; ranks "
            "depend on the other methods in the table, and the pairwise test does not."
        )
    return [*sentences, *_best_set_caveats(standing)]


def _best_set_caveats(standing: Standing) -> list[str]:
    panel, comparison = standing.panel, standing.comparison
    best, has_lost = terms(panel).best_method, (comparison.verdicts < 0).any(axis=1)
    kept, dropped = (
        [panel.methods[j] for j in standing.order if among[j]]
        for among in (standing.could_be_best & has_lost, ~standing.could_be_best & ~has_lost)
    )
    sentences = []
    if kept:
        subject, them = _losing(kept)
        sentences.append(
            f"Although {subject} a pairwise test, the stricter test for the {best} method does "
            f"not rule {them} out."
        )
    if dropped and comparison.covers_all_pairs:
        subject, them = _losing(dropped)
        sentences.append(
            f"Although {subject} no pairwise test, the separate test for the {best} method "
            f"rules {them} out."
        )
    return sentences


def _losing(names: Sequence[str]) -> tuple[str, str]:
    """The names with their verb, and their pronoun."""
    return (f"{listed(names, most=4)} lose", "them") if names[1:] else (f"{names[0]} loses", "it")
