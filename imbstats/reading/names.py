"""Take the names of the score columns apart: factors, metric, split, fold, mean or deviation."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from imbstats.errors import InputError
from imbstats.reading import words
from imbstats.reading.scores import RESERVED

Levels = dict[str, list[str]]
"""For each column of the tidy table, the level of each name."""

SPREAD = "is spread"
_GAP = r"[\s_./:()\[\]-]"
_UNIT_AND_ARROW = re.compile(
    r"(?:[(\[](?:%|(?P<time>m?s|secs?|seconds))[)\]] ?|% ?)?(?P<arrow>\(?[↑↓]\)?)?$"
)


def levels_of_header(
    headers: Sequence[tuple[str, ...]], level_names: Sequence[str], across: str, taken: set[str]
) -> Levels:
    """What each score column stands for. `taken` are the factors that the rows already have."""
    levels: Levels = {}
    free: list[tuple[str, list[str]]] = []
    rows = [list(row) for row in zip(*headers, strict=True)]
    for name, row in zip(level_names, rows, strict=True):
        found = _recognised(name, row, alone=len(rows) == 1)
        if found and not found.keys() & levels.keys():
            levels |= found
        elif any(row):
            free.append((name, row))
    free = _needed(free, levels)
    if free:
        name, row = free.pop()
        row = _peel(_peel_resamples(row, levels), levels, with_metric=across != "metric")
        free += [(name, row)] if any(row) else []
    if across != "method" and free and across not in levels:
        names = ["/".join(filter(None, parts)) for parts in zip(*(r for _, r in free), strict=True)]
        if across == "metric":
            names = [re.sub(r"^(metrics|summary)[./]", "", name) for name in names]
        return levels | {across: names}
    for i, (name, row) in enumerate(free, 1):
        levels[free_name(name or ("method" if i == len(free) else "group"), {*taken, *levels})] = (
            row
        )
    return levels


def free_name(name: str, taken: set[str]) -> str:
    """A name for a factor or attribute that no other column of the tidy table has."""
    candidate, number = name, 1
    while candidate in taken or candidate in RESERVED:
        number += 1
        candidate = f"{name}{number}"
    return candidate


def split_by_pattern(names: Sequence[str], pattern: str) -> Levels:
    """Split names into factors.

    >>> split_by_pattern(["SVM_OVO", "k_NN_OVO"], "{classifier}_{scheme}")
    {'classifier': ['SVM', 'k_NN'], 'scheme': ['OVO', 'OVO']}
    """
    pieces = re.split(r"\{([^{}]+)\}", pattern)
    fields = pieces[1::2]
    if not fields or len(set(fields)) < len(fields) or {"score", "spread"} & set(fields):
        raise InputError(
            f"--pattern '{pattern}' needs a different name in braces for each factor, "
            "as in '{classifier}_{scheme}'."
        )
    literals = [re.escape(piece) for piece in pieces[::2]]
    greedy, lazy = (re.compile(field.join(literals)) for field in ("(.+)", "(.+?)"))
    readings = []
    for name in names:
        found = {match.groups() for regex in (greedy, lazy) if (match := regex.fullmatch(name))}
        if not found:
            raise InputError(
                f"'{name}' does not fit --pattern '{pattern}'. Rename it, or leave it out with "
                "--ignore-column."
            )
        readings.append(sorted(found))
    # Where a name can be cut in two ways, the levels of the other names decide.
    sure = {part for found in readings if len(found) == 1 for part in enumerate(found[0])}
    chosen = []
    for name, ways in zip(names, readings, strict=True):
        support = [len(sure & set(enumerate(reading))) for reading in ways]
        if len(ways) > 1 and support[0] == support[1]:
            first, second = (" + ".join(reading) for reading in ways)
            raise InputError(
                f"--pattern '{pattern}' splits '{name}' as {first} or as {second}. "
                "Rename it so that the separator stands only between factors."
            )
        chosen.append(ways[support.index(max(support))])
    levels = {field: [parts[i] for parts in chosen] for i, field in enumerate(fields)}
    if "split" in levels:
        levels["split"] = [words.split_of(name) or name for name in levels["split"]]
    return levels


def _recognised(name: str, row: list[str], alone: bool) -> Levels | None:
    """A header row of splits, deviations, folds or metrics."""
    distinct = set(row)
    if all(map(words.split_of, distinct)):
        return {"split": [words.split_of(cell) or "" for cell in row]}
    spreads = [words.is_spread(cell) for cell in row]
    if not alone and any(spreads) and len({c for c in distinct if not words.is_spread(c)}) == 1:
        return {SPREAD: ["yes" if spread else "" for spread in spreads]}
    role = words.role_of(name)
    if role in ("dataset", "metric", "fold", "repeat", "seed"):
        return {role: row}
    if (resamples := words.resamples_in(row)) and "dataset" not in resamples:
        return resamples
    if not alone and role is None and 2 * sum(map(words.is_metric, distinct)) >= len(distinct):
        levels: Levels = {}
        return {"metric": _peel(row, levels, with_metric=False)} | levels
    return None


def _needed(free: list[tuple[str, list[str]]], levels: Levels) -> list[tuple[str, list[str]]]:
    """Drop unnamed headings such as 'Baselines' and 'Ours', which only group distinct methods."""
    for name, row in reversed(free):
        if len(set(zip(row, *levels.values(), strict=True))) == len(row) and all(row):
            return [(other, cells) for other, cells in free if other or cells is row]
        if name:
            break
    return [(name, row) for name, row in free if name or len(set(row)) > 1] or free[-1:]


def _peel(names: list[str], levels: Levels, with_metric: bool) -> list[str]:
    """Move the words for deviation, split and metric from the names into `levels`."""
    if SPREAD not in levels:
        names = _peel_spreads(names, levels)
    if "split" not in levels:
        rests, splits = _affixes(names, words.split_of)
        # Training time and test time are two metrics, not one metric on two splits.
        for i in (i for i, rest in enumerate(rests) if splits[i] and "time" in words.tokens(rest)):
            rests[i], splits[i] = names[i], ""
        pairs = {(rest, split) for rest, split in zip(rests, splits, strict=True) if split}
        if len({rest for rest, _ in pairs}) < len(pairs):
            names = rests
            levels["split"] = [split or "test" for split in splits]
    return _peel_metrics(names, levels) if with_metric and "metric" not in levels else names


def _peel_resamples(names: list[str], levels: Levels) -> list[str]:
    """Take the fold from 'A_fold1', but not from 'RF_split2' beside 'RF_split5'."""
    parts = words.resamples_in(names) or {}
    folds = sorted(set(parts.get("fold", [])), key=int)
    if "dataset" not in parts or (folds and not words.counts_up([str(int(f)) for f in folds])):
        return names
    rests = parts.pop("dataset")
    if parts.keys() & levels.keys() or len(set(rests)) == len(rests):
        return names
    levels |= parts
    return rests


def _peel_metrics(names: list[str], levels: Levels) -> list[str]:
    """Take 'acc' from 'A_acc' and 'B_acc', or 'time' from 'A_time' beside 'A'."""
    rests, metrics = map(list, zip(*map(_metric_affix, names), strict=True))
    found = {metric.lower() for metric in metrics}
    bare = {name for name, metric in zip(names, metrics, strict=True) if not metric}
    if bare:
        # A unit alone does not tell here: 'Net (ms)' beside 'Net' is its multi-scale variant.
        are_extras = all(re.search("(?i)time|rank", name) for name in set(names) - bare)
        fits = len(found) > 1 and are_extras and set(rests) == bare
    elif len(found) == 1:
        fits = not found & {"loss", "cost", "entropy", "rank"}  # focal_loss is a method
    else:
        fits = len(set(rests)) < len(rests)
    if not fits or not all(rests):
        return names
    levels["metric"] = [metric or "score" for metric in metrics]
    return rests


@lru_cache(maxsize=4096)
def _metric_affix(name: str) -> tuple[str, str]:
    """A name without its metric, and the metric. A unit of time or an arrow implies one.

    >>> _metric_affix("SVM error (%)"), _metric_affix("SVM (s)"), _metric_affix("SVM ↓")
    (('SVM', 'error (%)'), ('SVM', 'time (s)'), ('SVM', 'score ↓'))
    """
    ending = _UNIT_AND_ARROW.search(name)
    assert ending is not None  # It may be empty.
    rest, metric = _affix(name[: ending.start()].rstrip(), _as_metric)
    metric = metric or ("time" if ending["time"] else "score" if ending["arrow"] else "")
    return (rest, f"{metric} {ending[0]}".strip()) if metric else (name, "")


def _peel_spreads(names: list[str], levels: Levels) -> list[str]:
    """Pair 'A_std', or a bare 'std', with 'A' or 'A_mean'."""
    rests, kinds = _affixes(names, _as_statistic)
    spreads = [
        kind in words.SPREADS or words.is_spread(n) for kind, n in zip(kinds, names, strict=True)
    ]
    if not any(spreads):
        return names
    for i in range(1, len(names)):
        if words.is_spread(names[i]):
            rests[i] = rests[i - 1]
    centres = {rest for rest, spread in zip(rests, spreads, strict=True) if not spread}
    for i in (i for i, rest in enumerate(rests) if spreads[i] and rest not in centres):
        longer = [centre for centre in centres if centre.startswith(rests[i])]  # accuracy, acc_std
        if len(longer) == 1 and words.is_metric(rests[i]):
            rests[i] = longer[0]
    spreads = [spread and rest in centres for rest, spread in zip(rests, spreads, strict=True)]
    paired = {rest for rest, spread in zip(rests, spreads, strict=True) if spread}
    # 'SVM' and 'SVM_std' among other methods may be a method on standardised data.
    if not paired or (paired != centres and not all(map(words.is_metric, paired))):
        return names
    levels[SPREAD] = ["yes" if spread else "" for spread in spreads]
    return [rest if rest in paired else name for rest, name in zip(rests, names, strict=True)]


def _affixes(names: list[str], meaning: Callable[[str], str | None]) -> tuple[list[str], list[str]]:
    """Each name without its last or first word, where that has a meaning, and the meaning."""
    rests, meanings = zip(*[_affix(name, meaning) for name in names], strict=True)
    return list(rests), list(meanings)


@lru_cache(maxsize=4096)
def _affix(name: str, meaning: Callable[[str], str | None]) -> tuple[str, str]:
    bare = re.sub(r"^(metrics|summary)[./]", "", name)
    last = re.fullmatch(rf"(?:(?P<rest>.*?){_GAP}+)??(?P<word>[^\W_]+)[)\].]?", bare)
    first = re.fullmatch(rf"(?P<word>[^\W_]+)(?: ?\(%\))?{_GAP}+(?P<rest>.*)", bare)
    for match in filter(None, (last, first)):
        if meant := meaning(match["word"]):
            rest = match["rest"] or ""
            return rest if set(rest) & set("([") else rest.rstrip(")]"), meant
    return name, ""


def _as_metric(word: str) -> str | None:
    return word if words.is_metric(word) else None


def _as_statistic(word: str) -> str | None:
    return word.lower() if word.lower() in (words.CENTRES | words.SPREADS) - {"dev"} else None
