"""A reading while it is being guessed, and the views of the table that the guesses share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.errors import InputError
from imbstats.questions import Choice, Question
from imbstats.reading.axes import ROWS, Axis, axes_of
from imbstats.reading.fields import Field
from imbstats.reading.formats import Spelling, is_score, sampled
from imbstats.reading.guess import words
from imbstats.reading.guess.tables import Chosen
from imbstats.reading.labels import Labels, count_groups, count_of, groups_of, occurrences
from imbstats.reading.options import RESAMPLES

KEY_ROLES = ("dataset", "method", "metric", "split", "statistic", "condition", "step", *RESAMPLES)
OUTER = ("file", "table", "sheet", "section")
# The checks on numbers look at no more cells and columns than this.
MOST_CELLS, MOST_COLUMNS = 100_000, 60
Key = Sequence[Axis | Field]


class Draft:
    """What has been stated or decided so far."""

    def __init__(self, chosen: Chosen, options: Mapping[str, Any]) -> None:
        self.chosen, self.records, self.options = chosen, chosen.records, options
        self.spelling = Spelling()
        self.roles: dict[str, str] = {}
        self.reasons: dict[str, str] = {}
        self.stated: set[str] = set()  # the axes, columns and levels that flags speak of
        self.naming: set[str] = set()  # the columns that hold names, with or without a role
        self.spare: set[str] = set()  # numbers that are no scores, and may yet prove to be names
        self.open: list[str] = []  # the axes that tell scores apart, and have no role yet
        self.patterns: dict[str, tuple[str, ...]] = {}
        self.ignored_columns: dict[str, None] = {}
        self.ignored_rows: dict[tuple[str, str], None] = {}
        self.questions: list[Question] = []
        self._titles = {field.title for field in self.records.fields}
        self._axes: tuple[object, dict[str, Axis]] = (None, {})
        self.ignored: Mask = np.zeros(len(self.records.lines), dtype=bool)
        self.keep_rows(~self.ignored)

    def keep_rows(self, core: Mask) -> None:
        """Set the core: the rows that show the design, without summaries and what is left out."""
        self.core, self.size = core, int(core.sum())
        self._counts: dict[frozenset[object], int] = {}

    @property
    def scored(self) -> list[Field]:
        others = {*self.naming, *self.spare, *self.ignored_columns}
        return [field for field in self.records.fields if field.title not in others]

    @property
    def axes(self) -> dict[str, Axis]:
        naming = self.naming & self._titles
        state = (*map(len, (naming, self.spare, self.ignored_columns)), *self.patterns.items())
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

    def keys(self, but: Sequence[Axis] = ()) -> list[Axis]:
        """The axes whose roles tell rows apart."""
        return [a for a in self.in_rows(*KEY_ROLES) if all(a.name != b.name for b in but)]

    def varying(self, role: str) -> list[Axis]:
        """The axes with a role that have several levels, or that a flag names."""
        return [a for a in self.having(role) if a.name in self.stated or self.levels(a)[1:]]

    def decide(self, name: str, role: str, reason: str) -> None:
        self.roles[name], self.reasons[name] = role, reason
        self.open = [other for other in self.open if other != name]
        self.naming.add(name)
        self.spare.discard(name)

    def leave_out(self, fields: Iterable[Field], reason: str) -> None:
        for field in fields:
            self.ignored_columns[field.title], self.reasons[field.title] = None, reason

    def leave_out_rows(self, axis: Axis, level: str, reason: str) -> None:
        self.ignored_rows[axis.name, level], self.reasons[f"{axis.name}={level}"] = None, reason
        self.ignored |= axis.labels.among([level])

    def ask(self, text: str, choices: Iterable[Mapping[str, Any] | Choice]) -> None:
        own = (each if isinstance(each, Choice) else Choice(each) for each in choices)
        self.questions.append(Question("reading", text, tuple(own)))

    def ask_role(self, axis: Axis, roles: Sequence[str], text: str, *first: Choice) -> None:
        """Go on with the first of some roles, and ask."""
        self.decide(axis.name, roles[0], "is in doubt")
        self.ask(text, [*first, *({"role": [f"{axis.name}={r}"]} for r in dict.fromkeys(roles))])

    def levels(self, axis: Axis) -> list[str]:
        """The names on an axis, but for blanks and rows outside the core."""
        if axis.in_header or self.size == len(self.core):
            return list(filter(None, axis.levels))
        return list(filter(None, axis.labels.taken(self.core).names))

    def is_numbered(self, axis: Axis) -> bool:
        some = self.levels(axis)[:50]
        return sum(map(is_score, some)) >= 0.9 * len(some)

    def lean(self, axis: Axis, share: float = 0.07) -> str | None:
        return words.lean_of(self.levels(axis), share)

    def count(self, *key: Axis | Field) -> int:
        """How many combinations of levels the core rows have."""
        if (known := frozenset(key)) not in self._counts:
            self._counts[known] = count_groups(self._codes(key), self.size)
        return self._counts[known]

    def distinct(self, *key: Axis | Field) -> int:
        """The same, where joined tables without a common column of scores stay apart."""
        blocks = self._blocks()
        return count_groups(self._codes(key) + blocks, self.size) if blocks else self.count(*key)

    def groups(self, key: Key) -> Ints:
        """Number the core rows, as `distinct` counts them."""
        codes = [np.zeros(self.size, dtype=np.intp), *self._codes(key), *self._blocks()]
        return groups_of(codes, self.size)

    def fill(self, one: Key, other: Key) -> float:
        """The share of the combinations of two sides that occur."""
        return self.count(*one, *other) / (self.count(*one) * self.count(*other))

    def _codes(self, key: Key) -> list[Ints]:
        rows = slice(None) if self.size == len(self.core) else self.core
        return [axis.labels.codes[rows] for axis in key]

    def _blocks(self) -> list[Ints]:
        if self.records.fields[-1].present is None:
            return []
        own = [f.present for f in self.scored if not words.summary_kind(f.title)]
        masks = list({mask.tobytes(): mask for mask in own if mask is not None}.values())
        are_apart = len(masks) > 1 and np.sum(masks, axis=0).max() == 1
        return [np.argmax(masks, axis=0)[self.core]] if are_apart else []

    def positions(self, key: Key) -> Axis:
        """The axis of each core row's position among those with its levels."""
        codes = np.zeros(len(self.core), dtype=np.intp)
        codes[self.core] = occurrences(self.groups(key))
        return Axis(ROWS, Labels(codes, [str(i + 1) for i in range(count_of(codes))]))

    def scores(self, field: Field) -> Floats:
        return field.parsed(self.spelling).scores

    def sample(self, field: Field) -> Floats:
        """Some finite scores of the core rows."""
        rows = sampled(len(self.core))
        some = self.scores(field)[rows[self.core[rows]]]
        return some[np.isfinite(some)]

    def matrix(self, axis: Axis, plain: bool = False) -> Floats:
        """The scores of one metric, with a row for each level and NaN where there is none.

        If `plain`, what is named like a summary or a size counts as missing.
        """
        scored, codes = self.scored, axis.labels.codes
        if not scored:
            raise InputError("No column is left for the scores. Name their --score-column.")
        columns, rows = self._of_one_metric(axis, True), self._of_one_metric(axis, False)
        aside = np.array([plain and words.is_aside(field.header[-1]) for field in scored])
        aside &= (columns & ~aside).any()
        if axis.in_header:
            some = np.flatnonzero(rows & self.core)
            some, cells = some[sampled(len(some))], []
            for j in np.lexsort((~columns, aside))[::-1].tolist():  # the best column comes last
                cells.append((codes[j], np.nan if aside[j] else self.scores(scored[j])[some]))
            matrix = np.empty((len(axis.levels), len(some)))
            for code, scores in cells:
                matrix[code] = scores
        else:
            fields = [scored[j] for j in np.flatnonzero(columns & ~aside)[:MOST_COLUMNS]]
            groups = groups_of([a.labels.codes for a in self.keys([axis])], len(codes))
            most = min(count_of(groups), MOST_CELLS // (len(axis.levels) * len(fields)) + 1)
            some = np.flatnonzero((groups < most) & rows & (self.core | (not plain)))
            matrix = np.full((len(axis.levels), most, len(fields)), np.nan)
            matrix[codes[some], groups[some]] = np.array([self.scores(f)[some] for f in fields]).T
        return np.where(np.isinf(matrix), np.nan, matrix).reshape(len(axis.levels), -1)

    def _of_one_metric(self, but: Axis, in_header: bool) -> Mask:
        """The columns or rows of the commonest metric, split and statistic that is no spread."""
        keep = np.ones(len(self.scored) if in_header else len(self.core), dtype=bool)
        for axis in self.having("metric", "split", "statistic"):
            if axis.in_header == in_header and axis.name != but.name:
                is_aside = [words.statistic_of(n) not in (None, "centre") for n in axis.levels]
                counts = np.bincount(axis.labels.codes[keep], minlength=len(is_aside))
                own = axis.labels.codes == np.argmax(counts * np.where(is_aside, 1, 4))
                keep &= own if in_header else own | ~self.core
        return keep
