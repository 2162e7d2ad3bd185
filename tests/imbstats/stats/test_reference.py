"""Every group of values in the reference file, which was computed in exact arithmetic."""

import csv
import itertools
import json
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from imbstats import stats
from imbstats.stats.families.adjustments import possible_true_counts, rom_levels

TABLES = ["demsar2006", "demsar2006_untied", "garcia2008", "garcia2010"]
PLAIN = ["bonferroni", "holm", "hochberg", "hommel", "holland", "finner", "li", "rom"]


def close(actual, expected):
    assert_allclose(actual, expected, rtol=1e-9, atol=0)


def probabilities(result):
    return np.column_stack([result.p_better, result.p_equivalent, result.p_worse])


@pytest.fixture(scope="module")
def reference(shared):
    return json.loads((shared / "reference" / "statistics.json").read_text())


@pytest.fixture(scope="module")
def load(shared):
    def load(name):
        with (shared / "reference" / name).open() as file:
            header, *rows = csv.reader(file)
        return header[1:], np.array([row[1:] for row in rows], dtype=float)

    return load


@pytest.fixture(params=TABLES)
def table(request, reference, load):
    expected = reference["datasets"][request.param]
    _, scores = load(expected["file"])
    return scores, *np.triu_indices(scores.shape[1], 1), expected


@pytest.mark.parametrize("zeros", stats.ZERO_RULES)
def test_wilcoxon(table, zeros):
    scores, first, second, expected = table
    pairs = expected["wilcoxon"]["pairs"]
    rows = [pair["split_drop_odd" if zeros == "demsar" else zeros] for pair in pairs]

    def run(**options):
        return stats.wilcoxon_pairs(scores, first, second, zeros=zeros, **options)

    assert run().ties.tolist() == [pair["zeros"] for pair in pairs]
    assert run().r_plus.tolist() == [row["r_plus"] for row in rows]
    assert run().r_minus.tolist() == [row["r_minus"] for row in rows]
    close(run().pvalue, [row["p_exact"] for row in rows])
    close(run(alternative="greater").pvalue, [row["p_exact_greater"] for row in rows])
    close(run(p_method="normal").pvalue, [row["p_normal"] for row in rows])


@pytest.mark.parametrize("kind", stats.RANK_KINDS)
@pytest.mark.parametrize("form", ["uncorrected", "tie_corrected"])
def test_omnibus(table, kind, form):
    scores, _, _, expected = table
    expected = expected["omnibus"][kind]
    ranking = stats.rank_methods(scores, kind)
    close(ranking.mean_ranks, expected["ranks"])
    test = stats.omnibus(ranking, tie_correction=form == "tie_corrected", p_method="asymptotic")
    if kind != "quade":
        chi2 = expected[form]
        close(
            [test.statistic, test.df, test.chi2_pvalue], [chi2[x] for x in ("statistic", "df", "p")]
        )
    if kind != "aligned":
        f = expected[form if kind == "quade" else f"iman_davenport_{form}"]
        close([test.f_statistic, *test.f_df, test.f_pvalue], [f["statistic"], *f["df"], f["p"]])


@pytest.mark.parametrize("kind", stats.RANK_KINDS)
@pytest.mark.parametrize(("variance", "key"), [("classic",) * 2, ("calibrated", "permutation")])
def test_posthoc(table, kind, variance, key):
    scores, first, second, expected = table
    k, ranking = scores.shape[1], stats.rank_methods(scores, kind)
    test = stats.posthoc_pairs(ranking, first, second, variance=variance)
    close(test.standard_error**2, expected["omnibus"][kind]["variance"][key])
    control, pairs = (expected["posthoc"][kind][key][family] for family in ("control", "all_pairs"))
    close(test.statistic, pairs["z"])
    close(test.pvalue, pairs["p"])
    close(test.pvalue[: k - 1], control["p"])
    for method in PLAIN:
        close(stats.adjust(test.pvalue[: k - 1], method), control[method])
    for method, ranks in itertools.product(
        ["bonferroni", "holm", "shaffer", "bergmann-hommel"], [None, ranking.mean_ranks]
    ):
        adjusted = stats.adjust(test.pvalue, method, first=first, second=second, mean_ranks=ranks)
        close(adjusted, pairs[method.replace("-", "_")])
    order = np.argsort(test.pvalue)
    close(np.maximum.accumulate(adjusted[order]), np.take(pairs["bergmann_hommel_monotone"], order))
    if "nemenyi" in pairs:
        assert_allclose(stats.nemenyi(test.statistic, k), pairs["nemenyi"], rtol=1e-8, atol=1e-13)
        for alpha, difference in pairs["nemenyi_cd"].items():
            close(stats.critical_difference(test.standard_error, k, float(alpha)), difference)


def test_contrast_estimates(table):
    scores, _, _, expected = table
    close(stats.contrast_estimates(scores), expected["contrast"]["matrix"])


