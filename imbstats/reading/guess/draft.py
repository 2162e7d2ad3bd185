"""A reading while it is being guessed, and the views of the table that the guesses share."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError
from imbstats.questions import Choice, Question
from imbstats.reading.axes import ROWS, Axis, Field, axes_of
from imbstats.reading.formats import sampled
from imbstats.reading.formats.spelling import Spelling, is_score, steps_of
from imbstats.reading.guess import checks
from imbstats.reading.guess.tables import Chosen
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.labels import Labels, count_groups, count_of, groups_of, occurrences
from imbstats.reading.options import RESAMPLES

KEY_ROLES = ("dataset", "method", "metric", "split", "statistic", "condition", "step", *RESAMPLES)
# The reasons that several guesses give.
BY_TITLE, BY_LEVELS = "its title says so", "its levels say so"
BY_NAMES = "well-known names say so"
OF_DATASET, IDLE = "is the same within each data set", "tells no scores apart"
# The checks on numbers look at no more cells and columns than this.
MOST_CELLS, MOST_COLUMNS = 100_000, 60
Key = Sequence[Axis | Field]


class Draft:
    """What has been stated or decided so far."""

    def __init__(self, chosen: Chosen, options: Mapping[str, Any]) -> None:
        self.chosen, self.records, self.options = chosen, chosen.records, options
        self.questions, self.spelling = list(chosen.questions), Spelling()
        self.roles: dict[str, str] = {}
        self.reasons: dict[str, str] = {}
        self.stated: set[str] = set()  # the axes, columns and levels that flags speak of
        self.naming: set[str] = set()  # the columns that hold names, with or without a role
        self.patterns: dict[str, tuple[str, ...]] = {}
        self.ignored_columns: dict[str, None] = {}
        self.ignored_rows: dict[tuple[str, str], None] = {}
        self.ignored = np.zeros(len(self.records.lines), dtype=bool)
        self._scores: dict[Field, Floats] = {}
        self._axes: tuple[object, dict[str, Axis]] = (None, {})
        self.keep_rows(~self.ignored)

    def keep_rows(self, core: Mask) -> None:
        """Set the core: the rows that show the design, without summaries and what is left out."""
        self.core, self.size = core, int(core.sum())
        self._counts: dict[frozenset[Axis | Field], int] = {}

    @property
    def scored(self) -> list[Field]:
        others = {*self.naming, *self.ignored_columns}
        return [field for field in self.records.fields if field.title not in others]

    @property
    def axes(self) -> dict[str, Axis]:
        state = (len(self.naming), len(self.ignored_columns), *self.patterns.items())
        if state != self._axes[0]:
            self._axes = state, axes_of(self.records, self.naming, self.scored, self.patterns)
        return self._axes[1]

    def having(self, *roles: str | None) -> list[Axis]:
        """The axes with one of these roles; None finds those without any."""
        return [axis for axis in self.axes.values() if self.roles.get(axis.name) in roles]

    def in_rows(self, *roles: str | None) -> list[Axis]:
        return [axis for axis in self.having(*roles) if not axis.in_header]

    def in_header(self, *roles: str | None) -> list[Axis]:
        return [axis for axis in self.having(*roles) if axis.in_header]

    @property
    def open(self) -> list[Axis]:
        """The axes without a role: those among the rows, then the header from below."""
        return [*self.in_rows(None), *reversed(self.in_header(None))]

    def key(self, *but: Axis) -> list[Axis]:
        """The axes whose roles tell rows apart."""
        return [axis for axis in self.in_rows(*KEY_ROLES) if axis.name not in {a.name for a in but}]

    def varying(self, role: str) -> list[Axis]:
        """The axes with a role that have several levels, or that a flag names."""
        return [a for a in self.having(role) if a.name in self.stated or self.levels(a)[1:]]

    def decide(self, name: str, role: str, reason: str) -> None:
        self.roles[name], self.reasons[name] = role, reason
        if name not in self._axes[1]:  # a column that was taken for scores so far
            self.naming.add(name)

    def leave_out(self, fields: Iterable[Field], reason: str) -> None:
        for field in fields:
            self.ignored_columns[field.title], self.reasons[field.title] = None, reason

    def leave_out_rows(self, axis: Axis, level: str, reason: str) -> None:
        self.ignored_rows[axis.name, level], self.reasons[f"{axis.name}={level}"] = None, reason
        self.ignored |= axis.labels.among([level])

    def ask(self, text: str, choices: Iterable[Mapping[str, Any] | Choice]) -> None:
        offered = (each if isinstance(each, Choice) else Choice(each) for each in choices)
        self.questions.append(Question("reading", text, tuple(offered)))

    def ask_role(self, axis: Axis, roles: Sequence[str], text: str, *first: Choice) -> None:
        """Go on with the first of some roles, and ask."""
        self.decide(axis.name, roles[0], "is in doubt")
        self.ask(text, [*first, *({"role": [f"{axis.name}={r}"]} for r in dict.fromkeys(roles))])

    def levels(self, axis: Axis) -> list[str]:
        """The names on an axis, but for blanks and rows outside the core."""
        is_whole = axis.in_header or self.size == len(self.core)
        return list(filter(None, axis.levels if is_whole else axis.labels.taken(self.core).names))

    def is_numbered(self, axis: Axis) -> bool:
        some = self.levels(axis)[:50]
        return sum(map(is_score, some)) >= 0.9 * len(some)

    def is_step(self, axis: Axis) -> bool:
        """Whether a column is titled like steps, and each of its levels has a number."""
        is_titled = not axis.in_header and words.kind_of_title(axis.title) in words.STEPS
        return is_titled and steps_of(self.levels(axis)[:50]) is not None

    def has_failed(self, status: str) -> bool:
        return words.is_failure(status) or status in self.spelling.missing

    def lean(self, axis: Axis, share: float = words.SOME) -> str | None:
        return words.lean_of(self.levels(axis), share)

    def count(self, *key: Axis | Field) -> int:
        """How many combinations of levels the core rows have."""
        if (known := frozenset(key)) not in self._counts:
            self._counts[known] = count_groups(self._codes(key), self.size)
        return self._counts[known]

    def distinct(self, *key: Axis | Field) -> int:
        """The same, where tables that continue each other sideways stay apart."""
        return self.count(*key, *self.chosen.halves)

    def tells_apart(self, further: Key, key: Key) -> bool:
        """Whether some rows with the same levels on a key differ on further columns."""
        return bool(further) and self.distinct(*key, *further) > self.distinct(*key)

    def groups(self, key: Key) -> Ints:
        """Number the core rows, as `distinct` counts them."""
        codes = [np.zeros(self.size, dtype=np.intp), *self._codes([*key, *self.chosen.halves])]
        return groups_of(codes, self.size)

    def fill(self, one: Key, other: Key) -> float:
        """The share of the combinations of two sides that occur."""
        return self.count(*one, *other) / (self.count(*one) * self.count(*other))

    def _codes(self, key: Key) -> list[Ints]:
        rows = slice(None) if self.size == len(self.core) else self.core
        return [axis.labels.codes[rows] for axis in key]

    def positions(self, key: Key) -> Axis:
        """The axis of each core row's position among those with its levels."""
        codes = np.zeros(len(self.core), dtype=np.intp)
        codes[self.core] = occurrences(self.groups(key))
        return Axis(ROWS, Labels(codes, [str(i + 1) for i in range(count_of(codes))]), ROWS)

    def scores(self, field: Field) -> Floats:
        if field not in self._scores:
            self._scores[field] = field.cells.scores(self.spelling)
        return self._scores[field]

    def sample(self, field: Field) -> Floats:
        """Some finite scores of the core rows."""
        rows = sampled(len(self.core))
        return checks.finite(self.scores(field)[rows[self.core[rows]]])

    def matrix(self, axis: Axis) -> Floats:
        """The scores of one metric, with a row for each level and NaN where there is none."""
        if not (scored := self.scored):
            raise InputError("No column is left for the scores. Name their --score-column.")
        columns, rows = self._of_one_metric(axis, True), self._of_one_metric(axis, False)
        codes, height = axis.labels.codes, len(axis.levels)
        if axis.in_header:
            some = np.flatnonzero(rows & self.core)
            fields = {codes[j]: scored[j] for j in np.lexsort((-np.arange(len(codes)), columns))}
            some = some[sampled(len(some))]
            matrix = np.array([self.scores(fields[code])[some] for code in range(height)])
        else:
            every = list(compress(scored, columns))
            plain = ([f for f in every if not words.is_aside(f.header[-1])] or every)[:MOST_COLUMNS]
            groups = groups_of([a.labels.codes for a in self.key(axis)], len(codes))
            most = min(count_of(groups), MOST_CELLS // (height * len(plain)) + 1)
            some = np.flatnonzero((groups < most) & (rows | ~self.core))
            matrix = np.full((height, most, len(plain)), np.nan)
            matrix[codes[some], groups[some]] = np.array([self.scores(f)[some] for f in plain]).T
        return np.where(np.isinf(matrix), np.nan, matrix).reshape(height, -1)

    def _of_one_metric(self, but: Axis, in_header: bool) -> Mask:
        """The columns or rows of the commonest metric, split and statistic that is no spread."""
        keep = np.ones(len(self.scored) if in_header else len(self.core), dtype=bool)
        for axis in self.having("metric", "split", "statistic"):
            if axis.in_header == in_header and axis.name != but.name:
                is_centre = [words.statistic_of(name) in (None, "centre") for name in axis.levels]
                counts = np.bincount(axis.labels.codes[keep], minlength=len(is_centre))
                keep &= axis.labels.codes == np.argmax(counts * np.where(is_centre, 4, 1))
        return keep
