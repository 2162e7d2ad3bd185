"""A reading while it is being guessed, and the views of the table that the guesses share."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from imbstats.array_types import Floats, Ints, Mask
from imbstats.questions import Choice, Question
from imbstats.reading.axes import ROWS, Axis, axes_of
from imbstats.reading.fields import Field
from imbstats.reading.formats.cells import Spelling
from imbstats.reading.formats.grid import sampled
from imbstats.reading.guess import words
from imbstats.reading.guess.tables import Chosen
from imbstats.reading.labels import Labels, count_groups, count_of, groups_of, occurrences
from imbstats.reading.options import RESAMPLES

KEY_ROLES = ("dataset", "method", "metric", "split", "statistic", "condition", "step", *RESAMPLES)
OUTER = ("file", "table", "sheet", "section")
# The checks on numbers look at no more than this.
MOST_CHECKED, MOST_CHECKED_COLUMNS = 400_000, 60


class Draft:
    """What has been stated or decided so far."""

    def __init__(self, chosen: Chosen, options: Mapping[str, Any]) -> None:
        self.chosen, self.records, self.options = chosen, chosen.records, options
        self.spelling = Spelling()
        self.roles: dict[str, str] = {}
        self.reasons: dict[str, str] = {}
        self.stated: set[str] = set()
        """The axes, columns and levels that flags speak of."""
        self.naming: set[str] = set()
        """The columns that hold names, with or without a role yet."""
        self.spare: set[str] = set()
        """Columns of numbers that are no scores, and may yet prove to hold names."""
        self.open: list[str] = []
        """The axes that tell scores apart, and have no role yet."""
        self.patterns: dict[str, tuple[str, ...]] = {}
        self.ignored_columns: dict[str, None] = {}
        self.ignored_rows: dict[tuple[str, str], None] = {}
        self.questions: list[Question] = []
        self.core: Mask = np.ones(len(self.records.lines), dtype=bool)
        """The rows that show the table's design: no summaries, and none that is left out."""
        self._axes: tuple[object, dict[str, Axis]] = (None, {})

    @property
    def scored(self) -> list[Field]:
        others = {*self.naming, *self.spare, *self.ignored_columns}
        return [field for field in self.records.fields if field.title not in others]

    @property
    def axes(self) -> dict[str, Axis]:
        state = (*map(len, (self.naming, self.spare, self.ignored_columns)), *self.patterns.items())
        if state != self._axes[0]:
            self._axes = state, axes_of(self.records, self.naming, self.scored, self.patterns)
        return self._axes[1]

    def having(self, *roles: str | None, in_header: bool | None = None) -> list[Axis]:
        """The axes with one of these roles; None finds those without any."""
        axes = [axis for axis in self.axes.values() if self.roles.get(axis.name) in roles]
        return [axis for axis in axes if in_header in (None, axis.in_header)]

    def varying(self, role: str) -> list[Axis]:
        """The axes with a role that have several levels, or that a flag names."""
        return [a for a in self.having(role) if a.name in self.stated or self.levels(a)[1:]]

    @property
    def is_frame(self) -> bool:
        return self.records.form == "frame"

    def positions(self, groups: Ints) -> Axis:
        """The axis of the core rows' positions within their groups."""
        codes = np.zeros(len(self.core), dtype=np.intp)
        codes[self.core] = occurrences(groups)
        return Axis(ROWS, Labels(codes, [str(i + 1) for i in range(count_of(codes))]))

    def decide(self, name: str, role: str, reason: str) -> None:
        self.roles[name], self.reasons[name] = role, reason
        self.open = [other for other in self.open if other != name]

    def leave_out(self, fields: Iterable[Field], reason: str) -> None:
        for field in fields:
            self.ignored_columns[field.title], self.reasons[field.title] = None, reason

    def ask(self, text: str, choices: Iterable[Mapping[str, Any] | Choice]) -> None:
        own = (each if isinstance(each, Choice) else Choice(each) for each in choices)
        self.questions.append(Question("reading", text, tuple(own)))

    def ask_role(self, name: str, roles: Sequence[str], text: str, *more: Choice) -> None:
        """Go on with the first of some roles, and ask."""
        self.decide(name, roles[0], "is in doubt")
        self.ask(text, [*({"role": [f"{name}={role}"]} for role in dict.fromkeys(roles)), *more])

    def codes(self, axis: Axis | Field) -> Ints:
        """An axis's levels in the core rows."""
        return axis.labels.codes if self.core.all() else axis.labels.codes[self.core]

    def levels(self, axis: Axis) -> list[str]:
        """The names on an axis, but for blanks and rows outside the core."""
        is_whole = axis.in_header or self.core.all()
        return list(filter(None, (axis.labels if is_whole else axis.labels.taken(self.core)).names))

    def count(self, axes: Iterable[Axis | Field], blocks: bool = False) -> int:
        """How many combinations of levels the core rows have."""
        codes = [*map(self.codes, axes), *(self.blocks() if blocks else [])]
        return count_groups(codes, int(self.core.sum()))

    def groups(self, axes: Iterable[Axis | Field]) -> Ints:
        """Number the core rows by their levels. Tables without a common column stay apart."""
        codes = [*map(self.codes, axes), *self.blocks()]
        return groups_of(
            [*codes, *codes[:1]] if not self.core.all() else codes, int(self.core.sum())
        )

    def blocks(self) -> list[Ints]:
        """If tables with different columns of scores were joined, which one each row is from."""
        if self.records.fields[-1].present is None:
            return []
        own = [f.present for f in self.scored if not words.summary_kind(f.title)]
        masks = list({mask.tobytes(): mask for mask in own if mask is not None}.values())
        if len(masks) < 2 or np.sum(masks, axis=0).max() > 1:
            return []
        return [np.argmax(masks, axis=0)[self.core]]

    def fill(self, one: Sequence[Axis | Field], other: Sequence[Axis | Field]) -> float:
        """The share of the combinations of two sides that occur."""
        return self.count([*one, *other]) / (self.count(one) * self.count(other))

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
        scored, alike = self.scored, self._first_metric(axis)
        names = [field.header[-1] for field in scored] if plain and len(scored) < 200 else []
        aside = [j for j, name in enumerate(names) if words.is_aside(name)]
        aside = aside if alike.sum() > alike[aside].sum() else []
        alike[aside] = False
        if axis.in_header:
            rows = np.flatnonzero(self.core & self._first_metric(axis, in_header=False))
            rows = rows[sampled(len(rows))]
            order = np.argsort(alike, kind="stable").tolist()
            column_of = {
                int(axis.labels.codes[j]): j for j in [*order[::-1], *np.flatnonzero(alike)[::-1]]
            }
            cells = np.array([self.scores(scored[column_of[c]])[rows] for c in sorted(column_of)])
            cells[np.setdiff1d(axis.labels.codes[aside], axis.labels.codes[alike])] = np.nan
            return np.where(np.isinf(cells), np.nan, cells)
        others = [a for a in self.having(*KEY_ROLES, in_header=False) if a.name != axis.name]
        fields = [scored[j] for j in np.flatnonzero(alike)[:MOST_CHECKED_COLUMNS]]
        groups = groups_of([a.labels.codes for a in others], len(self.core))
        most = min(count_of(groups), MOST_CHECKED // (len(axis.levels) * len(fields)) + 1)
        rows = np.flatnonzero(
            (groups < most) & (self.core | (not plain)) & self._first_metric(axis, in_header=False)
        )
        cells = np.full((len(axis.levels), most, len(fields)), np.nan)
        for j, field in enumerate(fields):
            cells[axis.labels.codes[rows], groups[rows], j] = self.scores(field)[rows]
        return np.where(np.isinf(cells), np.nan, cells).reshape(len(axis.levels), -1)

    def _first_metric(self, but: Axis, in_header: bool = True) -> Mask:
        """The columns or rows of the commonest metric, split and statistic that is no spread."""
        keep = np.ones(len(self.scored) if in_header else len(self.core), dtype=bool)
        for axis in self.having("metric", "split", "statistic", in_header=in_header):
            counts = Counter(dict(enumerate(np.bincount(axis.labels.codes[keep]).tolist())))
            for code, level in enumerate(axis.levels):
                is_aside = words.statistic_of(level) not in (None, "centre")
                counts[code] *= 1 if is_aside or words.is_descriptor(level) else 4
            if axis.name != but.name:
                own = axis.labels.codes == counts.most_common(1)[0][0]
                keep &= own if in_header else own | ~self.core
        return keep

    def titles(self) -> list[str]:
        """What may name the scores: header rows with one level, titles, and the corner."""
        spanning = [a.levels[0] for a in self.having("ignore", in_header=True) if not a.levels[1:]]
        corner = next(field for field in self.records.fields if field.position)
        in_corner = [corner.header[-1]] * (self.roles.get(corner.title) in ("dataset", "method"))
        return [*spanning, *self.records.titles[:-1], *in_corner, *self.records.titles[-1:]]
