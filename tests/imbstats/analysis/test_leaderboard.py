import json

import numpy as np
import pandas as pd
import pytest

import imbstats
from imbstats import InputError
from imbstats.cli.main import main


def long_runs(runs, metric="reward", axis="run"):
    n, k, r = runs.shape
    levels = [[f"d{i:02}" for i in range(n)], [f"m{j}" for j in range(k)], range(r)]
    index = pd.MultiIndex.from_product(levels, names=["dataset", "method", axis])
    return pd.DataFrame({metric: runs.ravel()}, index).reset_index()


def estimates(table, name="estimate"):
    return table.data.pivot(index="method", columns="aggregate", values=name)


@pytest.fixture
def runs():
    return np.random.default_rng(0).normal([[0.5], [0.6], [0.8]], 0.1, (12, 3, 4)).round(3)


def test_bencheval_and_rliable_values_come_through_the_verb(shared):
    reference = json.loads((shared / "reference/peers/bencheval.json").read_text())
    errors = long_runs(np.array(reference["table"]["errors"])[..., None], "error").drop(
        columns="run"
    )
    found = estimates(imbstats.leaderboard(errors, aggregate=["skill", "elo"], control="m4"))
    assert list(found.skill) == pytest.approx(
        [r["skill_score"] for r in reference["output"].values()]
    )
    assert found.elo.iloc[0] == pytest.approx(1266.28, abs=0.05)
    reference = json.loads((shared / "reference/peers/rliable.json").read_text())
    frame = long_runs(np.array(list(reference["table"]["scores"].values())).transpose(2, 0, 1))
    names = ["median", "iqm", "mean", "optimality-gap"]
    found = estimates(imbstats.leaderboard(frame, aggregate=names, resample="runs"))
    assert found[names].to_numpy() == pytest.approx(
        np.array([*reference["aggregates"]["point"].values()])
    )
    chances = imbstats.pairwise(frame, improvement=True, resample="runs")
    expected = reference["probability_of_improvement"]["point"].values()
    assert list(chances.data.p_improvement) == pytest.approx(list(expected))
    assert "new runs on these 6 data sets" in " ".join(chances.to_text().split())


def test_an_error_mirrors_its_accuracy(runs):
    names = ["mean", "iqm", "rank", "improvability"]
    gains = imbstats.leaderboard(long_runs(runs * 0.9, "accuracy"), aggregate=names)
    losses = imbstats.leaderboard(long_runs(1 - runs * 0.9, "error"), aggregate=names)
    assert list(gains.data.method[:3]) == list(losses.data.method[:3]) == ["m2", "m1", "m0"]
    assert list(1 - estimates(losses, "ci_high").iqm) == pytest.approx(
        list(estimates(gains, "ci_low").iqm)
    )
    assert estimates(losses).improvability.tolist() == pytest.approx(
        estimates(gains).improvability.tolist()
    )


def test_it_repeats_whatever_the_order_of_the_rows(runs):
    frame = long_runs(runs)
    for resample in ("datasets", "runs"):
        options = {"aggregate": "iqm", "resample": resample, "draws": 500}
        shuffled = imbstats.leaderboard(frame.sample(frac=1, random_state=0), **options)
        pd.testing.assert_frame_equal(shuffled.data, imbstats.leaderboard(frame, **options).data)


def test_scales_that_differ_need_a_normalisation(runs):
    frame = long_runs(runs * 10.0 ** np.arange(12)[:, None, None])
    assert set(imbstats.leaderboard(frame).data["aggregate"]) == {"rank", "win-rate"}
    with pytest.raises(InputError, match=r"differ in scale.*normalize"):
        imbstats.leaderboard(frame, aggregate="mean")
    means = runs.mean(axis=2)
    table = imbstats.leaderboard(
        frame, aggregate="mean", normalize=["m0", "m2"], rename="m0=Random"
    )
    expected = ((means[:, 1] - means[:, 0]) / (means[:, 2] - means[:, 0])).mean()
    assert table.data[["method", "estimate"]].values.tolist() == [["m1", pytest.approx(expected)]]
    assert "relative" not in table.to_text() and "Random" in table.to_text()
    table = imbstats.leaderboard(frame, aggregate="mean", normalize="min-max", lower_is_better=True)
    scaled = (means.max(axis=1, keepdims=True) - means) / np.ptp(means, axis=1, keepdims=True)
    assert list(estimates(table)["mean"]) == pytest.approx(scaled.mean(axis=0))
    with pytest.raises(InputError, match="weaker one first"):
        imbstats.leaderboard(frame, normalize=["m2", "m0"])


def test_several_metrics_stand_side_by_side_in_each_group(study):
    table = imbstats.leaderboard(study, metric=["avacc", "mfm"], by="classifier")
    assert len(table.data) == 2 * 2 * 8 and table.to_text().count("Leaderboard") == 2
    own = table.data.query("classifier == 'kNN' and metric == 'mfm' and method == 'OVO/ROS'")
    rows = study.query("classifier == 'kNN' and scheme == 'OVO' and preprocessing == 'ROS'")
    assert own.estimate.item() == pytest.approx(rows.mfm.mean())


@pytest.mark.parametrize("missing", ["worst", "pairwise", "drop"])
def test_a_missing_score_removes_only_what_needs_it(runs, missing):
    runs[0, 1] = np.nan
    found = estimates(imbstats.leaderboard(long_runs(runs), missing=missing))
    assert found["mean"].isna().tolist() == [False, missing != "drop", False]
    assert found["rank"].notna().all()


def test_solved_counts_runs_that_reach_the_target_or_do_not_fail(runs):
    found = imbstats.leaderboard(long_runs(runs, "time"), aggregate="solved", target=0.6)
    assert list(estimates(found).solved) == pytest.approx((runs <= 0.6).mean(axis=(0, 2)))
    runs[0, 1, :2] = np.nan
    found = imbstats.leaderboard(long_runs(runs, "time"), aggregate="solved", missing="worst")
    assert list(estimates(found).solved) == pytest.approx([1, 46 / 48, 1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"aggregate": "skill", "control": "m0"}, "compares errors"),
        ({"aggregate": "skill", "lower_is_better": True}, "control"),
        ({"aggregate": "solved"}, "target"),
        ({"aggregate": "rank", "normalize": "min-max"}, "no effect"),
        ({"aggregate": "mean", "control": "m0"}, "no effect"),
        ({"resample": "runs"}, "folds share training rows"),
        ({"draws": 5}, "at least 100"),
    ],
)
def test_what_cannot_be_done_is_refused(runs, options, message):
    with pytest.raises(InputError, match=message):
        imbstats.leaderboard(long_runs(runs, axis="fold"), **options)


@pytest.mark.parametrize("suffix", ["txt", "md", "tex", "html", "csv", "json"])
def test_an_infinite_elo_prints_in_every_format(runs, tmp_path, suffix):
    runs[:, 0] = 0
    long_runs(runs).to_csv(tmp_path / "runs.csv", index=False)
    output = tmp_path / f"board.{suffix}"
    arguments = ["--aggregate", "elo", "iqm", "--draws", "200", "-o", str(output)]
    assert main(["leaderboard", str(tmp_path / "runs.csv"), *arguments]) == 0
    assert "m0" in output.read_text()
