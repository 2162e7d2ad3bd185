"""The patterns that take apart names such as 'SVM_test', 'acc_std' or 'iris_fold3'."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from imbstats.reading.axes import OUTER, REST, Axis, literal, ways_to_split
from imbstats.reading.guess import checks
from imbstats.reading.guess.draft import Draft
from imbstats.reading.guess.vocabulary import words
from imbstats.reading.guess.vocabulary.metrics import directions_of, kind_of_metric
from imbstats.reading.options import RESAMPLES

_SEPARATOR = re.compile(r"(?:\(%\)|(?<!\+)/|(?<!\+/)-|[\s_.:,~(\[])+")
_NUMBERED = re.compile(r"(?i)(fold|split|cv|seed|run|trial|rep|repeat|resample)([\s_\-:]*)(\d+)")
_KEEL = re.compile(r".+?(-\d+[a-z]*-)\d+(tst|tra)((\.dat)?)")
LONGEST_NAME = 100


class Split(NamedTuple):
    """A name's parts, and the pattern that gives them."""

    pattern: str
    parts: dict[str, str]

    @property
    def statistic(self) -> str | None:
        return words.statistic_of(self.parts.get("statistic", ""))


def split_rows(draft: Draft, axis: Axis) -> None:
    """Find folds and seeds in the rows' names, and more in the names of files and tables."""
    if keel := _KEEL.fullmatch(axis.levels[0]):
        ends = (f"{{name}}{keel[1]}{{fold}}{{split:{s}}}{keel[3]}" for s in ("tst", "tra"))
        draft.patterns[axis.name] = tuple(ends)
    elif axis.kind in OUTER and max(map(len, axis.levels)) < 50:
        split_names(draft, axis, ["split", "metric", *RESAMPLES])
    elif 2 * sum(map(bool, map(_NUMBERED.search, axis.levels[:20]))) > len(axis.levels[:20]):
        split_names(draft, axis, RESAMPLES)


def split_names(draft: Draft, axis: Axis, kinds: Sequence[str]) -> None:
    """Take off those kinds of parts that the names show in a regular way."""
    names = [name for name in axis.levels if 0 < len(name) < LONGEST_NAME and "{" not in name]
    has_parts = any(_SEPARATOR.search(name) or _NUMBERED.match(name) for name in names[:200])
    while has_parts and kinds and axis.name not in draft.patterns:
        splits = {name: _split(name, kinds) for name in names}
        # Max-Pool stays whole beside Max-Pool_std.
        rests = {
            split.parts.get(REST) for name, split in splits.items() if name != split.parts.get(REST)
        }
        splits |= {name: Split("{name}", {REST: name}) for name in names if name in rests}
        regular = [kind for kind in kinds if _is_regular(kind, [s.parts for s in splits.values()])]
        if len(regular) == len(kinds):
            _take(draft, axis, splits, kinds)
            return
        kinds = regular


def _take(draft: Draft, axis: Axis, splits: dict[str, Split], kinds: Sequence[str]) -> None:
    # A statistic such as max_reward, without a mean beside it, is a metric of its own.
    means = {s.parts.get(REST) for s in splits.values() if s.statistic in (None, *words.CENTRES)}
    lone = [name for name, split in splits.items() if split.parts.get(REST) not in means]
    splits |= {name: Split("{name}", {REST: name}) for name in lone}
    patterns = sorted({s.pattern for s in splits.values()} - {"{name}"}, key=lambda p: (-len(p), p))
    for name, (pattern, parts) in splits.items():
        if (ways_to_split(name, patterns) or [{REST: name}]) != [parts]:
            for field, text in parts.items():  # this name gets a pattern of its own
                pattern = pattern.replace(f"{{{field}}}", literal(field, text))
            patterns.insert(0, pattern)
    if axis.in_header and (doubtful := _in_doubt(draft, axis, splits)):
        whole, apart = ([f"{axis.name}={p}" for p in some] for some in (["{name}"], patterns))
        text = f"Is '{doubtful}' one name, or {' and '.join(splits[doubtful].parts.values())}?"
        draft.ask(text, [{"pattern": whole}, {"pattern": apart}])
        return
    draft.patterns[axis.name] = tuple(patterns)
    for kind in kinds:
        draft.decide(f"{axis.name}.{kind}", kind, "the names say so")


def _in_doubt(draft: Draft, axis: Axis, splits: dict[str, Split]) -> str | None:
    """A method's name whose part is a weak word, or names a spread as large as the scores."""

    def is_weak(name: str, kind: str) -> bool:
        return splits[name].parts.get(kind, "").lower() in words.LISTS["weak_parts"]

    methods = [
        n for n, split in splits.items() if not kind_of_metric(split.parts.get(REST, "score"))
    ]
    if spreads := [name for name in methods if splits[name].statistic in words.SPREADS]:
        cells, is_spread = abs(draft.matrix(axis)), np.isin(axis.levels, spreads)
        is_odd = is_weak(spreads[0], "statistic") or checks.looks_like_accuracy(cells[is_spread])
        if is_odd and 2 * checks.median(cells[is_spread]) > checks.median(cells[~is_spread]):
            return spreads[0]
    return next((name for name in methods if is_weak(name, "split")), None)


