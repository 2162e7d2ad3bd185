"""Bringing the files on disk in step with those that were made, or saying which are not."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from imbstats.errors import InputError, listed
from imbstats.render import seal_of, write_all
from imbstats.verbs.building.lock import Lock, digest_of
from imbstats.verbs.building.making import Made
from imbstats.verbs.building.plan import Plan


@dataclass(frozen=True)
class Built:
    """What `build` did.

    Attributes
    ----------
    written, unchanged : list of Path
        The files that it wrote, and those that were up to date.
    notes : list of str
        How the inputs were read, and the text for each figure's caption.
    """

    written: Sequence[Path]
    unchanged: Sequence[Path]
    notes: Sequence[str]


class StaleError(InputError):
    """A check found outputs that are not what the results give.

    Attributes
    ----------
    paths : list of Path
        The files that are missing or stale.
    """

    status = 1
    paths: Sequence[Path] = ()


def require_current(made: Made) -> Built:
    changed = _changed(made.contents)
    if not changed:
        return Built([], list(made.contents), [])
    lines = [
        f"  {path} is {'missing' if old is None else 'stale'}" for path, old in changed.items()
    ]
    count = f"{len(changed)} of {len(made.contents)}"
    error = StaleError("\n".join([f"Files out of step ({count}); run 'imbstats build':", *lines]))
    error.paths = list(changed)
    raise error


def write_changed(plan: Plan, made: Made, force: bool) -> Built:
    """A file that would not change keeps its date, so that make and latexmk have no work."""
    changed, lock = _changed(made.contents), Lock.beside(plan.path)
    inputs = {path.resolve() for path in made.inputs}
    at_risk = [
        path
        for path, old in changed.items()
        if path.resolve() not in inputs and not _is_ours(path, old, lock)  # Those are never forced.
    ]
    if lock.is_foreign():
        at_risk.append(lock.path)
    if at_risk and not force:
        names = listed((f"'{path}'" for path in at_risk), len(at_risk))
        raise InputError(
            f"Nothing was written: {names} would be replaced, and may hold someone's edits. Make "
            f"such changes in {plan.path.name}, or give them up with --force."
        )
    contents = {path: made.contents[path] for path in changed}
    record = lock.content_for(made.contents)
    contents |= dict.fromkeys(_changed({lock.path: record}), record)
    with _folders_for(list(contents)):
        write_all(contents, made.inputs, force)
    left = [f"No output makes '{path}' any more." for path in lock.left_behind(made.contents)]
    unchanged = [path for path in made.contents if path not in changed]
    return Built(list(changed), unchanged, list(dict.fromkeys([*made.notes, *left])))


def _changed(contents: Mapping[Path, bytes]) -> dict[Path, bytes | None]:
    """The files that differ from their content, each with what it holds now."""
    present = {path: _read(path) for path in contents}
    return {
        path: old
        for path, old in present.items()
        if old is None or digest_of(old) != digest_of(contents[path])
    }


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError, NotADirectoryError:
        return None
    except OSError as error:
        raise InputError(f"Cannot read '{path}': {error.strerror}.") from error


def _is_ours(path: Path, content: bytes | None, lock: Lock) -> bool:
    """Whether replacing it loses nothing: it is empty, or as imbstats wrote it."""
    if not content:
        return True
    seal = seal_of(content)
    return seal.is_intact if seal else lock.knows(path, content)


@contextmanager
def _folders_for(paths: Sequence[Path]) -> Iterator[None]:
    """Make the folders that are missing, and take them away again if the writing fails."""
    folders = {folder for path in paths for folder in path.parents if not folder.exists()}
    created = sorted(folders, key=lambda folder: len(folder.parts))
    try:
        for folder in created:
            try:
                folder.mkdir(exist_ok=True)
            except OSError as error:
                raise InputError(f"Cannot make the folder '{folder}': {error.strerror}.") from error
        yield
    except BaseException:
        for folder in reversed(created):
            with suppress(OSError):
                folder.rmdir()
        raise
