"""Flags in messages and help, as a caller in Python would type them."""

import re
from collections.abc import Mapping

from imbstats.keywords.declaring import Keyword

_FLAG = re.compile(
    r"(?<![\w'-])--(?P<name>[a-z][a-z-]*[a-z]|x)(?: (?P<value>'[^']*'|[^\s,;:)]*\w))?"
)


def in_keywords(message: str, keywords: Mapping[str, Keyword]) -> str:
    """A message about flags, as a caller in Python would type them.

    >>> in_keywords("Use --p-method 'keel', or --test-fraction 0.3 as --folds says.", {})
    "Use p_method='keel', or test_fraction=0.3 as folds says."
    """

    def spelled(match: re.Match[str]) -> str:
        name, value = match["name"].replace("-", "_"), match["value"] or ""
        keyword = keywords.get(name)
        is_choice = keyword is not None and value in (*keyword.choices, "metric")
        if re.fullmatch(r"'.*'|-?[\d.]+|[A-Z_]+", value):
            return f"{name}={value}"
        if is_choice or "=" in value:
            return f"{name}={value!r}"
        is_switch = keyword is not None and bool in keyword.types and value != "takes"
        return f"{name}{'=True' * is_switch} {value}".rstrip()

    return _FLAG.sub(spelled, message)
