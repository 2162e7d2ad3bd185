"""What a benchmark reports beyond pairwise tests, on plain arrays."""

import lazy_loader

# The names are listed in __init__.pyi, so that the best set does not import the bootstrap.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
