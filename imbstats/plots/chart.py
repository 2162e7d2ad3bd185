"""What every figure has: its methods, the text for its caption, and a way to draw itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

lazy from matplotlib.axes import Axes

from imbstats.errors import InputError
from imbstats.keywords import as_names, took_effect
from imbstats.selection import Pairs, Panel, Request, choose_methods
from imbstats.templates import POINTS_PER_INCH, Template
lazy from imbstats.plots.area import Area

MOST_METHODS = 50
INCHES_PER_CHARACTER = 0.055
"""At 8 points."""


class Chart(ABC):
    """A figure before it is drawn. A subclass takes its numbers from a result."""

    symbols: Sequence[str] = ()
    """For the caption: what the marks mean."""
    caveat = ""
    """For the caption: what a reader would otherwise get wrong."""
    note: str
    """For the caption: the test, alpha and adjustment behind the figure."""

    def __init__(
        self, methods: Iterable[str], highlight: frozenset[str], control: int | None = None
    ) -> None:
        self.methods, self.highlight = list(methods), highlight
        # A page has room for the control, the highlighted, and then the first of the others.
        by_claim = sorted(
            range(len(self.methods)), key=lambda i: (i != control, self.methods[i] not in highlight)
        )
        self.shown = sorted(by_claim[:MOST_METHODS])
        self.shown_methods = [self.methods[i] for i in self.shown]
        self.name_inches = INCHES_PER_CHARACTER * min(40, max(map(len, self.shown_methods)))
        self.least_inches = 1.8 + self.name_inches
        """The width that the figure needs, to be read well at 8 points."""

    @abstractmethod
    def draw(self, ax: Axes, area: Area) -> None:
        """Draw in data units, with text that fits the area."""

    def width_on(self, template: Template) -> float:
        """Its final width on a paper's page, in TeX points: a column's, if that is enough."""
        if template.two_columns and self.least_inches * POINTS_PER_INCH <= template.column_width:
            return template.column_width
        return template.sure_width

    @property
    def key(self) -> str:
        """The part of the caption without which the figure cannot be read."""
        return " ".join(filter(None, [*self.symbols, self._cut_sentence(), self.caveat]))

    @property
    def explanation(self) -> str:
        """All that the caption must say after naming the figure."""
        return f"{self.key} {self.note}".strip()

    def _cut_sentence(self) -> str:
        if len(self.shown) == len(self.methods):
            return ""
        leading = sum(position == place for place, position in enumerate(self.shown))
        others = f" and {len(self.shown) - leading} more" if leading < len(self.shown) else ""
        return f"Only the first {leading}{others} of the {len(self.methods)} methods are shown."


def note_of(panels: Sequence[Panel], *sentences: str) -> str:
    """The sentences, and then what holds for the scores of all these panels."""
    shared = [note for note in panels[0].notes if all(note in each.notes for each in panels)]
    return " ".join([*sentences, *shared])


def with_direction(label: str, panel: Panel, rises: bool) -> str:
    """An axis label that says which end is good, if that is known."""
    if panel.direction_assumed:
        return label
    return f"{label} ({'higher' if rises else 'lower'} is better)"


def pair_names(
    panel: Panel, pairs: Pairs, highlight: frozenset[str], without_first: bool = False
) -> tuple[list[str], frozenset[str]]:
    """A name for each pair, and those among them that hold a highlighted method."""
    names, marked = [], set()
    for i, j in zip(pairs.first, pairs.second, strict=True):
        first, second = "" if without_first else panel.methods[i], panel.methods[j]
        names.append(f"{first} vs. {second}".lstrip())
        if highlight & {first, second}:
            marked.add(names[-1])
    return names, frozenset(marked)


def highlighted(request: Request, panel: Panel) -> frozenset[str]:
    """The panel's methods that `highlight` names. A name may be of another `by` group's alone."""
    took_effect("highlight")
    names = [
        request.display_name(name)
        for name in as_names(request.keywords["highlight"])
        if _has(panel, request.display_name(name))
        or not any(_has(other, name) for other in request.selected)
    ]
    return frozenset(choose_methods(panel, names, fewest=1).methods if names else ())


def _has(panel: Panel, name: str) -> bool:
    try:
        choose_methods(panel, name, fewest=1)
    except InputError:
        return False
    return True
