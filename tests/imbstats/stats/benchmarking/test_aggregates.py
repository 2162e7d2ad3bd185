import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import trim_mean

from imbstats import InputError
from imbstats.stats import AGGREGATES, benchmarking
from imbstats.stats.benchmarking import aggregate, formulas, improvement_pairs
from imbstats.stats.benchmarking.elo import Elo
from imbstats.stats.benchmarking.resampling import Bootstrap, as_runs

FOUR = ["median", "iqm", "mean", "optimality-gap"]


def runs_of(reference):
    return np.array(list(reference["table"]["scores"].values())).transpose(2, 0, 1)


def test_rliables_estimates_hold_and_its_intervals_lie_within_ours(peer):
    reference = peer("rliable")
    found = aggregate(runs_of(reference), FOUR, resample="runs")
    points = np.array(list(reference["aggregates"]["point"].values()))
    limits = np.array(list(reference["aggregates"]["low_high"].values()))
    for column, own in enumerate(found.values()):
        low, high = limits[:, :, column].T
        assert own.estimate == pytest.approx(points[:, column])
        assert (own.low <= low + 1e-9).all() and (own.high >= high - 1e-9).all()
        assert (own.high - own.low < 1.8 * (high - low)).all()


def test_the_resamples_give_rliables_plain_percentiles(peer):
    reference = peer("rliable")
    bootstrap = Bootstrap(as_runs(runs_of(reference)), "runs", 20_000, 0)
    drawn = bootstrap.distributions([formulas.median, formulas.iqm, formulas.mean])
    limits = np.array(list(reference["aggregates"]["low_high"].values()))[:, :, :3]
    assert np.quantile(drawn, [0.025, 0.975], axis=2).transpose(2, 0, 1) == pytest.approx(
        limits, abs=0.013
    )


def test_probability_of_improvement_is_rliables(peer):
    reference = peer("rliable")
    found = improvement_pairs(runs_of(reference), [0, 0, 1], [1, 2, 2], resample="runs")
    expected = reference["probability_of_improvement"]
    assert found.estimate == pytest.approx(list(expected["point"].values()))
    low, high = np.array(list(expected["low_high"].values()))[..., 0].T
    assert found.low == pytest.approx(low - 0.025, abs=0.025)
    assert found.high == pytest.approx(high + 0.025, abs=0.025)


def test_bencheval_and_fev_values_hold(peer):
    reference = peer("bencheval")
    scores = -np.array(reference["table"]["errors"])
    names = {"elo": "elo", "rank": "rank", "win-rate": "winrate", "skill": "skill_score"}
    found = aggregate(scores, [*names, "improvability"], control=4)
    for name, own in found.items():
        theirs = [row[names.get(name, name)] for row in reference["output"].values()]
        assert own.estimate == pytest.approx(theirs, abs=0.05 if name == "elo" else 1e-12)
    for j, row in enumerate(peer("fev")["leaderboard"].values()):
        for name, key in (("win-rate", "win_rate"), ("skill", "skill_score")):
            assert found[name].low[j] == pytest.approx(row[f"{key}_lower"] - 0.05, abs=0.051)
            assert found[name].high[j] == pytest.approx(row[f"{key}_upper"] + 0.05, abs=0.051)
    scores[0, 0] = np.nan
    expected = list(reference["one_cell_missing"]["output"].values())
    assert aggregate(scores, ["elo"])["elo"].estimate == pytest.approx(expected, abs=0.05)


@given(st.integers(0, 1000), st.sampled_from(["datasets", "runs"]))
def test_a_resample_of_counts_is_the_statistic_of_the_repeated_scores(seed, over):
    rng = np.random.default_rng(seed)
    runs = rng.normal(size=(rng.integers(1, 8), 3, 5)).round(1)
    runs[:, :, 3:][rng.random((len(runs), 3, 2)) < 0.3] = np.nan
    bootstrap = Bootstrap(as_runs(runs), over, 100, seed)
    sample = next(bootstrap._samples())
    for j in range(3):
        if over == "runs":
            counts = sample.run_counts[j][..., 7].astype(int)
            cells = [np.repeat(*own) for own in zip(bootstrap.runs[:, j], counts, strict=True)]
        else:
            picked = np.repeat(runs[:, j], sample.datasets[7].astype(int), axis=0)
            cells = [own[~np.isnan(own)] for own in picked]
        means = [own.mean() for own in cells]
        assert formulas.mean(sample)[7, j] == pytest.approx(np.mean(means))
        assert formulas.median(sample)[7, j] == pytest.approx(np.median(means))
        assert formulas.iqm(sample)[7, j] == pytest.approx(trim_mean(np.hstack(cells), 0.25))


