"""Classifiers, resamplers and experiments for imbalanced classification.

The public names are listed in `__init__.pyi`. Each is imported on first use, so that a command
pays only for what it needs.
"""

from typing import Any

import lazy_loader

from imblearn_core.extra import require_extra

_import_name, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    if name in __all__:
        require_extra()
    return _import_name(name)
