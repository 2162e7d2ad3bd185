"""Ways to meet a multi-class imbalanced problem: as a whole, or as many binary problems."""

from imblearn_core.multiclass.decomposition import OneVsAll, OneVsOne
from imblearn_core.multiclass.direct import Direct, GlobalCS, StaticSMOTE

__all__ = ["Direct", "GlobalCS", "OneVsAll", "OneVsOne", "StaticSMOTE"]
