"""Fitting a table to a page, for LaTeX, Word and Typst alike.

`fit` tries ways of setting it, each a `Tabular` whose text is measured without a typesetter.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
