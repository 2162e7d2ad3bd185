"""What the names of columns and rows mean, in any letter case and spelling style."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

# The same few names are asked about many times.
remembered = lru_cache(maxsize=8192)


_VOCABULARY = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def meanings(section: str) -> dict[str, str]:
    """Each word of a section of the vocabulary, with the key that it stands under."""
    return {word: key for key, words in _VOCABULARY[section].items() for word in words.split()}


LISTS = {name: frozenset(words.split()) for name, words in _VOCABULARY["lists"].items()}
_TITLES, SPLITS, SUMMARIES = meanings("titles"), meanings("splits"), meanings("summaries")
_STATISTICS = meanings("statistics")
CENTRES, SPREADS = {"centre", "median"}, {"spread", "error"}
STEPS = {"step", "iteration"}
SETTINGS = {"parameter", "condition", "method", *STEPS}
# The shares of an axis's levels that are well-known names.
SOME, MANY, MOST = 0.07, 0.3, 0.5
_KNOWN = {role: re.compile("|".join(LISTS[f"{role}s"])) for role in ("method", "dataset")}
_SUMMARY_PHRASE = re.compile(
    r"^(avg|average|mean|median|total|overall)\b[ .(]| (avg\.?|average)$|[ _](ranks|wins)$"
    r"|\bp[- _]?val|^r[-+−]$|^[27]5%$|^#.*(1st|first|best)|^1(st)? count|^[wtld]( ?/ ?[wtld]){1,2}$"
    r"|^[-+=≈~−] ?/ ?[-+=≈~−] ?/ ?[-+=≈~−]$"
)
_RESAMPLE_PHRASE = re.compile(r" (fold|repeat|seed)$|^(seed) |^(cv|outer|inner) split$")
_FAILURES = re.compile(
    r"(?i).*(fail|crash|kill|error|cancel|abort|prun|limit|(time|mem)[d_ -]*out).*|running|pending"
    r"|diverged|interrupted|preempted|incomplete|scheduled|waiting|unfinished|oom|oot|dnf|false|no|0|other|not.applicable"
)


@remembered
def tokens(name: str) -> tuple[str, ...]:
    """The lower-case words of a name, without accents.

    >>> tokens("Test_logLoss (Précis)")
    ('test', 'log', 'loss', 'precis')
    """
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name)
        name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name.replace("+/-", "±"))
    return tuple(re.findall(r"[^\W_]+|±", spaced.lower()))


@remembered
def kind_of_title(title: str) -> str | None:
    """What a column of this title usually holds.

    >>> [kind_of_title(t) for t in ("Data sets", "params.model_name", "outer_fold", "n_folds")]
    ['dataset', 'method', 'fold', None]
    """
    words = list(tokens(re.sub(r"\(.*\)", "", title)))
    if "mlflow" in words:
        return "bookkeeping"
    if kind := _TITLES.get("".join(words)):
        return kind
    is_setting = words[1:] and words[0] in ("param", "params", "config", "hp")
    name = re.sub(
        r"^(key|params?|config|tags) | (names?|id|n[or]|num(ber)?|i(nde|d)x)$", "", " ".join(words)
    )
    name, is_count = re.subn("^n(um)? ", "", name)
    joined = name.replace(" ", "")
    kind = _TITLES.get(joined) or _TITLES.get(joined.removesuffix("s"))
    if is_count and kind != "condition":
        kind = "parameter" if kind == "parameter" else None
    elif not kind and (found := _RESAMPLE_PHRASE.search(name)):
        kind = found[1] or found[2] or "fold"
    return "parameter" if is_setting and kind in (None, "condition", "step") else kind


@remembered
def is_descriptor(name: str) -> bool:
    """Whether a name is that of a size or a count, such as '#Ex.' or 'n_features'."""
    words = tokens(name)
    is_count = name.startswith("#") or (len(words) > 1 and words[0] in ("n", "no", "number"))
    return is_count or not LISTS["descriptors"].isdisjoint(words)


@remembered
def split_of(name: str) -> str | None:
    """'train', 'test' or 'validation', if the name is a word for one."""
    return SPLITS.get("".join(word for word in tokens(name) if word != "set"))


@remembered
def statistic_of(name: str) -> str | None:
    """Which kind of statistic a whole name is, if any."""
    words = tokens(name)
    if words[:1] in (("std",), ("standard",), ("st",)) and len(words) == 2:
        return {"de": "spread", "er": "error"}.get(words[1][:2])
    return "extreme" if re.fullmatch(r"\d\d%", name) else _STATISTICS.get("".join(words))


@remembered
def summary_kind(name: str) -> str | None:
    """'average', 'extreme' or 'count' for one such word, and 'phrase' for a name beyond doubt.

    >>> [summary_kind(name) for name in ("Avg. rank", "W/T/L", "Max", "mean-shift")]
    ['phrase', 'phrase', 'extreme', None]
    """
    words = tokens(re.sub(r"\(.*\)", "", name))
    if len(words) == 1 and words[0] in SUMMARIES:
        return SUMMARIES[words[0]]
    kinds = [SUMMARIES.get(word) for word in words if word not in LISTS["in_summaries"]]
    if kinds and all(kinds):
        # MediaSum is a data set, and GNN-sum a method.
        is_word = re.fullmatch(r"[^\W\d_]+(-\w+)?", name) and "rank" not in name.lower()
        return "extreme" if is_word or set(kinds) == {"extreme"} else "phrase"
    if phrase := _SUMMARY_PHRASE.search(name.lower()):
        return "average" if phrase[1] or phrase[2] else "phrase"
    return None


def summaries_in(levels: Sequence[str]) -> dict[int, str]:
    """The levels that are named like summaries. Of very many, only the ends and plain words."""
    inner = range(150, len(levels) - 150)
    some = (i for i, name in enumerate(levels) if i not in inner or name.lower() in SUMMARIES)
    return {i: kind for i in some if (kind := summary_kind(levels[i]))}


def is_aside(name: str) -> bool:
    """Whether a name is that of a summary or a size."""
    return bool(is_descriptor(name) or summary_kind(name))


def lean_of(levels: Sequence[str], share: float = SOME) -> str | None:
    """'method' or 'dataset', if well-known names of only that kind are among the levels."""
    some = levels[:: len(levels) // 60 + 1]
    methods, datasets = map(sum, zip((0, 0), *map(_known_as, some), strict=True))
    if max(methods, datasets) < max(1, share * len(some)):
        return None
    return "method" if methods > 2 * datasets else "dataset" if datasets > 2 * methods else None


@remembered
def _known_as(name: str) -> tuple[int, ...]:
    words = re.findall(r"[^\W_]+", name.lower())
    return tuple(any(map(known.fullmatch, [*words, "".join(words)])) for known in _KNOWN.values())


def is_failure(status: str) -> bool:
    return _FAILURES.fullmatch(status) is not None


def is_series(levels: Sequence[str]) -> bool:
    """Whether several names are one word, or none, with the numbers 0, 1, 2, ... or 1, 2, 3, ..."""
    stem = levels[0].rstrip("0123456789")
    numbers = {level.removeprefix(stem) for level in levels}
    counts = ({str(i + base) for i in range(len(levels))} for base in (0, 1))
    return len(levels) > 1 and numbers in counts
