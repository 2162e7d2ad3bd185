"""Join the scores of several files or sheets, whose names become a level."""

import re
from itertools import takewhile

import numpy as np

from imbstats.errors import InputError, listed
from imbstats.reading import words
from imbstats.reading.metrics import is_direction
from imbstats.reading.names import Levels, free_name, split_by_pattern
from imbstats.reading.repeats import Keys, groups_by, merge_seeds
from imbstats.reading.scores import RESERVED
from imbstats.reading.table import Labels, count_of, is_constant_within
from imbstats.reading.tidy import Part, most_decimals


def combine(parts: list[Part], kind: str, pattern: str | None, notes: list[str]) -> Part:
    """One part with every key that an analysis needs. `kind` is 'file' or 'sheet'."""
    whole = parts[0] if len(parts) == 1 else _stacked(parts, kind)
    sizes = [len(part.scores) for part in parts]
    labels = [part.table.label for part in parts]
    # The pattern is for the methods' names, which are the files' where the tables have none.
    for_files = pattern is not None and not whole.factors
    levels = split_by_pattern(labels, pattern or "") if for_files else {}
    if len(parts) > 1 and not for_files and _needs_labels(_distinctive(labels), whole):
        levels = _levels_of_labels(_distinctive(labels), whole, kind)
    if levels:
        notes.append(f"Each {kind}'s name gives the {listed(levels)}.")
    for name, level in levels.items():
        per_part = Labels.of(level)
        _add_key(whole, name, Labels(np.repeat(per_part.codes, sizes), per_part.names))
    if pattern and not for_files:
        methods = whole.keys.pop(whole.factors[-1])
        for name, level in split_by_pattern(methods.names, pattern).items():
            _add_key(whole, name, methods.renamed(level))
    only = Labels(np.zeros(len(whole.scores), dtype=np.intp), [labels[0]])
    whole.keys.setdefault("dataset", only)
    if not whole.factors:
        whole.keys["method"] = only
    _merge_spellings(whole, notes)
    whole.paired &= merge_seeds(whole.keys, len(whole.scores))
    return whole


def ordered_labels(part: Part) -> Keys:
    """The keys and attributes, in the documented order of columns."""
    labels = part.keys | part.attributes
    order = ["dataset", *part.attributes, *part.factors, *RESERVED[1:]]
    return {name: labels[name] for name in order if name in labels}


def _merge_spellings(part: Part, notes: list[str]) -> None:
    """Join 'Iris' and 'iris', unless both have a score in one place and so are two things."""
    rows = len(part.scores)
    for key in [name for name in ("dataset", *part.factors, "metric") if name in part.keys]:
        labels = part.keys[key]
        if len(set(map(str.casefold, labels.names))) == len(labels.names):
            continue
        rarest_first = [labels.names[code] for code in np.argsort(np.bincount(labels.codes))]
        usual = {name.casefold(): name for name in rarest_first}
        merged = labels.renamed([usual[name.casefold()] for name in labels.names])
        if count_of(groups_by(part.keys | {key: merged}, rows)) == rows:
            part.keys[key] = merged
            others = listed(sorted(set(labels.names) - set(merged.names)))
            notes.append(f"Joined with the same name in another letter case: {others}.")


def _add_key(part: Part, name: str, labels: Labels) -> None:
    if name in part.keys or name in part.attributes:
        raise InputError(
            f"{part.table.origin} already has a column for the {name}. "
            "Use another name in --pattern."
        )
    part.keys[name] = labels


def _stacked(parts: list[Part], kind: str) -> Part:
    first = parts[0]
    for part in parts[1:]:
        if part.keys.keys() != first.keys.keys():
            remedy = "Choose one with --sheet" if kind == "sheet" else "Give them the same columns"
            raise InputError(
                f"{first.table.origin} has scores by {listed(first.keys)}, but {part.table.origin} "
                f"by {listed(part.keys)}. {remedy}."
            )
    keys = {name: _chained([part.keys[name] for part in parts]) for name in first.keys}
    attributes = {
        name: _chained([part.attributes[name] for part in parts])
        for name in first.attributes
        if all(name in part.attributes for part in parts)
    }
    datasets = keys["dataset"].codes if "dataset" in keys else None
    spreads = [np.full(len(p.scores), np.nan) if p.spreads is None else p.spreads for p in parts]
    metrics = {metric for part in parts for metric in part.decimals}
    return Part(
        first.table,
        keys,
        {
            name: labels
            for name, labels in attributes.items()
            if datasets is None or is_direction(name) or is_constant_within(labels.codes, datasets)
        },
        np.concatenate([part.scores for part in parts]),
        np.concatenate(spreads) if any(part.spreads is not None for part in parts) else None,
        {m: most_decimals([part.decimals.get(m, 0) for part in parts]) for m in metrics},
        all(part.paired for part in parts),
    )


def _chained(pieces: list[Labels]) -> Labels:
    starts = np.cumsum([0, *(len(piece.names) for piece in pieces)])
    codes = np.concatenate([p.codes + start for p, start in zip(pieces, starts, strict=False)])
    return Labels(codes, []).renamed([name for piece in pieces for name in piece.names])


def _distinctive(labels: list[str]) -> list[str]:
    """The names without the words that all of them begin or end with.

    >>> _distinctive(["results_SVM_acc", "results_C4.5_acc"])
    ['SVM', 'C4.5']
    """

    def shared(rows: list[list[str]]) -> int:
        equal = takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False))
        return len(list(equal)) // 2 * 2  # words with their separators

    pieces = [re.split(r"([_\s/]+)", label) for label in labels]
    start, end = shared(pieces), shared([piece[::-1] for piece in pieces])
    short = ["".join(piece[start : len(piece) - end]) for piece in pieces]
    # 'seed_1' says more than '1'.
    return short if all(short) and not all(map(str.isdigit, short)) else labels


def _needs_labels(labels: list[str], whole: Part) -> bool:
    """Whether the tables do not say all by themselves, as one long table in pieces does."""
    if not whole.factors or "dataset" not in whole.keys:
        return True
    if "metric" not in whole.keys and all(map(words.is_named_metric, labels)):
        return True
    # Seeds tell the tables apart only if their names are numbered too, and name nothing else.
    numbered = len({re.sub(r"\d+", "", label) for label in labels}) == 1
    keys = {name: key for name, key in whole.keys.items() if name != "seed" or numbered}
    return count_of(groups_by(keys, len(whole.scores))) < len(whole.scores)


def _levels_of_labels(labels: list[str], whole: Part, kind: str) -> Levels:
    """What the names of the files or sheets stand for."""
    if len(set(labels)) < len(labels):
        raise InputError(
            f"Two {kind}s are both called '{max(labels, key=labels.count)}'. Rename one."
        )
    readings: list[Levels] = []
    if all(map(words.split_of, labels)):
        readings.append({"split": [words.split_of(label) or "" for label in labels]})
    if any(map(words.is_named_metric, labels)):
        readings.append({"metric": labels} if whole.factors else {})
    if resamples := words.resamples_in(labels):
        if len(set(resamples.get("dataset", ""))) == 1:
            del resamples["dataset"]
        elif "dataset" in resamples and not whole.factors:
            resamples["method"] = resamples.pop("dataset")
        readings.append(resamples)
    readings += [{"method": labels}] if not whole.factors else [{"dataset": labels}]
    fallback = {free_name(kind, {*whole.keys, *whole.attributes}): labels}
    return next((r for r in readings if r and not r.keys() & whole.keys.keys()), fallback)
