"""The size of every pair's difference, estimated from medians."""

import numpy as np

from imbstats import stats
from imbstats.analysis.inputs import is_relative, oriented, require_datasets, require_magnitudes
from imbstats.array_types import Floats
from imbstats.errors import InputError
from imbstats.selection import Panel, check_family


def estimate_contrasts(panel: Panel) -> Floats:
    """How much, or how many times, better the row is than the column.

    A method with a failed run, or with a zero on a relative scale, gets NaN.
    """
    require_datasets(panel, "Contrast estimation")
    datasets, methods = panel.values.shape
    check_family(methods * (methods - 1) // 2, datasets)
    if panel.missing == "pairwise":
        require_magnitudes(panel, "Contrast estimation")
    matrix = stats.contrast_estimates(oriented(panel), relative=is_relative(panel))
    if np.isnan(matrix[~np.eye(methods, dtype=bool)]).all():
        require_magnitudes(panel, "Contrast estimation")
        raise InputError(
            "On a relative scale contrasts are ratios, and zeros or mixed signs leave none. Leave "
            "out those data sets with --where, or take plain differences with --absolute."
        )
    return np.exp(matrix) if panel.relative else matrix
