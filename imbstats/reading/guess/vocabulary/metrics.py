"""The usual metrics, and what a name or a column says about the direction and unit of scores."""

import re

from imbstats.reading.guess.vocabulary.words import (
    LISTS,
    SPLITS,
    kind_of_title,
    meanings,
    remembered,
    tokens,
)

METRICS, _COLUMNS, _ANSWERS = meanings("metrics"), meanings("directions"), meanings("answers")
_KNOWN = {word: kind for word, kind in METRICS.items() if kind not in ("either", "generic")}
DIRECTION_OF = {word: kind.endswith("gain") for word, kind in _KNOWN.items()}
# The last of several words decides if it is one of these: dice loss, Brier skill score.
_HEADS = ("loss", "error", "distance", "skill", "saving", "savings", "improvement", "gain")
_MODIFIERS = {"true", "predictive", "explained", "distance"}
_MODIFIERS |= {word for word, kind in METRICS.items() if kind == "cost"}
_METRIC_WORDS = {*METRICS, *SPLITS, *LISTS["in_metrics"]}
_GAIN_PHRASES = re.compile(
    r"\brank ?\d+\b|reciprocal rank|rank corr\w*|survival time|win loss ratio"
    r"|distance (travel+ed|covered|walked)"
)
_SPELLED_OUT = {
    r"(?i)\brank ?@ ?(\d)": r"rank \1",
    r"\bERR ?@": "expected reciprocal rank@",
    r"/ ?(s|sec|second)\b": " per second",
    r"(?i)\bper (s|sec|second)\b": "throughput",
}
_REVERSALS = re.compile(
    r"\bneg(?= )|\bnegative(?= .*likelihood)|\b(reduction|decrease|drop|degradation)( in\b| of\b|$)"
    r"|^negative(?= (mean|log|root|error|loss|r?mse|mae|brier)\b)"
)
ASIDE = re.compile(r"[(\[@]|(?<![a-z])(?:at|with|per|to|for|vs|using|best)(?![a-z])", re.IGNORECASE)
STATED = re.compile(r"↑|↓|(higher|larger|greater|lower|smaller|less)( \w+){0,2} better", re.I)


@remembered
def directions_of(metric: str) -> frozenset[bool]:
    """Whether higher is better by the name's head: no answer, one, or both if words conflict."""
    if (stated := stated_direction(metric)) is not None:
        return frozenset([stated])
    for short, in_full in _SPELLED_OUT.items():
        metric = re.sub(short, in_full, metric)
    return _cues(ASIDE.split(metric)[0]) or _cues(metric)


def higher_is_better(metric: str) -> bool | None:
    """The direction that a metric's name implies, or None if it implies none or both.

    >>> [higher_is_better(name) for name in ("TPR@1%FPR", "logLoss", "neg_log_loss", "result")]
    [True, False, True, None]
    """
    found = directions_of(metric)
    return min(found) if len(found) == 1 else None


def stated_direction(text: str) -> bool | None:
    """The first direction that an arrow or 'lower is better' gives."""
    match = STATED.search(text)
    return match[0].lower().startswith(("↑", "higher", "larger", "greater")) if match else None


def _cues(name: str) -> frozenset[bool]:
    if (whole := "".join(tokens(name))) in DIRECTION_OF:
        return frozenset([DIRECTION_OF[whole]])
    text, reversals = _REVERSALS.subn(" ", " ".join(tokens(name)))
    words = _GAIN_PHRASES.sub("gain", text).split()
    known = [word for word in words if word in DIRECTION_OF]
    if not known:
        return frozenset([True] if "neg" in tokens(name) else [])
    reversals += bool(re.match(r"1(00)? ?[-−–]", name)) and words[1:2] == known[:1]  # 1 - AUC
    if known[-1] in _HEADS and "or" not in words:
        known = known[-1:]
    known = [word for word in known[:-1] if word not in _MODIFIERS] + known[-1:]
    return frozenset(DIRECTION_OF[word] != bool(reversals % 2) for word in known)


