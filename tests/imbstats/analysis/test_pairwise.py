import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats as scipy_stats
from statsmodels.stats.multitest import multipletests

import imbstats
from imbstats import InputError

PAPER_NAMES = {"SL": "SafeL.", "SMT": "SMOTE", "CS": "OVO-CS", "Std-OVO": "OVO"}
PAPER_PAIRS = {
    "methods": ["ROS", "SafeL.", "SMT-ENN", "SMOTE", "OVO-CS"],
    "against": ["Base", "OVO", "Global-CS", "Static-SMT"],
}


def wide(values):
    values = np.asarray(values, dtype=float)
    index = pd.Index([f"d{i}" for i in range(len(values))], name="dataset")
    return pd.DataFrame(values, index, [f"m{j}" for j in range(values.shape[1])])


def printed(shared, number):
    rows = pd.read_csv(shared / "paper" / "tables15_22.csv").query("table == @number")
    return rows.reset_index(drop=True)


def test_table_18_follows_from_table_9(shared):
    ours = imbstats.pairwise(imbstats.example("table09"), p_method="keel", **PAPER_PAIRS)
    theirs = printed(shared, 18)
    sides = [[PAPER_NAMES.get(n, n) for n in c.split(" vs. ")] for c in theirs.comparison]
    assert ours.data[["method", "against"]].to_numpy().tolist() == sides
    columns = ["r_plus", "r_minus", "p_value"]
    np.testing.assert_allclose(ours.data[columns], theirs[columns], atol=5.1e-7, rtol=0)
    assert "0.041067" in ours.to_text()
    assert "KEEL" in ours.note


def test_eleven_sums_of_table_17_follow_from_table_3(shared, table3):
    ours, theirs = imbstats.pairwise(table3, **PAPER_PAIRS).data, printed(shared, 17)
    assert ((ours.r_plus == theirs.r_plus) & (ours.r_minus == theirs.r_minus)).sum() == 11


@pytest.mark.parametrize(
    ("name", "r_plus", "r_minus", "p", "shown"),
    [
        ("decimal_ties", 31, 5, 0.0859375, "0.0859"),
        ("ratio_ties", 29, 7, 0.1640625, "0.1641"),
        ("equal_differences", 1372.5, 457.5, 0.000134514, "0.0001"),
        ("straight_wins", 5050, 0, 1.57772e-30, "1.6e-30"),
        *[
            (name, 44, 1, 0.0078125, "0.0078")
            for name in [
                "median_misleads",
                "summary_rows",
                "excel_europe",
                "mean_std",
                "long_shuffled",
                "long_error",
            ]
        ],
    ],
)
def test_cases(cases, name, r_plus, r_minus, p, shown):
    table = imbstats.pairwise(cases / f"{name}.csv", higher_is_better="error" not in name)
    (row,) = table.data.itertuples()
    assert (row.method, row.r_plus, row.r_minus) == ("A", r_plus, r_minus)
    assert row.p_value == pytest.approx(p, rel=1e-5, abs=0)
    assert shown in table.to_text()


@given(st.integers(0, 10_000))
def test_order_scale_and_direction_change_nothing(seed):
    rng = np.random.default_rng(seed)
    frame = wide(rng.integers(60, 70, (9, 4)) / 100)
    pairs = {"methods": ["m0", "m1"], "against": ["m2", "m3"]}
    expected = imbstats.pairwise(frame, **pairs).data
    shuffled = frame.iloc[rng.permutation(9), rng.permutation(4)]
    for same in (
        imbstats.pairwise(shuffled, **pairs),
        imbstats.pairwise(frame * 100, **pairs),
        imbstats.pairwise(1 - frame, lower_is_better=True, **pairs),
    ):
        pd.testing.assert_frame_equal(same.data, expected)
    swapped = imbstats.pairwise(frame, methods=["m2", "m3"], against=["m0", "m1"]).data
    swapped = swapped.sort_values(["against", "method"], ignore_index=True)
    assert swapped.r_minus.tolist() == expected.r_plus.tolist()
    assert swapped.p_adjusted.tolist() == expected.p_adjusted.tolist()


def test_table_15_shape_holds_the_other_factors_equal(study):
    table = imbstats.pairwise(
        study, metric="avacc", methods="OVO", against="OVA", where="preprocessing=ROS,SMOTE"
    )
    assert list(table.data)[:4] == ["classifier", "preprocessing", "method", "against"]
    scores = study.pivot(index="dataset", columns=list(study)[1:4], values="avacc")
    for row in table.data.itertuples():
        x, y = (scores[row.classifier, scheme, row.preprocessing] for scheme in ("OVO", "OVA"))
        assert row.r_plus == scipy_stats.wilcoxon((x - y).round(8), alternative="greater").statistic
    (layout,) = table.layouts
    assert [(g.title, [r[0].text for r in g.rows]) for g in layout.groups] == [
        ("C4.5", ["ROS", "SMOTE"]),
        ("kNN", ["ROS", "SMOTE"]),
    ]


