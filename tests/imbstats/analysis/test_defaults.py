"""Files that are read rightly, and on which a careless default gives a wrong verdict."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import rankdata

import imbstats
from imbstats import InputError

LOWER = {"lower_is_better": True}
HIGHER = {"higher_is_better": True}


@pytest.fixture
def case(cases):
    return lambda name: cases / "defaults" / f"{name}.csv"


def printed(result):
    return " ".join(result.to_markdown().split())


def test_scales_that_differ_are_compared_by_relative_differences(case):
    pair = {"methods": "A", "against": "B", **LOWER}
    found = imbstats.pairwise(case("rmse"), **pair).data.iloc[0]
    assert (found.r_plus, found.r_minus) == (161, 10)
    assert found.p_value == pytest.approx(0.000122, rel=0.005)
    plain = imbstats.pairwise(case("rmse"), absolute=True, **pair).data.iloc[0]
    assert plain.p_value == pytest.approx(0.42, abs=0.005)


def test_scores_of_any_magnitude_keep_their_order(cases):
    """A loses six data sets by large factors, and wins one by 9%."""
    for scale, expected in (("relative", (1, 27, 1 / 32)), ("absolute", (6, 22, 0.21875))):
        table = imbstats.pairwise(cases / "wide_magnitudes.csv", **{scale: True}, **HIGHER)
        assert tuple(table.data.loc[0, ["r_plus", "r_minus", "p_value"]]) == pytest.approx(expected)


def test_means_are_geometric_where_scales_differ(case):
    table = pd.read_csv(case("rmse"), index_col=0)
    ranks = imbstats.ranks(case("rmse"), **LOWER).data.set_index("method")
    assert ranks.index[0] == "A"
    np.testing.assert_allclose(ranks.mean_score[table.columns], np.exp(np.log(table).mean()))


@pytest.mark.parametrize("verb", ["pairwise", "ranks", "omnibus", "posthoc", "summary", "contrast"])
def test_the_relative_scale_is_said_once(case, verb):
    assert (
        printed(getattr(imbstats, verb)(case("rmse"), **LOWER)).count("relative differences") == 1
    )


def test_no_data_sets_unit_changes_a_relative_result(case):
    table = pd.read_csv(case("rmse"), index_col=0)
    rescaled = table.mul(10.0 ** np.random.default_rng(0).integers(-4, 5, len(table)), axis=0)
    for verb in (imbstats.pairwise, imbstats.posthoc, imbstats.omnibus):
        np.testing.assert_allclose(
            verb(table, **LOWER).data.p_value, verb(rescaled, **LOWER).data.p_value
        )


def test_small_accuracies_keep_plain_differences():
    table = pd.DataFrame({"A": [0.001, 0.002, 0.8, 0.9], "B": [0.002, 0.004, 0.7, 0.85]}, [*"abcd"])
    assert imbstats.pairwise(table, **HIGHER).data.r_plus[0] == 7
    assert imbstats.pairwise(table, metric="time").data.r_plus[0] == 7  # by ratios, lower wins


def test_zeros_are_ranked_but_have_no_ratio(case):
    table = pd.read_csv(case("rmse"), index_col=0)
    table.iloc[0, 0] = 0
    found = imbstats.pairwise(table, effects=True, **LOWER).data.set_index(["method", "against"])
    assert found.estimate.isna().tolist() == [True, True, False]
    assert found.r_minus["A", "B"] == 10
    ranks = imbstats.ranks(table, **LOWER)
    assert "mean_score" not in ranks.data
    assert ranks.data.mean_rank.sum() == pytest.approx(6)
    assert "A" in imbstats.compare(table, **LOWER).findings


def test_seeds_on_fixed_folds_add_no_evidence(case):
    found = imbstats.pairwise(case("seeds_on_fixed_folds"))
    assert found.data.p_value[0] == pytest.approx(0.192426, abs=1e-6)
    assert "10 seeds by 5 folds" in printed(found)
    assert "50 folds" not in printed(imbstats.compare(case("seeds_on_fixed_folds")))
    marks = imbstats.summary(case("seeds_on_fixed_folds"), control="B").data
    assert marks.p_value[0] == pytest.approx(0.192426, abs=1e-6)


def test_repeats_are_taken_for_new_folds(case):
    repeats = pd.read_csv(case("seeds_on_fixed_folds")).rename(columns={"seed": "repeat"})
    assert imbstats.pairwise(repeats).data.p_value[0] == pytest.approx(0.030, abs=5e-4)


def test_independent_runs_get_the_rank_sum_table(case):
    table = imbstats.summary(case("independent_runs"), control="Bee", **LOWER)
    ant = table.data[table.data.method == "Ant"]
    np.testing.assert_allclose(ant.p_value, [0.0285714, 0.885714], atol=1e-6)
    assert (ant.verdict.tolist(), ant.a12.iloc[0]) == ([1, 0], 1)
    assert all(part in printed(table) for part in ("1.55", "(0.13)", "≈", "1/0/1"))


def test_medians_and_extremes_of_runs(case):
    runs = pd.read_csv(case("independent_runs")).groupby("problem").Ant
    table = imbstats.summary(case("independent_runs"), median=True, extremes=True, **LOWER).data
    ant = table[table.method == "Ant"]
    np.testing.assert_allclose(ant.score, runs.median())
    np.testing.assert_allclose(ant.spread, runs.quantile(0.75) - runs.quantile(0.25))
    np.testing.assert_allclose(ant[["best", "worst"]], runs.agg(["min", "max"]))


def exact_rank_sum(x, y):
    ranks = rankdata([*x, *y])
    sums = np.array([sum(subset) for subset in combinations(ranks, len(x))])
    own = ranks[: len(x)].sum()
    return min(1, 2 * min((sums <= own).mean(), (sums >= own).mean()))


def long_runs(**runs):
    rows = [("f1", name, i, x) for name, own in runs.items() for i, x in enumerate(own)]
    return pd.DataFrame(rows, columns=["problem", "algorithm", "run", "error"])


@pytest.mark.parametrize("verb", [imbstats.pairwise, imbstats.compare])
def test_runs_are_neither_paired_nor_cut(verb):
    x, y = [1.5, 2.5, 2.5, 3.5, 900.5], [2.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5]
    found = verb(long_runs(A=x, B=y)).data.iloc[0]
    assert found.p_value == pytest.approx(exact_rank_sum(x, y))
    assert (found.method, found.a12) == ("A", pytest.approx(26 / 35))  # despite its worse mean


def test_a_failed_run_loses_to_every_run():
    runs = long_runs(A=[1.5, 2.5, np.nan, 3.5], B=[4.5, 5.5, 6.5, 7.5])
    with pytest.raises(InputError, match="missing"):
        imbstats.pairwise(runs)
    assert imbstats.pairwise(runs, missing="worst").data.u[0] == 12
    assert imbstats.pairwise(runs, missing="drop").data.a12[0] == 1


def test_bare_seeds_are_asked_about(case):
    with pytest.raises(InputError, match=r"test='rank-sum'.*test_fraction"):
        imbstats.compare(case("seeds_one_test_set"))
    report = imbstats.compare(case("seeds_one_test_set"), test="rank-sum")
    assert report.data.p_value[0] == pytest.approx(0.000119076, rel=1e-5)
    assert report.data.method[0] == "B"


def test_folds_are_not_independent_runs(case):
    with pytest.raises(InputError, match="share training rows"):
        imbstats.pairwise(case("seeds_on_fixed_folds"), test="rank-sum")


def test_widened_single_precision_keeps_its_ties(case):
    assert imbstats.pairwise(case("single_precision")).data.p_value[0] == pytest.approx(0.0625)


def test_large_integers_that_differ_do_not_tie():
    base = 10**14 + np.arange(8)
    table = pd.DataFrame({"A": base + np.arange(1, 9), "B": base}, [*"abcdefgh"])
    assert imbstats.pairwise(table, **HIGHER).data.wins[0] == 8


def test_a_fill_may_not_reward_failure(case):
    with pytest.raises(InputError, match="better than most real scores on dsa"):
        imbstats.ranks(case("failed_error"), missing="worst", fill=0, **LOWER)
    scores = imbstats.summary(case("failed_error"), missing="worst", fill=100, **LOWER).data
    assert scores.score[:3].tolist() == [100, 28.3, 30]


@pytest.fixture
def timeout():
    """Three methods by five folds on six data sets; C times out once."""
    random = np.random.default_rng(3)
    rows = [
        (f"set{name}", method, fold, 0.6 + 0.1 * j + random.normal(0, 0.005), random.uniform(5, 50))
        for name in "ABCDEF"
        for j, method in enumerate("ABC")
        for fold in range(5)
    ]
    frame = pd.DataFrame(rows, columns=["dataset", "method", "fold", "accuracy", "time"])
    frame["status"] = "ok"
    frame.loc[10, ["accuracy", "time", "status"]] = np.nan, np.nan, "timeout"
    return frame


def test_each_metric_has_its_own_fill(timeout):
    with pytest.raises(InputError, match="finite score"):
        imbstats.summary(timeout, by="metric", missing="worst", fill="time=inf")
    with pytest.raises(InputError, match="time=SCORE"):
        imbstats.summary(timeout, by="metric", missing="worst", fill=0.5)
    for fill in ({"accuracy": 0.5, "time": 3600}, ["accuracy=0.5", "time=3600"]):
        scores = imbstats.summary(timeout, by="metric", missing="worst", fill=fill).data
        own = scores[(scores.dataset == "setA") & (scores.method == "C")].score
        np.testing.assert_allclose(
            own, (timeout[11:15][["accuracy", "time"]].sum() + np.array([0.5, 3600])) / 5
        )


def test_a_failed_run_removes_only_what_needs_it(timeout):
    options = {"metric": "accuracy", "missing": "worst"}
    table = imbstats.summary(timeout, control="A", folds=5, **options)
    assert table.data.verdict.tolist() == [0, 1, 0] + [0, 1, 1] * 5
    assert all(part in printed(table) for part in ("timeout", "6/0/0", "5/0/0"))
    means = imbstats.ranks(timeout, **options).data.set_index("method").mean_score
    assert means.isna().to_dict() == {"A": False, "B": False, "C": True}
    for found in (
        imbstats.pairwise(timeout, effects=True, **options),
        imbstats.contrast(timeout, **options),
    ):
        assert found.data.estimate.tolist() == pytest.approx(
            [-0.1, np.nan, np.nan], abs=0.01, nan_ok=True
        )


def test_a_beaten_leader_is_not_called_best(case):
    ranks = imbstats.ranks(case("leader_loses"), **HIGHER).data.set_index("method")
    assert (ranks.index[0], ranks.could_be_best["A"]) == ("A", False)
    findings = imbstats.compare(case("leader_loses"), **HIGHER).findings
    assert "B beats it significantly" in findings
    assert "A has the best" not in findings
    (layout,) = imbstats.summary(case("leader_loses"), **HIGHER).layouts
    assert not [row for row in layout.groups[-1].rows if row[1].emphasis == "bold"]


def test_many_ties_are_counted_and_not_estimated_at_zero(case):
    findings = imbstats.compare(case("mostly_ties")).findings
    assert "7 wins, 23 ties" in findings
    assert "estimated" not in findings


@pytest.mark.parametrize(("side", "relation"), [("greater", "better"), ("less", "worse")])
def test_a_one_sided_test_states_its_hypothesis(table3, side, relation):
    options = {"methods": "SMOTE", "against": "OSS", "alternative": side, **HIGHER}
    hypothesis = f"whether SMOTE is {relation} than OSS"
    assert hypothesis in imbstats.compare(table3, **options).findings
    assert hypothesis in printed(imbstats.pairwise(table3, **options))


def test_wins_say_whose_they_are(table3, timeout):
    assert "data sets that SMOTE wins" in printed(imbstats.pairwise(table3, methods="SMOTE"))
    marks = imbstats.summary(timeout, metric="accuracy", missing="drop", control="A", folds=5)
    assert "significant wins" in printed(marks)


def test_a_fold_that_failed_for_every_method_is_missing(timeout):
    timeout.loc[[0, 5], ["accuracy", "time", "status"]] = np.nan, np.nan, "timeout"
    with pytest.raises(InputError, match="missing"):
        imbstats.ranks(timeout, metric="accuracy")
    kept = imbstats.summary(timeout, metric="accuracy", missing="drop").data.dataset
    assert "setA" not in set(kept)