@pytest.mark.parametrize("gaps", [0, 0.2])
def test_the_elo_of_a_resample_is_the_fit_of_its_own_table(gaps):
    rng = np.random.default_rng(3)
    table = rng.normal(size=(30, 6)) + np.arange(6) * 0.3
    table[rng.random(table.shape) < gaps] = np.nan
    sample = next(Bootstrap(as_runs(table), "datasets", 100, 0)._samples())
    for ratings, counts in zip(Elo(table)(sample)[:5], sample.datasets, strict=False):
        assert ratings == pytest.approx(Elo(table.repeat(counts.astype(int), 0)).estimate, abs=1)


def test_a_method_that_always_loses_has_no_finite_elo_and_leaves_the_others_theirs():
    table = np.random.default_rng(0).normal(size=(12, 3))
    found = aggregate(np.column_stack([table, np.full(12, -9)]), ["elo", "rank"])
    assert found["elo"].estimate == pytest.approx([*Elo(table).estimate, -np.inf])
    assert np.isnan(found["elo"].low).tolist() == [False, False, False, True]
    assert found["rank"].low[3] < found["rank"].high[3] == 4


def test_a_failed_run_removes_only_what_needs_its_score():
    table = -np.random.default_rng(1).uniform(0.1, 1, (12, 3))
    table[0, 1] = -np.inf
    found = aggregate(table, AGGREGATES, control=0)
    unknown = {name for name, own in found.items() if np.isnan(own.estimate[1])}
    assert unknown == {"mean", "optimality-gap"}
    assert found["median"].estimate == pytest.approx(np.median(table, axis=0))
    assert found["solved"].estimate == pytest.approx([1, 11 / 12, 1])
    assert all(np.isfinite(own.low[[0, 2]]).all() for own in found.values())


def test_too_little_to_resample_gives_no_interval_or_is_refused():
    rng = np.random.default_rng(0)
    assert np.isnan(aggregate(rng.random((4, 2)), ["mean"])["mean"].low).all()
    with pytest.raises(InputError, match="at least 3 runs"):
        aggregate(rng.random((9, 2, 2)), ["mean"], resample="runs")


def test_the_units_and_the_order_of_runs_change_nothing():
    runs = np.random.default_rng(2).random((8, 3, 4))
    found = aggregate(runs, ["mean", "iqm"], resample="runs", draws=500)
    tiny = aggregate(runs[..., ::-1] * 1e-200, ["mean", "iqm"], resample="runs", draws=500)
    for name, own in found.items():
        assert tiny[name].low * 1e200 == pytest.approx(own.low)


def test_profiles_are_perprofs_and_rliables(peer):
    reference = peer("perprof")
    costs = np.where(reference["table"]["solved"], reference["table"]["time"], np.nan)
    profile = benchmarking.performance_profile(costs)
    assert profile.thresholds == pytest.approx(reference["breakpoints"])
    assert profile.shares == pytest.approx(np.array(reference["cumulative"]))
    reference = peer("rliable")
    shares = benchmarking.score_profile(runs_of(reference), reference["profile"]["tau"]).shares
    assert pytest.approx(np.array(list(reference["profile"]["point"].values()))) == shares.T


def test_equal_points_share_the_pareto_front():
    points = [[0.1 + 0.2, 1], [0.3, 1], [0.3, 0], [0, 2], [np.nan, 9]]
    assert benchmarking.pareto_front(points).tolist() == [True, True, False, True, False]


def test_the_gap_of_one_data_set_has_no_interval():
    runs = np.random.default_rng(0).uniform(0.5, 1.1, (1, 2, 8))
    found = benchmarking.aggregate(runs, ["optimality-gap", "mean"], resample="runs", draws=200)
    np.testing.assert_allclose(found["optimality-gap"].estimate, 1 - runs.clip(max=1).mean((0, 2)))
    assert np.isnan(found["optimality-gap"].low).all()
    assert np.isfinite(found["mean"].low).all()
