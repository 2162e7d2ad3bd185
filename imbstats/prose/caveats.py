"""Where two results of a report seem to disagree, the sentence that says why they need not."""

from collections.abc import Sequence

import numpy as np

from imbstats.analysis.omnibus import OmnibusTest
from imbstats.analysis.standing import Standing
from imbstats.errors import listed
from imbstats.prose.wording import terms


def caveats(standing: Standing, tests: Sequence[OmnibusTest]) -> list[str]:
    comparison, ranking = standing.comparison, standing.rankings[0]
    rejected = any(test.p_value <= comparison.procedure.alpha for test in tests)
    sentences = []
    if rejected and not comparison.verdict.any():
        sentences.append(
            "An omnibus test pools all the methods, so it can find a difference that no single "
            "comparison locates."
        )
    if not rejected and comparison.verdict.any():
        sentences.append("The pairwise tests decide on their own, whatever the omnibus tests say.")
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
    best, has_lost = terms(panel).best, (comparison.verdicts < 0).any(axis=1)
    kept, dropped = (
        listed((panel.methods[j] for j in standing.order if among[j]), most=4)
        for among in (standing.could_be_best & has_lost, ~standing.could_be_best & ~has_lost)
    )
    sentences = []
    if kept:
        sentences.append(
            f"Despite a significant loss, {kept} could still be the {best}: ruling a method out "
            "takes a stricter test."
        )
    if dropped and comparison.covers_all_pairs:
        sentences.append(
            f"Even without a significant loss, {dropped} cannot be the {best} at this confidence: "
            "that verdict adjusts for fewer tests."
        )
    return sentences
