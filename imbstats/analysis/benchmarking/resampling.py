"""What a bootstrap of a panel resamples, and the scores that it is given."""

from dataclasses import dataclass, replace

import numpy as np

from imbstats.analysis.inputs import oriented
from imbstats.array_types import Floats, Ints
from imbstats.errors import InputError
from imbstats.selection import Panel
from imbstats.stats import RESAMPLES


@dataclass(frozen=True)
class Resampling:
    """How intervals are made."""

    resample: str | None = None
    """'datasets' or 'runs'. By default, runs only where there is one data set."""
    draws: int = RESAMPLES
    seed: int = 0
    alpha: float = 0.05

    def settled(self, panel: Panel) -> Resampling:
        if self.resample == "runs" and not has_runs(panel):
            reason = "folds share training rows" if panel.folds is not None else "there are none"
            raise InputError(
                f"--resample runs needs independent runs or seeds on each data set, and {reason}. "
                "Use --resample datasets."
            )
        lone = len(panel.datasets) == 1 and has_runs(panel)
        return replace(self, resample=self.resample or ("runs" if lone else "datasets"))


def has_runs(panel: Panel) -> bool:
    return panel.folds is not None and panel.design != "folds"


def oriented_runs(panel: Panel) -> Floats:
    """N x k x R scores as in `oriented`. The folds of a cross-validation make one run."""
    table = oriented(panel)
    if panel.folds is None or not has_runs(panel):
        return table[..., None]
    runs: Floats = panel.folds * np.where(panel.higher_is_better, 1, -1)[:, None, None]
    absent = np.isnan(runs)
    if panel.missing == "worst":
        # A method with no run at all failed as often as the others ran.
        runs[absent.all(axis=2, keepdims=True) & ~absent.all(axis=1, keepdims=True)] = -np.inf
        if panel.lost is not None:
            runs[panel.lost] = -np.inf
    elif panel.paired:
        shared = ~(absent & ~np.isnan(table)[..., None]).any(axis=1, keepdims=True)
        runs = np.where(shared, runs, np.nan)
    return runs


def in_name_order(panel: Panel, runs: Floats) -> tuple[Floats, Ints]:
    """The runs sorted, so that a file's order changes no resample, and each method's new place."""
    methods = np.argsort(panel.methods)
    return runs[np.argsort(panel.datasets)][:, methods], np.argsort(methods)
