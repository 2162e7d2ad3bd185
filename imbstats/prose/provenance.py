"""The record of how a report was made."""

import shlex
from collections.abc import Mapping
from typing import Any

from imbstats.keywords import as_names
from imbstats.reading import Scores
from imbstats.version import __version__


def record(scores: Scores, options: Mapping[str, Any]) -> str:
    """What someone needs to make the same report again."""
    settings = _as_flags(options) or "default options"
    made = f"imbstats {__version__}, compare with {settings}."
    origin = [f"The input was {scores.name}."] if scores.paths else []
    return " ".join([made, *origin, *scores.notes, f"SHA-256 of the input: {scores.sha256}"])


def _as_flags(options: Mapping[str, Any]) -> str:
    """Keywords as the flags that would repeat them."""
    words = []
    for name, value in options.items():
        words.append(f"--{name.replace('_', '-')}")
        if isinstance(value, Mapping):
            words += [f"{key}={','.join(as_names(levels))}" for key, levels in value.items()]
        elif value is not True:
            words += as_names(value)
    return shlex.join(words)
