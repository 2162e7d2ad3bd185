"""What a metric's name or a column says about the direction and unit of scores."""

import re
from functools import lru_cache

from imbstats.reading.words import (
    COSTS,
    ERROR_RATES,
    GAINS,
    PLAIN_LOSSES,
    PROPORTIONS,
    is_named_metric,
    tokens,
    word_set,
)

# These give a metric its direction, but do not make a column a metric: ADE is a method too.
_OTHER_LOSSES = word_set(
    "sse ssr rss kl kld jsd divergence pinball wasserstein emd mmd epe ade fde minade minfde shd "
    "rps bpc bpd bpb hausdorff hd assd chamfer distance bouldin mdae mdape wape wmape rmsse wql "
    "absrel nlpd ibs aurc mce kid niqe forgetting violations fehler fehlerrate false"
)
_OTHER_GAINS = word_set(
    "skill saving savings improvement gain spearman pearson kendall corr silhouette success "
    "return returns win hit hits predictive true ap explained fps"
)
DIRECTION_OF = {
    **dict.fromkeys(PLAIN_LOSSES | ERROR_RATES | COSTS | _OTHER_LOSSES, False),
    **dict.fromkeys(GAINS | _OTHER_GAINS, True),
}
# The last of several words decides if it is one of these: dice loss, Brier skill score.
_HEADS = word_set("loss error distance skill saving savings improvement gain")
_MODIFIERS = COSTS | {"true", "predictive", "explained", "distance"}
_GAIN_PHRASES = re.compile(
    r"\brank ?\d+\b|reciprocal rank|survival time|\bper (s|sec|second)\b|win loss ratio"
    r"|distance (travel+ed|covered|walked)"
)
_SPELLED_OUT = {
    r"(?i)\brank ?@ ?(\d)": r"rank \1",
    r"\bERR ?@": "expected reciprocal rank@",
    r"/ ?(s|sec|second)\b": " per second",
}
_REVERSALS = re.compile(
    r"\bneg(?= )|\bnegative(?= .*likelihood)|\b(reduction|decrease|drop|degradation)( in\b| of\b|$)"
    rf"|^negative(?= (mean|log|root|{'|'.join(sorted(PLAIN_LOSSES))})\b)"
)
ASIDE = re.compile(r"[(\[@]|(?<![a-z])(?:at|with|per|to|for|vs|using|best)(?![a-z])", re.IGNORECASE)
STATED = re.compile(r"↑|↓|(higher|larger|greater|lower|smaller|less)( \w+){0,2} better", re.I)

_YES_IS_HIGHER = {
    **dict.fromkeys(word_set("higherisbetter greaterisbetter largerisbetter higherbetter"), True),
    **dict.fromkeys(word_set("lowerisbetter smallerisbetter lessisbetter lowerbetter"), False),
    **dict.fromkeys(word_set("maximize maximise"), True),
    **dict.fromkeys(word_set("minimize minimise"), False),
}
_ANSWERS = {
    **dict.fromkeys(word_set("true yes y t 1 1.0"), True),
    **dict.fromkeys(word_set("false no n f 0 0.0"), False),
}
_GOAL_COLUMNS = word_set("direction dir goal objective sense better optimize optimise optimization")
_GOALS = {
    **dict.fromkeys(word_set("max maximize maximise maximum higher high larger ↑"), True),
    **dict.fromkeys(word_set("min minimize minimise minimum lower low smaller ↓"), False),
}


@lru_cache(maxsize=4096)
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


@lru_cache(maxsize=4096)
def is_proportion(metric: str) -> bool | None:
    """Whether a metric may be given as a fraction or in percent; None if its name does not tell."""
    words = {*tokens(metric), "".join(tokens(metric))}
    if words & PROPORTIONS:
        return True
    unbounded = GAINS | PLAIN_LOSSES | COSTS | _OTHER_LOSSES | {"squared", "absolute"}
    return False if words & (unbounded - ERROR_RATES) else None


@lru_cache(maxsize=4096)
def is_direction(column: str) -> bool:
    """Whether a column of this name may say which way is better."""
    return _plain(column) in _GOAL_COLUMNS or _plain(column) in _YES_IS_HIGHER


def _plain(column: str) -> str:
    return "".join(word for word in tokens(column) if word not in ("metric", "params"))


def written_directions(column: str, cells: list[str]) -> list[bool | None] | None:
    """What a column such as `direction` or `higher_is_better` says; None for any other column.

    >>> written_directions("goal", ["max", "MIN", ""]), written_directions("goal", ["win"])
    ([True, False, None], None)
    """
    name = _plain(column)
    if name in _YES_IS_HIGHER:
        meanings = {cell: yes == _YES_IS_HIGHER[name] for cell, yes in _ANSWERS.items()}
    elif name in _GOAL_COLUMNS:
        meanings = _GOALS
    else:
        return None
    plain = [re.sub(r".is.better", "", cell.lower()) for cell in cells]
    if not any(plain) or not set(plain) <= {*meanings, ""}:
        return None
    return [meanings.get(cell) for cell in plain]


def direction_in_dataset(name: str) -> bool | None:
    """The direction that 'iris ↑' or 'housing (RMSE)' gives."""
    if (stated := stated_direction(name)) is not None:
        return stated
    aside = re.search(r"[(\[]([^()\[\]]+)[)\]]$", name)
    if not aside or (PROPORTIONS | PLAIN_LOSSES).isdisjoint(tokens(aside[1])):
        return None
    return higher_is_better(aside[1]) if is_named_metric(aside[1]) else None
