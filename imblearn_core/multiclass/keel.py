"""What the decompositions do with `like_keel=True`: the behaviour of the paper's own program."""

from dataclasses import replace

import numpy as np

from imblearn_core.arrays import Floats
from imblearn_core.base import Classifier
from imblearn_core.classifiers import C45Classifier
from imblearn_core.classifiers.c45.tree import NO_RULE
from imblearn_core.rows import Rows


def redeclared(rows: Rows) -> Rows:
    """Declare only the ranges and nominal values that the rows have, as a pair's own file does."""
    least, most = rows.extremes
    values = list(rows.columns.values)
    for position, declared in enumerate(values):
        if declared is not None and not np.isnan(codes := rows.X[:, position]).all():
            values[position] = declared[np.unique(codes[~np.isnan(codes)]).astype(np.intp)]
    # KEEL's search for a maximum starts from 0.
    ranges = np.array([least, np.maximum(most, 0)])
    columns = replace(rows.columns, values=tuple(values), ranges=ranges)
    return replace(rows, X=columns.recode(rows.X, rows.columns), columns=columns)


def confidence(model: Classifier, X: Floats, default: int) -> Floats:
    """Give the confidence in class 1. Rules and margins are all or nothing.

    A row that none of a tree's rules covers has the class `default`.
    """
    if isinstance(model, C45Classifier):
        classes = model.apply_rules(X)
        return np.where(classes == NO_RULE, default, classes).astype(float)
    predicted, scores = model.answer_rows(X)
    return scores[:, 1].copy() if model.gives_probabilities else predicted.astype(float)
