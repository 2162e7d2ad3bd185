"""Downloads, against a server of the test's own on loopback."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from imblearn_core import InputError, load_dataset
from imblearn_core.cli import main
from imblearn_core.datasets import PAPER_DATASETS, download, fetch


@pytest.fixture
def server(offline, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            content = server.files.get(self.path)
            self.send_response(404 if content is None else 200)
            self.end_headers()
            self.wfile.write(content or b"")

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests = {}, []
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("IMBSTATS_KEEL_URL", f"http://127.0.0.1:{server.server_port}/keel/")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def rows_of(name):
    labels = [label for label, n in enumerate(PAPER_DATASETS[name].counts) for _ in range(n)]
    return [f"{number}, {label}" for number, label in enumerate(labels)]


def keel(rows):
    return "@relation r\n@attribute x real\n@attribute c integer\n@data\n" + "\n".join(rows)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def partitions(stem, rows):
    files = {}
    for fold in range(10):
        files[f"{stem}-10-{fold + 1}tst.dat"] = keel(rows[fold::10])
        others = [row for number, row in enumerate(rows) if number % 10 != fold]
        files[f"{stem}-10-{fold + 1}tra.dat"] = keel(others)
    return files


@pytest.mark.parametrize("name", ["shuttle", "thyroid"])
def test_a_set_is_downloaded_once(server, name):
    server.files[f"/keel/{name}.zip"] = zipped({f"{name}.dat": keel(rows_of(name))})
    for _ in range(2):
        assert tuple(load_dataset(name).counts) == PAPER_DATASETS[name].counts
    assert server.requests == [f"/keel/{name}.zip"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "404.*--data"),
        (b"<html>Moved</html>", "not a zip file"),
        (zipped({"other.dat": ""}), "lacks thyroid.dat"),
        (zipped({"thyroid.dat": keel(rows_of("thyroid")[1:])}), r"\[6665, 368, 166\] rows"),
        (zipped({"thyroid.dat": keel(rows_of("thyroid"))})[:-50], "not a zip file"),
        (zipped({"thyroid.dat": "0" * 200_000}), "more than 100,000 bytes"),
    ],
    ids=["absent", "a page", "another file", "a row short", "cut off", "too large"],
)
def test_a_bad_download_leaves_nothing_behind(server, tmp_path, monkeypatch, content, message):
    monkeypatch.setattr(download, "MAX_BYTES", 100_000)
    server.files["/keel/thyroid.zip"] = content
    with pytest.raises(InputError, match=message):
        load_dataset("thyroid")
    assert not list(tmp_path.glob("cache/*"))


def test_a_damaged_cache_is_noticed(write):
    write("cache/thyroid.dat", keel(rows_of("thyroid")[:-1]))
    with pytest.raises(InputError, match="delete it"):
        load_dataset("thyroid")


def test_fetch_keeps_only_the_partitions_under_the_papers_name(server, tmp_path):
    files = partitions("inner/automobile", rows_of("autos")) | {"readme.txt": "hello"}
    server.files["/keel/automobile-10-fold.zip"] = zipped(files)
    folder = tmp_path / "keel"
    assert (fetch(folder, ["autos"]), fetch(folder, ["autos"])) == (["autos"], [])
    assert len(list(folder.iterdir())) == 20
    data = load_dataset("autos", data=folder)
    assert data.folds.tolist() == (data.X["x"] % 10).tolist()


def test_the_fetch_verb_asks_for_all_24_and_goes_on_after_a_failure(server, tmp_path, capsys):
    server.files["/keel/zoo-10-fold.zip"] = zipped(partitions("zoo", rows_of("zoo")))
    assert main(["fetch", str(tmp_path / "keel")]) == 2
    assert len(set(server.requests)) == 24
    assert capsys.readouterr().err.endswith("zoo: fetched\n")


def test_a_set_loads_where_no_cache_can_be_written(server, write, monkeypatch):
    monkeypatch.setenv("IMBSTATS_CACHE", str(write("file", "") / "cache"))
    server.files["/keel/thyroid.zip"] = zipped({"thyroid.dat": keel(rows_of("thyroid"))})
    assert len(load_dataset("thyroid").y) == 7200
