"""The three classifiers of the multi-class study."""

from imblearn_core.classifiers.c45.classifier import C45Classifier
from imblearn_core.classifiers.knn import KNNClassifier
from imblearn_core.classifiers.svm.classifier import SVMClassifier

__all__ = ["C45Classifier", "KNNClassifier", "SVMClassifier"]
