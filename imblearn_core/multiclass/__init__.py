"""Ways to meet a multi-class imbalanced problem: as a whole, or as many binary problems."""

from imblearn_core.multiclass.decomposition import OneVsAll, OneVsOne
from imblearn_core.multiclass.direct import Direct, GlobalCS, StaticSMOTE
from imblearn_core.multiclass.scheme import Scheme

__all__ = ["Direct", "GlobalCS", "OneVsAll", "OneVsOne", "Scheme", "StaticSMOTE"]
