"""The public functions, each a verb of the command: read, select, analyse, present."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
