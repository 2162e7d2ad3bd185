"""Files and frames in, validated scores out.

`formats` makes grids of cells, in which each score has a level on several `axes`. `guess` gives
these their roles in a `Reading`, or asks, and `apply` follows it. `reader` joins the four.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
