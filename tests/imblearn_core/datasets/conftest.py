import pytest


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    """No test may reach the real repository, or the user's cache."""
    monkeypatch.setenv("IMBSTATS_KEEL_URL", (tmp_path / "no-repository").as_uri())
    monkeypatch.setenv("IMBSTATS_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return write
