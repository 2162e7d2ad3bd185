"""Panels to frozen results, one for each question. No layout and no prose."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
