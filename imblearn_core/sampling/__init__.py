"""The eight resamplers of the multi-class study, for numeric, nominal and mixed data."""

from imblearn_core.sampling.cleaning import NeighbourhoodCleaningRule, OneSidedSelection, TomekLinks
from imblearn_core.sampling.random import RandomOverSampler, RandomUnderSampler
from imblearn_core.sampling.smote import SMOTE, SMOTEENN, SafeLevelSMOTE

__all__ = [
    "SMOTE",
    "SMOTEENN",
    "NeighbourhoodCleaningRule",
    "OneSidedSelection",
    "RandomOverSampler",
    "RandomUnderSampler",
    "SafeLevelSMOTE",
    "TomekLinks",
]