@pytest.mark.parametrize("name", ["demsar2006", "garcia2008", "garcia2010"])
def test_bayes(reference, load, name):
    expected = reference["datasets"][name]
    methods, scores = load(expected["file"])
    for row in expected["bayes"]["pairs"]:
        pair = [methods.index(row["first"])], [methods.index(row["second"])]
        sign = stats.bayes_pairs(scores, *pair, rope=row["rope"], kind="sign")
        assert_allclose(probabilities(sign)[0], row["sign"], atol=1e-9, rtol=0)
        signed_rank = stats.bayes_pairs(scores, *pair, rope=row["rope"])
        assert_allclose(probabilities(signed_rank)[0], row["signed_rank"], atol=0.008, rtol=0)


def test_correlated_t(reference, load):
    expected = reference["correlated_t"]
    methods, folds = load(expected["file"])
    for row in expected["pairs"]:
        pair = [methods.index(row["first"])], [methods.index(row["second"])]
        test = stats.corrected_t_pairs(folds, *pair, test_fraction=expected["rho"])
        close(
            [test.mean_difference, test.scale, test.n - 1],
            [[row[x]] for x in ("mean", "scale", "df")],
        )
        posterior = stats.correlated_t_pairs(
            folds, *pair, test_fraction=expected["rho"], rope=expected["rope"]
        )
        close(probabilities(posterior)[0], row["probabilities"])


def test_rom_constants(reference):
    expected = reference["rom_constants"]
    close(rom_levels(12, expected["alpha"]), expected["largest_p_first"])


@pytest.mark.parametrize("method", PLAIN)
def test_adjustment_vectors(reference, method):
    for case in reference["adjustment_vectors"]["cases"]:
        close(stats.adjust(case["p"], method), case[method])


def test_rom_at_its_own_level_is_the_smallest_alpha_that_rejects(reference):
    for case in reference["adjustment_vectors"]["cases"]:
        for i, alpha in enumerate(case["rom_inverted"]):
            close(stats.adjust(case["p"], "rom", alpha=alpha)[i], alpha)


def test_exhaustive_sets(reference, partitions):
    expected = reference["exhaustive_sets"]
    for k, counts in expected["shaffer_true_counts"].items():
        assert possible_true_counts(int(k)).tolist() == counts
    # The enumeration that other tests hold Bergmann-Hommel against is itself complete.
    for k, count in expected["count"].items():
        assert len(partitions(int(k))) - 1 == count


def test_printed_by_demsar(reference, load):
    printed = reference["printed"]["demsar2006"]
    _, scores = load("demsar2006_untied.csv")
    ranking = stats.rank_methods(scores, "friedman")
    test = stats.omnibus(ranking, tie_correction=False)
    error = stats.posthoc_pairs(ranking, [0], [1], variance="classic").standard_error
    assert ranking.mean_ranks.round(3).tolist() == printed["ranks"]
    assert round(test.statistic, 2) == printed["friedman"]
    assert round(test.f_statistic, 2) == printed["iman_davenport"]
    assert round(stats.critical_difference(error, 4), 2) == printed["cd_05"]
    assert round(stats.critical_difference(error, 4, 0.1), 2) == printed["cd_10"]
    dunn = stats.critical_difference(error, 4, control=True)
    assert math.floor(100 * dunn) / 100 == printed["bonferroni_dunn_cd"]
    _, scores = load("demsar2006.csv")
    pair = stats.wilcoxon(scores[:, 1], scores[:, 0])
    assert [pair.r_plus, pair.r_minus] == printed["wilcoxon_m_vs_c45"]


def test_printed_by_garcia_2008(reference, load):
    printed = reference["printed"]["garcia2008"]
    ranking = stats.rank_methods(load("garcia2008.csv")[1], "friedman")
    first, second = np.triu_indices(5, 1)
    p = stats.posthoc_pairs(ranking, first, second, variance="classic").pvalue
    assert_allclose(p, printed["p"], rtol=0.02)
    kept = stats.adjust(p, "bergmann-hommel", first=first, second=second) > 0.05
    assert np.column_stack([first, second])[kept].tolist() == printed["bergmann_hommel_retained_05"]


def test_printed_by_garcia_2010(reference, load):
    printed = reference["printed"]["garcia2010"]
    _, scores = load("garcia2010.csv")
    friedman, quade = stats.rank_methods(scores, "friedman"), stats.rank_methods(scores, "quade")
    test = stats.omnibus(friedman, tie_correction=False)
    p, quade_p = (
        stats.posthoc_pairs(ranking, [0, 0, 0], [1, 2, 3], variance="classic").pvalue
        for ranking in (friedman, quade)
    )
    found = {
        "friedman": test.statistic,
        "p": test.chi2_pvalue,
        "iman_davenport_p": test.f_pvalue,
        "unadjusted": p,
        "quade_ranks": quade.mean_ranks,
        "quade_classic_unadjusted": quade_p,
    } | {method: stats.adjust(p, method) for method in ("holm", "holland", "li")}
    for name, value in found.items():
        assert_allclose(value, printed[name], rtol=1e-4, err_msg=name)