def _is_regular(kind: str, names: list[dict[str, str]]) -> bool:
    """Whether names share a kind of part as the cells of a grid would."""
    if kind == "metric":
        return _share_metrics(names)
    # For what remains of each name, the levels that it has; '' if it stands without one.
    levels_of = defaultdict(set)
    for parts in names:
        levels_of[frozenset(parts.items() - {(kind, parts.get(kind))})].add(parts.get(kind, ""))
    if kind == "statistic":
        kinds = [(set(map(words.statistic_of, levels)), levels) for levels in levels_of.values()]
        has_spread = any(k & words.SPREADS and (k & words.CENTRES or "" in n) for k, n in kinds)
        have_best = [k & words.CENTRES and "best" in map(str.lower, n) for k, n in kinds]
        return has_spread or sum(map(bool, have_best)) > 1
    having = [levels for levels in levels_of.values() if levels != {""}]
    if kind == "split":
        is_shared = any(len(set(map(words.split_of, levels))) > 1 for levels in having)
        return is_shared and not any("" in levels for levels in having)
    numbers = sorted({level for levels in having for level in levels if level})
    is_counted = len(numbers) > 1 and (kind == "seed" or words.is_series(numbers))
    return is_counted and 2 * sum(kind in parts for parts in names) >= len(names)


def _share_metrics(names: list[dict[str, str]]) -> bool:
    names = [parts for parts in names if not words.is_aside(parts.get(REST) or max(parts.values()))]
    pairs = {(parts.get(REST, ""), parts["metric"]) for parts in names if "metric" in parts}
    shared = [count for count in Counter(metric for _, metric in pairs).values() if count > 1]
    is_crossed = shared and sum(shared) >= 0.7 * max(len(pairs), len(dict(pairs)) * len(shared))
    are_loss_functions = {metric.lower() for _, metric in pairs} == {"loss"}
    are_most = 2 * sum("metric" in parts for parts in names) >= len(names)
    return bool(is_crossed) and are_most and not are_loss_functions


def _split(name: str, kinds: Sequence[str]) -> Split:
    """Peel parts off both ends of a name: the first kind first, and its longest part."""
    pattern, parts = "{name}", dict[str, str]()
    while name:
        cuts = [
            (kind, *cut) for kind in kinds if kind not in parts for cut in _cuts(name, kind)[:1]
        ]
        if not cuts:
            return Split(pattern, parts | {REST: name})
        kind, text, name, form = cuts[0]
        numbered = _NUMBERED.fullmatch(text)
        field = f"{numbered[1]}{numbered[2]}{{{kind}}}" if numbered else literal(kind, text)
        parts[kind] = numbered[3] if numbered else text
        pattern = pattern.replace("{name}", form.format(field, "{name}"))
    return Split(pattern, parts)


def _cuts(name: str, kind: str) -> list[tuple[str, str, str]]:
    """The ways to take a part off a name, longest first: its text, the rest, and how they stand."""
    if kind == "metric" and words.summary_kind(name):
        return []
    cuts = [] if kind == "statistic" else [(name, "", "{0}")]
    # The time of training is a metric of its own.
    for gap in (
        () if kind == "split" and kind_of_metric(name) == "cost" else _SEPARATOR.finditer(name)
    ):
        head, tail = name[: gap.start()], name[gap.end() :]
        inner = tail.rstrip(")]") if gap[0].endswith(("(", "[")) else tail
        close = tail.removeprefix(inner)
        if head and inner:
            cuts += [
                (inner, head, f"{{1}}{gap[0]}{{0}}{close}"),
                (head, inner, f"{{0}}{gap[0]}{{1}}{close}"),
            ]
    cuts = sorted((cut for cut in cuts if _kind_of_part(cut[0]) == kind), key=lambda c: -len(c[0]))
    # In Best-Fit_sd, the statistic is the last part.
    return sorted(cuts, key=lambda cut: kind == "statistic" and cut[2].startswith("{0}"))


@words.remembered
def _kind_of_part(text: str) -> str:
    if match := _NUMBERED.fullmatch(text):
        return words.kind_of_title(match[1]) or ""
    if words.statistic_of(text) or words.split_of(text):
        return "statistic" if words.statistic_of(text) else "split"
    # A number or a letter between a name and a metric belongs to the name, as in 'RMSE (A)'.
    is_bordered = re.search(r"^(\d+|[a-zA-Z])[\W_]|[\W_][a-zA-Z]\W*$", text)
    is_metric = kind_of_metric(text) and len(directions_of(text)) < 2 and not is_bordered
    return "metric" if is_metric or text in ("↑", "↓") else ""
