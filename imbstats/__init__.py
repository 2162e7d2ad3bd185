"""Compare methods over many data sets: exact tests, and tables and figures ready for a paper.

>>> import imbstats
>>> imbstats.ranks(imbstats.example()).data.method[0]
'SMOTE'
"""

import lazy_loader

# The names are listed in __init__.pyi, and imported on first use: a verb pays only for itself.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
