"""What the names of columns and rows mean, in any letter case and spelling style."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# The same few names are asked about many times.
remembered = lru_cache(maxsize=8192)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def meanings(**lists: str) -> dict[str, str]:
    return {word: meaning for meaning, words in lists.items() for word in words.split()}


# What a column of this title holds. 'instance' names data sets only where no column surely does.
_TITLES = meanings(
    dataset="dataset data datafile db database task problem benchmark corpus testproblem "
    "testfunction jeudedonnees datensatz conjuntodedatos 数据集 testset subtask",
    instance="instance function func fun fn file filename env environment game series domain case "
    "subject graph project repository repo scene sequence language lang category image video "
    "map scenario testcase ds openml did tid subset target molecule matrix",
    method="method model algorithm algo alg classifier clf estimator learner framework approach "
    "technique solver regressor forecaster scheme preprocessing preprocessor sampler resampler "
    "pipeline system methode metodo algoritmo algorithmus modell modelo modele 模型 方法 算法 "
    "architecture arch backbone baseline variant optimizer optimiser imputer detector encoder "
    "agent policy strategy ablation heuristic selector oversampler llm library network tool "
    "resampling sampling oversampling scaler embedding retriever recommender planner engine",
    parameter="lr learningrate c alpha beta gamma lambda depth maxdepth dropout batchsize kernel "
    "weightdecay momentum degree estimator layer neighbor neighbour component threshold activation "
    "pretrained config configuration hyperparameter decomposition",
    condition="noise noiselevel targetnoise shot fewshot horizon predlen budget k dim dimension "
    "cutoff level severity missingrate snr cluster thread maxfe",
    fold="fold cvfold kfold cv split partition position",
    repeat="repeat repetition rep replicate replication resample",
    seed="seed randomseed randomstate semilla",
    run="run trial execution",
    iteration="iteration iter",
    step="step epoch globalstep timestep generation round checkpoint",
    metric="metric measure scorer scoring indicator evalmetric",
    statistic="stat statistic",
    status="status state runstatus runstate jobstatus trialstatus exitstatus fitstatus",
    success="found success solved converged feasible succeeded ok",
    bookkeeping="user note comment remark info tag created updated date datetime timestamp "
    "starttime endtime utc sweep artifacturi sourcetype source hostname host uuid ref reference "
    "runname runuuid experimentid url link paper code license licence venue datetimestart "
    "datetimecomplete",
    number="no nr id idx index number sno srno",
)
_PREFIXES = word_set("key param params config tags")
_SUFFIXES = word_set("name names id no nr num number idx index")
_RESAMPLES = meanings(fold="fold kfold", repeat="repeat repetition replicate rep", seed="seed")
_DESCRIPTORS = word_set(
    "size instances inst examples ex samples rows features feat attributes atts attrs attr classes "
    "cl dim dims dimension dimensions ir imbalance length len year params parameters param flops "
    "gflops macs obs observations num nr nodes edges vertices vars variables tokens minority "
    "majority outlier outliers contamination epochs"
)
SPLITS = meanings(
    train="train training tra trn tr",
    test="test testing tst te ts holdout eval evaluation",
    validation="val valid validation dev",
)
STATISTICS = meanings(
    centre="mean avg average ave media",
    median="median med",
    spread="std sd stdev stddev deviation ± σ stds",
    error="se sem stderr ci ci95 var variance iqr dev",
    extreme="best worst min max minimum maximum count q1 q3",
)
SUMMARIES = meanings(
    average="avg average averages ave mean means median overall geomean total totals moyenne "
    "mittelwert durchschnitt media promedio gesamt summe iqm 平均 均值 平均值",
    extreme="best worst min max minimum maximum oracle vbs sum all",
    count="std sd stdev stddev deviation variance rank ranks ranking rankings avgrank meanrank win "
    "wins ties tie losses draws wtl wlt wdl count pvalue pvalues pval diff difference delta δ "
    "improvement improv impr imp gain winner range friedman speedup",
)
_SUMMARY_PHRASE = re.compile(
    r"^(avg|average|mean|median|total|overall)\b[ .(]| (avg\.?|average)$|[ _](ranks|wins)$"
    r"|\bp[- _]?val|^r[-+−]$|^[27]5%$|^#.*(1st|first|best)|^1(st)? count|^\w ?/ ?\w( ?/ ?\w)?$"
    r"|^[-+=≈~−] ?/ ?[-+=≈~−] ?/ ?[-+=≈~−]$"
)
_QUALIFIERS = word_set(
    "of no number num n over across data set sets dataset datasets standard dev geometric score "
    "arithmetic aligned grand times loss vs row column rel relative abs absolute accuracy acc"
)
SUCCESSES = word_set(
    "ok finished complete completed success successful succeeded done solved optimal true yes 1 "
    "sat unsat passed pass converged feasible"
)
FAILURES = re.compile(
    r"(?i).*(fail|crash|kill|error|cancel|abort|prun|limit|(time|mem)[d_ -]*out).*|running|pending"
    r"|scheduled|waiting|unfinished|oom|oot|dnf|false|no|other|not.applicable"
)

_METHODS = re.compile(
    r"\b(svm|svc|svr|k? ?nn|[1-9] ?nn|rf|mlp|cnn|rnn|lstm|gru|nb|gnb|lr|dt|lda|qda|gbm|gbdt|j48|c4"
    r"|c45|cart|ridge|lasso|ols|logreg|logistic|linear|forest|trees?|bayes|\w*boost\w*|bagging|xgb"
    r"|lgbm|lightgbm|\w+net\d*|\w+former|vgg\d*|vit|\w*bert\w*|\w*gpt\w*|llama\d*|qwen\d*|mistral"
    r"|gemma\d*|claude|gemini|t5|bm25|gcn|gat|\w*sage|gin|smote\w*|adasyn|ros|rus|pso|ga|de|abc|gwo"
    r"|woa|cma|nsga\w*|moead?|ppo|dqn|sac|td3|a2c|ddpg|arima|prophet|pca|lof|ocsvm|kmeans|dbscan"
    r"|adam|sgd|ours?|proposed|baseline|random|naive|dummy|vanilla|greedy|ensemble|classifier"
    r"|regress(or|ion)|(model|method|algo?|algorithm|clf) ?(\d+|[a-z]))\b"
)
_DATASETS = re.compile(
    r"\b(iris|wine|glass\d*|yeast\d*|ecoli\d*|zoo|pima|sonar|ionosphere|vehicle\d*|abalone\d*|adult"
    r"|heart|diabetes|breast|cancer|credit|haberman|segment\d*|spambase|letter|digits|housing|boston"
    r"|\w*mnist|cifar\d*|svhn|imagenet\w*|coco|voc|cora|citeseer|pubmed|mutag|proteins|imdb|yelp"
    r"|amazon|reddit|movielens|mmlu|gsm8k|hellaswag|winogrande|arc|piqa|boolq|humaneval|squad|mnli"
    r"|qqp|qnli|mrpc|rte|cola|sst\d*|sts\w*|ett[hm]\d|weather|electricity|traffic|hopper|walker2d"
    r"|halfcheetah|breakout|pong|sphere|rastrigin|rosenbrock|ackley|griewank|(zdt|dtlz|wfg|uf) ?\d+"
    r"|(f|d|ds|p|func|function|dataset|data|task|problem|instance) ?\d+)\b"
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
    is_setting = len(words) > 1 and words[0] in ("param", "params", "config", "hp")
    words = words[len(words) > 1 and words[0] in _PREFIXES :]
    words = words[: -1 if len(words) > 1 and words[-1] in _SUFFIXES else None]
    if is_counted := len(words) > 1 and words[0] in ("n", "num"):
        words = words[1:]
    kind = _TITLES.get("".join(words)) or _TITLES.get("".join(words).removesuffix("s"))
    if is_counted:
        kind = "parameter" if words == ["estimators"] else kind
        kind = kind if kind in ("parameter", "condition") else None
    elif not kind and words and words[-1] in ("split", *_RESAMPLES) and " " in " ".join(words):
        is_fold = words[0] in ("cv", "outer", "inner", "data")
        kind = _RESAMPLES.get(words[-1], "fold" if is_fold else None)
    elif not kind and words[:1] == ["seed"]:
        kind = "seed"
    return "parameter" if is_setting and kind in (None, "condition", "step") else kind


@remembered
def is_descriptor(name: str) -> bool:
    """Whether a name is that of a size or a count, such as '#Ex.' or 'n_features'."""
    words = tokens(name)
    is_count = name.startswith("#") or (len(words) > 1 and words[0] in ("n", "no", "number"))
    return is_count or not _DESCRIPTORS.isdisjoint(words)


@remembered
def split_of(name: str) -> str | None:
    """'train', 'test' or 'validation', if the name is a word for one."""
    return SPLITS.get("".join(word for word in tokens(name) if word != "set"))


@remembered
def statistic_of(name: str) -> str | None:
    """Which kind of `STATISTICS` a whole name is, if any."""
    words = tokens(name)
    if words[:1] in (("std",), ("standard",), ("st",)) and len(words) == 2:
        return {"de": "spread", "er": "error"}.get(words[1][:2])
    return "extreme" if re.fullmatch(r"\d\d%", name) else STATISTICS.get("".join(words))


@remembered
def summary_kind(name: str) -> str | None:
    """'average', 'extreme' or 'count' for one such word, and 'phrase' for a name beyond doubt.

    >>> [summary_kind(name) for name in ("Avg. rank", "W/T/L", "Max", "mean-shift")]
    ['phrase', 'phrase', 'extreme', None]
    """
    words = tokens(re.sub(r"\(.*\)", "", name))
    if len(words) == 1 and words[0] in SUMMARIES:
        return SUMMARIES[words[0]]
    kinds = [SUMMARIES.get(word) for word in words if word not in _QUALIFIERS]
    if kinds and all(kinds):
        return "extreme" if set(kinds) == {"extreme"} else "phrase"
    if phrase := _SUMMARY_PHRASE.search(name.lower()):
        return "average" if phrase[1] or phrase[2] else "phrase"
    return None


def is_aside(name: str) -> bool:
    """Whether a name is that of a summary or a size."""
    return bool(is_descriptor(name) or summary_kind(name))


def lean_of(levels: Sequence[str], share: float = 0.07) -> str | None:
    """'method' or 'dataset', if well-known names of only that kind are among the levels."""
    texts = [" ".join(re.findall(r"[^\W_]+", name.lower())) for name in levels[:200]]
    methods, datasets = (
        sum(known.search(text) is not None for text in texts) for known in (_METHODS, _DATASETS)
    )
    if max(methods, datasets) < max(1, share * len(texts)):
        return None
    return "method" if methods > 2 * datasets else "dataset" if datasets > 2 * methods else None


def is_series(levels: Sequence[str]) -> bool:
    """Whether several names are one word, or none, with the numbers 0, 1, 2, ... or 1, 2, 3, ..."""
    stem = levels[0].rstrip("0123456789")
    numbers = {level.removeprefix(stem) for level in levels}
    counts = ({str(i + base) for i in range(len(levels))} for base in (0, 1))
    return len(levels) > 1 and numbers in counts
