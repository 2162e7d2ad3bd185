"""The statistics, on plain arrays.

A table of scores has a row per data set and a column per method, and higher is better. -inf is a
failed run and NaN a missing score. Functions named `*_pairs` take the column indices `first` and
`second`, and return one array entry per pair. A p-value is never 0 or NaN.
"""

import lazy_loader

# The names are listed in __init__.pyi. A module is imported when one of its names is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
