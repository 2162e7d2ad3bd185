"""The patterns that take apart names such as 'SVM_test', 'acc_std' or 'iris_fold3'."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from imbstats.reading.axes import Axis
from imbstats.reading.guess import checks, words
from imbstats.reading.guess.draft import OUTER, Draft
from imbstats.reading.guess.metrics import directions_of, kind_of_metric
from imbstats.reading.options import RESAMPLES
from imbstats.reading.patterns import REST, literal, parts_of

_SEPARATOR = re.compile(r"((?:\(%\)|(?<!\+)/|(?<!\+/)-|[\s_.:,()\[\]])+)")
_NUMBERED = re.compile(r"(?i)(fold|split|cv|seed|run|trial|rep|repeat|resample)([\s_\-:]*)(\d+)")
_KEEL = re.compile(r".+?(-\d+[a-z]*-)\d+(tst|tra)(\.dat)?")
# Methods are called so too: GA-TS, ResNet-SE.
_WEAK_WORDS = ("tr", "ts", "te", "dev", "eval", "se", "var", "ci", "sd")
MOST_NAMES, MOST_PIECES = 100_000, 9


class Split(NamedTuple):
    """A name's parts, and the pattern that gives them."""

    pattern: str
    parts: dict[str, str]


def split_rows(draft: Draft, axis: Axis) -> None:
    """Find folds and seeds in the rows' names, and more in the names of files and tables."""
    if keel := _KEEL.fullmatch(axis.levels[0]):
        ends = (f"{{name}}{keel[1]}{{fold}}{{split:{s}}}{keel[3] or ''}" for s in ("tst", "tra"))
        draft.patterns[axis.name] = tuple(ends)
    elif axis.kind in OUTER[:3] and max(map(len, axis.levels)) < 50:
        split_names(draft, axis, ["split", "metric", *RESAMPLES])
    elif 2 * sum(map(bool, map(_NUMBERED.search, axis.levels[:20]))) > len(axis.levels[:20]):
        split_names(draft, axis, RESAMPLES)


def split_names(draft: Draft, axis: Axis, kinds: Sequence[str]) -> None:
    """Take off those kinds of parts that the names show in a regular way."""
    names = [name for name in axis.levels[:MOST_NAMES] if name and "{" not in name]
    has_parts = any(_SEPARATOR.search(name) or _NUMBERED.match(name) for name in names[:200])
    while has_parts and kinds and axis.name not in draft.patterns:
        splits = {name: _split(name, kinds) for name in names}
        regular = [kind for kind in kinds if _is_regular(kind, [s.parts for s in splits.values()])]
        if len(regular) == len(kinds):
            _take(draft, axis, splits, kinds)
        kinds = regular if len(regular) < len(kinds) else []


def _take(draft: Draft, axis: Axis, splits: dict[str, Split], kinds: Sequence[str]) -> None:
    # A statistic such as max_reward, without a mean beside it, is a metric of its own.
    stats = {n: words.statistic_of(s.parts.get("statistic", "")) for n, s in splits.items()}
    means = {splits[n].parts.get(REST) for n in splits if stats[n] in (None, "centre", "median")}
    lone = [name for name, split in splits.items() if split.parts.get(REST) not in means]
    splits = splits | {name: Split("{name}", {REST: name}) for name in lone}
    patterns = sorted({s.pattern for s in splits.values()} - {"{name}"}, key=lambda p: (-len(p), p))
    for name, (pattern, parts) in splits.items():
        if parts_of([name], patterns, is_strict=False)[0] != parts:
            for field, text in parts.items():  # this name gets a pattern of its own
                pattern = pattern.replace(f"{{{field}}}", literal(field, text))
            patterns.insert(0, pattern)
    if axis.in_header and (doubtful := _in_doubt(draft, axis, splits)):
        whole, apart = ([f"{axis.name}={p}" for p in own] for own in (["{name}"], patterns))
        text = f"Is '{doubtful}' one name, or {' and '.join(splits[doubtful].parts.values())}?"
        draft.ask(text, [{"pattern": whole}, {"pattern": apart}])
        return
    draft.patterns[axis.name] = tuple(patterns)
    for kind in kinds:
        draft.decide(f"{axis.name}.{kind}", kind, "the names say so")


def _in_doubt(draft: Draft, axis: Axis, splits: dict[str, Split]) -> str | None:
    """A method's name whose part is a weak word, or names a spread as large as the scores."""
    own = {n: s.parts for n, s in splits.items() if not kind_of_metric(s.parts.get(REST, "score"))}
    ends = {name: parts.get("statistic", "").lower() for name, parts in own.items()}
    spreads = [name for name, end in ends.items() if words.statistic_of(end) in ("spread", "error")]
    if spreads and not draft.in_rows("metric", "method"):
        cells, is_spread = abs(draft.matrix(axis)), np.isin(axis.levels, spreads)
        is_weak = ends[spreads[0]] in _WEAK_WORDS or checks.looks_like_accuracy(cells[is_spread])
        if is_weak and 2 * checks.median(cells[is_spread]) > checks.median(cells[~is_spread]):
            return spreads[0]
    return next((name for name in own if own[name].get("split", "").lower() in _WEAK_WORDS), None)


