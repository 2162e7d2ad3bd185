"""Ways to meet a multi-class imbalanced problem: as a whole, or as many binary problems."""

from imblearn_core.multiclass.direct import Direct, GlobalCS, StaticSMOTE
from imblearn_core.multiclass.one_vs_all import OneVsAll
from imblearn_core.multiclass.one_vs_one import OneVsOne

__all__ = ["Direct", "GlobalCS", "OneVsAll", "OneVsOne", "StaticSMOTE"]
