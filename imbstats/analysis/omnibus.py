"""Omnibus tests as rows of a table and as phrases."""

from __future__ import annotations

from dataclasses import dataclass, replace

from imbstats import stats
from imbstats.analysis.oriented import is_relative, oriented, require_datasets, require_magnitudes
from imbstats.keywords import took_effect
from imbstats.layout import numbers
from imbstats.selection.panel import Panel

TITLES = {
    "Aligned ranks": "aligned-ranks test",
    "Iman-Davenport": "Friedman test in Iman and Davenport's form",
    "ANOVA": "repeated-measures ANOVA",
}


@dataclass(frozen=True)
class OmnibusTest:
    """One test of the hypothesis that all methods perform alike."""

    name: str
    citation: str
    statistic: float
    df: tuple[float, ...]
    p_value: float
    p_method: str
    kendall_w: float | None = None
    notes: tuple[str, ...] = ()
    is_bound: bool = False
    """No sampled permutation was as extreme, so the p-value is only the sampling's floor."""
    chi_square_form: OmnibusTest | None = None
    """Friedman's own statistic, shown beside Iman and Davenport's, which decides."""

    @property
    def title(self) -> str:
        """The name inside a sentence."""
        return TITLES.get(self.name, f"{self.name} test")

    def forms(self) -> list[OmnibusTest]:
        return [self.chi_square_form, self] if self.chi_square_form else [self]

    def p_phrase(self) -> str:
        return numbers.p_phrase(self.p_value).replace("=", "≤" if self.is_bound else "=")

    def degrees(self) -> str:
        return ", ".join(f"{round(df, 1):.10g}" for df in self.df)

    def sentence(self) -> str:
        statistic = f"{'F' if self.df[1:] else 'χ²'}({self.degrees()})"
        return (
            f"The {self.title} gives {statistic} = {numbers.fixed(self.statistic, 2)}, "
            f"{self.p_phrase()} ({self.p_method}). {' '.join(self.notes)}"
        )


def rank_test(
    ranking: stats.Ranking, *, uncorrected: bool, seed: int, p_method: str = "auto"
) -> OmnibusTest:
    took_effect("uncorrected", "p_method", "seed")
    found = stats.omnibus(ranking, tie_correction=not uncorrected, p_method=p_method, seed=seed)
    notes: tuple[str, ...] = (f"Ties are {'not ' if uncorrected else ''}corrected for.",)
    source = found.p_method
    if found.permutations:
        source = f"{found.permutations:,} permutations"
        notes += (f"Permutations use seed {seed}.",)
    test = OmnibusTest("", "", found.statistic, (found.df,), found.pvalue, source, notes=notes)
    if found.permutations:
        test = replace(test, is_bound=found.pvalue * (found.permutations + 1) < 1.5)
    f_form = replace(test, statistic=found.f_statistic, df=found.f_df)
    if not ranking.complete:
        return replace(test, name="Skillings-Mack", citation="Skillings and Mack, 1981")
    if ranking.kind == "aligned":
        return replace(test, name="Aligned ranks", citation="Hodges and Lehmann, 1962")
    if ranking.kind == "quade":
        return replace(f_form, name="Quade", citation="Quade, 1979")
    if found.p_method == "F":
        test = replace(test, p_value=found.chi2_pvalue, p_method="chi-square")
    return replace(
        f_form,
        name="Iman-Davenport",
        citation="Friedman, 1937; Iman and Davenport, 1980",
        chi_square_form=replace(test, name="Friedman", kendall_w=found.kendall_w),
    )


def anova_test(panel: Panel) -> OmnibusTest:
    require_datasets(panel, "ANOVA")
    require_magnitudes(panel, "ANOVA")
    found = stats.repeated_measures_anova(oriented(panel), relative=is_relative(panel))
    sphericity = "cannot be tested with so few data sets"
    if found.sphericity_pvalue is not None:
        sphericity = f"has {numbers.p_phrase(found.sphericity_pvalue)} by Mauchly's test"
    note = (
        f"ANOVA is always corrected by Greenhouse and Geisser's ε (here {found.epsilon:.2f}). "
        f"Sphericity {sphericity}; normality of the residuals has "
        f"{numbers.p_phrase(found.normality_pvalue)} by the Shapiro-Wilk test."
    )
    df = tuple(found.epsilon * each for each in found.df)
    return OmnibusTest("ANOVA", "", found.statistic, df, found.pvalue, "F", notes=(note,))