def _is_regular(kind: str, names: list[dict[str, str]]) -> bool:
    """Whether names share a kind of part as the cells of a grid would."""
    if kind == "metric":
        names = [p for p in names if not words.is_aside(p.get(REST) or next(iter(p.values()), ""))]
    pairs = [(frozenset(p.items() - {(kind, p.get(kind))}), p.get(kind, "")) for p in names]
    bare, pairs = {rest for rest, level in pairs if not level}, [pair for pair in pairs if pair[1]]
    rests, levels = {rest for rest, _ in pairs}, Counter(level for _, level in pairs)
    if kind in RESAMPLES:
        is_counted = len(levels) > 1 and (kind == "seed" or words.is_series(sorted(levels)))
        return 2 * len(pairs) >= len(names) and is_counted
    if kind == "split":
        is_shared = len(rests) < len(pairs) and bare.isdisjoint(rests)
        return is_shared and len(set(map(words.split_of, levels))) > 1
    if kind == "statistic":
        centres, spreads = (
            {rest for rest, level in pairs if words.statistic_of(level) in own}
            for own in (("centre", "median"), ("spread", "error"))
        )
        is_grid = 1 < len(centres) == len(rests) and len(rests) * len(levels) == len(pairs)
        return bool(spreads & (centres | bare)) or (is_grid and "best" in map(str.lower, levels))
    named = {(p.get(REST, ""), p[kind]) for p in names if kind in p}
    common = [n for n in Counter(level for _, level in named).values() if n > 1]
    is_crossed = sum(common) >= 0.7 * max(len(named), len(dict(named)) * len(common))
    is_loss_function = set(map(str.lower, levels)) == {"loss"}
    return 2 * len(pairs) >= len(names) and bool(common) and is_crossed and not is_loss_function


def _split(name: str, kinds: Sequence[str]) -> Split:
    """Peel parts off both ends of a name, whose pieces are words and separators in turn."""
    pieces, ends, parts = _SEPARATOR.split(name), ["", ""], dict[str, str]()
    is_whole = kinds == ["metric"] and words.summary_kind(name)
    while not is_whole and (found := _peeled(pieces, [k for k in kinds if k not in parts])):
        kind, at_end, count = found
        taken = pieces[-count:] if at_end else pieces[:count]
        pieces = pieces[:-count] if at_end else pieces[count:]
        lead, text, trail = _trimmed(taken)
        match = _NUMBERED.fullmatch(text)
        field = f"{match[1]}{match[2]}{{{kind}}}" if match else literal(kind, text)
        parts[kind] = match[3] if match else text
        gap = pieces.pop(-at_end) if pieces else ""
        if at_end and gap.startswith((")", "]")):  # as in 'SVM (rbf) test'
            pieces[-1], gap = pieces[-1] + gap[0], gap[1:]
        elif gap.endswith("(") and not at_end and pieces[-2:] == [")", ""]:  # as in 'RMSE (SVM)'
            ends[1], pieces = ")" + ends[1], pieces[:-2]
        field = lead + field + trail
        ends[at_end] = gap + field + ends[1] if at_end else ends[0] + field + gap
    rest = "".join(pieces)
    return Split(ends[0] + "{name}" * bool(rest) + ends[1], parts | ({REST: rest} if rest else {}))


def _trimmed(pieces: list[str]) -> tuple[str, str, str]:
    """Pieces as a text, apart from the separators that open or close the whole name."""
    start, stop = 2 * (not pieces[0]), len(pieces) - 2 * (not pieces[-1])
    return "".join(pieces[:start]), "".join(pieces[start:stop]), "".join(pieces[stop:])


def _peeled(pieces: list[str], kinds: list[str]) -> tuple[str, bool, int] | None:
    """The longest part at one end of a name: its kind, whether at the end, and its pieces."""
    found = [
        (kinds.index(kind), -count, not at_end)
        for count in range(1, min(MOST_PIECES, len(pieces)) + 1, 2)
        for at_end, own in ((True, pieces[-count:]), (False, pieces[:count]))
        if (kind := _kind_of_part(_trimmed(own)[1])) in kinds
        if (_may_border(own[-1 + at_end], kind, count) if pieces[count:] else kind != "statistic")
        # The time of training is a metric of its own.
        if kind != "split" or kind_of_metric("".join(pieces)) != "cost"
    ]
    return (kinds[min(found)[0]], not min(found)[2], -min(found)[1]) if found else None


def _may_border(word: str, kind: str, count: int) -> bool:
    """A number or a letter between a name and a metric belongs to the name."""
    is_short = word.isdigit() or (len(word) == 1 < count and word.isalpha())
    return bool(word) and not (kind == "metric" and is_short)


@words.remembered
def _kind_of_part(text: str) -> str:
    if match := _NUMBERED.fullmatch(text):
        return words.kind_of_title(match[1]) or ""
    if words.statistic_of(text) or words.split_of(text):
        return "statistic" if words.statistic_of(text) else "split"
    is_metric = kind_of_metric(text) and len(directions_of(text)) < 2
    return "metric" if is_metric or text in ("↑", "↓") else ""
