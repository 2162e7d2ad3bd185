"""A quick, seeded slice of benchmarks/interval_coverage.py."""

import runpy
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def simulation():
    return runpy.run_path(str(Path(__file__).parents[4] / "benchmarks" / "interval_coverage.py"))


@pytest.mark.parametrize(("over", "runs"), [("datasets", 1), ("runs", 3)])
def test_every_interval_covers_on_ten_data_sets_or_three_runs(simulation, over, runs):
    options = {"studies": 80, "draws": 400, "populations": 4}
    shares = simulation["coverage"](over, 10, runs, 0.3, **options)
    assert min(shares.values()) >= 0.92 and sum(shares.values()) / len(shares) <= 0.975


@pytest.mark.parametrize("kind", ["a number", "two levels of a factor"])
def test_trend_holds_its_level(simulation, kind):
    errors, misses = simulation["trend_errors"](kind, 10, studies=150)
    assert errors <= 0.085 and 0.01 <= misses <= 0.075
