"""The methods paragraph of a report."""

from collections.abc import Sequence

from imbstats.analysis.adjustments import ADJUSTMENTS
from imbstats.analysis.comparison import Comparison
from imbstats.analysis.omnibus import OmnibusTest
from imbstats.analysis.standing import Standing
from imbstats.errors import listed
from imbstats.prose import wording

TEST_CITATIONS = {
    "wilcoxon": "Wilcoxon, 1945; Demšar, 2006",
    "rank-sum": "Wilcoxon, 1945",
    "sign": "Demšar, 2006",
    "corrected-t": "Nadeau and Bengio, 2003",
}


def methods_over_datasets(standing: Standing, tests: Sequence[OmnibusTest]) -> str:
    comparison = standing.comparison
    omnibus = listed(_cited(f"the {test.title}", test.citation) for test in tests)
    sentences = [
        f"We ordered the methods by mean {wording.RANK_NAMES[standing.rankings[0].kind]} and "
        f"tested whether they all perform alike with {omnibus}.",
        *_pairs_method(comparison),
    ]
    if comparison.pairs.kind == "all" and len(comparison.pairs) > 1:
        sentences.append(
            "The first-ranked method was picked from the data, so its comparisons are adjusted "
            "over all pairs."
        )
    if comparison.tested.test != "t":
        sentences.append(
            "Differences are the medians of Walsh averages (Hodges and Lehmann, 1963), with "
            "intervals that are not adjusted."
        )
    return " ".join(sentences)


def methods_on_folds(comparison: Comparison) -> str:
    if comparison.tested.test == "rank-sum":
        closing = (
            "The effect is A12 (Vargha and Delaney, 2000). The conclusions hold for this problem "
            "or test set alone."
        )
        return " ".join([*_pairs_method(comparison), closing])
    closing = (
        "Posterior probabilities come from the Bayesian correlated t test (Corani and Benavoli, "
        "2015). The conclusions hold for this data set alone."
    )
    return " ".join([*_pairs_method(comparison), closing])


def _cited(text: str, citation: str) -> str:
    return f"{text} ({citation})" if citation else text


def _pairs_method(comparison: Comparison) -> list[str]:
    procedure, test = comparison.procedure, comparison.tested.test
    name = _cited(f"the {wording.name_of_test(comparison)}", TEST_CITATIONS.get(test, ""))
    sentences = [f"We compared pairs of methods with {name}{wording.details_of_test(comparison)}."]
    if test == "wilcoxon":
        sentences.append(wording.ZERO_RULES[procedure.zeros])
    adjustment = ADJUSTMENTS[procedure.adjust[0]]
    if len(comparison.pairs) == 1 or not adjustment.promise:
        return [*sentences, f"We decided at α = {procedure.alpha:g}, without adjustment."]
    return [
        *sentences,
        f"We decided at α = {procedure.alpha:g} after adjusting over "
        f"{wording.family_name(comparison)} by the "
        f"{_cited(f'{adjustment.title} procedure', adjustment.citation)}, which "
        f"{adjustment.promise}.",
    ]
