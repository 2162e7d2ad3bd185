import pandas as pd
import pytest

from imbstats.reading import read_results
from imbstats.selection.select import select


@pytest.fixture
def write(tmp_path):
    """Put text or bytes in a file, and give its path."""

    def write(content, name="results.csv"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write):
    """Read text as a file."""
    return lambda content, **options: read_results(write(content), **options)


@pytest.fixture
def matrix():
    """The one panel of some scores, as {method: {data set: score}}."""

    def matrix(scores, **options):
        (panel,) = select(read_results(scores), **{"higher_is_better": True} | options)
        return pd.DataFrame(panel.values, panel.datasets, panel.methods).round(10).to_dict()

    return matrix


@pytest.fixture
def clean():
    """What most of the small tables in these tests hold."""
    return {
        "A": {"iris": 91.5, "wine": 85.3, "zoo": 70.0},
        "B": {"iris": 90.1, "wine": 86.0, "zoo": 65.25},
    }
