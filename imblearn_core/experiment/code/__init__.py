"""The code that a result depends on: where the user's is found, and when any of it has changed."""

from imblearn_core.experiment.code.fingerprint import fingerprint
from imblearn_core.experiment.code.source import package_digest
from imblearn_core.experiment.code.user_modules import UserModules, import_callable

__all__ = ["UserModules", "fingerprint", "import_callable", "package_digest"]
