"""Omnibus tests in words."""

from collections.abc import Sequence

from imbstats.analysis import OmnibusTest
from imbstats.errors import listed
from imbstats.layout import numbers

TITLES = {
    "Aligned ranks": "aligned-ranks test",
    "Iman-Davenport": "Friedman test",
    "ANOVA": "repeated-measures ANOVA",
}
CITATIONS = {
    "Aligned ranks": "Hodges and Lehmann, 1962",
    "Iman-Davenport": "Friedman, 1937; Iman and Davenport, 1980",
    "Quade": "Quade, 1979",
    "Skillings-Mack": "Skillings and Mack, 1981",
}


def title(test: OmnibusTest) -> str:
    return TITLES.get(test.name, f"{test.name} test")


def full_title(test: OmnibusTest) -> str:
    return title(test) + (" in Iman and Davenport's form" if test.chi_square_form else "")


def degrees(test: OmnibusTest) -> list[str]:
    return [f"{round(df, 1):.10g}" for df in test.df]


def p_value(test: OmnibusTest, digits: int | None = None) -> str:
    return ("≤" if test.is_bound else "") + numbers.p_value(test.p_value, digits)


def outcome(test: OmnibusTest) -> str:
    """The statistic with its degrees of freedom, and the p-value."""
    statistic = f"{'F' if test.df[1:] else 'χ²'}({', '.join(degrees(test))})"
    p = numbers.phrase("p", p_value(test))
    return f"{statistic} = {numbers.spelled(numbers.two_places(test.statistic))}, {p}"


def sentence(test: OmnibusTest) -> str:
    """For the note of a table that shows no test."""
    result = f"The {full_title(test)} gives {outcome(test)} ({test.p_method})."
    return " ".join([result, *notes(test)])


def verdict(tests: Sequence[OmnibusTest], alpha: float) -> str:
    """Whether the methods differ at all."""
    rejecting, others = (
        "; ".join(f"{title(t)}: {outcome(t)}" for t in tests if (t.p_value <= alpha) == rejects)
        for rejects in (True, False)
    )
    if not rejecting:
        return f"No overall difference between the methods is shown ({others})."
    if not others:
        return f"The methods differ overall ({rejecting})."
    return f"An overall difference is shown ({rejecting}), but not by every test ({others})."


def method(tests: Sequence[OmnibusTest]) -> list[str]:
    """For a methods paragraph."""
    names = (
        f"the {full_title(test)}" + (f" ({CITATIONS[test.name]})" if test.name in CITATIONS else "")
        for test in tests
    )
    ties = "with" if tests[0].ties_corrected else "without"
    sentences = [f"We tested for an overall difference by {listed(names)}, {ties} tie correction."]
    tests_by_source: dict[str, list[str]] = {}
    for test in tests:
        if "permutation" in test.p_method or test.p_method == "exact":
            seeded = f"{test.p_method} (seed {test.seed})"
            source = "all permutations" if test.seed is None else seeded
            tests_by_source.setdefault(source, []).append(f"the {title(test)}")
    for source, titles in tests_by_source.items():
        noun, verb = ("p-values", "come") if len(titles) > 1 else ("p-value", "comes")
        sentences.append(f"The {noun} of {listed(titles)} {verb} from {source}.")
    return [*sentences, *(note for test in tests for note in _anova_notes(test))]


def notes(test: OmnibusTest) -> list[str]:
    if test.anova is not None:
        return _anova_notes(test)
    seed = [] if test.seed is None else [f"Permutations use seed {test.seed}."]
    return [f"Ties are {'' if test.ties_corrected else 'not '}corrected for.", *seed]


def _anova_notes(test: OmnibusTest) -> list[str]:
    if (found := test.anova) is None:
        return []
    sphericity = "cannot be tested with so few data sets"
    if found.sphericity_pvalue is not None:
        sphericity = f"has {numbers.p_phrase(found.sphericity_pvalue)} by Mauchly's test"
    return [
        f"ANOVA is always corrected by Greenhouse and Geisser's ε (here {found.epsilon:.2f}).",
        f"Sphericity {sphericity}; normality of the residuals has "
        f"{numbers.p_phrase(found.normality_pvalue)} by the Shapiro-Wilk test.",
    ]
