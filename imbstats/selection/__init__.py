"""Scores to panels: the metric, split, filters, direction, scale, missing scores and pairs."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
