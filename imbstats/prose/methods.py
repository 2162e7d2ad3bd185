"""The paragraphs of a report that say what was compared, and how."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from imbstats.analysis import ADJUSTMENTS, Comparison, OmnibusTest, Posterior, Standing
from imbstats.errors import listed
from imbstats.layout import SOURCES, counted
from imbstats.prose import bayes, omnibus, wording
from imbstats.selection import Panel

DIRECTION = re.compile(r"(Higher|Lower) (.+) is better\.")
TEST_CITATIONS = {
    "wilcoxon": "Wilcoxon, 1945; Demšar, 2006",
    "rank-sum": "Wilcoxon, 1945",
    "sign": "Demšar, 2006",
    "corrected-t": "Nadeau and Bengio, 2003",
}


def data_sentences(panel: Panel) -> list[str]:
    datasets = wording.datasets_of(panel)
    return [f"We compared {counted(len(panel.methods), 'method')} on {datasets}.", *panel.notes]


def methods_over_datasets(
    standing: Standing, tests: Sequence[OmnibusTest], has_sizes: bool
) -> list[str]:
    comparison, panel = standing.comparison, standing.panel
    sentences = [
        f"We ordered the methods by mean {wording.RANK_NAMES[standing.rankings[0].kind]}.",
        *(omnibus.method(tests) if tests else []),
        *_pairs_method(comparison),
    ]
    if has_sizes:
        sentences.append(
            "The size of a difference is the Hodges-Lehmann estimate (Hodges and Lehmann, 1963), "
            "with an interval that is not adjusted."
        )
    return [*sentences, wording.best_set_method(panel, comparison.procedure.alpha)]


def methods_on_folds(comparison: Comparison) -> list[str]:
    sentences = _pairs_method(comparison)
    if comparison.tested.test == "rank-sum":
        sentences.append("The effect is A12 (Vargha and Delaney, 2000).")
    return [*sentences, "The conclusions hold for this data set alone."]


def posterior_method(posterior: Posterior) -> list[str]:
    has_several = len(posterior.panel.datasets) > 1
    source = "Benavoli et al., 2017" if has_several else "Corani and Benavoli, 2015"
    first, *rest = bayes.method_sentences(posterior)
    return [f"Posterior probabilities ({source}) come from the {first}", *rest]


def references(text: str) -> str:
    """The sources that the text cites, one on each line."""
    # A citation opens a bracket or follows another: "Hommel, 1988" is also the end of a longer one.
    cited = (name for name in SOURCES if f"({name}" in text or f"; {name}" in text)
    return "\n".join(str(SOURCES[name]) for name in sorted(cited))


def said_once(sentences: Mapping[str, Sequence[str]]) -> str:
    """The sentences of several named parts, each once, and saying to which parts it applies."""
    parts_of: dict[str, list[str]] = {}
    # Sentences at the same place in their parts speak of the same thing, so they stand together.
    for row in zip_longest(*map(dict.fromkeys, sentences.values())):
        for part, sentence in zip(sentences, row, strict=True):
            if sentence:
                parts_of.setdefault(sentence, []).append(part)
    shared: list[str] = []
    particular: dict[str, list[str]] = {}
    for sentence, parts in parts_of.items():
        if len(parts) == len(sentences) or _names_itself(sentence, parts):
            shared.append(sentence)
        else:
            particular.setdefault(listed(parts), []).append(sentence)
    exceptions = (
        f"For {parts}, {_continued(sentence)}"
        for parts, said in particular.items()
        for sentence in said
    )
    return " ".join([*_with_joint_directions(shared), *exceptions])


def _names_itself(sentence: str, parts: Sequence[str]) -> bool:
    """A part's name opens with its metric, which the sentence on its direction names."""
    match = DIRECTION.fullmatch(sentence)
    return match is not None and all(part.startswith(match[2]) for part in parts)


def _with_joint_directions(sentences: Sequence[str]) -> list[str]:
    """Metrics of one direction share a sentence."""
    directions = list(filter(None, map(DIRECTION.fullmatch, sentences)))
    joined = []
    for sentence in sentences:
        if (match := DIRECTION.fullmatch(sentence)) is not None:
            metrics = [other[2] for other in directions if other[1] == match[1]]
            sentence = f"{match[1]} {listed(metrics)} {'are' if metrics[1:] else 'is'} better."
        joined.append(sentence)
    return list(dict.fromkeys(joined))


def _continued(sentence: str) -> str:
    """A sentence of ours as the rest of another. A name such as ANOVA keeps its capital."""
    is_name = sentence[1:2].isupper() or sentence.startswith("Wilcoxon")
    return sentence if is_name else sentence[0].lower() + sentence[1:]


def _cited(text: str, citation: str) -> str:
    return f"{text} ({citation})" if citation else text


def _pairs_method(comparison: Comparison) -> list[str]:
    procedure, test = comparison.procedure, comparison.tested.test
    name = _cited(f"the {wording.name_of_test(comparison)}", TEST_CITATIONS.get(test, ""))
    details = wording.details_of_test(comparison, with_sample=False)
    sentences = [f"Pairs of methods were compared by {name}{details}."]
    sentences += wording.zero_rule(comparison)
    adjustment = ADJUSTMENTS[procedure.adjust[0]]
    if len(comparison.pairs) == 1 or not adjustment.promise:
        sentences.append(f"We judged significance at α = {procedure.alpha:g}, without adjustment.")
    else:
        sentences.append(
            f"We judged significance at α = {procedure.alpha:g} after adjusting over "
            f"{wording.family_name(comparison)} by the "
            f"{_cited(f'{adjustment.title} procedure', adjustment.citation)}, which "
            f"{adjustment.promise}."
        )
    return [*sentences, *wording.notes_of_test(comparison)]