def test_table_17_shape_crosses_the_factors_named(study):
    options = {"methods": ["OVO/ROS"], "against": ["direct/none", "Global-CS"], "metric": "avacc"}
    data = imbstats.pairwise(study, **options).data
    assert data[["classifier", "method", "against"]].to_numpy().tolist() == [
        [classifier, "OVO/ROS", other]
        for classifier in ("C4.5", "kNN")
        for other in ("direct/none", "direct/Global-CS")
    ]
    np.testing.assert_allclose(data.p_adjusted, multipletests(data.p_value, method="holm")[1])
    for _, family in imbstats.pairwise(study, by="classifier", **options).data.groupby(
        "classifier"
    ):
        np.testing.assert_allclose(
            family.p_adjusted, multipletests(family.p_value, method="holm")[1]
        )


def test_a_level_of_two_factors_needs_its_factor_named(study):
    frame = study.replace({"scheme": {"direct": "none"}})
    with pytest.raises(InputError, match="scheme=none or preprocessing=none"):
        imbstats.pairwise(frame, metric="avacc", control="none")
    data = imbstats.pairwise(frame, metric="avacc", control="preprocessing=none").data
    assert set(data.against) == {"none"}
    assert "scheme" in data


def test_an_exact_name_wins_over_splitting():
    frame = wide(np.random.default_rng(0).random((6, 3))).set_axis(["a", "b", "a/b"], axis=1)
    assert imbstats.pairwise(frame, control="a/b").data.method.tolist() == ["a", "b"]


def test_one_side_alone_stands_against_the_others(table3):
    assert len(imbstats.pairwise(table3, methods=["ROS", "SMOTE"]).data) == 22
    assert set(imbstats.pairwise(table3, against="Base").data.against) == {"Base"}
    both = ["ROS", "SMOTE", "Base"]
    assert len(imbstats.pairwise(table3, methods=both, against=both).data) == 3


def test_only_the_methods_compared_can_be_missing():
    frame = wide(np.random.default_rng(1).random((8, 3)))
    frame.iloc[0, 2] = np.nan
    assert (
        imbstats.pairwise(frame, methods="m0", against="m1", higher_is_better=True).data.n[0] == 8
    )
    assert imbstats.pairwise(frame, missing="pairwise", higher_is_better=True).data.n.tolist() == [
        8,
        7,
        7,
    ]


@pytest.mark.parametrize("lower", [False, True])
def test_a_failed_run_loses_with_the_largest_rank(lower):
    frame = wide([[np.nan, 1], [3, 2], [5, 3], [8, 5]]) * (-1 if lower else 1)
    table = imbstats.pairwise(
        frame, missing="worst", lower_is_better=lower, higher_is_better=not lower, effects=True
    )
    assert table.data.loc[0, ["r_plus", "r_minus"]].tolist() == [6, 4]
    assert "estimate" not in table.data
    assert "left out" in table.note


def test_greater_means_better_when_lower_is_better(cases):
    for alternative, p, significant in (("greater", 2 / 512, True), ("less", 511 / 512, False)):
        row = imbstats.pairwise(cases / "long_error.csv", alternative=alternative).data.iloc[0]
        assert (row.p_value, row.significant) == (pytest.approx(p), significant)


def test_relative_effects_are_ratios_that_favour_the_better():
    times = np.array([1, 30, 500, 8e3, 2e4, 6e5, 7e6])
    frame = wide(np.column_stack([times, 2 * times]))
    row = imbstats.pairwise(frame, effects=True, lower_is_better=True).data.iloc[0]
    assert [row.estimate, row.ci_low, row.ci_high] == pytest.approx([2, 2, 2])
    assert (row.r_plus, row.rank_biserial) == (28, 1)


def test_sign_and_t_tests_agree_with_scipy():
    frame = wide(np.random.default_rng(2).normal(size=(15, 2)) + np.array([0.7, 0]))
    wins = int((frame.m0 > frame.m1).sum())
    sign, t = (imbstats.pairwise(frame, test=test, higher_is_better=True) for test in ("sign", "t"))
    assert sign.data.p_value[0] == pytest.approx(scipy_stats.binomtest(wins, 15).pvalue)
    assert t.data.p_value[0] == pytest.approx(scipy_stats.ttest_rel(frame.m0, frame.m1).pvalue)
    assert "Shapiro-Wilk" in t.note


