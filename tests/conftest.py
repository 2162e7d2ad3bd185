import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, settings

import imbstats

# No test may download from the real KEEL repository.
os.environ["IMBSTATS_KEEL_URL"] = "file:///nonexistent"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's data and reference values, which the project does not ship."""
    folder = os.environ.get("IMBSTATS_SHARED")
    if not folder:
        pytest.skip("IMBSTATS_SHARED does not name the folder of reference data")
    return Path(folder)


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def table3():
    return imbstats.read_results(imbstats.example("table03"))


@pytest.fixture(scope="session")
def study():
    """A long table with three factors, two metrics, and a method that only one scheme has."""
    kinds = [(s, p) for s in ("OVO", "OVA") for p in ("none", "ROS", "SMOTE")]
    kinds += [("direct", "none"), ("direct", "Global-CS")]
    rows = [(f"d{i}", c, *kind) for i in range(12) for c in ("C4.5", "kNN") for kind in kinds]
    frame = pd.DataFrame(rows, columns=["dataset", "classifier", "scheme", "preprocessing"])
    noise = np.random.default_rng(5).normal(0.7, 0.03, (2, len(frame)))
    gain = 0.08 * (frame.scheme == "OVO")
    return frame.assign(avacc=(noise[0] + gain).round(4), mfm=noise[1].round(4))
