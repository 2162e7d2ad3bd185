import numpy as np
import pandas as pd
import pytest

from imblearn_core import load_dataset


@pytest.fixture(scope="session")
def dataset(shared):
    return lambda name: load_dataset(shared / "datasets" / f"{name}.dat")


@pytest.fixture(scope="session")
def mixed():
    """Make a table of numeric and nominal columns that tell something about the class."""

    def make(seed, sizes=(60, 25, 10), unknown=0.0, decimals=3):
        random = np.random.default_rng(seed)
        codes = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
        n = len(codes)

        def nominal(values):
            drawn = np.where(random.random(n) < 0.4, codes, random.integers(0, 12, n))
            return pd.Categorical.from_codes(drawn % len(values), values)

        X = pd.DataFrame(
            {
                "length": random.normal(codes, 1).round(decimals),
                "colour": nominal(["red", "green", "blue"]),
                "mass": (100 * random.normal(codes % 2, 1)).round(decimals - 2),
                "shape": nominal(["round", "flat", "long", "odd"]),
                "noise": random.random(n).round(decimals),
            }
        )
        return X.mask(random.random(X.shape) < unknown), np.array(list("abcdefgh"))[codes]

    return make


@pytest.fixture(scope="session")
def hvdm():
    """Squared HVDM distances, read off the formula: one line per query, one column per row."""

    def distances(X, y, queries):
        squares = np.zeros((len(queries), len(X)))
        for name, column in X.items():
            if column.dtype == "category":
                shares = pd.crosstab(np.asarray(column), y, normalize="index")
                a, b = (shares.reindex(np.asarray(t[name])).to_numpy() for t in (queries, X))
                term = ((a[:, None] - b) ** 2).sum(axis=2) if shares.size else np.nan
            else:
                gaps = queries[name].to_numpy()[:, None] - column.to_numpy()
                term = (gaps / (4 * column.std(ddof=0) if column.nunique() > 1 else np.inf)) ** 2
            squares += np.where(np.isnan(term), 1, term)
        return squares

    return distances