def test_adjustments_stand_side_by_side_and_the_first_decides(table3):
    table = imbstats.posthoc(table3, control="SMOTE", adjust=["hommel", "none", "bonferroni-dunn"])
    data = table.data
    np.testing.assert_allclose(data.p_adjusted, multipletests(data.p_value, method="hommel")[1])
    np.testing.assert_allclose(data.p_bonferroni_dunn, np.minimum(12 * data.p_value, 1))
    bold = [row[0].text for row in table.layouts[0].rows() if any(c.emphasis for c in row)]
    assert bold == data.method[data.p_adjusted <= 0.05].tolist()
    assert bold


def test_nemenyi_gives_demsars_critical_difference(shared):
    path = shared / "reference" / "demsar2006_untied.csv"
    options = {"kind": "friedman", "variance": "classic"}
    assert "is 1.25." in imbstats.posthoc(path, adjust="nemenyi", **options).note
    dunn = imbstats.posthoc(path, adjust="bonferroni-dunn", control="C4.5", **options)
    assert "is 1.17." in dunn.note  # Demšar cuts 1.168 to 1.16.


def test_the_note_says_what_made_the_table(table3):
    note = imbstats.pairwise(table3, control="Base", alpha=0.1, zeros="pratt").note
    for fact in ("Wilcoxon", "two-sided", "0.1", "Pratt", "Holm", "12 comparisons", "Higher"):
        assert fact in note


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"control": "SMOT"}, "Did you mean 'SMOTE'"),
        ({"control": "Base", "against": "OVO"}, "only one of the two"),
        ({"methods": "Base", "against": "Base"}, "has no opponent"),
        ({"adjust": "nemenyi"}, "posthoc with adjust='nemenyi'"),
        ({"adjust": "shaffer", "control": "Base"}, "all pairs"),
        ({"alpha": 5}, "between 0 and 1"),
        ({"digits": -1}, "digits takes"),
        ({"metrik": "a"}, "Did you mean 'metric'"),
        ({"rename": "ROS=Base"}, "2 methods the name 'Base'"),
        ({"rename": {"ROSS": "x"}}, "Did you mean 'ROS'"),
        ({"test": "sign", "p_method": "keel"}, "serves the Wilcoxon"),
        ({"test": "corrected-t"}, "one data set"),
    ],
)
def test_bad_options_name_the_remedy(table3, options, message):
    with pytest.raises(InputError, match=message):
        imbstats.pairwise(table3, **options)


def test_a_pair_that_keel_cannot_test_is_named(cases):
    with pytest.raises(InputError, match="A against B"):
        imbstats.pairwise(cases / "equal_differences.csv", p_method="keel")


def test_a_name_without_an_opponent_is_refused(study):
    with pytest.raises(imbstats.InputError, match="'Global-CS' has no opponent of the same"):
        imbstats.pairwise(study, metric="mfm", methods="ROS", against=["SMOTE", "Global-CS"])


def test_other_methods_without_an_opponent_are_listed(study):
    note = imbstats.pairwise(study, metric="mfm", control="ROS").note
    assert "Left out, with no opponent of the same classifier and scheme" in note
    assert "kNN/direct/Global-CS" in note
    assert "Left out" not in imbstats.pairwise(study, metric="mfm", control="OVO/ROS").note


def test_a_name_as_printed_can_be_renamed_while_a_factor_is_held(study):
    sides = {"metric": "mfm", "methods": "OVO/ROS", "against": "direct/Global-CS"}
    plain = imbstats.pairwise(study, **sides).data
    renamed = imbstats.pairwise(study, rename="direct/Global-CS=CS", **sides).data
    assert renamed.equals(plain.assign(against="CS"))


def test_a_family_that_cannot_reach_alpha_says_so():
    scores = np.random.default_rng(0).random((9, 4))
    assert "need at least 8 data sets" in imbstats.pairwise(scores[:6]).note
    assert "at least" not in imbstats.pairwise(scores).note


def test_a_name_for_several_levels_shows_whichever_of_them_are_held(study):
    def opponents(**sides):
        table = imbstats.pairwise(study, metric="mfm", rename="OVO/none=Base", **sides)
        return set(table.data.against)

    assert opponents(control="none") == {"Base", "none"}
    assert opponents(methods="OVO/ROS", against="OVO/none") == {"Base"}
    assert opponents(methods="OVO/ROS", against="kNN/OVO/none") == {"kNN/Base"}
