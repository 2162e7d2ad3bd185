"""What the samplers do with `like_keel=True`: the behaviour of KEEL's programs, faults included.

KEEL draws from the same Mersenne Twister as numpy's `RandomState`. These functions use its numbers
in KEEL's order, so equal seeds and equally ordered rows give equal results.
"""

from imblearn_core.sampling.keel.cleaning import clean_neighbourhoods, select_one_side, unlinked
from imblearn_core.sampling.keel.draws import oversample, undersample
from imblearn_core.sampling.keel.synthesis import safe_level_smote, smote, smote_enn

__all__ = [
    "clean_neighbourhoods",
    "oversample",
    "safe_level_smote",
    "select_one_side",
    "smote",
    "smote_enn",
    "undersample",
    "unlinked",
]
