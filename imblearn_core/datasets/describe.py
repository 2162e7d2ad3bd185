"""The paper's Tables 1 and 2, computed from the data."""

from collections.abc import Iterable

import pandas as pd

from imblearn_core.datasets.dataset import Dataset


def describe(datasets: Iterable[Dataset]) -> pd.DataFrame:
    """Size and imbalance ratio (largest class over smallest) of each set.

    Examples
    --------
    >>> from imblearn_core import load_dataset
    >>> describe([load_dataset("zoo")])[["dataset", "examples", "classes", "imbalance_ratio"]]
      dataset  examples  classes  imbalance_ratio
    0     zoo       101        7            10.25
    """
    return pd.DataFrame(
        {
            "dataset": data.name,
            "examples": len(data.y),
            "attributes": data.X.shape[1],
            "nominal": data.X.select_dtypes("category").shape[1],
            "classes": len(data.counts),
            "imbalance_ratio": data.counts.max() / data.counts.min(),
            "class_column": data.y.name,
        }
        for data in datasets
    )


def class_counts(datasets: Iterable[Dataset]) -> pd.DataFrame:
    """The rows in each class of each set, largest first, in columns C1, C2, ...

    Examples
    --------
    >>> from imblearn_core import load_dataset
    >>> class_counts([load_dataset("wine")])
      dataset  C1  C2  C3
    0    wine  71  59  48
    """
    rows = [
        {"dataset": data.name}
        | {f"C{rank}": n for rank, n in enumerate(sorted(data.counts, reverse=True), start=1)}
        for data in datasets
    ]
    return pd.DataFrame(rows).convert_dtypes()
