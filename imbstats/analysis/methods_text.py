"""The methods paragraph of a report, its references, and the record of how it was made."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from imbstats.analysis import wording
from imbstats.analysis.adjustments import ADJUSTMENTS
from imbstats.analysis.comparison import Comparison
from imbstats.analysis.rank_tests import OmnibusTest
from imbstats.analysis.standing import Standing
from imbstats.errors import listed
from imbstats.keywords import as_names
from imbstats.reading import Scores
from imbstats.version import __version__

REFERENCES = {
    "Benjamini and Hochberg, 1995": "J. R. Stat. Soc. B 57, 289–300",
    "Benjamini and Yekutieli, 2001": "Ann. Stat. 29, 1165–1188",
    "Bergmann and Hommel, 1988": "in Multiple Hypotheses Testing, Springer, 100–115",
    "Corani and Benavoli, 2015": "Mach. Learn. 100, 285–304",
    "Demšar, 2006": "J. Mach. Learn. Res. 7, 1–30",
    "Dunn, 1961": "J. Am. Stat. Assoc. 56, 52–64",
    "Finner, 1993": "J. Am. Stat. Assoc. 88, 920–923",
    "Friedman, 1937": "J. Am. Stat. Assoc. 32, 675–701",
    "Hochberg, 1988": "Biometrika 75, 800–802",
    "Hodges and Lehmann, 1962": "Ann. Math. Stat. 33, 482–497",
    "Hodges and Lehmann, 1963": "Ann. Math. Stat. 34, 598–611",
    "Holland and Copenhaver, 1987": "Biometrics 43, 417–423",
    "Holm, 1979": "Scand. J. Stat. 6, 65–70",
    "Hommel, 1988": "Biometrika 75, 383–386",
    "Iman and Davenport, 1980": "Commun. Stat. Theory Methods 9, 571–595",
    "Li, 2008": "J. Stat. Plan. Inference 138, 1521–1527",
    "Nadeau and Bengio, 2003": "Mach. Learn. 52, 239–281",
    "Quade, 1979": "J. Am. Stat. Assoc. 74, 680–683",
    "Rom, 1990": "Biometrika 77, 663–665",
    "Shaffer, 1986": "J. Am. Stat. Assoc. 81, 826–831",
    "Skillings and Mack, 1981": "Technometrics 23, 171–177",
    "Wilcoxon, 1945": "Biometrics Bull. 1, 80–83",
}
TEST_CITATIONS = {
    "wilcoxon": "Wilcoxon, 1945; Demšar, 2006",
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
            "The best-ranked method was picked from the data, so its comparisons are adjusted "
            "over all pairs."
        )
    if comparison.tested.test != "t" and standing.panel.missing != "worst":
        sentences.append(
            "Differences are the medians of Walsh averages (Hodges and Lehmann, 1963), with "
            "intervals that are not adjusted."
        )
    return " ".join(sentences)


def methods_on_folds(comparison: Comparison) -> str:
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


def references(texts: Sequence[str]) -> str:
    """The sources that these texts cite."""
    joined = " ".join(texts)
    # A citation opens a bracket or follows another: "Hommel, 1988" is also the end of a longer one.
    return " ".join(
        f"{key[:-6]} ({key[-4:]}), {source}."
        for key, source in REFERENCES.items()
        if f"({key}" in joined or f"; {key}" in joined
    )


def record(scores: Scores, options: Mapping[str, Any]) -> str:
    """What someone needs to make the same report again."""
    settings = _as_flags(options) or "default options"
    made = f"imbstats {__version__}, compare with {settings}."
    origin = [f"The input was {scores.name}."] if scores.paths else []
    return " ".join([made, *origin, *scores.notes, f"SHA-256 of the input: {scores.sha256}"])


def _as_flags(options: Mapping[str, Any]) -> str:
    """Keywords as the flags that would repeat them."""
    words = []
    for name, value in options.items():
        words.append(f"--{name.replace('_', '-')}")
        if isinstance(value, Mapping):
            words += [f"{key}={','.join(as_names(levels))}" for key, levels in value.items()]
        elif value is not True:
            words += as_names(value)
    return shlex.join(words)
