"""One scale for all data sets: between two reference methods, or between the worst and the best."""

from dataclasses import dataclass

import numpy as np

from imbstats.analysis.inputs import oriented
from imbstats.array_types import Floats
from imbstats.errors import InputError, listed
from imbstats.keywords import Names, as_names
from imbstats.reading import numbers_of
from imbstats.selection import Panel, sole_method

MIN_MAX = "min-max"


@dataclass(frozen=True)
class References:
    """The scores that become 0 and 1, by data set. Without names, they are the worst and best."""

    names: tuple[str, ...] = ()
    scores: tuple[dict[str, float], ...] = ()

    def normalised(self, panel: Panel, runs: Floats) -> Floats:
        """Oriented N x k x R scores on the common scale."""
        if self.names:
            low, high = self._bounds(panel)
        else:
            known = np.where(np.isinf(table := oriented(panel)), np.nan, table)
            low, high = np.fmin.reduce(known, axis=1), np.fmax.reduce(known, axis=1)
            # Where all methods tie, all are the best.
            tied = np.isclose(low, high, rtol=1e-12, atol=0)
            low = np.where(tied, high - np.where(high == 0, 1, np.abs(high)), low)
        return np.asarray((runs - low[:, None, None]) / (high - low)[:, None, None])

    def _bounds(self, panel: Panel) -> Floats:
        bounds = np.array([[score[name] for name in panel.datasets] for score in self.scores])
        bounds *= np.where(panel.higher_is_better, 1, -1)
        if unusable := panel.datasets_at(~(bounds[0] < bounds[1])):
            raise InputError(
                f"--normalize puts {self.names[0]} at 0 and {self.names[1]} at 1, so the second "
                f"must be ahead, and on {listed(unusable, 5)} it is not or a score is missing. "
                "Name the weaker one first, or leave those data sets out with --where."
            )
        return bounds


def take_references(panel: Panel, normalize: Names) -> tuple[Panel, References | None]:
    """What `--normalize` names, and the panel without those methods, which do not compete."""
    names = as_names(normalize)
    names = names[0].split(",") if len(names) == 1 else names
    if not names:
        return panel, None
    if [name.casefold().replace("-", "") for name in names] == ["minmax"]:
        return panel, References()
    if len(names) != 2:
        raise InputError(
            f"--normalize takes '{MIN_MAX}', or two methods that score 0 and 1, such as random "
            "and human."
        )
    methods = [
        sole_method(panel, name, "--normalize") for name in names if name not in panel.attributes
    ]
    rest = panel.with_methods([j for j in range(len(panel.methods)) if j not in methods])
    if not rest.methods:
        raise InputError("--normalize names every method, so none is left to compare.")
    scores = tuple(dict(zip(panel.datasets, _scores(panel, n), strict=True)) for n in names)
    return rest, References(tuple(names), scores)


def with_display_names(references: References, renaming: dict[str, str]) -> References:
    scores = (
        {renaming.get(name, name): x for name, x in score.items()} for score in references.scores
    )
    return References(tuple(renaming.get(name, name) for name in references.names), tuple(scores))


def _scores(panel: Panel, name: str) -> list[float]:
    """A reference is a method, or a column that holds one score for each data set."""
    if name not in panel.attributes:
        return list(panel.values[:, sole_method(panel, name, "--normalize")])
    if (numbers := numbers_of(panel.attributes[name])) is None:
        raise InputError(f"--normalize needs scores, and the column '{name}' holds other things.")
    return list(numbers)
