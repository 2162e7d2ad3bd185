"""What every figure has: its methods, and the text for its caption."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

MOST_METHODS = 50
INCHES_PER_CHARACTER = 0.055
"""At 8 points."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Spec:
    """What all figures have."""

    methods: tuple[str, ...]
    highlight: frozenset[str] = frozenset()
    """Methods to stand out."""
    better: str = "better"
    worse: str = "worse"
    """Other words stand here where the direction of the scores is only assumed."""
    note: str = ""
    """For the caption: the test, alpha and adjustment behind the figure."""
    caveat: str = ""
    """For the caption: what a reader would otherwise get wrong."""

    @cached_property
    def shown(self) -> list[int]:
        """The positions of the methods that a page can hold: the first, and the highlighted."""
        return sorted(sorted(range(len(self.methods)), key=self._claim)[:MOST_METHODS])

    @property
    def key(self) -> str:
        """The part of the caption without which the figure cannot be read."""
        return " ".join(filter(None, [*self._symbols(), self._cut(), self.caveat]))

    @property
    def explanation(self) -> str:
        """All that the caption must say after naming the figure."""
        return f"{self.key} {self.note}".strip()

    @property
    def least_width(self) -> float:
        """The inches that the figure needs, to be read well at 8 points."""
        return 1.8 + self._name_width()

    def _name_width(self) -> float:
        return INCHES_PER_CHARACTER * min(40, max(len(self.methods[i]) for i in self.shown))

    def _claim(self, position: int) -> int:
        return 0 if self.methods[position] in self.highlight else 1

    def _symbols(self) -> Sequence[str]:
        return ()

    def _cut(self) -> str:
        if len(self.shown) == len(self.methods):
            return ""
        leading = sum(position == place for place, position in enumerate(self.shown))
        others = f" and {len(self.shown) - leading} more" if leading < len(self.shown) else ""
        return f"Only the first {leading}{others} of the {len(self.methods)} methods are shown."
