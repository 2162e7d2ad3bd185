"""Metrics for imbalanced problems, all between 0 and 1.

They are taken over the classes that occur in the true labels, since a fold may lack a small class.
scikit-learn's nearest equivalents, against which they are tested, refuse such a fold or count the
class as 0, and spend longer checking their arguments than C4.5 spends growing a small tree.
"""

from imblearn_core.metrics.areas import auc
from imblearn_core.metrics.rates import (
    average_accuracy,
    class_recalls,
    fn_rate,
    fp_rate,
    gmean,
    gpr,
    mean_f_measure,
    precision,
    tn_rate,
    tp_rate,
)

__all__ = [
    "auc",
    "average_accuracy",
    "class_recalls",
    "fn_rate",
    "fp_rate",
    "gmean",
    "gpr",
    "mean_f_measure",
    "precision",
    "tn_rate",
    "tp_rate",
]
