"""The patterns that take apart names such as 'SVM_test', 'acc_std' or 'iris_fold3'."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import numpy as np

from imbstats.reading.axes import Axis
from imbstats.reading.guess import metrics, numbers, words
from imbstats.reading.guess.draft import Draft
from imbstats.reading.patterns import REST, literal, parts_of

_SEPARATOR = re.compile(r"((?:\(%\)|[\s_\-.:/,()\[\]])+)")
_NUMBERED = re.compile(r"(?i)(fold|split|cv|seed|run|trial|rep|repeat|resample)([\s_\-:]*)(\d+)")
_KEEL = re.compile(r".+?(-\d+[a-z]*-)\d+(tst|tra)(\.dat)?")
_RESAMPLES = ("fold", "repeat", "seed", "run")
# Methods are called so too: GA-TS, ResNet-SE.
_WEAK_WORDS = words.word_set("tr ts te dev eval se var ci sd")
MOST_NAMES, LONGEST_METRIC = 3000, 4


class Split(NamedTuple):
    """A name's parts, and the pattern that gives them."""

    pattern: str
    parts: dict[str, str]

    def without(self, field: str) -> frozenset[tuple[str, str]]:
        return frozenset(part for part in self.parts.items() if part[0] != field)


def split_rows(draft: Draft, axis: Axis) -> None:
    """Find folds and seeds in the rows' names, and more in the names of files and tables."""
    if keel := _KEEL.fullmatch(axis.levels[0]):
        ends = (f"{{name}}{keel[1]}{{fold}}{{split:{s}}}{keel[3] or ''}" for s in ("tst", "tra"))
        draft.patterns[axis.name] = tuple(ends)
        draft.decide(f"{axis.name}.fold", "fold", "KEEL names its partitions so")
    elif axis.kind in ("file", "table", "sheet") and max(map(len, axis.levels)) < 50:
        split_names(draft, axis, ("split", "metric", *_RESAMPLES))
    elif 2 * sum(map(bool, map(_NUMBERED.search, axis.levels[:20]))) > len(axis.levels[:20]):
        split_names(draft, axis, _RESAMPLES)


def split_names(draft: Draft, axis: Axis, kinds: Collection[str]) -> None:
    """Take off those kinds of parts that the names show in a regular way."""
    if axis.name in draft.patterns or len(axis.levels) > MOST_NAMES * (1 if axis.in_header else 30):
        return
    names = [name for name in axis.levels if name and not re.search("[{}]", name)]
    while kinds:
        splits = [_split(name, kinds) for name in names]
        regular = [kind for kind in kinds if _is_regular(kind, splits)]
        if len(regular) == len(kinds):
            break
        found = {field for split in splits for field in split.parts}
        kinds = regular if regular or "metric" not in found else []
    if not kinds:
        return
    patterns = sorted({s.pattern for s in splits} - {"{name}"}, key=lambda p: (-len(p), p))
    exact = [_exact(s) for n, s in zip(names, splits, strict=True) if not _gives(n, patterns, s)]
    if axis.in_header and (
        doubtful := _in_doubt(draft, axis, dict(zip(names, splits, strict=True)))
    ):
        parts = " and ".join(splits[names.index(doubtful)].parts.values())
        whole, apart = ([f"{axis.name}={p}" for p in own] for own in (["{name}"], exact + patterns))
        draft.ask(
            f"Is '{doubtful}' one name, or {parts}?", [{"pattern": whole}, {"pattern": apart}]
        )
        return
    draft.patterns[axis.name] = (*exact, *patterns)
    for kind in kinds:
        draft.decide(f"{axis.name}.{kind}", kind, "the names say so")


def _gives(name: str, patterns: Sequence[str], split: Split) -> bool:
    try:
        return parts_of([name], patterns)[0] == split.parts
    except ValueError:
        return False


def _exact(split: Split) -> str:
    return re.sub(
        r"\{(\w+)\}", lambda field: literal(field[1], split.parts[field[1]]), split.pattern
    )


def _in_doubt(draft: Draft, axis: Axis, splits: dict[str, Split]) -> str | None:
    """A name whose part is a weak word, or one for a spread although it is as large as a score."""
    ends = {n: s.parts.get("statistic", "") for n, s in splits.items() if REST in s.parts}
    if spreads := [n for n, end in ends.items() if words.statistic_of(end) in ("spread", "error")]:
        cells, is_spread = abs(draft.matrix(axis)), np.isin(axis.levels, spreads)
        is_large = 2 * numbers.median(cells[is_spread]) > numbers.median(cells[~is_spread])
        is_weak = ends[spreads[0]].lower() in _WEAK_WORDS and not metrics.kind_of_metric(
            splits[spreads[0]].parts[REST]
        )
        if (
            is_large
            and (is_weak or numbers.looks_like_accuracy(cells[is_spread]))
            and not draft.having("metric", "method", in_header=False)
        ):
            return spreads[0]
    weak = (n for n in ends if splits[n].parts.get("split", "").lower() in _WEAK_WORDS)
    return next((n for n in weak if not metrics.kind_of_metric(splits[n].parts[REST])), None)


