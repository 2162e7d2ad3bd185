"""Data sets: from files, from installed packages and from the KEEL repository."""

from imblearn_core.datasets.catalogue import COLLECTIONS, PAPER_DATASETS
from imblearn_core.datasets.classes import check_classes, positive_class
from imblearn_core.datasets.dataset import Dataset
from imblearn_core.datasets.describe import class_counts, describe
from imblearn_core.datasets.download import DownloadError, fetch
from imblearn_core.datasets.folds import (
    check_folds,
    count_folds,
    draw_folds,
    group_codes,
    grouped_folds,
    stratified_folds,
)
from imblearn_core.datasets.load import canonical_name, is_path, load_dataset

__all__ = [
    "COLLECTIONS",
    "PAPER_DATASETS",
    "Dataset",
    "DownloadError",
    "canonical_name",
    "check_classes",
    "check_folds",
    "class_counts",
    "count_folds",
    "describe",
    "draw_folds",
    "fetch",
    "group_codes",
    "grouped_folds",
    "is_path",
    "load_dataset",
    "positive_class",
    "stratified_folds",
]
