"""Tests of the hypothesis that all methods perform alike."""

from dataclasses import dataclass, replace

from imbstats import stats
from imbstats.analysis.inputs import is_relative, oriented, require_datasets, require_magnitudes
from imbstats.keywords import took_effect
from imbstats.selection import Panel


@dataclass(frozen=True)
class OmnibusTest:
    """One test of the hypothesis that all methods perform alike."""

    name: str
    statistic: float
    df: tuple[float, ...]
    p_value: float
    p_method: str
    kendall_w: float | None = None
    ties_corrected: bool = True
    seed: int | None = None
    """Of the permutations, if they were sampled."""
    anova: stats.Anova | None = None
    is_bound: bool = False
    """No sampled permutation was as extreme, so the p-value is only the sampling's floor."""
    chi_square_form: OmnibusTest | None = None
    """Friedman's own statistic, shown beside Iman and Davenport's, which decides."""

    def forms(self) -> list[OmnibusTest]:
        return [self.chi_square_form, self] if self.chi_square_form else [self]


def rank_test(
    ranking: stats.Ranking,
    *,
    uncorrected: bool,
    seed: int,
    p_method: stats.OmnibusPMethodName = "auto",
) -> OmnibusTest:
    took_effect("uncorrected", "seed")
    found = stats.omnibus(ranking, tie_correction=not uncorrected, p_method=p_method, seed=seed)
    test = OmnibusTest("", found.statistic, (found.df,), found.pvalue, found.p_method)
    test = replace(test, ties_corrected=not uncorrected)
    if found.permutations:
        is_bound = found.pvalue * (found.permutations + 1) < 1.5
        source = f"{found.permutations:,} permutations"
        test = replace(test, p_method=source, seed=seed, is_bound=is_bound)
    f_form = replace(test, statistic=found.f_statistic, df=found.f_df)
    if not ranking.complete:
        return replace(test, name="Skillings-Mack")
    if ranking.kind == "aligned":
        return replace(test, name="Aligned ranks")
    if ranking.kind == "quade":
        return replace(f_form, name="Quade")
    if found.p_method == "F":
        test = replace(test, p_value=found.chi2_pvalue, p_method="chi-square")
    return replace(
        f_form,
        name="Iman-Davenport",
        chi_square_form=replace(test, name="Friedman", kendall_w=found.kendall_w),
    )


def anova_test(panel: Panel) -> OmnibusTest:
    require_datasets(panel, "ANOVA")
    require_magnitudes(panel, "ANOVA")
    found = stats.repeated_measures_anova(oriented(panel), relative=is_relative(panel))
    df = tuple(found.epsilon * each for each in found.df)
    return OmnibusTest("ANOVA", found.statistic, df, found.pvalue, "F", anova=found)