def _is_regular(kind: str, splits: list[Split]) -> bool:
    having = [split for split in splits if kind in split.parts]
    levels = {split.parts[kind] for split in having}
    rests = [split.without(kind) for split in having]
    bare = {split.without(kind) for split in splits if kind not in split.parts}
    is_shared = len(set(rests)) < len(rests)
    if kind in _RESAMPLES:
        is_counted = kind == "seed" or words.is_series(sorted(levels) or [""])
        return 2 * len(having) >= len(splits) and len(levels) > 1 and is_counted
    if kind == "split":
        return is_shared and bare.isdisjoint(rests) and len({*map(words.split_of, levels)}) > 1
    if kind == "statistic":
        kinds = [words.statistic_of(split.parts[kind]) for split in having]
        centres = bare | {r for r, k in zip(rests, kinds, strict=True) if k in ("centre", "median")}
        spreads = {r for r, k in zip(rests, kinds, strict=True) if k in ("spread", "error")}
        is_grid = "centre" in kinds and 1 < len(set(rests)) == len(having) / len(levels) < len(
            having
        )
        return bool(spreads & centres) or (is_grid and "best" in map(str.lower, levels))
    splits = [
        s for s in splits if not words.is_aside(s.parts.get(REST) or s.parts[next(iter(s.parts))])
    ]
    having = [split for split in splits if kind in split.parts]
    names = {split.parts.get(REST, "") for split in having}
    pairs = {(split.parts.get(REST, ""), split.parts[kind]) for split in having}
    common = [level for level in levels if sum(level == own for _, own in pairs) > 1]
    is_crossed = sum(own in common for _, own in pairs) >= 0.7 * max(
        len(pairs), len(names) * len(common)
    )
    is_loss_function = {level.lower() for level in levels} == {"loss"}
    return 2 * len(having) >= len(splits) and bool(common) and is_crossed and not is_loss_function


def _split(name: str, kinds: Collection[str]) -> Split:
    """Peel parts off both ends of a name."""
    pieces = _SEPARATOR.split(name.replace("+/-", "\0"))
    pieces = [piece.replace("\0", "+/-") for piece in pieces]
    if (set(kinds) == {"metric"} and words.summary_kind(name)) or words.statistic_of(name):
        return Split("{name}", {REST: name})
    ends, parts = ["", ""], dict[str, str]()
    while found := _peeled(pieces, [kind for kind in kinds if kind not in parts]):
        kind, at_end, count = found
        taken, left = (
            (pieces[-count:], pieces[:-count]) if at_end else (pieces[:count], pieces[count:])
        )
        lead, text, trail = _trimmed(taken)
        if kind in _RESAMPLES and (match := _NUMBERED.fullmatch(text)):
            field, parts[kind] = f"{match[1]}{match[2]}{{{kind}}}", match[3]
        else:
            field, parts[kind] = literal(kind, text), text
        gap = left.pop(-1 if at_end else 0) if left else ""
        if at_end and left and gap[:1] in ")]":  # the bracket closes a part of the name
            left[-1], gap = left[-1] + gap[:1], gap[1:]
        if not at_end and gap[-1:] in ("(", "[") and left[-2:] in ([")", ""], ["]", ""]):
            ends[1], left = left[-2] + ends[1], left[:-2]  # as in 'RMSE (SVM)'
        field = lead + field + trail
        ends[at_end] = gap + field + ends[1] if at_end else ends[0] + field + gap
        pieces = left
    rest = "".join(pieces)
    return Split(ends[0] + "{name}" * bool(rest) + ends[1], parts | ({REST: rest} if rest else {}))


def _trimmed(pieces: list[str]) -> tuple[str, str, str]:
    """Pieces as a text, apart from the separators that open or close the whole name."""
    start, stop = 2 * (not pieces[0]), len(pieces) - 2 * (not pieces[-1])
    return "".join(pieces[:start]), "".join(pieces[start:stop]), "".join(pieces[stop:])


def _peeled(pieces: list[str], kinds: list[str]) -> tuple[str, bool, int] | None:
    """A kind of part at one end of a name: whether at its end, and of how many pieces."""
    for kind in kinds if any(pieces) else []:
        longest = LONGEST_METRIC if kind == "metric" else 2
        for count in range(min(2 * longest + 1, len(pieces)), 0, -2):
            for at_end, own in ((True, pieces[-count:]), (False, pieces[:count])):
                inner = own[0] if at_end else own[-1]
                is_whole = count == len(pieces)
                is_number = kind == "metric" and (
                    inner.isdigit() or (len(inner) == 1 < count and inner.isalpha())
                )
                if (is_whole or (inner and not is_number)) and _IS[kind](_trimmed(own)[1]):
                    # The time of training is a metric of its own.
                    is_cost = metrics.kind_of_metric("".join(pieces)) == "cost"
                    if kind != "split" or not is_cost:
                        return kind, at_end, count
    return None


def _numbered(kind: str) -> Callable[[str], bool]:
    def test(text: str) -> bool:
        match = _NUMBERED.fullmatch(text)
        return match is not None and words.kind_of_title(match[1]) == kind

    return test


_IS: dict[str, Callable[[str], object]] = {
    "statistic": words.statistic_of,
    "split": words.split_of,
    "metric": lambda text: (
        text in ("↑", "↓")
        or (metrics.kind_of_metric(text) and len(metrics.directions_of(text)) < 2)
    ),
    **{kind: _numbered(kind) for kind in _RESAMPLES},
}