@remembered
def is_proportion(metric: str) -> bool | None:
    """Whether a metric may be given as a fraction or in percent; None if its name does not tell."""
    words = {*tokens(metric), "".join(tokens(metric))}
    kinds = {METRICS.get(word) for word in words}
    if "share_gain" in kinds:
        return True
    is_unbounded = kinds & {"gain", "loss", "cost", "weak_loss"} or words & {"squared", "absolute"}
    return False if is_unbounded else None


@remembered
def kind_of_metric(name: str) -> str | None:
    """The kind in `METRICS` of a name that is wholly a metric's.

    >>> [kind_of_metric(name) for name in ("test_balanced_accuracy", "Time (s)", "Time-CNN")]
    ['share_gain', 'cost', None]
    """
    words = tokens(re.sub(r"(?<=\w) ?\(.*\)|@.*", "", name))
    if "@" in name and len(words) == 1 and words[0] not in METRICS:
        return "gain"
    if len(words) == 2 and words[0] in "abcd" and words[1] in METRICS:  # B_acc is no BAcc
        return None
    kinds = [METRICS[w] for w in ["".join(words), *words] if w in METRICS]
    kinds = [kind for kind in kinds if not kind.startswith("weak") or "@" in name]
    is_whole = "".join(words) in METRICS or all(w in _METRIC_WORDS or w.isdigit() for w in words)
    return min(kinds, key="generic".__eq__) if kinds and is_whole else None


def is_generic(name: str) -> bool:
    """Whether the name says that these are scores, but not of what."""
    return kind_of_metric(name) == "generic" and not directions_of(name)


def may_be_negative(loss: str) -> bool:
    """Whether a loss of this name can lie below zero without having been negated."""
    return re.search(r"(?i)nll|nlpd|likelihood|[ab]ic|db|log(?!.?loss)", loss) is not None


def names_metrics(title: str, levels: list[str]) -> bool:
    """Whether a column says which metric each row holds."""
    is_titled = kind_of_title(title) == "metric"
    return is_titled or all(kind_of_metric(level) for level in levels[:20])


def is_two_way(name: str) -> bool:
    """Whether a metric is a gain in one field and a loss in another, or its words conflict."""
    found = directions_of(name)
    return len(found) > 1 or (not found and "either" in map(METRICS.get, tokens(name)))


@remembered
def is_direction(column: str) -> bool:
    """Whether a column of this name may say which way is better."""
    return _plain(column) in _COLUMNS


def _plain(column: str) -> str:
    return "".join(word for word in tokens(column) if word not in ("metric", "params"))


def written_directions(column: str, cells: list[str]) -> list[bool | None] | None:
    """What a column such as `direction` or `higher_is_better` says; None for any other column.

    >>> written_directions("goal", ["max", "MIN", ""]), written_directions("goal", ["win"])
    ([True, False, None], None)
    """
    answers = [_ANSWERS.get(re.sub(r".is.better", "", cell.lower())) for cell in cells]
    if not is_direction(column) or not any(answers) or answers.count(None) > cells.count(""):
        return None
    is_reversed = _COLUMNS[_plain(column)] == "lower_if_yes"
    return [(answer == "yes") != is_reversed if answer else None for answer in answers]


def direction_in_dataset(name: str) -> bool | None:
    """The direction that 'iris ↑' or 'housing (RMSE)' gives."""
    if (stated := stated_direction(name)) is not None:
        return stated
    aside = re.search(r"[(\[]([^()\[\]]+)[)\]]$", name)
    kind = kind_of_metric(aside[1]) if aside else None
    return higher_is_better(aside[1]) if aside and kind not in (None, "cost") else None


def directions_in_endings(datasets: list[str]) -> list[bool | None] | None:
    """What names such as 'Wiki ppl' and 'PIQA acc' say; None unless all end in a metric."""
    directions = []
    for name in datasets:
        if len(words := tokens(name)) < 2 or not kind_of_metric(words[-1]):
            return None
        directions.append(higher_is_better(words[-1]))
    return directions
