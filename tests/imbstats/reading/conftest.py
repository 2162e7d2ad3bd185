import pandas as pd
import pytest

from imbstats.errors import InputError
from imbstats.reading import Attempt, ReadOptions, read_results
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


@pytest.fixture
def answers():
    """The scores under each choice of the first question. Every offered choice must work."""

    def answers(source, **options):
        with pytest.raises(InputError) as refusal:
            select(read_results(source, **options), by="metric", higher_is_better=True)
        first = refusal.value.questions[0]
        assert first.kind == "reading"
        attempt = Attempt.of(source, options)
        choices = [c for c in first.choices if c.keywords.keys() <= {*ReadOptions.__annotations__}]
        return [attempt.answered(choice).likeliest.scores for choice in choices]

    return answers
