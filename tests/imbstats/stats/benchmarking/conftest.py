import json

import pytest


@pytest.fixture(scope="session")
def peer(shared):
    """The values that another library gave, by its name."""
    return lambda name: json.loads((shared / "reference" / "peers" / f"{name}.json").read_text())
