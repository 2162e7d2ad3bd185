from .aggregates import AGGREGATES, OF_ERRORS, OF_SIZES, aggregate
from .aggregators import MOST_RATIO
from .best import BestSet, best_set, best_set_from_tests
from .hierarchical import POSTERIOR_DRAWS, HierarchicalPairs, hierarchical_pairs
from .improvement import improvement_pairs
from .interactions import interaction_pairs
from .intervals import Intervals
from .power import MOST_DATASETS, STUDIES, PowerPairs, power_pairs
from .profiles import StepCurves, pareto_front, performance_profile, score_profile
from .trends import TrendPairs, shuffles_for, sized_gains, trend_pairs

__all__ = [
    "AGGREGATES",
    "MOST_DATASETS",
    "MOST_RATIO",
    "OF_ERRORS",
    "OF_SIZES",
    "POSTERIOR_DRAWS",
    "STUDIES",
    "BestSet",
    "HierarchicalPairs",
    "Intervals",
    "PowerPairs",
    "StepCurves",
    "TrendPairs",
    "aggregate",
    "best_set",
    "best_set_from_tests",
    "hierarchical_pairs",
    "improvement_pairs",
    "interaction_pairs",
    "pareto_front",
    "performance_profile",
    "power_pairs",
    "score_profile",
    "shuffles_for",
    "sized_gains",
    "trend_pairs",
]
