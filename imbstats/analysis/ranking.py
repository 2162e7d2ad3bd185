"""Mean ranks and mean scores."""

import numpy as np

from imbstats import stats
from imbstats.analysis.oriented import oriented, require_datasets, require_magnitudes
from imbstats.array_types import Floats, Ints
from imbstats.keywords import took_effect
from imbstats.prose.wording import RANK_NAMES
from imbstats.selection.panel import Panel


def rank_panel(panel: Panel, kind: str | None) -> stats.Ranking:
    """Friedman ranks need no magnitudes, so they are the default where scores are missing."""
    kind = kind or ("friedman" if panel.missing else "aligned")
    took_effect("kind", "ranking")
    require_datasets(panel, "Ranking")
    if kind == "friedman":
        return stats.rank_methods(oriented(panel), kind)
    require_magnitudes(panel, f"The {RANK_NAMES[kind]}")
    return stats.rank_methods(oriented(panel), kind, relative=panel.relative)


def best_first(panel: Panel, mean_ranks: Floats) -> Ints:
    """Ties go by name, so that the order of a file's columns changes nothing."""
    return np.lexsort((np.array(panel.methods), mean_ranks))


def mean_scores(panel: Panel) -> Floats | None:
    """Each method's mean, unless gaps or opposite directions would make it mislead."""
    if panel.missing or panel.higher_is_better.any() != panel.higher_is_better.all():
        return None
    means: Floats = panel.values.mean(axis=0)
    return means
