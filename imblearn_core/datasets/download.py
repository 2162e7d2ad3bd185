"""Downloads from the KEEL repository. Nothing is kept until its class counts have been checked."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from platformdirs import user_cache_path

from imblearn_core.datasets.catalogue import PAPER_DATASETS, keel_name
from imblearn_core.datasets.dataset import Dataset
from imblearn_core.datasets.files import read_file, read_from_folder
from imblearn_core.datasets.purposes import Purposes
from imblearn_core.errors import InputError, unknown

KEEL_URL = "https://sci2s.ugr.es/keel/dataset/data/classification/"
# The largest archive, shuttle's ten partitions, unpacks to about 20 MB.
MAX_BYTES = 200_000_000
_TIMEOUT_SECONDS = 60


class DownloadError(InputError):
    """One data set could not be had. Others still may."""


def load_cached(name: str) -> Dataset:
    """Read one of the paper's sets from the cache, after downloading it if it is not there.

    Where no cache can be written, it is downloaded each time.
    """
    folder = Path(os.environ.get("IMBSTATS_CACHE") or user_cache_path("imbstats"))
    # Without a home, the path keeps its "~".
    homeless = folder.parts[:1] == ("~",)
    if not homeless and (os.access(folder / f"{name}.dat", os.R_OK) or _can_write_to(folder)):
        return _load_through(folder, name)
    with TemporaryDirectory() as scratch:
        return _load_through(Path(scratch), name)


def _can_write_to(folder: Path) -> bool:
    nearest = next(
        place for place in (folder, *folder.absolute().parents) if os.access(place, os.F_OK)
    )
    return nearest.is_dir() and os.access(nearest, os.W_OK)


def _load_through(folder: Path, name: str) -> Dataset:
    path = folder / f"{name}.dat"
    if not path.exists():
        _download(name, f"{keel_name(name)}.zip", [".dat"], folder)
    data = read_file(path, Purposes())
    _check_counts(name, data, f"{path} (delete it to download it again)")
    return data


def fetch(folder: str | os.PathLike[str], names: Iterable[str] = PAPER_DATASETS) -> list[str]:
    """Download KEEL's original ten-fold partitions of the paper's sets.

    Parameters
    ----------
    folder : str or path
        Where to put them. Give it to `load_dataset` or `run_study` as `data`.
    names : iterable of str
        The sets; all 24 by default. One that is in the folder already is left alone.

    Returns
    -------
    list of str
        The sets that were downloaded.

    Examples
    --------
    >>> fetch("keel", ["glass", "zoo"])  # doctest: +SKIP
    ['glass', 'zoo']
    """
    names = list(names)
    for name in names:
        if name not in PAPER_DATASETS:
            raise unknown("data set", name, PAPER_DATASETS)
    endings = [f"-10-{fold}{part}.dat" for fold in range(1, 11) for part in ("tra", "tst")]
    absent = [n for n in names if not all(Path(folder, n + end).exists() for end in endings)]
    for name in absent:
        _download(name, f"{keel_name(name)}-10-fold.zip", endings, Path(folder))
    return absent


def _download(name: str, archive: str, endings: list[str], folder: Path) -> None:
    url = f"{(os.environ.get('IMBSTATS_KEEL_URL') or KEEL_URL).rstrip('/')}/{archive}"
    try:
        with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            content = response.read(MAX_BYTES)
        files = _unpack(content, [keel_name(name) + ending for ending in endings])
    except (OSError, ValueError, HTTPException, zipfile.BadZipFile, zlib.error) as error:
        raise DownloadError(
            f"cannot download {name} from {url}: {error}. Put {name}.dat in a folder and give "
            "that with --data, or leave the set out with --datasets."
        ) from error
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        for ending, file in zip(endings, files, strict=True):
            Path(scratch, name + ending).write_bytes(file)
        data = read_from_folder(Path(scratch), name, Purposes())
        assert data is not None
        _check_counts(name, data, url)
        for path in Path(scratch).iterdir():
            path.replace(folder / path.name)


def _unpack(content: bytes, wanted: list[str]) -> list[bytes]:
    """The wanted files, from whichever folder of the archive they are in."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {re.split(r"[/\\]", info.filename)[-1]: info for info in archive.infolist()}
        if absent := [name for name in wanted if name not in members]:
            raise ValueError(f"the archive lacks {absent[0]}")
        if sum(members[name].file_size for name in wanted) > MAX_BYTES:
            raise ValueError(f"the archive unpacks to more than {MAX_BYTES:,} bytes")
        return [archive.read(members[name]) for name in wanted]


def _check_counts(name: str, data: Dataset, origin: str) -> None:
    found = sorted(data.complete_rows().counts.tolist(), reverse=True)
    expected = list(PAPER_DATASETS[name].counts)
    if found != expected:
        raise DownloadError(
            f"{origin}: its classes have {found} rows, but {name}'s have {expected}."
        )
