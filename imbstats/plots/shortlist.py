"""Which methods a figure keeps when a page cannot hold them all."""

from __future__ import annotations

from collections.abc import Collection, Sequence

MOST_METHODS = 50


def shortlist(methods: Sequence[str], keep: Collection[str]) -> tuple[list[int], str]:
    """The positions of the first methods and of those to keep, and a sentence if some are cut."""
    by_claim = sorted(range(len(methods)), key=lambda position: methods[position] not in keep)
    shown = sorted(by_claim[:MOST_METHODS])
    if len(shown) == len(methods):
        return shown, ""
    leading = sum(position == place for place, position in enumerate(shown))
    others = f" and {len(shown) - leading} more" if leading < len(shown) else ""
    return shown, f"Only the first {leading}{others} of the {len(methods)} methods are shown."
