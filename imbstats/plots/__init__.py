"""Results as figures. Each of the `kinds` is a `Chart`, which `drawing` puts on matplotlib axes."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
