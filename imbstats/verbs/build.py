"""`build`: all of a paper's outputs, from one list."""

from os import PathLike
from pathlib import Path
from typing import Annotated

from imbstats.errors import InputError
from imbstats.keywords import Help, public
from imbstats.verbs.building import Built, make, read_plan, require_current, write_changed

COMMAND_EXAMPLE = "imbstats.toml"


@public
def build(
    path: str | PathLike[str] = "imbstats.toml",
    *,
    check: Annotated[
        bool, Help("write nothing, and fail if an output is missing or stale", common=True)
    ] = False,
    force: Annotated[
        bool, Help("replace files that imbstats did not write, or that were edited", common=True)
    ] = False,
) -> Built:
    r"""Make all of a paper's outputs, as listed in imbstats.toml.

    Only files that would change are written, and none unless all can be made. With `check`,
    a `StaleError` names those that would change.

    Examples
    --------
    >>> import imbstats, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     plan = pathlib.Path(folder, "imbstats.toml")
    ...     _ = plan.write_text(
    ...         f"input = '{imbstats.example()}'\n[outputs]\n'ranks.tex'.verb = 'ranks'"
    ...     )
    ...     [path.name for path in imbstats.build(plan).written]
    ['ranks.tex']
    """
    if check and force:
        raise InputError("--check writes nothing, so --force has no effect. Leave one out.")
    plan = read_plan(Path(path))
    made = make(plan)
    return require_current(made) if check else write_changed(plan, made, force)
