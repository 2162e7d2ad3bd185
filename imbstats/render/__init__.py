"""Results on their way out.

A `Table` or a `Report` is an `Output`. It becomes a `Document`, which one of the `formats` writes,
with the help of `fitting` if it has pages. `files` and `seals` put it on disk without a loss.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
