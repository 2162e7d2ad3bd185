"""Results as figures: `results` gives a figure's numbers (`specs`), and `drawing` draws them.

matplotlib is imported only when a figure is drawn.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
