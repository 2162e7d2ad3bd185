"""Data sets: from files, from installed packages and from the KEEL repository."""

from imblearn_core.datasets.catalogue import PAPER_DATASETS
from imblearn_core.datasets.dataset import Dataset
from imblearn_core.datasets.describe import class_counts, describe
from imblearn_core.datasets.download import fetch
from imblearn_core.datasets.load import load_dataset

__all__ = ["PAPER_DATASETS", "Dataset", "class_counts", "describe", "fetch", "load_dataset"]
